//! The least that a win can still cost, from what never moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fogbound_engine::Budget;

use super::cost::Cost;
use super::lava::Lava;
use super::roaming::lasting_traps;
use crate::generator::routes::Routes;
use crate::rules::cell_set::CellSet;
use crate::{Level, Map, Pos};

/// Units of budget for each cell in [`costs_to_spaceship`].
pub(super) const DIJKSTRA_WORK: u64 = 90;

pub(super) struct Bounds<'a> {
    map: &'a Map,
    lasting_traps: CellSet,
    routes: Routes,
    /// From each cell to the spaceship, paying for lasting traps and for volcanoes that never rest.
    least_cost: Vec<Cost>,
}

impl<'a> Bounds<'a> {
    pub(super) fn new(level: &'a Level, lava: &Lava<'_>, budget: &Budget<'_>) -> Self {
        let map = level.map();
        let lasting_traps = lasting_traps(level, budget);
        let toll = |pos| {
            let trap = if lasting_traps.contains(pos) { Cost::TRAP } else { Cost::default() };
            trap + Cost::hp(lava.always_burns(pos))
        };
        let least_cost = costs_to_spaceship(map, &toll);
        Self { map, lasting_traps, routes: Routes::over(map, |_| true), least_cost }
    }

    /// A cost that no win beats if it gets to `pos` for `paid`, or `None` if there can be no such win.
    ///
    /// `changed_traps` must include every lasting trap that the player has sprung.
    #[inline]
    pub(super) fn least_total(&self, pos: Pos, paid: Cost, changed_traps: &[Pos]) -> Option<Cost> {
        let grid = self.map.grid;
        // A way that crosses sprung traps pays in full only from the last of them.
        let by_sprung_traps =
            changed_traps.iter().filter(|&&trap| self.lasting_traps.contains(trap)).map(|&trap| {
                let steps = pos.row.abs_diff(trap.row) + pos.col.abs_diff(trap.col);
                Cost::oxygen(steps.into()) + self.least_cost[grid.index(trap)]
            });
        let mut total = paid + by_sprung_traps.fold(self.least_cost[grid.index(pos)], Cost::min);
        let least_oxygen = paid.oxygen + self.routes.oxygen_from(pos)?;
        total.oxygen = total.oxygen.max(least_oxygen);
        if total.oxygen >= self.map.oxygen {
            // The least harmful way is too long, but one that hurts more may not be.
            total = Cost { hp: total.hp + 1, oxygen: least_oxygen };
        }
        (total.hp < self.map.hp && total.oxygen < self.map.oxygen).then_some(total)
    }
}

/// Dijkstra's algorithm, backwards from the spaceship. `toll` is the cost of entering a cell.
pub(super) fn costs_to_spaceship(map: &Map, toll: &dyn Fn(Pos) -> Cost) -> Vec<Cost> {
    let (grid, spaceship) = (map.grid, map.grid.spaceship());
    let mut least = vec![Cost::ENDLESS; grid.area()];
    let mut queue = BinaryHeap::new();
    if map.cell(spaceship).is_walkable() {
        least[grid.index(spaceship)] = Cost::default();
        queue.push(Reverse((toll(spaceship), spaceship)));
    }
    // The queue holds costs with the toll of entering. A cell costs the same whichever way it is left, so
    // the first figure that it gets is final.
    while let Some(Reverse((onwards, pos))) = queue.pop() {
        for from in map.exits(pos) {
            let cost = &mut least[grid.index(from)];
            if *cost == Cost::ENDLESS {
                *cost = Cost::oxygen(map.cell(from).oxygen_cost()) + onwards;
                queue.push(Reverse((toll(from) + *cost, from)));
            }
        }
    }
    least
}
