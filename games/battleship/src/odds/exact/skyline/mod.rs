//! Counting any number of ships that may not touch, in a sweep over the squares.
//!
//! The *skyline* is the set of squares that are passed, or shaded by the ships placed so far and the water
//! around them. At the first square outside it, a layout either starts a ship or leaves water. That makes a
//! [`graph`] whose paths are the layouts. Each skyline carries a count for each set of ships used so far, and
//! two [`passes`] give the number of paths through each step.

mod fleet;
mod graph;
mod passes;

use fogbound_engine::Budget;

use self::fleet::Fleet;
use self::graph::Graph;
use super::position::{Position, Tally};
use super::vectors::Instructions;

/// Floating point holds every whole number below this. A partial count that adds to the total is no larger
/// than it, so a total below this is exact.
const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// `None` if ships may touch, if it would take over `max_steps` or the budget, or if the fleet or the count is too large.
pub(super) fn count(
    position: &Position,
    max_steps: usize,
    instructions: Instructions,
    budget: &Budget<'_>,
) -> Option<Tally> {
    if position.touching {
        return None;
    }
    let fleet = Fleet::new(position)?;
    let graph = Graph::new(position, &fleet, max_steps, budget)?;
    let (paths, through) = passes::run(&graph, &fleet, instructions);
    let orders =
        fleet.kinds.iter().flat_map(|kind| 1..=kind.ships.len() as u64).try_fold(1, u64::checked_mul)?;
    let mut tally = position.empty_tally();
    tally.layouts = orders.checked_mul(paths as u64).filter(|_| paths < EXACT_BELOW)?;
    for (choice, paths) in graph.choices.iter().zip(through).skip(1) {
        let twins = &fleet.kinds[choice.kind].ships;
        for &ship in twins {
            tally.uses[ship][choice.place] = paths as u64 * (orders / twins.len() as u64);
        }
    }
    Some(tally)
}
