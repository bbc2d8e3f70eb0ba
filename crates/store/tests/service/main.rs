//! The application layer's tests, on both storages: the one in memory, which the site uses, and SQLite.

mod apart;
mod copies;
mod duels;
mod first_tries;
mod progress;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering};

use fogbound_app::games::battleship::{AssistantOrder, MatchSetup, SeatSetup};
use fogbound_app::{
    Declined, ErrorKind, Export, GameView, Hosting, Likeness, MemoryStorage, Opened, Origin, Profile,
    ProfileChange, Save, SaveView, SavesPage, Service, Stage, Start, Storage, Titled,
};
use fogbound_battleship::{Square, Turns};
use fogbound_catalog::{AnySession, Host, Order};
use fogbound_engine::{Budget, Rng, Status};

#[test]
fn on_the_storage_in_memory() {
    check(MemoryStorage::default);
}

#[test]
fn on_sqlite() {
    let mut folders = Vec::new();
    check(|| {
        folders.push(tempfile::tempdir().unwrap());
        fogbound_store::Store::in_folder(folders[folders.len() - 1].path())
    });
}

type TestOfTwo<S> = fn(&Client<S>, &Client<S>);

/// Runs every test, each on a storage from `empty`.
fn check<S: Storage>(mut empty: impl FnMut() -> S) {
    let tests: [fn(&Client<S>); 32] = [
        help_is_asked_about_once_unless_that_is_turned_off,
        first_tries::the_daily_level_has_a_standing_a_streak_and_a_result,
        first_tries::a_lost_daily_level_stays_lost,
        first_tries::yesterdays_level_extends_no_streak,
        progress::the_daily_level_follows_the_week_and_keeps_its_streak,
        progress::the_end_gives_stars_and_a_copy_is_rated_afresh,
        progress::new_presets_rank_by_par_and_a_gamble_cannot_beat_it,
        progress::statistics_agree_with_the_reviews,
        progress::puzzles_come_from_mistakes_and_a_missed_one_returns,
        progress::home_leads_on,
        progress::a_game_says_when_no_win_is_left,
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
        the_assistant_keeps_its_board_and_shares_it,
        duels::a_duel_resumes_and_counts_in_the_record_of_wins,
        duels::a_hand_over_shows_nothing_and_either_player_can_resign,
        duels::a_salvo_is_played_whole_or_not_at_all_and_is_reviewed,
        duels::a_half_placed_fleet_is_kept_for_each_seat,
        duels::a_guest_reaches_one_table_until_the_link_is_withdrawn,
        duels::a_seat_belongs_to_the_device_that_took_it,
        duels::a_guest_has_one_rematch_which_is_offered_while_its_link_works,
        duels::a_shuffle_that_nobody_waits_for_stops,
        duels::no_reply_depends_on_another_seats_secrets,
        duels::hard_remembers_each_player_apart,
    ];
    tests.iter().for_each(|test| test(&Client::new(empty())));

    let tests: [TestOfTwo<S>; 14] = [
        apart::a_duel_by_links_is_proved_counted_and_reviewed,
        apart::either_side_starts_the_one_rematch,
        apart::a_losers_rematch_brings_the_end_and_fetches_the_proof,
        apart::a_resignation_that_crosses_a_link_is_still_sent,
        apart::the_invitation_lets_no_third_party_in,
        apart::a_changed_link_is_refused_and_an_untidy_one_is_not,
        apart::a_duel_is_set_aside_and_moves_with_the_saves,
        progress::ratings_and_answers_move_with_the_saves,
        copies::a_copy_of_a_daily_level_does_not_erase_its_loss,
        copies::an_import_renames_nobody_and_offers_to_join,
        copies::a_game_played_further_keeps_its_number_and_another_continuation_is_named,
        copies::a_whole_copy_has_everything_and_changes_nothing,
        copies::an_old_file_is_the_same_games_wherever_it_has_been,
        copies::of_two_first_tries_in_two_copies_the_earlier_ranks,
    ];
    for test in tests {
        let here = Client::new(empty());
        test(&here, &here.beside(empty(), 1));
    }
    (0..12).for_each(|seed| copies::any_order_of_play_and_moves_ends_as_on_one_storage(&mut empty, seed));
}

const DAY: i64 = 86_400;

/// Its clock starts with the year 2027, and moves only when it is told to.
#[derive(Clone, Default)]
struct CountingHost {
    seeds: Arc<AtomicU64>,
    seconds: Arc<AtomicI64>,
}

impl Host for CountingHost {
    fn now(&self) -> i64 {
        1_798_761_600 + self.seconds.load(Ordering::Relaxed)
    }

