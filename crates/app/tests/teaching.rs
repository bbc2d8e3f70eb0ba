//! Endings, lessons, retries and files, which need no particular storage.

use fogbound_app::games::battleship::{MatchSetup, SeatSetup};
use fogbound_app::{Job, MemoryStorage, Opened, SaveView, Service, Stage, Start};
use fogbound_catalog::{Host, Order};
use fogbound_engine::Budget;

struct Fixed;

impl Host for Fixed {
    fn now(&self) -> i64 {
        0
    }

    fn today(&self) -> u64 {
        20_270_101
    }

    fn draw_seed(&self) -> u64 {
        7
    }
}

struct Player(Service<MemoryStorage, Fixed>);

impl Player {
    fn new() -> Self {
        Self(Service::new(MemoryStorage::default(), Fixed))
    }

    fn start(&self, id: &str) -> SaveView {
        self.0.start(Start::Id(id.into())).unwrap()
    }

    fn play(&self, shown: SaveView, action: impl ToString) -> SaveView {
        self.0.table(&shown.save).order(&shown.version, &Order::Play(action.to_string())).unwrap()
    }

    fn follow_a_hint(&self, shown: SaveView) -> SaveView {
        let advice =
            shown.game.as_ref().unwrap().seen().session().unwrap().duplicate().hint(&Budget::default());
        self.play(shown, advice.unwrap().action)
    }
}

#[test]
fn each_course_leads_from_its_first_lesson_to_a_full_game() {
    let player = Player::new();
    for (game, lessons) in [("planet", 8), ("battleship", 5), ("encounter", 4)] {
        let mut shown = player.play(player.start(&format!("{game}:lesson-1:0")), "resign");
        assert_eq!(
            (&*shown.scene.news[0], shown.scene.next.as_deref()),
            ("You resigned.", Some("Try again"))
        );
        for lesson in 1..=lessons {
            shown = player.0.go_on(&shown.save).unwrap();
            assert_eq!(shown.game.as_ref().unwrap().preset.unwrap().name(), format!("lesson-{lesson}"));
            while shown.stage != Stage::Over {
                shown = player.follow_a_hint(shown);
            }
            assert_eq!(shown.scene.news.last().unwrap().ends_with("course is done!"), lesson == lessons);
        }
        assert_eq!(shown.scene.next.unwrap(), "Play a full game");
    }
}

#[test]
fn a_mistake_can_be_retried_after_the_end_and_the_save_stays() {
    let player = Player::new();
    let retry = |action: &str| player.0.table("1").replay(0)?.retry(3, action.into()).run(&|| true);
    let shown = "URR".chars().fold(player.start("planet:lesson-7:0"), |shown, step| player.play(shown, step));
    assert!(retry("R").is_err(), "during the game it would be a hint");
    let version = player.play(shown, "U").version;
    assert_eq!(retry("U").unwrap().heading, "Go up: a mistake. Try again.");
    let better = retry("U").unwrap().review.reviewed.better.unwrap();
    assert!(retry(&better).unwrap().is_solved && retry("X").is_err());
    let shown = player.0.table("1").show(None).unwrap();
    assert_eq!((shown.version, shown.game.unwrap().assisted), (version, false));
}

#[test]
fn a_file_is_opened_as_the_game_that_it_is_for() {
    let player = Player::new();
    let open = |text: &str| match player.0.open_file(text.into()) {
        Ok(Opened::One(shown)) => shown.game.unwrap().game.to_owned(),
        other => other.unwrap_err().to_string(),
    };
    assert_eq!(open("# mine\n1 2 9 1 0\nPP"), "planet");
    assert_eq!(open("rows=3\ncols=3\n[[ship]]\nname='Ark'\nsize=2"), "battleship");
    assert_eq!(open("[player]\nname = 'Bo'"), "encounter");
    assert_eq!(open(&player.start("planet:easy:1").game.unwrap().seen().record().to_json()), "planet");
    assert!(open("rows = 'many'").contains("expected a whole number"));
    assert!(["", "Dear diary"].map(open).iter().all(|refusal| refusal.contains("not a level")));
}

#[test]
fn a_game_without_marks_says_so() {
    let player = Player::new();
    let refusal = player.0.mark(&player.start("battleship:small:1").save, (0, 0), true).unwrap_err();
    assert_eq!(refusal.to_string(), "this game has no marks");
}

#[test]
fn a_picture_that_is_cut_off_is_refused() {
    let picture = include_bytes!("../../../site/icons/192.png");
    let add = |bytes: &[u8]| Player::new().0.add_picture(bytes);
    assert!(add(picture).is_ok() && add(&picture[..1000]).unwrap_err().to_string().contains("cut off"));
}

#[test]
fn a_match_shows_each_rounds_result_and_ends_with_whose_ocean_it_is() {
    let player = Player::new();
    let seats = ["Ann", "Bo"].map(|name| SeatSetup { name: name.into(), computer: false }).into();
    let setup = MatchSetup { preset: "small".into(), rounds: 3, seats, turns: Default::default() };
    let (mut shown, mut results) = (player.0.start_match(&setup).unwrap(), Vec::new());
    while shown.stage != Stage::Over {
        shown = player.follow_a_hint(shown);
        results.extend(shown.scene.aim.clone());
    }
    assert!(results.len() == 2 && results[1].starts_with("Round 2 is over: Ann "), "{results:?}");
    assert!(shown.game.unwrap().label.ends_with("'s ocean, round 3 of 3") && shown.replays.len() == 6);
}
