//! Careful scouts who take every harmless step at once, and share the counts that they read.
//!
//! No careful player can know more than they do. So if they do not reach the spaceship, none can.

use fogbound_engine::Budget;

use super::Fairness;
use crate::generator::forecast::{Rehearsal, always_burning};
use crate::generator::inference::incremental::IncrementalInference;
use crate::rules::cell_set::CellSet;
use crate::{Clue, Direction, Map, Pos, State};

/// Units of [`Budget`] for one scout in one round.
const SCOUT_WORK: u64 = 40;

/// The moves of the first scout to arrive within so many `rounds`, the last move first.
///
/// The error is [`Fairness::Cornered`] if none can, and [`Fairness::Undecided`] if the work runs out.
pub(super) fn way(state: State, rounds: u32, budget: &Budget<'_>) -> Result<Vec<Direction>, Fairness> {
    let (map, here) = (state.visible.map.clone(), state.visible.player.pos);
    let grid = map.grid();
    if always_burning(&map).contains(grid.spaceship()) {
        return Err(Fairness::Cornered);
    }
    let mut inference = IncrementalInference::new(state.view());
    let mut planet = Rehearsal::of(state);
    // Where there are scouts, round by round.
    let mut spread = vec![CellSet::of(grid, [here])];
    // An earlier round to compare with, moved ever more rarely, so that any cycle is found.
    let mut anchor = (0, planet.state.visible.clone());
    for round in 1..=rounds as usize {
        let scouts = &spread[round - 1];
        let work = Rehearsal::work_per_round(planet.state.view()) + grid.area() as u64 / 2;
        budget.spend(work + SCOUT_WORK * scouts.iter().count() as u64).ok_or(Fairness::Undecided)?;
        let knowledge = inference.knowledge(planet.state.view(), budget);
        if budget.ran_out() {
            return Err(Fairness::Undecided);
        }
        // The spaceship is taken as safe, but may have a trap.
        let is_safe = |&pos: &Pos| knowledge.is_safe(pos) && !planet.state.traps.contains(pos);
        let steps: Vec<_> = scouts.iter().flat_map(|pos| map.exits(pos)).filter(is_safe).collect();
        let harmful = planet.harmful_cells();
        let scouts = CellSet::of(grid, steps.into_iter().filter(|&pos| !harmful.contains(pos)));
        if scouts.contains(grid.spaceship()) {
            return Ok(retrace(&map, &spread));
        }
        let State { visible, traps } = &mut planet.state;
        for pos in scouts.iter().filter(|&pos| visible.visited.insert(pos)) {
            visible.clues.push(Clue { pos, traps_near: traps.count_around(pos) });
        }
        let ((since, then), visible) = (&anchor, &planet.state.visible);
        let is_as_then = scouts == spread[*since]
            && (&visible.goblins, &visible.trodden, &visible.visited)
                == (&then.goblins, &then.trodden, &then.visited)
            && planet.volcanoes_repeat(*since as u32);
        if is_as_then || scouts.iter().next().is_none() {
            break;
        }
        if round.is_power_of_two() {
            anchor = (round, visible.clone());
        }
        spread.push(scouts);
    }
    Err(Fairness::Cornered)
}

fn retrace(map: &Map, spread: &[CellSet]) -> Vec<Direction> {
    let (mut pos, mut way) = (map.grid().spaceship(), Vec::new());
    for scouts in spread.iter().rev() {
        let from = map.exits(pos).find(|&from| scouts.contains(from)).expect("a scout came from somewhere");
        way.extend(Direction::ALL.into_iter().find(|&step| map.walk(from, step) == Some(pos)));
        pos = from;
    }
    way
}
