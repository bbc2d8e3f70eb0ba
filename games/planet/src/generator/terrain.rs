//! Ridges and marshes.

use fogbound_engine::Rng;

use super::{is_by_an_end, random_cell};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::generator::routes::Routes;
use crate::{Cell, Grid, Map, Pos};

/// The main and the side direction of a ridge. Each lies across the way to the spaceship.
const RIDGES: [(Direction, Direction); 4] = [(Right, Down), (Down, Right), (Left, Up), (Up, Left)];

/// A plain with about so many cells of mountain and of swamp.
pub(super) fn draw(grid: Grid, mountains: u32, swamps: u32, rng: &mut Rng) -> Vec<Cell> {
    let mut cells = vec![Cell::Plain; grid.area()];
    let mut cover = |cell: Cell, wanted: u32, shape: fn(Grid, &mut Rng) -> Vec<Pos>| {
        let mut covered = 0;
        while covered < wanted {
            for pos in shape(grid, rng) {
                if cells[grid.index(pos)] == Cell::Plain && !is_by_an_end(grid, pos) {
                    cells[grid.index(pos)] = cell;
                    covered += 1;
                }
            }
        }
    };
    cover(Cell::Mountain, mountains, ridge);
    cover(Cell::Swamp, swamps, marsh);
    cells
}

fn ridge(grid: Grid, rng: &mut Rng) -> Vec<Pos> {
    let (main, side) = RIDGES[rng.below(4) as usize];
    let length = rng.between(3, u32::from(grid.rows().min(grid.cols()) / 2).clamp(3, 9));
    let first = random_cell(grid, rng);
    let next = |&pos: &Pos| grid.step(pos, if rng.chance(1, 4) { side } else { main });
    std::iter::successors(Some(first), next).take(length as usize).collect()
}

fn marsh(grid: Grid, rng: &mut Rng) -> Vec<Pos> {
    let mut cells = vec![random_cell(grid, rng)];
    for _ in 0..rng.between(6, 10 + grid.area().isqrt() as u32 / 2) {
        let from = cells[rng.below(cells.len() as u32) as usize];
        let to = grid.step(from, Direction::ALL[rng.below(4) as usize]);
        cells.extend(to.filter(|to| !cells.contains(to)));
    }
    cells
}

/// Turns the ground that cannot reach the spaceship into mountain.
pub(super) fn fill_pockets(map: &mut Map) {
    let routes = Routes::over(map, |_| true);
    let filled =
        map.grid.cells().map(|pos| routes.oxygen_from(pos).map_or(Cell::Mountain, |_| map.cell(pos)));
    map.cells = filled.collect();
}
