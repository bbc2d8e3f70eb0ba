//! Opening a table by replaying it, and writing one out.

use fogbound_battleship::{Match, MatchError, Terms};
use fogbound_engine::{Record, RecordError, read_json};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Table;

fogbound_engine::list_limit!(records, Match::MAX_SEATS * Match::ROUNDS[Match::ROUNDS.len() - 1]);

#[derive(Serialize, Deserialize)]
struct MatchFile<Terms> {
    version: u32,
    #[serde(rename = "match")]
    terms: Terms,
    #[serde(deserialize_with = "records")]
    records: Vec<Record>,
}

fn blame(error: MatchError) -> RecordError {
    if let MatchError::Record(error) = error { error } else { RecordError::Match(error.to_string()) }
}

/// Opens what [`Table::terms`] and [`Table::records`] gave.
///
/// # Errors
/// If the game is unknown, or the records break its rules.
pub fn open_table(terms: Option<&str>, records: &[Record]) -> Result<Box<dyn Table>, RecordError> {
    match (terms, records) {
        (Some(terms), _) => Ok(Box::new(Match::from_records(read_json(terms)?, records).map_err(blame)?)),
        (None, [record]) => match crate::find_for_two(&record.game) {
            Some(game) => game.open(record),
            None => Ok(crate::open(record)?.into()),
        },
        (None, _) => Err(RecordError::Match("its terms are missing".to_owned())),
    }
}

/// Opens what [`Table::to_json`](trait.Table.html#method.to_json) wrote.
///
/// # Errors
/// If the text is not a record or a match, breaks the rules, or a newer release wrote it.
pub fn read_table(json: &str) -> Result<Box<dyn Table>, RecordError> {
    #[derive(Deserialize)]
    struct Kind {
        #[serde(rename = "match")]
        terms: Option<IgnoredAny>,
    }
    Record::check_version(json)?;
    if read_json::<Kind>(json)?.terms.is_none() {
        return open_table(None, &[Record::from_json(json)?]);
    }
    let file: MatchFile<Terms> = read_json(json)?;
    let played = Match::from_records(file.terms, &file.records).map_err(blame)?;
    played.check_levels().map_err(blame)?;
    Ok(Box::new(played))
}

impl dyn Table {
    /// Its one record, or a match's terms and records. It holds the secrets: apply [`super::Order::Export`] first.
    pub fn to_json(&self) -> String {
        write_table(self.terms(), self.records())
    }
}

/// The text that [`read_table`] reads, from the terms and the records of a table that opens.
pub fn write_table(terms: Option<String>, records: Vec<Record>) -> String {
    let Some(terms) = terms else { return records[0].to_json() };
    let terms = RawValue::from_string(terms).expect("terms are JSON");
    serde_json::to_string(&MatchFile { version: Record::VERSION, terms, records })
        .expect("a match is plain data")
}
