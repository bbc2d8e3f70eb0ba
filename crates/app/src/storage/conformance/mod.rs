//! The tests that every [`Storage`] must pass, with the service on top of it.

mod duels;

use std::sync::atomic::{AtomicU64, Ordering};

use fogbound_battleship::Square;
use fogbound_engine::{Rng, Status};

use crate::{
    AppError, AssistantOrder, AssistantView, Declined, ErrorKind, Export, Home, Host, Item, Likeness,
    LinkReply, MatchSetup, Order, Origin, Profile, ProfileChange, Ranking, Replays, Reply, Request, Restored,
    Save, SaveView, SavesPage, SeatSetup, Service, Start, Storage, Titled, Uploaded, Viewer,
};

/// Runs every test, each on a storage from `empty`.
///
/// # Panics
/// If one fails.
pub fn check<S: Storage>(mut empty: impl FnMut() -> S) {
    let tests: [fn(&Client<S>); 19] = [
        help_is_asked_about_once_unless_that_is_turned_off,
        the_daily_level_has_a_standing_a_streak_and_a_result,
        what_is_stored_is_what_was_played,
        the_later_of_two_programs_gives_way,
        an_unfinished_level_resumes,
        secrets_mark_the_other_games_of_a_level,
        a_deleted_save_stays_deleted,
        only_first_tries_rank_and_names_that_look_alike_are_one,
        a_match_withholds_its_ids_and_an_import_is_checked_and_marked,
        choosing_a_name_can_keep_the_games,
        each_name_keeps_its_portrait,
        a_link_carries_a_level_and_a_score,
        all_saves_come_back_from_one_file,
        the_assistant_keeps_its_board_and_shares_it,
        duels::a_duel_resumes_and_counts_in_the_record_of_wins,
        duels::a_hand_over_shows_nothing,
        duels::a_guest_reaches_one_duel_until_the_link_is_withdrawn,
        duels::no_reply_depends_on_the_other_fleet,
        duels::hard_remembers_each_player_apart,
    ];
    tests.iter().for_each(|test| test(&Client::new(empty())));
}

#[derive(Default)]
struct CountingHost(AtomicU64);

impl Host for CountingHost {
    fn now(&self) -> i64 {
        1234
    }

    fn today(&self) -> u64 {
        20_270_101
    }

    fn draw_seed(&self) -> u64 {
        self.0.fetch_add(1, Ordering::Relaxed)
    }
}

struct Client<S> {
    storage: S,
    service: Service<S, CountingHost>,
}

impl<S: Storage> Client<S> {
    fn new(storage: S) -> Self {
        let service = Service::new(storage.clone(), CountingHost::default());
        Self { service: service.with_guests("http://127.0.0.1:1/".to_owned()), storage }
    }

    fn ask<T: TryFrom<Reply, Error = &'static str>>(&self, request: Request) -> T {
        self.service.ask(&Viewer::default(), request).unwrap()
    }

    fn refusal(&self, request: Request) -> AppError {
        self.service.handle(&Viewer::default(), request).unwrap_err()
    }

    fn start(&self, id: &str) -> SaveView {
        self.ask(Request::Start(Start::Id(id.into())))
    }

    fn play(&self, shown: SaveView, action: &str) -> SaveView {
        self.ask(Request::Order {
            save: shown.save,
            version: shown.version,
            order: Order::Play(action.into()),
        })
    }

    fn win(&self, mut shown: SaveView) -> SaveView {
        while let Some(advice) = shown.game.session().duplicate().hint() {
            shown = self.play(shown, &advice.action);
        }
        assert_eq!(shown.game.session().status(), Status::Won);
        shown
    }

    fn rename(&self, name: &str, portrait: Option<Likeness>, keep_games: bool) -> Profile {
        self.ask(Request::ChangeProfile(ProfileChange { name: name.into(), portrait, keep_games }))
    }

    fn scores(&self) -> Vec<(String, bool, u64, u64)> {
        let scores: Vec<Titled<Ranking>> = self.ask(Request::Scores);
        scores
            .into_iter()
            .map(|Titled { line, .. }| (line.name, line.assisted, line.rank, line.wins))
            .collect()
    }

    fn begin(&self, seed: u64) -> Save<S> {
        let game = fogbound_catalog::find("battleship").unwrap().generate("small", seed).unwrap();
        Save::begin(&self.storage, Item::Game(game), Origin::Fresh)
    }
}

fn attack(square: u32) -> Order {
    Order::Play(format!("{} {}", square / 8, square % 8))
}