    fn today(&self) -> u64 {
        20_270_101 + (self.seconds.load(Ordering::Relaxed) / DAY).unsigned_abs()
    }

    fn draw_seed(&self) -> u64 {
        self.seeds.fetch_add(1, Ordering::Relaxed)
    }
}

struct Client<S> {
    storage: S,
    host: CountingHost,
    service: Service<S, CountingHost>,
}

impl<S: Storage> Client<S> {
    fn new(storage: S) -> Self {
        Self::with_host(storage, CountingHost::default())
    }

    fn with_host(storage: S, host: CountingHost) -> Self {
        let hosting = Hosting {
            url: "http://127.0.0.1:1/".into(),
            command: "fogbound serve --guests 127.0.0.1:1".into(),
        };
        let service = Service::new(storage.clone(), host.clone()).with_guests(hosting);
        Self { service, storage, host }
    }

    /// One on another machine, with the same clock.
    fn beside<Other: Storage>(&self, storage: Other, number: u64) -> Client<Other> {
        Client::with_host(
            storage,
            CountingHost { seeds: Arc::new((number << 20).into()), ..self.host.clone() },
        )
    }

    fn wait(&self, seconds: i64) {
        self.host.seconds.fetch_add(seconds, Ordering::Relaxed);
    }

    fn daily(&self) -> SaveView {
        self.service.start(Start::Daily("planet".into())).unwrap()
    }

    fn start(&self, id: &str) -> SaveView {
        self.service.start(Start::Id(id.into())).unwrap()
    }

    fn preset(&self, game: &str, preset: &str) -> SaveView {
        self.service.start(Start::Preset { game: game.into(), preset: Some(preset.into()) }).unwrap()
    }

    fn show(&self, save: &str) -> SaveView {
        self.service.table(save).show(None).unwrap()
    }

    fn order(&self, shown: &SaveView, order: Order) -> SaveView {
        self.service.table(&shown.save).order(&shown.version, &order).unwrap()
    }

    fn play(&self, shown: SaveView, action: &str) -> SaveView {
        self.order(&shown, Order::Play(action.into()))
    }

    fn win(&self, mut shown: SaveView) -> SaveView {
        while let Some(advice) = session(&shown).duplicate().hint(&Budget::default()) {
            shown = self.play(shown, &advice.action);
        }
        assert_eq!(shown.scene.status, Status::Won);
        shown
    }

    fn rename(&self, name: &str, portrait: Option<Likeness>, keep_games: bool) -> Profile {
        self.service
            .change_profile(&ProfileChange { name: name.into(), portrait, keep_games, player: None })
            .unwrap()
    }

    fn scores(&self) -> Vec<(String, bool, u64, u64)> {
        let scores = self.service.scores().unwrap();
        scores
            .into_iter()
            .map(|Titled { line, .. }| (line.name, line.assisted, line.rank, line.wins))
            .collect()
    }

    fn begin(&self, seed: u64) -> Save<S> {
        let game = fogbound_catalog::find("battleship").unwrap().generate("small", seed).unwrap();
        Save::begin(&self.storage, game.into(), Origin::Fresh, &self.host)
    }
}

fn game(shown: &SaveView) -> &GameView {
    shown.game.as_ref().unwrap()
}

fn session(shown: &SaveView) -> &dyn AnySession {
    game(shown).seen().session().unwrap()
}

fn attack(square: u32) -> Order {
    Order::Play(format!("{} {}", square / 8, square % 8))
}

fn what_is_stored_is_what_was_played<S: Storage>(client: &Client<S>) {
    let (mut save, mut rng) = (client.begin(1), Rng::new(1));
    for _ in 0..200 {
        let others = [Order::Undo, Order::Redo, Order::Restart, Order::Assist, Order::Play("resign".into())];
        let order = if rng.chance(1, 2) { attack(rng.below(64)) } else { rng.pick(&others).unwrap().clone() };
        let _ = save.apply(0, &order);
        save.mark((rng.below(2) as u16, 0), rng.chance(1, 2));
        let stored = Save::open(&client.storage, save.number().unwrap()).unwrap();
        assert_eq!((stored.table().to_json(), stored.marks()), (save.table().to_json(), save.marks()));
    }
    let page = |offset| {
        let SavesPage { saves, more, .. } = client.service.saves(offset, 2).unwrap();
        (saves.iter().map(|titled| titled.line.save).collect::<Vec<_>>(), more)
    };
    let last = save.number().unwrap();
    assert_eq!([page(1), page(last as u32 - 1)], [(vec![last - 1, last - 2], true), (vec![1], false)]);
}

