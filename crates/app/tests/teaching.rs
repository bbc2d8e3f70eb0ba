//! Endings, lessons, retries and files, which need no particular storage.

use fogbound_app::{
    AppError, Home, Host, Job, MatchSetup, MemoryStorage, Order, Reply, Request, Retry, SaveView, SeatSetup,
    Service, Start, Viewer,
};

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

    fn ask<T: TryFrom<Reply, Error = &'static str>>(&self, request: Request) -> Result<T, AppError> {
        self.0.ask(&Viewer::default(), request)
    }

    fn start(&self, id: &str) -> SaveView {
        self.ask(Request::Start(Start::Id(id.into()))).unwrap()
    }

    fn play(&self, SaveView { save, version, .. }: SaveView, action: impl ToString) -> SaveView {
        self.ask(Request::Order { save, version, order: Order::Play(action.to_string()) }).unwrap()
    }

    fn follow_a_hint(&self, shown: SaveView) -> SaveView {
        let advice = shown.game.session().duplicate().hint().unwrap();
        self.play(shown, advice.action)
    }
}

#[test]
fn each_course_leads_from_its_first_lesson_to_a_full_game() {
    let player = Player::new();
    assert_eq!(player.ask::<Home>(Request::Home).unwrap().first_lesson.unwrap().preset, "lesson-1");
    for (game, lessons) in [("planet", 8), ("battleship", 5), ("encounter", 4)] {
        let lost = player.play(player.start(&format!("{game}:lesson-1:0")), "resign").game.ending.unwrap();
        let mut next = lost.next.unwrap();
        assert_eq!((&*lost.why, &*next.label), ("You resigned.", "Try again"));
        for lesson in 1..=lessons {
            assert_eq!(next.preset, format!("lesson-{lesson}"));
            let mut shown = player.start(&format!("{game}:{}:0", next.preset));
            while shown.game.ending.is_none() {
                shown = player.follow_a_hint(shown);
            }
            let ending = shown.game.ending.unwrap();
            assert_eq!(ending.why.ends_with("course is done!"), lesson == lessons);
            next = ending.next.unwrap();
        }
        assert_eq!(next.label, "Play a full game");
    }
    assert!(player.ask::<Home>(Request::Home).unwrap().first_lesson.is_none());
}

#[test]
fn a_mistake_can_be_retried_after_the_end_and_the_save_stays() {
    let player = Player::new();
    let retry = |action: &str| {
        let job: Job =
            player.ask(Request::Retry { save: "1".into(), slot: 0, position: 3, action: action.into() })?;
        job.run(&mut || true).map(|reply| Retry::try_from(reply).unwrap())
    };
    let shown = "URR".chars().fold(player.start("planet:lesson-7:0"), |shown, step| player.play(shown, step));
    assert!(retry("R").is_err(), "during the game it would be a hint");
    let version = player.play(shown, "U").version;
    assert_eq!(retry("U").unwrap().heading, "Go up: a mistake. Try again.");
    let better = retry("U").unwrap().review.reviewed.better.unwrap();
    assert!(retry(&better).unwrap().is_solved && retry("X").is_err());
    let shown: SaveView = player.ask(Request::Show { save: "1".into() }).unwrap();
    assert_eq!((shown.version, shown.game.assisted), (version, false));
}

#[test]
fn a_file_is_opened_as_the_game_that_it_is_for() {
    let player = Player::new();
    let open = |text: &str| match player.ask::<SaveView>(Request::OpenFile(text.into())) {
        Ok(shown) => shown.game.game.to_owned(),
        Err(error) => error.to_string(),
    };
    assert_eq!(open("# mine\n1 2 9 1 0\nPP"), "planet");
    assert_eq!(open("rows=3\ncols=3\n[[ship]]\nname='Ark'\nsize=2"), "battleship");
    assert_eq!(open("[player]\nname = 'Bo'"), "encounter");
    assert_eq!(open(&player.start("planet:easy:1").game.session().record().to_json()), "planet");
    assert!(open("rows = 'many'").contains("expected a whole number"));
    assert!(["", "Dear diary"].map(open).iter().all(|refusal| refusal.contains("not a level")));
}

#[test]
fn a_picture_that_is_cut_off_is_refused() {
    let picture = include_bytes!("../../../site/icons/192.png");
    let add = |bytes: &[u8]| Player::new().0.handle(&Viewer::default(), Request::AddPicture(bytes.into()));
    assert!(add(picture).is_ok() && add(&picture[..1000]).unwrap_err().to_string().contains("cut off"));
}

#[test]
fn the_end_of_a_round_shows_its_result() {
    let player = Player::new();
    let seats = ["Ann", "Bo"].map(|name| SeatSetup::new(name, false)).into();
    let mut shown: SaveView =
        player.ask(Request::Start(Start::Match(MatchSetup::new("small", 3, seats)))).unwrap();
    let mut results = Vec::new();
    while shown.match_view.as_ref().unwrap().verdict.is_none() {
        shown = player.follow_a_hint(shown);
        results.extend(shown.match_view.as_ref().unwrap().round_result.clone());
    }
    assert!(results.len() == 2 && results[1].starts_with("Round 2 is over: Ann "), "{results:?}");
}
