//! Cheapest routes over the bare terrain. Generated levels depend on them, so they never change.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fogbound_engine::{Budget, Rng};

use crate::{Direction, Grid, Map, Pos};

/// The least oxygen from each cell to the spaceship, blind to goblins and lava.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Routes {
    grid: Grid,
    least: Vec<u32>,
}

impl Routes {
    const UNREACHABLE: u32 = u32::MAX;
    /// Units of [`Budget`] for each cell of new routes.
    const CELL_WORK: u64 = 25;

    /// What [`Routes::over`] takes from a budget, at most.
    pub(crate) fn work(grid: Grid) -> u64 {
        Self::CELL_WORK * grid.area() as u64
    }

    /// Routes that keep to `open` cells.
    pub(crate) fn over(map: &Map, open: impl Fn(Pos) -> bool) -> Self {
        let grid = map.grid();
        let mut least = vec![Self::UNREACHABLE; grid.area()];
        // A cell costs 1 or 2 whichever way it is left, so three buckets serve as the queue, and the first
        // figure that a cell gets is final.
        let mut buckets = [vec![grid.spaceship()], Vec::new(), Vec::new()];
        least[grid.index(grid.spaceship())] = 0;
        let mut oxygen = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(pos) = buckets[0].pop() {
                for from in map.exits(pos) {
                    if least[grid.index(from)] == Self::UNREACHABLE && open(from) {
                        let cost = map.cell(from).oxygen_cost();
                        least[grid.index(from)] = oxygen + cost;
                        buckets[cost as usize].push(from);
                    }
                }
            }
            buckets.rotate_left(1);
            oxygen += 1;
        }
        Self { grid, least }
    }

    /// Keeps the routes off `cells` too. Only the cells whose every cheapest route crossed one are worked out again.
    pub(crate) fn close(&mut self, map: &Map, cells: impl IntoIterator<Item = Pos>, budget: &Budget<'_>) {
        let grid = self.grid;
        let mut lost: Vec<_> = cells.into_iter().filter(|&pos| pos != grid.spaceship()).collect();
        lost.retain(|&pos| self.forget(pos));
        let (closed, mut next) = (lost.len(), 0);
        while let Some(&pos) = lost.get(next) {
            if lost.len() > grid.area() / 8 {
                budget.charge(2 * Self::work(grid));
                // Any figure will do to mark a cell as open.
                lost[closed..].iter().for_each(|&pos| self.least[grid.index(pos)] = 0);
                *self = Self::over(map, |pos| self.oxygen_from(pos).is_some());
                return;
            }
            next += 1;
            for from in map.exits(pos).filter(|&from| from != grid.spaceship()) {
                if self.oxygen_from(from).is_some_and(|known| self.by_an_exit(map, from) != Some(known)) {
                    self.forget(from);
                    lost.push(from);
                }
            }
        }
        budget.charge(8 * Self::CELL_WORK * lost.len() as u64);
        // They are still open, but farther than they were.
        const FAR: u32 = u32::MAX / 2;
        let open = &lost[closed..];
        let mut queue: BinaryHeap<_> =
            open.iter().filter_map(|&pos| Some(Reverse((self.by_an_exit(map, pos)?, pos)))).collect();
        open.iter().for_each(|&pos| self.least[grid.index(pos)] = FAR);
        while let Some(Reverse((oxygen, pos))) = queue.pop() {
            if self.least[grid.index(pos)] == FAR {
                self.least[grid.index(pos)] = oxygen;
                let waiting = map.exits(pos).filter(|&from| self.least[grid.index(from)] == FAR);
                waiting.for_each(|from| queue.push(Reverse((oxygen + map.cell(from).oxygen_cost(), from))));
            }
        }
        for &pos in open {
            if self.least[grid.index(pos)] == FAR {
                self.forget(pos);
            }
        }
    }

    /// Whether `pos` had a route.
    fn forget(&mut self, pos: Pos) -> bool {
        std::mem::replace(&mut self.least[self.grid.index(pos)], Self::UNREACHABLE) != Self::UNREACHABLE
    }

    fn by_an_exit(&self, map: &Map, from: Pos) -> Option<u32> {
        Some(map.exits(from).filter_map(|to| self.oxygen_from(to)).min()? + map.cell(from).oxygen_cost())
    }

    /// `None` if there is no route.
    #[inline]
    pub(crate) fn oxygen_from(&self, pos: Pos) -> Option<u32> {
        Some(self.least[self.grid.index(pos)]).filter(|&least| least != Self::UNREACHABLE)
    }

    /// The first step of a cheapest route, ties broken at random. With no route, any step ties.
    pub(crate) fn direct_step(&self, map: &Map, from: Pos, rng: &mut Rng) -> Option<Direction> {
        let ahead = |direction| map.walk(from, direction).map(|to| self.least[self.grid.index(to)]);
        let least = Direction::ALL.into_iter().filter_map(ahead).min()?;
        let cheapest: Vec<_> = Direction::ALL.into_iter().filter(|&way| ahead(way) == Some(least)).collect();
        rng.pick(&cheapest).copied()
    }

    /// The cells of a cheapest route from the start, which must have one. Ties are broken at random.
    pub(super) fn direct_way(&self, map: &Map, rng: &mut Rng) -> Vec<Pos> {
        let next = |&pos: &Pos| {
            if pos == self.grid.spaceship() {
                return None;
            }
            map.walk(pos, self.direct_step(map, pos, rng)?)
        };
        std::iter::successors(Some(self.grid.start()), next).collect()
    }
}

#[test]
fn closing_cells_gives_the_routes_that_never_had_them() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let grid = Grid::new(rng.between(5, 24) as u16, rng.between(5, 24) as u16);
        let cells = super::terrain::draw(grid, grid.area() as u32 / 8, grid.area() as u32 / 5, &mut rng);
        let map = Map { grid, cells, oxygen: 1, hp: 1, patrols: Vec::new(), volcanoes: Vec::new() };
        let (mut routes, mut closed) = (Routes::over(&map, |_| true), Vec::new());
        for _ in 0..12 {
            closed.extend((0..rng.between(1, 4)).map(|_| super::random_cell(grid, &mut rng)));
            routes.close(&map, closed.iter().copied(), &Budget::unlimited());
            assert_eq!(routes, Routes::over(&map, |pos| !closed.contains(&pos)));
        }
    }
}
