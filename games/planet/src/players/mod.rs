//! Built-in players that each lack one skill, to measure whether a preset rewards it.
//!
//! They choose their steps by code of their own, so the generator cannot have fitted a level to them.

mod explorer;
mod trip;

use fogbound_engine::Rng;

pub(crate) use self::explorer::{explorer, heedless};
use self::trip::Trip;
use crate::generator::routes::Routes;
use crate::{Clue, Direction, Pos, View};

/// The detour, in oxygen, that the wary player takes to keep off one suspect cell.
const SUSPECT_TOLL: u32 = 8;

/// Takes the cheapest way that misses goblins and lava, and reads no count.
pub(crate) fn dodger(view: View<'_>, rng: &mut Rng) -> Option<Direction> {
    head_for_the_spaceship(view, &|_| 0, rng)
}

/// As the dodger, but it also shuns the cells beside a count above 0.
pub(crate) fn wary(view: View<'_>, rng: &mut Rng) -> Option<Direction> {
    let grid = view.map().grid();
    let mut tolls = vec![0; grid.area()];
    let (zeros, warnings): (Vec<&Clue>, Vec<_>) = view.clues().iter().partition(|clue| clue.traps_near == 0);
    for pos in warnings.iter().flat_map(|clue| grid.neighbours(clue.pos)) {
        if !view.is_visited(pos) && !view.is_trodden(pos) {
            tolls[grid.index(pos)] = SUSPECT_TOLL;
        }
    }
    for pos in zeros.iter().flat_map(|clue| grid.neighbours(clue.pos)) {
        tolls[grid.index(pos)] = 0;
    }
    head_for_the_spaceship(view, &|pos| tolls[grid.index(pos)], rng)
}

fn head_for_the_spaceship(view: View<'_>, toll: &dyn Fn(Pos) -> u32, rng: &mut Rng) -> Option<Direction> {
    let map = view.map();
    let routes = Routes::over(map, |_| true);
    let trip = Trip {
        view,
        routes: &routes,
        forecast: Some(&trip::forecast(view)),
        pull: Trip::FULL_PULL,
        toll: &|pos| Some(toll(pos)),
        reluctance: &|pos| (pos == map.grid().spaceship()).then_some(0),
    };
    trip.first_step(rng).or_else(|| routes.direct_step(map, view.player().pos, rng))
}
