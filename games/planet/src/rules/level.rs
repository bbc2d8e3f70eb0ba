//! A validated starting position.

use std::sync::Arc;

use fogbound_engine::{Budget, LevelError};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Map, Mode, Pos, oxygen_for_fair_play_within};

/// A hidden trap. It occupies a cell but never acts: it only answers being stepped on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(transparent)]
pub struct Trap(pub(crate) Pos);

impl Trap {
    /// Its cell.
    pub fn pos(self) -> Pos {
        self.0
    }
}

/// A [`Map`] and its traps, known to be playable. It is cheap to clone.
///
/// `FromStr` reads a map file and `Display` writes one; a [`crate::Builder`] makes one in code.
#[derive(Clone, Debug, PartialEq, Eq, TS)]
#[ts(as = "crate::formats::json::StoredLevel", rename = "Draft")]
pub struct Level {
    pub(crate) map: Arc<Map>,
    pub(crate) traps: Arc<[Trap]>,
    /// `Basic` only if there are no traps and no volcanoes.
    pub(crate) mode: Mode,
}

impl Level {
    /// What the player can see of it.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The traps, in the order given.
    pub fn traps(&self) -> &[Trap] {
        &self.traps
    }

    /// Which of the two headers its map file has.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether it has anything that the basic game lacks.
    pub fn has_traps_or_volcanoes(&self) -> bool {
        !self.traps.is_empty() || !self.map.volcanoes.is_empty()
    }

    /// A fair level for the basic game: that of [`Level::generate`], without its traps and volcanoes.
    ///
    /// # Errors
    /// Those of [`Level::generate`], or if what is left cannot be won without losing HP.
    pub fn generate_basic(preset: &str, seed: u64, size: Option<(u16, u16)>) -> Result<Self, LevelError> {
        let mut level = Self::generate(preset, seed, size)?.in_mode(Mode::Basic);
        // Goblins that a trap or an eruption would have killed now live, and may be in the way.
        let unfair = || {
            LevelError::Impossible(format!(
                "that {preset} level is not fair as a basic map; try another seed"
            ))
        };
        let oxygen = oxygen_for_fair_play_within(&level, &Budget::unlimited())
            .ok_or_else(unfair)?
            .max(level.map.oxygen);
        Arc::make_mut(&mut level.map).oxygen = oxygen;
        Ok(level)
    }

    /// The level as `mode` plays it. The basic game leaves out the traps and volcanoes.
    pub fn in_mode(&self, mode: Mode) -> Self {
        if mode == Mode::Extension || !self.has_traps_or_volcanoes() {
            return Self { mode, ..self.clone() };
        }
        let map = Map { cells: self.map.terrain(), volcanoes: Vec::new(), ..Map::clone(&self.map) };
        Self { map: Arc::new(map), traps: Arc::new([]), mode }
    }
}
