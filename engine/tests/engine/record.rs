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

#[test]
fn no_refusal_names_a_rust_type_or_a_part_of_the_parser() {
    let of_json = |json: &str| Record::from_json(json).unwrap_err().to_string();
    assert!(of_json(r#"{"version":1,"#).ends_with("stops too early, so it may be cut off"));
    assert!(of_json(r#"{"version":"1"}"#).contains(r#"found the text "1", expected a whole number that"#));
    assert!(of_json(r#"{"version":1,"actions":{}}"#).contains("found a table, expected a list"));
    assert!(of_json(r#"{"version":1,"name":"invalid type: u8, as a name"}"#).contains("20 characters"));

    type Numbers = std::collections::BTreeMap<String, Option<Vec<u8>>>;
    let of_toml = |toml| fogbound_engine::toml_file::read::<Numbers>(toml).unwrap_err().to_string();
    assert_eq!(of_toml("\nsizes = [1.5]"), "line 2: found 1.5, expected a whole number from 0 to 255");
    assert_eq!(of_toml("sizes = [256]"), "line 1: found 256, expected a whole number from 0 to 255");
    assert_eq!(of_toml("sizes = true"), "line 1: found true, expected a list");
}
