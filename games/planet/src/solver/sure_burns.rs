//! The lava that no timing avoids.

use fogbound_engine::Budget;

use super::bounds::{DIJKSTRA_WORK, costs_to_spaceship};
use super::cost::Cost;
use crate::rules::cell_set::CellSet;
use crate::{Grid, Map, Pos};

/// For each cell, the fewest steps onto cells that always burn on a way from it to the spaceship.
///
/// A search that knows this takes such a hit at once, and does not first try every way round it at every moment.
pub(crate) struct SureBurns {
    grid: Grid,
    /// Empty if no cell burns, or the map is too large for the budget.
    least: Vec<Cost>,
}

impl SureBurns {
    pub(crate) fn new(map: &Map, always_burning: &CellSet, budget: &Budget<'_>) -> Self {
        let work = DIJKSTRA_WORK * map.grid.area() as u64;
        let mut least = Vec::new();
        if always_burning.iter().next().is_some() && work < budget.left() / 2 {
            budget.charge(work);
            least = costs_to_spaceship(map, &|pos| Cost::hp(always_burning.contains(pos).into()));
        }
        Self { grid: map.grid, least }
    }

    pub(crate) fn from(&self, pos: Pos) -> u32 {
        self.least.get(self.grid.index(pos)).filter(|&&cost| cost != Cost::ENDLESS).map_or(0, |cost| cost.hp)
    }
}
