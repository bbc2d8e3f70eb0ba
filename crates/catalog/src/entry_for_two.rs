//! A game for two as a value.

use fogbound_engine::{Record, RecordError, Skill, TwoPlayerPresentation, Versus};

use crate::built_in::BuiltIn;
use crate::position::Rulebook;
use crate::table::Table;

/// One game for two of the catalog.
#[derive(Clone, Copy, Debug)]
pub struct EntryForTwo {
    /// What it is called, and how it is played.
    pub rulebook: Rulebook,
    open: fn(&Record) -> Result<Box<dyn Table>, RecordError>,
    player: fn(Skill) -> BuiltIn,
    pub(crate) typescript: fn() -> Vec<String>,
}

impl EntryForTwo {
    /// The entry of `G`.
    pub const fn of<G: TwoPlayerPresentation>() -> Self {
        Self {
            rulebook: Rulebook::for_two::<G>(),
            open: |record| Ok(Versus::<G>::from_record(record)?.into()),
            player: BuiltIn::of_skill::<G>,
            typescript: G::typescript,
        }
    }

    /// The computer, for either seat.
    pub fn player(&self, skill: Skill) -> BuiltIn {
        (self.player)(skill)
    }

    pub(crate) fn open(&self, record: &Record) -> Result<Box<dyn Table>, RecordError> {
        (self.open)(record)
    }
}