fn what_is_stored_is_what_was_played<S: Storage>(client: &Client<S>) {
    let (mut save, mut rng) = (client.begin(1), Rng::new(1));
    for _ in 0..200 {
        let others = [Order::Undo, Order::Redo, Order::Restart, Order::Assist, Order::Play("resign".into())];
        let order = if rng.chance(1, 2) { attack(rng.below(64)) } else { rng.pick(&others).unwrap().clone() };
        let _ = save.apply(&order);
        save.mark((rng.below(2) as u16, 0), rng.chance(1, 2));
        let stored = Save::open(&client.storage, save.number().unwrap()).unwrap();
        assert_eq!(
            (stored.item().to_json(), stored.marks(), stored.revision()),
            (save.item().to_json(), save.marks(), save.revision())
        );
    }
    let page = |offset| {
        let SavesPage { saves, more, .. } = client.ask(Request::Saves { offset, limit: 2 });
        (saves.iter().map(|titled| titled.line.save).collect::<Vec<_>>(), more)
    };
    let last = save.number().unwrap();
    assert_eq!([page(1), page(last as u32 - 1)], [(vec![last - 1, last - 2], true), (vec![1], false)]);
}

fn the_later_of_two_programs_gives_way<S: Storage>(client: &Client<S>) {
    let shown = client.start("battleship:small:1");
    let mut other = Save::open(&client.storage, 1).unwrap();
    let stale = Request::Order { save: shown.save.clone(), version: shown.version.clone(), order: attack(2) };
    client.play(shown, "0 0");
    assert_eq!((other.apply(&attack(1)), other.apply(&attack(1))), (Err(Declined::Stale), Ok(())));
    assert_eq!(client.refusal(stale).kind(), ErrorKind::Stale);
    assert_eq!(
        client.ask::<SaveView>(Request::Show { save: "1".into() }).game.session().record().actions,
        ["0 0", "0 1"]
    );
}

fn an_unfinished_level_resumes<S: Storage>(client: &Client<S>) {
    let lesson = || {
        client.ask::<SaveView>(Request::Start(Start::Preset {
            game: "planet".into(),
            preset: Some("lesson-6".into()),
        }))
    };
    let (first, drawn) = (
        lesson(),
        client.play(
            client.ask(Request::Start(Start::Preset {
                game: "battleship".into(),
                preset: Some("small".into()),
            })),
            "0 0",
        ),
    );
    let id = drawn.game.id.as_ref().unwrap().to_string();
    for again in [lesson(), client.start("planet:lesson-6:1")] {
        assert_eq!((&again.save, again.game.assisted), (&first.save, false));
    }
    assert_eq!((client.start(&id).game.position, drawn.game.level_name()), (1, "small".into()));
    assert_eq!(client.play(drawn, "resign").game.level_name(), id);
    assert_eq!(client.start("battleship:small:99").game.level_name(), "battleship:small:99");

    client.play(first, "resign");
    assert!(client.start("planet:lesson-6:2").game.assisted);
    client.rename("Bo", None, false);
    assert!(!lesson().game.assisted);
    client.rename("Cy", None, false);
    assert!(
        client
            .ask::<Home>(Request::Home)
            .unfinished
            .unwrap()
            .label
            .starts_with("Bo's Strange Planet, lesson 6")
    );
}

fn secrets_mark_the_other_games_of_a_level<S: Storage>(client: &Client<S>) {
    for (seed, order) in [(1, Order::Play("resign".into())), (2, Order::Export)] {
        let (mut first, mut other_level, mut second) =
            (client.begin(seed), client.begin(seed + 10), client.begin(seed));
        second.apply(&attack(0)).unwrap();
        assert!(!first.catch_up());
        second.apply(&order).unwrap();
        assert!(first.catch_up() && first.item().games()[0].is_assisted() && !other_level.catch_up());
    }
}

fn a_deleted_save_stays_deleted<S: Storage>(client: &Client<S>) {
    let SaveView { save, version, .. } = client.start("battleship:small:1");
    let mut held = Save::open(&client.storage, 1).unwrap();
    client.storage.delete(1).unwrap();
    assert_eq!(held.apply(&attack(0)), Err(Declined::Deleted));
    for request in [
        Request::Order { save: save.clone(), version, order: attack(0) },
        Request::Show { save },
        Request::Delete { save: 1 },
    ] {
        assert_eq!(client.refusal(request).kind(), ErrorKind::Missing);
    }
    let again = client.start("battleship:small:1");
    assert_eq!((again.save.as_str(), again.game.assisted), ("2", true));
}

