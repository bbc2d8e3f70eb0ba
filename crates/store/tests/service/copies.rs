//! Copies of the saves, which merge.

use fogbound_app::games::battleship::AssistantOrder;
use fogbound_app::{Likeness, Opened, ProfileChange, Restored, Save, Setting, Stage, Start, Storage};
use fogbound_battleship::{Square, Turns};
use fogbound_catalog::Order;
use fogbound_engine::{Opponent, Rng, Skill};
use serde_json::{Value, json};

use crate::duels::pass_of;
use crate::{Client, DAY, attack, game};

const OLD_FILE: &str = include_str!("../../../../tests/cli/fixtures/saves-1.json");

impl<S: Storage> Client<S> {
    fn export(&self) -> String {
        self.service.export_all().unwrap().json
    }

    fn import(&self, json: &str) -> Restored {
        let Opened::All(restored) = self.service.import(json).unwrap() else { panic!("it is a single save") };
        restored
    }

    fn join_all(&self) {
        for other in self.service.profile().others {
            let change = ProfileChange { player: Some(other.id), keep_games: true, ..Default::default() };
            self.service.change_profile(&change).unwrap();
        }
    }

    fn titles(&self) -> Vec<(u64, String, u64)> {
        let saves = self.service.saves(0, 99).unwrap().saves.into_iter();
        saves.map(|own| (own.line.save, own.title, own.line.moves)).collect()
    }

    /// Every game, win, rank, streak, lesson and duel record, without the saves' numbers.
    fn achievements(&self) -> Value {
        let saves = self.service.saves(0, 999).unwrap().saves.into_iter().map(|own| own.line);
        let mut games: Vec<_> =
            saves.map(|own| (own.started, own.game, own.name, own.status, own.moves, own.assisted)).collect();
        games.sort();
        let standings = self.service.home().games.into_iter();
        let standings: Vec<_> =
            standings.map(|own| json!([own.presets, own.today.result, own.today.streak_words])).collect();
        let mut duels: Vec<_> = self.service.rivalries().unwrap().iter().map(|own| own.in_words()).collect();
        duels.sort();
        json!({ "games": games, "scores": self.scores(), "standings": standings, "duels": duels })
    }

    /// Plays on in the game that began then, up to that number of attacks, row by row.
    fn attack_up_to(&self, started: i64, attacks: u64) {
        let saves = self.service.saves(0, 999).unwrap().saves;
        let line = saves.into_iter().map(|own| own.line).find(|own| own.started == started).unwrap();
        let mut shown = self.show(&line.save.to_string());
        while shown.stage != Stage::Over && (shown.moves as u64) < attacks {
            shown = self.order(&shown, attack(shown.moves as u32));
        }
    }

    fn lose_duel(&self, opponent: Opponent) {
        let shown = self.duel(opponent, Turns::Single);
        if opponent == Opponent::Guest {
            self.service.guest(&pass_of(&shown)).unwrap().choose_name("Gus").unwrap();
        }
        self.play(self.show(&shown.save), "resign");
    }
}

/// The plain way is to play it all on one storage, and never to move it.
pub(super) fn any_order_of_play_and_moves_ends_as_on_one_storage<S: Storage>(
    empty: &mut dyn FnMut() -> S,
    seed: u64,
) {
    let (plain, mut rng) = (Client::new(empty()), Rng::new(seed));
    let copies: Vec<_> = (1..=2 + seed % 2).map(|number| plain.beside(empty(), number)).collect();
    let (mut files, mut lessons, mut name) = (Vec::<String>::new(), 1..=4, "Player".to_owned());
    for step in 0..40 {
        plain.wait(10);
        let copy = rng.pick(&copies).unwrap();
        let (both, saves) = ([copy, &plain], copy.service.saves(0, 999).unwrap().saves);
        let any_save = rng.pick(&saves).map(|own| &own.line);
        match (rng.below(10), any_save) {
            (0, _) => both.iter().for_each(|own| drop(own.start(&format!("battleship:small:{step}")))),
            (1 | 2, Some(line)) if line.id.is_some() && line.status == "playing" => {
                let attacks = line.moves + u64::from(rng.below(60));
                both.iter().for_each(|own| own.attack_up_to(line.started, attacks));
            }
            (3, _) => {
                for lesson in lessons.next().map(|number| format!("planet:lesson-{number}:0")).iter() {
                    both.iter().for_each(|own| drop(own.win(own.start(lesson))));
                }
            }
            (4, _) => {
                plain.wait(DAY);
                both.iter().for_each(|own| drop(own.win(own.daily())));
            }
            (5, _) => {
                let opponent = *rng.pick(&[Opponent::Computer(Skill::Easy), Opponent::Guest]).unwrap();
                both.iter().for_each(|own| own.lose_duel(opponent));
            }
            (6, _) => {
                name = format!("Name {step}");
                copy.rename(&name, None, true);
            }
            (7, Some(line)) if line.status != "playing" => {
                files.push(copy.export());
                copy.service.delete(line.save).unwrap();
            }
            _ => {
                files.push(rng.pick(&copies).unwrap().export());
                copy.import(rng.pick(&files).unwrap());
            }
        }
    }
    files.extend(copies.iter().map(Client::export));
    rng.shuffle(&mut files);
    files.iter().for_each(|file| drop(copies[0].import(file)));
    copies[0].join_all();
    plain.wait(10);
    copies[0].rename(&name, None, true);
    plain.rename(&name, None, true);
    let whole = copies[0].export();
    for copy in &copies {
        copy.import(&whole);
        assert!(
            copy.import(rng.pick(&files).unwrap()).notice.starts_with("Imported 0 saves."),
            "seed {seed}"
        );
        assert_eq!(copy.achievements(), plain.achievements(), "seed {seed}");
    }
}

