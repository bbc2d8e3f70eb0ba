//! The computer's side of a duel. It is given only what its side may know, and draws all its chance from a seed.

use fogbound_engine::Rng;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Chart, Level, Ocean, OceanError, Square};

/// How well the computer plays a duel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Skill {
    /// Like a beginner.
    Easy,
    /// Like a person who has played many games.
    #[default]
    Normal,
    /// As well as it can.
    Hard,
}

/// What an earlier duel showed of a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meeting {
    fleet: Level,
    attacks: Chart,
}

impl Meeting {
    /// The most earlier duels that the computer takes into account.
    pub const REMEMBERED: usize = 30;

    /// The player's own `fleet`, and their `attacks` on the computer's.
    pub fn new(fleet: Level, attacks: Chart) -> Self {
        Self { fleet, attacks }
    }
}

impl Skill {
    /// A fleet to use against the player of the `earlier` duels, which come oldest first.
    ///
    /// # Errors
    /// If the fleet is too crowded to place in bounded time.
    pub fn place(self, ocean: &Ocean, _earlier: &[Meeting], seed: u64) -> Result<Level, OceanError> {
        Level::random(ocean.clone(), &mut Rng::stream(seed, 1))
    }

    /// The next `count` attacks, chosen before any is answered. `seed` stays the same for a whole duel.
    pub fn attacks(self, chart: &Chart, count: usize, _earlier: &[Meeting], _seed: u64) -> Vec<Square> {
        chart.open_squares().take(count).collect()
    }
}