fn only_first_tries_rank_and_names_that_look_alike_are_one<S: Storage>(client: &Client<S>) {
    for name in ["Zoë", "Bo", "ZOE\u{308}", "zoë\u{200b}"] {
        client.rename(name, None, false);
        client.win(client.start("planet:lesson-1:0"));
    }
    assert_eq!(
        client.scores(),
        [("Zoë".into(), false, 1, 1), ("Bo".into(), false, 1, 1), ("ZOË".into(), true, 1, 2)]
    );
    let invisible = ProfileChange::name("\u{200b}\u{3164}", false);
    assert_eq!(client.refusal(Request::ChangeProfile(invisible)).kind(), ErrorKind::Refused);
}

fn a_match_withholds_its_ids_and_an_import_is_checked_and_marked<S: Storage>(client: &Client<S>) {
    let seats = vec![SeatSetup::new("Ann", false), SeatSetup::new("Hal", true)];
    let shown =
        client.play(client.ask(Request::Start(Start::Match(MatchSetup::new("small", 1, seats)))), "0 0");
    let Replays { mut games, .. } = client.ask(Request::Replays { save: shown.save.clone() });
    let told = [
        serde_json::to_string(&shown).unwrap(),
        games[0].headline(),
        serde_json::to_string(&games[1].step(0)).unwrap(),
    ];
    assert!(told.iter().all(|told| !told.contains("battleship:")), "{told:?}");
    assert!(shown.match_view.is_some_and(|played| played.awaits_computer && played.pause_ms > 0));

    let Export { json, is_help, .. } = client.ask(Request::Export { save: shown.save });
    assert!(is_help && client.ask::<SaveView>(Request::Import(json.clone())).game.assisted);
    let forged = json.replacen(r#""preset":"small""#, r#""preset":"standard""#, 1);
    assert!(client.refusal(Request::Import(forged)).to_string().contains("not those of its preset"));
    let SavesPage { saves, .. } = client.ask(Request::Saves { offset: 0, limit: 9 });
    assert_eq!(saves.iter().map(|titled| titled.line.imported).collect::<Vec<_>>(), [true, false]);
}

fn choosing_a_name_can_keep_the_games<S: Storage>(client: &Client<S>) {
    let character =
        |shown: SaveView| (shown.game.name.to_string(), shown.game.character.unwrap().to_string());
    let show = || client.ask::<SaveView>(Request::Show { save: "2".into() });
    let is_ticked =
        || client.ask::<Home>(Request::Home).games[0].presets.iter().any(|preset| preset.best.is_some());
    assert!(!client.ask::<Home>(Request::Home).profile.can_keep_games);
    client.win(client.start("planet:lesson-1:0"));
    assert_eq!(character(client.start("encounter:normal:1")), ("Player".into(), "Elena".into()));

    assert!(!client.rename("Bo", None, false).can_keep_games && !is_ticked());
    assert_eq!(character(show()), ("Player".into(), "Bo".into()));
    assert!(client.rename("Player", None, true).can_keep_games);
    client.rename("Ann", None, true);
    assert_eq!(
        (character(show()), client.scores()),
        (("Ann".into(), "Ann".into()), vec![("Ann".into(), false, 1, 1)])
    );
    assert!(is_ticked() && client.start("planet:lesson-1:0").game.assisted);
}

fn each_name_keeps_its_portrait<S: Storage>(client: &Client<S>) {
    let upload =
        || client.ask::<Uploaded>(Request::AddPicture(b"GIF89a\x01\0\x01\0\0\0\0;".to_vec())).portrait;
    let (own, named) = (Some(Likeness::Picture(upload())), |name: &str| Some(Likeness::Named(name.into())));
    assert_eq!((upload(), client.storage.picture(2)), (1, Ok(None)));
    client.rename("Ann", own.clone(), false);
    assert_eq!(client.rename("Bo", named("witch"), false).portrait, named("witch"));
    assert_eq!(client.rename("ann", named("witch"), false).portrait, own);
    assert_eq!(client.rename("Bo", named("rogue"), false).portrait, named("rogue"));
}

fn a_link_carries_a_level_and_a_score<S: Storage>(client: &Client<S>) {
    let file = Start::File { game: "planet".into(), text: "1 3 9 2 0\nPPP".into() };
    for first in [client.start("battleship:small:1"), client.ask(Request::Start(file))] {
        let (save, level) = (first.save.clone(), first.game.session().record().level);
        let link = |with_score| Request::Link { save: save.clone(), slot: 0, with_score };
        assert!(client.refusal(link(true)).to_string().contains("only a win"));
        client.win(first);
        let follow = |with_score| {
            let LinkReply { fragment } = client.ask(link(with_score));
            client.ask::<SaveView>(Request::Start(Start::Link(format!(
                "<https://example.org/id/a/{fragment}>."
            ))))
        };
        let (plain, dared) = (follow(false), follow(true));
        assert_eq!((plain.game.session().record().level.get(), plain.challenge), (level.get(), None));
        assert_eq!(plain.save, dared.save, "a link that is opened again goes back to its game");
        assert!(Save::open(&client.storage, dared.save.parse().unwrap()).unwrap().challenge().is_some());
        assert!(client.win(dared).challenge.unwrap().ends_with("You did just as well."));
    }
}

fn all_saves_come_back_from_one_file<S: Storage>(client: &Client<S>) {
    let export = || client.ask::<Export>(Request::ExportAll).json;
    let added = |json: &str| client.ask::<Restored>(Request::Import(json.into())).added;
    client.win(client.start("planet:easy:1"));
    let shown = client.play(client.start("battleship:small:1"), "0 0");
    let earlier = export();
    client.play(client.ask(Request::Show { save: shown.save }), "1 1");
    let (later, scores) = (export(), client.scores());
    assert_eq!([added(&earlier), added(&later)], [0, 0]);

    [1, 2].into_iter().for_each(|save| client.ask(Request::Delete { save }));
    assert_eq!([added(&earlier), added(&later)], [2, 1]);
    // Its level had been started here, so the win comes back as a second try.
    assert_eq!(export(), later.replacen(r#""assisted":false"#, r#""assisted":true"#, 1));
    assert_eq!(client.scores().len(), scores.len());
}

fn help_is_asked_about_once_unless_that_is_turned_off<S: Storage>(client: &Client<S>) {
    let shown = client.play(client.start("battleship:small:1"), "0 0");
    assert!(shown.help_warning.is_some() && shown.restart_warning.is_some());
    let helped: SaveView =
        client.ask(Request::Order { save: shown.save, version: shown.version, order: Order::Assist });
    assert!(helped.help_warning.is_none() && helped.restart_warning.is_some());
    for asks in [false, true] {
        client.ask::<()>(Request::AskBeforeHelp(asks));
        assert_eq!(client.start("battleship:small:2").help_warning.is_some(), asks);
    }
}

fn the_daily_level_has_a_standing_a_streak_and_a_result<S: Storage>(client: &Client<S>) {
    const NEW_YEAR: i64 = 1_798_761_600;
    let planet = fogbound_catalog::find("planet").unwrap();
    let win = |seed, started| {
        let mut game = planet.generate("normal", seed).unwrap();
        game.sign(Default::default(), started);
        client.win(client.ask(Request::Start(Start::Item(Item::Game(game)))))
    };
    let today = || client.ask::<Home>(Request::Home).games.remove(0).today;
    // The second of these is played days late, so it is no daily level.
    for (seed, days_ago) in [(20_261_228, 4), (20_261_229, 0), (20_261_230, 2), (20_261_231, 1)] {
        assert_eq!(win(seed, NEW_YEAR - days_ago * 86_400).daily_result.is_some(), days_ago > 0);
    }
    assert_eq!((&*today().standing, today().streak, today().result), ("not played yet", 2, None));
    let won = win(20_270_101, NEW_YEAR);
    let line = format!(
        "Fogbound daily 2027-01-01 · Strange Planet · won: {} · streak: 3 days",
        won.game.session().score().unwrap()
    );
    assert_eq!((won.daily_result, today().result), (Some(line.clone()), Some(line)));
    assert_eq!(client.ask::<SaveView>(Request::Start(Start::Daily("planet".into()))).save, won.save);
}

fn the_assistant_keeps_its_board_and_shares_it<S: Storage>(client: &Client<S>) {
    let give =
        |order| Client::new(client.storage.clone()).ask::<AssistantView>(Request::Assistant(Some(order)));
    let shared = give(AssistantOrder::Enter { square: Square::new(1, 6), answer: "miss".to_owned() });
    assert_eq!(shared.log, ["A miss at B7."]);
    assert!(give(AssistantOrder::New).log.is_empty());
    let link = format!("https://example.org/{}", shared.fragment.unwrap());
    assert_eq!(give(AssistantOrder::Open { link }).version, shared.version);
    assert!(give(AssistantOrder::Undo).log.is_empty());
    client.ask::<()>(Request::UseLetters(false));
    assert_eq!(give(AssistantOrder::Undo).log, ["A miss at (1, 6)."]);
}
