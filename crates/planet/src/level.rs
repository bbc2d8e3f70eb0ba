//! A validated starting position.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Map, Mode, Pos};

/// A hidden trap. It occupies a cell but never acts: it only answers being stepped on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Eq)]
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

    /// The level as `mode` plays it. The basic game leaves out the traps and volcanoes.
    pub fn in_mode(&self, mode: Mode) -> Self {
        if mode == Mode::Extension || !self.has_traps_or_volcanoes() {
            return Self { mode, ..self.clone() };
        }
        let map = Map { cells: self.map.terrain(), volcanoes: Vec::new(), ..Map::clone(&self.map) };
        Self { map: Arc::new(map), traps: Arc::new([]), mode }
    }
}