fn the_later_of_two_programs_gives_way<S: Storage>(client: &Client<S>) {
    let shown = client.start("battleship:small:1");
    let mut other = Save::open(&client.storage, 1).unwrap();
    let stale = shown.version.clone();
    client.play(shown, "0 0");
    assert_eq!((other.apply(0, &attack(1)), other.apply(0, &attack(1))), (Err(Declined::Stale), Ok(())));
    assert_eq!(client.service.table("1").order(&stale, &attack(2)).unwrap_err().kind(), ErrorKind::Stale);
    assert_eq!(session(&client.show("1")).record().actions, ["0 0", "0 1"]);
}

fn an_unfinished_level_resumes<S: Storage>(client: &Client<S>) {
    let lesson = || client.preset("planet", "lesson-6");
    let (first, drawn) = (lesson(), client.play(client.preset("battleship", "small"), "0 0"));
    let id = game(&drawn).id.as_ref().unwrap().to_string();
    for again in [lesson(), client.start("planet:lesson-6:1")] {
        assert_eq!((&again.save, game(&again).assisted), (&first.save, false));
    }
    let level = |shown: &SaveView| game(shown).level_name().unwrap();
    assert_eq!((client.start(&id).moves, level(&drawn)), (1, "small".into()));
    assert_eq!(level(&client.play(drawn, "resign")), id);
    assert_eq!(level(&client.start("battleship:small:99")), "battleship:small:99");

    client.play(first, "resign");
    assert!(client.start("planet:lesson-6:2").game.unwrap().assisted);
    client.rename("Bo", None, false);
    assert!(!lesson().game.unwrap().assisted);
    client.rename("Cy", None, false);
    assert!(client.service.home().unfinished.unwrap().label.starts_with("Bo's Strange Planet, lesson-6"));
}

fn secrets_mark_the_other_games_of_a_level<S: Storage>(client: &Client<S>) {
    for (seed, order) in [(1, Order::Play("resign".into())), (2, Order::Export)] {
        let (mut first, mut other_level, mut second) =
            (client.begin(seed), client.begin(seed + 10), client.begin(seed));
        second.apply(0, &attack(0)).unwrap();
        assert!(!first.catch_up());
        second.apply(0, &order).unwrap();
        assert!(first.catch_up() && first.table().sessions()[0].is_assisted() && !other_level.catch_up());
    }
}

fn a_deleted_save_stays_deleted<S: Storage>(client: &Client<S>) {
    let SaveView { save, version, .. } = client.start("battleship:small:1");
    let mut held = Save::open(&client.storage, 1).unwrap();
    client.storage.delete(1).unwrap();
    assert_eq!(held.apply(0, &attack(0)), Err(Declined::Deleted));
    let table = client.service.table(&save);
    for refusal in
        [table.order(&version, &attack(0)).err(), table.show(None).err(), client.service.delete(1).err()]
    {
        assert_eq!(refusal.unwrap().kind(), ErrorKind::Missing);
    }
    let again = client.start("battleship:small:1");
    assert_eq!((again.save.as_str(), again.game.unwrap().assisted), ("2", true));
}

fn only_first_tries_rank_and_names_that_look_alike_are_one<S: Storage>(client: &Client<S>) {
    for name in ["Zoë", "Bo", "ZOE\u{308}", "zoë\u{200b}"] {
        client.rename(name, None, false);
        client.win(client.start("planet:lesson-1:0"));
    }
    assert_eq!(
        client.scores(),
        [("Zoë".into(), false, 1, 1), ("Bo".into(), false, 1, 1), ("Zoë".into(), true, 1, 2)]
    );
    let invisible = ProfileChange { name: "\u{200b}\u{3164}".into(), ..Default::default() };
    assert_eq!(client.service.change_profile(&invisible).unwrap_err().kind(), ErrorKind::Refused);
}

