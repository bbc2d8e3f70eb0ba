//! Cheapest routes over the bare terrain. Generated levels depend on them, so they never change.

use fogbound_engine::Rng;

use crate::{Direction, Map, Pos};

/// The least oxygen from each cell to the spaceship, blind to goblins and lava.
pub(crate) struct Routes<'a> {
    map: &'a Map,
    least: Vec<u32>,
}

impl<'a> Routes<'a> {
    const UNREACHABLE: u32 = u32::MAX;

    /// Routes that keep to `open` cells.
    pub(crate) fn over(map: &'a Map, open: impl Fn(Pos) -> bool) -> Self {
        let grid = map.grid();
        let mut least = vec![Self::UNREACHABLE; grid.area()];
        // A cell costs 1 or 2 whichever way it is left, so three buckets serve as the queue, and the first
        // figure that a cell gets is final.
        let mut buckets = [vec![grid.spaceship()], Vec::new(), Vec::new()];
        least[grid.index(grid.spaceship())] = 0;
        let mut oxygen = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(pos) = buckets[0].pop() {
                for from in map.exits(pos) {
                    if least[grid.index(from)] == Self::UNREACHABLE && open(from) {
                        let cost = map.cell(from).oxygen_cost();
                        least[grid.index(from)] = oxygen + cost;
                        buckets[cost as usize].push(from);
                    }
                }
            }
            buckets.rotate_left(1);
            oxygen += 1;
        }
        Self { map, least }
    }

    /// `None` if there is no route.
    #[inline]
    pub(crate) fn oxygen_from(&self, pos: Pos) -> Option<u32> {
        Some(self.least[self.map.grid().index(pos)]).filter(|&least| least != Self::UNREACHABLE)
    }

    /// The first step of a cheapest route, ties broken at random. With no route, any step ties.
    pub(crate) fn direct_step(&self, from: Pos, rng: &mut Rng) -> Option<Direction> {
        let ahead =
            |direction| self.map.walk(from, direction).map(|to| self.least[self.map.grid().index(to)]);
        let least = Direction::ALL.into_iter().filter_map(ahead).min()?;
        let cheapest: Vec<_> = Direction::ALL.into_iter().filter(|&way| ahead(way) == Some(least)).collect();
        rng.pick(&cheapest).copied()
    }
}
