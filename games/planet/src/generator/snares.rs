//! Traps laid where those who think too little would walk, for the presets with one HP.
//!
//! Few scattered minefields stop every guesser, so looking for one would take too long.

use fogbound_engine::Rng;

use super::is_by_an_end;
use super::routes::Routes;
use super::traps::{Minefield, Reasoning};
use crate::rules::cell_set::CellSet;
use crate::{Map, Pos};

/// Walks in a row, of each kind, that must end on a trap.
const WALKS: u32 = 6;
/// The detour, in oxygen, that a walker takes to put off a guess.
const GUESS_TOLL: u32 = 8;
/// The most traps to add, per 1,000 cells.
const MAX_SNARES: usize = 70;

/// Adds traps until only `reasoning` gets through. `None` if a walker cannot be stopped.
pub(super) fn lay(map: &Map, field: &mut Minefield<'_>, reasoning: Reasoning, rng: &mut Rng) -> Option<()> {
    let routes = Routes::over(map, |_| true);
    for _ in 0..=map.grid.area() * MAX_SNARES / 1000 {
        let Some(mut way) = cheap_win(map, &routes, field, reasoning, rng) else { return Some(()) };
        rng.shuffle(&mut way);
        way.into_iter().find(|&pos| field.try_adding(pos, reasoning))?;
    }
    None
}

/// The cells of a way through that takes less than `reasoning`, where a trap might stop it.
fn cheap_win(
    map: &Map,
    routes: &Routes,
    field: &Minefield<'_>,
    reasoning: Reasoning,
    rng: &mut Rng,
) -> Option<Vec<Pos>> {
    let reached = field.explore(reasoning.weaker());
    // Players soon learn that no trap lies beside the spaceship.
    let easy = Routes::over(map, |pos| reached.contains(pos) || is_by_an_end(map.grid, pos));
    if easy.oxygen_from(map.grid.start()).is_some() {
        return Some(easy.direct_way(map, rng));
    }
    (0..WALKS).find_map(|_| {
        let straight = routes.direct_way(map, rng);
        if straight.iter().any(|&pos| field.has_trap(pos)) {
            lucky_guesses(map, routes, field, rng)
        } else {
            Some(straight)
        }
    })
}

/// The guesses of a walker who follows counts of 0 and guesses where they end, unless one finds a trap.
fn lucky_guesses(map: &Map, routes: &Routes, field: &Minefield<'_>, rng: &mut Rng) -> Option<Vec<Pos>> {
    let grid = map.grid;
    let mut cleared = field.patrolled.clone();
    cleared.extend([grid.start(), grid.spaceship()]);
    let mut seen = CellSet::of(grid, [grid.start()]);
    let (mut frontier, mut guesses) = (vec![grid.start()], Vec::new());
    let mut here = grid.start();
    while here != grid.spaceship() {
        rng.shuffle(&mut frontier);
        let cost = |pos: Pos| {
            let walk = u32::from(pos.row.abs_diff(here.row) + pos.col.abs_diff(here.col));
            walk + routes.oxygen_from(pos).unwrap_or(0) + GUESS_TOLL * u32::from(!cleared.contains(pos))
        };
        let next = (0..frontier.len()).min_by_key(|&index| cost(frontier[index]))?;
        here = frontier.swap_remove(next);
        if field.has_trap(here) {
            return None;
        }
        if !cleared.contains(here) {
            guesses.push(here);
        }
        if field.count_at(here) == 0 {
            cleared.extend(grid.neighbours(here));
        }
        frontier.extend(map.exits(here).filter(|&next| seen.insert(next)));
    }
    Some(guesses)
}
