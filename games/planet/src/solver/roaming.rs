//! Which traps no goblin can ever spring, whatever the player does.

use fogbound_engine::Budget;
use rustc_hash::FxHashSet;

use crate::rules::cell_set::CellSet;
use crate::{Level, Map};

/// Steps of goblins to follow before giving up, and the units of [`Budget`] for one.
const MAX_STEPS: u64 = 1 << 20;
const STEP_WORK: u64 = 50;

/// Who might ever stand on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Visitors {
    Nobody,
    Only(u32),
    Several,
}

/// Traps that stay until the player springs them. It may miss some, which only weakens a bound.
pub(super) fn lasting_traps(level: &Level, budget: &Budget<'_>) -> CellSet {
    let grid = level.map.grid;
    let mut lasting = CellSet::new(grid);
    if !level.traps.is_empty()
        && let Some(visitors) =
            visitors(&level.map, &budget.part((MAX_STEPS * STEP_WORK).min(budget.left() / 4)))
    {
        let traps = level.traps.iter().map(|trap| trap.pos());
        lasting.extend(traps.filter(|&pos| visitors[grid.index(pos)] == Visitors::Nobody));
    }
    lasting
}

/// Follows each goblin as if it never died, and as if any step to where another might stand could fail.
/// A failed step shifts the route onto new cells, so this is repeated until nothing changes.
fn visitors(map: &Map, budget: &Budget<'_>) -> Option<Vec<Visitors>> {
    let mut visitors = vec![Visitors::Nobody; map.grid.area()];
    let mut pending = Vec::new();
    loop {
        let mut changed = false;
        for (patrol, id) in map.patrols.iter().zip(0..) {
            let is_alone = |cell| cell == Visitors::Nobody || cell == Visitors::Only(id);
            let mut seen = FxHashSet::default();
            pending.push((patrol.start, 0));
            while let Some((pos, step)) = pending.pop() {
                if !seen.insert((pos, step)) {
                    continue;
                }
                budget.spend(STEP_WORK)?;
                let cell = &mut visitors[map.grid.index(pos)];
                let now = if is_alone(*cell) { Visitors::Only(id) } else { Visitors::Several };
                changed |= std::mem::replace(cell, now) != now;

                let to = map.walk(pos, patrol.route[step]).unwrap_or(pos);
                let next_step = (step + 1) % patrol.route.len();
                pending.push((to, next_step));
                if !is_alone(visitors[map.grid.index(to)]) {
                    pending.push((pos, next_step));
                }
            }
        }
        if !changed {
            return Some(visitors);
        }
    }
}
