//! Which levels with one HP are worth playing, and how much oxygen they get.

use std::ops::RangeInclusive;

use fogbound_engine::Rng;

use super::defeats_haste;
use super::fair::oxygen_by_single_counts;
use super::routes::Routes;
use super::traps::{Minefield, Reasoning};
use crate::{Level, Trap};

/// The rows and columns that such a level can have. A larger one takes too long to make.
pub(super) const SIDES: RangeInclusive<u16> = 5..=24;
/// The percentage of all cells that can be proved safe and reached.
const MIN_GROUND: usize = 45;
/// The percentage of the cells on the shortest such way whose count is above 0.
const MIN_WARNINGS: usize = 45;

/// Whether there is room to explore, much to read on the way, and a need to watch goblins and lava.
pub(super) fn is_lively(level: &Level, reasoning: Reasoning, rng: &mut Rng) -> bool {
    let (map, grid) = (level.map(), level.map().grid());
    let field = Minefield::of(level);
    let reached = field.explore(reasoning);
    let is_a_corridor = 100 * reached.iter().count() < MIN_GROUND * grid.area();
    let way = Routes::over(map, |pos| reached.contains(pos)).direct_way(map, rng);
    let warnings = way.iter().filter(|&&pos| field.count_at(pos) > 0).count();
    if is_a_corridor || 100 * warnings < MIN_WARNINGS * way.len() {
        return false;
    }
    defeats_haste(level, &Routes::over(map, |pos| !level.traps.contains(&Trap(pos))), rng)
}

/// The oxygen for a fair draft on which the worst safe player `needed` so much. `None` if a player who
/// should get through by single counts runs out.
pub(super) fn oxygen_to_explore(draft: &Level, reasoning: Reasoning, mut needed: u32) -> Option<u32> {
    if reasoning == Reasoning::EachCount {
        needed = needed.max(oxygen_by_single_counts(draft)?);
    }
    // The safe players may be lucky in where they look first. The more ground can be proved, the more there is to try.
    let ground = Minefield::of(draft).explore(reasoning).iter().count() as u32;
    Some(needed + ground / 4)
}
