use fogbound_engine::{Record, RecordError, Session};

use crate::dice::Dice;
use crate::session::played;

const SAVED: &str = r#"{"version":1,"game":"dice","id":"dice:plain:7","name":"Zoë","started":1700000000,"assisted":true,"actions":["1","2","resign"],"position":1,"level":7}"#;

fn open(json: &str) -> Result<Session<Dice>, RecordError> {
    Session::from_record(&Record::from_json(json)?)
}

#[test]
fn a_record_keeps_everything_undone_moves_included() {
    let mut session = played(&["1", "2", "resign"]);
    session.sign("Zoë".parse().unwrap(), 1_700_000_000);
    session.undo().unwrap();
    session.undo().unwrap();
    assert_eq!(session.record().to_json(), SAVED);
    let opened = open(SAVED).unwrap();
    assert_eq!((opened.view(), opened.record()), (session.view(), session.record()));
}

#[test]
fn undone_moves_are_proof_of_help() {
    assert!(open(&SAVED.replace("true", "false")).unwrap().is_assisted());
}

#[test]
fn each_fault_is_named() {
    for (from, to, cause) in [
        (r#""version":1,"game":"dice""#, r#""version":2,"game":[]"#, "format version 2, from a newer"),
        (r#""version":1"#, r#""version":0"#, "no format version 0"),
        (r#""game":"dice""#, r#""game":"chess""#, "of the game \"chess\""),
        ("dice:plain", "chess:plain", "is for another game"),
        ("Zoë", "\\u001b[2J", "control characters"),
        (r#""2""#, r#""9""#, "move 2 of the record, \"9\""),
        (r#""resign""#, r#""resign","1""#, "move 4 of the record, \"1\", cannot be played: the game is over"),
        (r#""position":1"#, r#""position":4"#, "only 3 moves"),
        (r#""level":7"#, r#""level":"x""#, "level is not valid"),
        ("7}", "7", "not a whole Fogbound record"),
    ] {
        let error = open(&SAVED.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