pub(super) fn an_import_renames_nobody_and_offers_to_join<S: Storage>(here: &Client<S>, there: &Client<S>) {
    here.win(here.start("planet:lesson-1:0"));
    there.rename("Ann", None, true);
    there.win(there.start("planet:lesson-2:0"));
    let ticks = || here.service.home().games[0].presets.iter().filter(|own| own.best.is_some()).count();

    assert_eq!(here.import(&there.export()).newcomer.unwrap().label, "Ann (1 game)");
    assert_eq!((here.service.player().as_str(), ticks()), ("Player", 1));
    let by_name = ProfileChange { name: "ann".into(), keep_games: true, ..Default::default() };
    assert!(here.service.change_profile(&by_name).unwrap_err().to_string().contains("another player"));
    here.join_all();
    assert_eq!((here.service.player().as_str(), ticks()), ("Ann", 2));
    assert!(there.import(&here.export()).newcomer.is_none() && there.service.profile().others.is_empty());
}

pub(super) fn a_game_played_further_keeps_its_number_and_another_continuation_is_named<S: Storage>(
    here: &Client<S>,
    there: &Client<S>,
) {
    let open_tab = here.play(here.start("battleship:small:1"), "0 0");
    there.import(&here.export());
    there.play(there.show("1"), "1 1");
    Save::open(&there.storage, 1).unwrap().mark((5, 5), true);
    let portrait = Some(Likeness::Named("witch".into()));
    there.rename("Player", portrait.clone(), true);
    assert_eq!(here.import(&there.export()).notice, "Imported 0 saves. 1 save was brought up to date.");
    let shown = here.show(&open_tab.save);
    assert_eq!((shown.moves, game(&shown).assisted), (2, false));
    assert!(Save::open(&here.storage, 1).unwrap().marks().contains(&(5, 5)));
    assert_eq!(here.service.profile().portrait, portrait);

    // Going back and playing otherwise is still the same game, for a copy that has not moved.
    let before = here.export();
    here.play(here.order(&shown, Order::Undo), "2 2");
    assert_eq!(here.import(&before).notice, "Imported 0 saves. 1 save was here already.");
    there.play(there.show("1"), "3 3");
    here.import(&there.export());
    let title = |number| format!("Battleship, small (continuation {number})");
    assert_eq!(here.titles(), [(2, title(2), 3), (1, title(1), 2)]);
}

pub(super) fn a_whole_copy_has_everything_and_changes_nothing<S: Storage>(
    here: &Client<S>,
    there: &Client<S>,
) {
    let draft = r#"{"rows":4,"cols":4,"touching":true,"ships":[]}"#;
    here.service.set_page_setting(Setting::OceanDraft, draft).unwrap();
    assert!(here.service.set_page_setting(Setting::MapDraft, draft).is_err());
    assert!(here.service.set_page_setting(Setting::Players, "{}").is_err());
    here.service.ask_before_help(false).unwrap();
    let miss = AssistantOrder::Enter { square: Square::new(1, 6), answer: "miss".to_owned() };
    here.service.assistant(Some(miss)).unwrap();
    here.service.delete(here.start("battleship:small:1").save.parse().unwrap()).unwrap();
    here.duel(Opponent::Local, Turns::Single);
    let daily = here.daily();

    let file = here.export();
    assert_eq!((here.export(), game(&here.show(&daily.save)).assisted), (file.clone(), false));
    assert_eq!(there.import(&file).notice, "Imported 2 saves.");
    assert_eq!(there.service.page_setting(Setting::OceanDraft).unwrap().unwrap(), draft);
    assert_eq!(there.service.assistant(None).unwrap().log, ["A miss at B7."]);
    assert!(!there.service.profile().asks_before_help && there.service.home().games[0].today.save.is_some());
    assert!(game(&there.start("battleship:small:1")).assisted, "that level has been seen");
}

pub(super) fn an_old_file_is_the_same_games_wherever_it_has_been<S: Storage>(
    here: &Client<S>,
    there: &Client<S>,
) {
    here.import(OLD_FILE);
    there.import(OLD_FILE);
    there.rename("Somebody new", None, true);
    for file in [OLD_FILE, &there.export(), OLD_FILE] {
        assert_eq!(here.import(file).notice, "Imported 0 saves. 5 saves were here already.");
    }
    assert_eq!(here.achievements(), there.achievements());
}

pub(super) fn of_two_first_tries_in_two_copies_the_earlier_ranks<S: Storage>(
    here: &Client<S>,
    there: &Client<S>,
) {
    there.start("battleship:small:1");
    here.import(&there.export());
    here.play(here.daily(), "resign");
    here.wait(60);
    there.win(there.service.start(Start::Daily("planet".into())).unwrap());
    here.import(&there.export());
    assert_eq!(here.scores(), [("Player".into(), true, 1, 1)]);
    assert_eq!(here.service.home().games[0].today.standing, "lost");
}

pub(super) fn a_copy_of_a_daily_level_does_not_erase_its_loss<S: Storage>(
    here: &Client<S>,
    there: &Client<S>,
) {
    let daily = |client: &Client<S>| client.service.start(Start::Daily("battleship".into())).unwrap();
    let today = || here.service.home().games.remove(1).today;
    let begun = here.play(daily(here), "0 0");
    let file = here.export();
    here.play(begun, "resign");
    there.import(&file);
    there.win(daily(there));
    here.import(&there.export());
    assert_eq!((&*today().standing, here.scores()), ("lost", vec![("Player".into(), true, 1, 1)]));

    [1, 2].into_iter().for_each(|save| here.service.delete(save).unwrap());
    here.import(&file);
    assert!(game(&here.win(here.show("3"))).assisted && today().streak_words.is_none());
}
