//! A game for two as a value.

use fogbound_engine::{Name, Record, RecordError, Refusal, TwoPlayerPresentation, Versus, read_json};
use serde_json::value::RawValue;

use crate::host::Host;
use crate::position::Rulebook;
use crate::table::Table;
use crate::table::versus::VersusTable;

type Accept = fn(&RawValue, [Name; 2], &dyn Host) -> Result<Box<dyn Table>, Refusal>;

/// One game for two of the catalog.
#[derive(Clone, Copy, Debug)]
pub struct EntryForTwo {
    /// What it is called, and how it is played.
    pub rulebook: Rulebook,
    open: fn(&Record) -> Result<Box<dyn Table>, RecordError>,
    accept: Accept,
    pub(crate) typescript: fn() -> Vec<String>,
}

impl EntryForTwo {
    /// The entry of `G`.
    pub const fn of<G: TwoPlayerPresentation>() -> Self {
        Self {
            rulebook: Rulebook::for_two::<G>(),
            open: |record| Ok(Versus::<G>::from_record(record)?.into()),
            accept: |rules, names, host| {
                let rules = read_json(rules.get()).map_err(|error| Refusal::new(error.cause()))?;
                Ok(Box::new(VersusTable::<G>::apart(rules, names, false, host)?))
            },
            typescript: G::typescript,
        }
    }

    /// The table of a player who is invited by another device, to a game with these [rules](Table::rules).
    ///
    /// # Errors
    /// If the names clash, or the rules cannot be played.
    pub fn accept(
        &self,
        rules: &RawValue,
        names: [Name; 2],
        host: &dyn Host,
    ) -> Result<Box<dyn Table>, Refusal> {
        (self.accept)(rules, names, host)
    }

    pub(crate) fn open(&self, record: &Record) -> Result<Box<dyn Table>, RecordError> {
        (self.open)(record)
    }
}