fn a_match_withholds_its_ids_and_an_import_is_checked_and_marked<S: Storage>(client: &Client<S>) {
    let seats = [("Ann", false), ("Hal", true)]
        .map(|(name, computer)| SeatSetup { name: name.into(), computer })
        .into();
    let setup = MatchSetup { preset: "small".into(), rounds: 1, seats, turns: Turns::Single };
    let shown = client.play(client.service.start_match(&setup).unwrap(), "0 0");
    let replay = |slot| client.service.table(&shown.save).replay(slot).unwrap();
    let told = [
        serde_json::to_string(&shown).unwrap(),
        replay(0).whole.level_name().unwrap(),
        serde_json::to_string(&replay(1).step(0)).unwrap(),
    ];
    assert!(told.iter().all(|told| !told.contains("battleship:")), "{told:?}");
    assert!(shown.stage == Stage::Waiting && shown.awaits_computer && shown.scene.pause_ms > 0);

    let Export { json, is_help, .. } = client.service.export(&shown.save).unwrap();
    assert!(
        is_help
            && matches!(client.service.import(&json), Ok(Opened::One(imported)) if game(&imported).assisted)
    );
    let forged = json.replacen(r#""preset":"small""#, r#""preset":"standard""#, 1);
    assert!(client.service.import(&forged).unwrap_err().to_string().contains("not those of its preset"));
    let SavesPage { saves, .. } = client.service.saves(0, 9).unwrap();
    assert_eq!(saves.iter().map(|titled| titled.line.imported).collect::<Vec<_>>(), [true, false]);
}

fn choosing_a_name_can_keep_the_games<S: Storage>(client: &Client<S>) {
    let character = |shown: SaveView| (shown.name, shown.game.unwrap().character.unwrap().to_string());
    let show = || client.show("2");
    let is_ticked = || client.service.home().games[0].presets.iter().any(|preset| preset.best.is_some());
    assert!(!client.service.home().profile.can_keep_games);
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
    assert!(is_ticked() && client.start("planet:lesson-1:0").game.unwrap().assisted);
}

fn each_name_keeps_its_portrait<S: Storage>(client: &Client<S>) {
    let upload = || client.service.add_picture(b"GIF89a\x01\0\x01\0\0\0\0;").unwrap();
    let (own, named) = (Some(Likeness::Picture(upload())), |name: &str| Some(Likeness::Named(name.into())));
    assert_eq!((upload(), client.storage.picture(2)), (1, Ok(None)));
    client.rename("Ann", own.clone(), false);
    assert_eq!(client.rename("Bo", named("witch"), false).portrait, named("witch"));
    assert_eq!(client.rename("ann", named("witch"), false).portrait, own);
    assert_eq!(client.rename("Bo", named("rogue"), false).portrait, named("rogue"));
}

fn a_link_carries_a_level_and_a_score<S: Storage>(client: &Client<S>) {
    let file = Start::File { game: "planet".into(), text: "1 3 9 2 0\nPPP".into() };
    for first in [client.start("battleship:small:1"), client.service.start(file).unwrap()] {
        let (save, level) = (first.save.clone(), session(&first).record().level);
        let link = |with_score| client.service.link(&save, 0, with_score);
        assert!(link(true).unwrap_err().to_string().contains("only a win"));
        client.win(first);
        let follow = |with_score| {
            let pasted = format!("<https://example.org/id/a/{}>.", link(with_score).unwrap().fragment);
            client.service.start(Start::Link(pasted)).unwrap()
        };
        let (plain, dared) = (follow(false), follow(true));
        assert_eq!((session(&plain).record().level.get(), plain.scene.news.len()), (level.get(), 0));
        assert_eq!(plain.save, dared.save, "a link that is opened again goes back to its game");
        assert!(
            Client::new(client.storage.clone()).show(&dared.save).scene.news[0]
                .ends_with("Can you beat that?")
        );
        assert!(client.win(dared).scene.news[1].ends_with("You did just as well."));
    }
}

fn help_is_asked_about_once_unless_that_is_turned_off<S: Storage>(client: &Client<S>) {
    let shown = client.play(client.start("battleship:small:1"), "0 0");
    assert!(shown.help_warning.is_some() && shown.restart_warning.is_some());
    let helped = client.order(&shown, Order::Assist);
    assert!(helped.help_warning.is_none() && helped.restart_warning.is_some());
    for asks in [false, true] {
        client.service.ask_before_help(asks).unwrap();
        assert_eq!(client.start("battleship:small:2").help_warning.is_some(), asks);
    }
}

fn the_assistant_keeps_its_board_and_shares_it<S: Storage>(client: &Client<S>) {
    let give = |order| Client::new(client.storage.clone()).service.assistant(Some(order)).unwrap();
    let shared = give(AssistantOrder::Enter { square: Square::new(1, 6), answer: "miss".to_owned() });
    assert_eq!(shared.log, ["A miss at B7."]);
    assert!(give(AssistantOrder::New).log.is_empty());
    let link = format!("https://example.org/{}", shared.fragment.unwrap());
    assert_eq!(give(AssistantOrder::Open { link }).version, shared.version);
    assert!(give(AssistantOrder::Undo).log.is_empty());
    client.service.use_letters(false).unwrap();
    assert_eq!(give(AssistantOrder::Undo).log, ["A miss at (1, 6)."]);
}
