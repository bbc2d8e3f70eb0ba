//! When each cell burns, which nothing in play can change.

use rustc_hash::FxHashMap;

use crate::rules::cell_set::CellSet;
use crate::{Map, Pos};

pub(super) struct Lava<'a> {
    map: &'a Map,
    /// The neighbours of volcanoes, so that other cells cost one look.
    slopes: CellSet,
    frequencies: FxHashMap<Pos, u32>,
}

impl<'a> Lava<'a> {
    pub(super) fn new(map: &'a Map) -> Self {
        let slopes = map.volcanoes.iter().flat_map(|volcano| map.grid.neighbours(volcano.pos));
        let frequencies = map.volcanoes.iter().map(|volcano| (volcano.pos, volcano.frequency));
        Self { map, slopes: CellSet::of(map.grid, slopes), frequencies: frequencies.collect() }
    }

    /// The HP that eruptions take from a player on `pos` in `round`, counted from 1.
    #[inline]
    pub(super) fn burns(&self, pos: Pos, round: u32) -> u32 {
        if !self.slopes.contains(pos) {
            return 0;
        }
        let near = self.map.grid.neighbours(pos).filter_map(|near| self.frequencies.get(&near));
        near.filter(|&&frequency| round.is_multiple_of(frequency)).count() as u32
    }

    /// The HP that they take in every round: only a volcano that never rests erupts in the first.
    pub(super) fn always_burns(&self, pos: Pos) -> u32 {
        self.burns(pos, 1)
    }
}
