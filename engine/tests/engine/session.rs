use fogbound_engine::{GameId, IdError, LevelError, PlayError, Session, Status};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::dice::Dice;

pub(crate) fn played(moves: &[&str]) -> Session<Dice> {
    let mut session = Session::generate("plain", 7).unwrap();
    for text in moves {
        session.play(text).unwrap();
    }
    session
}

#[test]
fn a_refused_move_keeps_the_history_and_the_events() {
    let mut session = played(&["1", "2", "1"]);
    session.undo().unwrap();
    session.undo().unwrap();
    let events = session.redo().unwrap().to_vec();
    let before = session.record();
    assert!(matches!(session.play("3"), Err(PlayError::Illegal(_))));
    assert!(matches!(session.play("roll"), Err(PlayError::Unreadable(_))));
    assert_eq!((session.record(), session.events()), (before, &events[..]));
}

#[test]
fn a_new_move_replaces_the_undone_ones() {
    let mut session = played(&["1", "2", "2"]);
    session.restart();
    session.redo().unwrap();
    session.play("1").unwrap();
    assert_eq!(session.record().actions, ["1", "1"]);
    assert_eq!(session.redo(), Err(PlayError::NothingToRedo));
}

#[test]
fn resigning_is_recorded_loses_and_shows_the_secrets() {
    let mut session = played(&["1"]);
    assert_eq!(session.secrets(), None);
    session.resign().unwrap();
    assert_eq!((session.status(), session.legal(), session.score()), (Status::Lost, vec![], None));
    assert!(session.secrets().is_some() && session.events().is_empty() && !session.is_assisted());
    assert_eq!(session.record().actions, ["1", "resign"]);
    assert_eq!(session.play("1"), Err(PlayError::Over));
    assert_eq!(session.resign(), Err(PlayError::Over));
    session.undo().unwrap();
    assert_eq!((session.status(), session.secrets()), (Status::Playing, None));
}

#[test]
fn help_marks_the_game_for_good() {
    let helps: [fn(&mut Session<Dice>); 3] = [|s| s.undo().unwrap(), Session::restart, |s| drop(s.export())];
    for help in helps {
        let mut session = played(&["1"]);
        assert!(!session.record().assisted);
        help(&mut session);
        session.play("2").unwrap();
        assert!(session.record().assisted);
    }
    assert!(!played(&["resign"]).export().assisted);
    let mut fresh = played(&[]);
    assert_eq!(fresh.undo(), Err(PlayError::NothingToUndo));
    assert!(!fresh.is_assisted());
}

#[test]
fn ids_are_checked_for_form_game_and_preset() {
    let start = |id: &str| Session::<Dice>::from_id(&id.parse().unwrap());
    assert_eq!(start("DICE:Plain:18446744073709551615").unwrap().id().unwrap().seed(), u64::MAX);
    assert!(matches!(start("planet:plain:1"), Err(LevelError::OtherGame { .. })));
    assert_eq!(start("dice:odd:1").unwrap_err().to_string(), "there is no preset \"odd\"; choose from plain");
    assert!(matches!("dice:plain".parse::<GameId>(), Err(IdError::Form(_))));
    assert!(matches!("dice:plain:1:2".parse::<GameId>(), Err(IdError::Form(_))));
    assert!(matches!("dice::1".parse::<GameId>(), Err(IdError::Word(_))));
    assert!(matches!("dice:plain:-1".parse::<GameId>(), Err(IdError::Seed(_))));
    assert!(matches!("dice:plain:18446744073709551616".parse::<GameId>(), Err(IdError::Seed(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn going_back_and_forth_agrees_with_playing_from_the_start(steps in prop::collection::vec(0..100, 0..200)) {
        let mut session = played(&[]);
        for step in steps {
            match step {
                0 => session.restart(),
                1..25 => drop(session.undo()),
                25..45 => drop(session.redo()),
                45..55 => drop(session.play("2")),
                _ => drop(session.play("1")),
            }
            let record = session.record();
            let standing: Vec<_> = record.actions[..record.position].iter().map(String::as_str).collect();
            prop_assert_eq!(session.view(), played(&standing).view());
        }
    }
}
