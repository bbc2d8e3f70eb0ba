//! What is fixed before the first turn.

use std::sync::Arc;

use fogbound_engine::Name;

use crate::rules::position::Position;
use crate::{House, Points, Portrait};

/// A checked scenario, and the seed of all its chance. It comes from a preset, a scenario file or its
/// own JSON; see [`crate::Encounter`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) seed: u64,
}

impl Level {
    /// The same scenario with the chance of another seed. It is far faster than making the level again,
    /// and gives the same level for any file or preset but `houses`.
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { scenario: Arc::clone(&self.scenario), seed }
    }
}

/// The public part of a level. Only [`crate::rules::draft::Draft::check`] makes one.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Scenario {
    pub(crate) house: House,
    pub(crate) turns: u32,
    pub(crate) defeat_at: Points,
    pub(crate) hunts: bool,
    pub(crate) player: Identity,
    pub(crate) foreign: Identity,
    pub(crate) start: Position,
}

/// The part of a character that play never changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub(crate) name: Name,
    pub(crate) portrait: Option<Portrait>,
}
