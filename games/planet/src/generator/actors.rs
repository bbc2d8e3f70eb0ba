//! Volcanoes and patrols. Each gets ground of its own, so that goblins never meet or burn.

use std::iter::repeat_n;

use fogbound_engine::Rng;

use super::{is_by_an_end, random_cell};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::rules::cell_set::CellSet;
use crate::{Cell, Map, Patrol, Pos, Volcano};

const TRIES_PER_ACTOR: u32 = 60;
/// The steps across and down a patrol's rectangle; with a 0 it paces a line. Each lap divides 24.
const BEATS: [(usize, usize); 9] = [(2, 0), (3, 0), (3, 0), (4, 0), (6, 0), (2, 1), (2, 2), (3, 1), (3, 3)];

/// Adds the actors, and gives the cells that goblins walk on. `None` if there is no room.
pub(super) fn add(
    map: &mut Map,
    volcanoes: u32,
    frequencies: &[u32],
    goblins: u32,
    rng: &mut Rng,
) -> Option<CellSet> {
    let grid = map.grid;
    let mut claimed = CellSet::of(grid, grid.cells().filter(|&pos| is_by_an_end(grid, pos)));
    for _ in 0..volcanoes {
        let suits = |&pos: &Pos| suits_a_volcano(map, &claimed, pos);
        let pos = (0..TRIES_PER_ACTOR).map(|_| random_cell(grid, rng)).find(suits)?;
        claimed.extend(grid.neighbours(pos));
        map.cells[grid.index(pos)] = Cell::Volcano;
        map.volcanoes.push(Volcano { pos, frequency: *rng.pick(frequencies)?, ground: Cell::Mountain });
    }
    let mut patrolled = CellSet::new(grid);
    for _ in 0..goblins {
        let (patrol, cells) = (0..TRIES_PER_ACTOR).find_map(|_| {
            let patrol = Patrol { start: random_cell(grid, rng), route: draw_route(rng).into() };
            free_beat(map, &claimed, &patrol).map(|cells| (patrol, cells))
        })?;
        claimed.extend(cells.iter().copied());
        patrolled.extend(cells);
        map.patrols.push(patrol);
    }
    Some(patrolled)
}

fn suits_a_volcano(map: &Map, claimed: &CellSet, pos: Pos) -> bool {
    let ground = map.grid.neighbours(pos).filter(|&near| map.cell(near).is_walkable());
    map.cell(pos) == Cell::Mountain && claimed.count_around(pos) == 0 && ground.count() >= 5
}

fn draw_route(rng: &mut Rng) -> Vec<Direction> {
    let (long, short) = BEATS[rng.below(BEATS.len() as u32) as usize];
    let sides = if rng.chance(1, 2) { [Right, Down, Left, Up] } else { [Down, Right, Up, Left] };
    let legs = sides.into_iter().zip([long, short, long, short]);
    let mut route: Vec<_> = legs.flat_map(|(direction, steps)| repeat_n(direction, steps)).collect();
    let phase = rng.below(route.len() as u32);
    route.rotate_left(phase as usize);
    route
}

/// The cells of a lap, if all are walkable and unclaimed.
fn free_beat(map: &Map, claimed: &CellSet, patrol: &Patrol) -> Option<Vec<Pos>> {
    let mut pos = patrol.start;
    let step = |&direction: &Direction| {
        pos = map.walk(pos, direction).filter(|&to| !claimed.contains(to))?;
        Some(pos)
    };
    patrol.route.iter().map(step).collect()
}
