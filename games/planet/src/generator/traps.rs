//! Hiding traps so that counts, taken one at a time, show a way through them.

use fogbound_engine::Rng;

use super::is_by_an_end;
use crate::rules::cell_set::CellSet;
use crate::{Map, Pos, Trap};

/// What an explorer makes of a count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reasoning {
    /// Nothing, unless it is 0.
    ZerosOnly,
    /// All that follows from it and the cells already settled.
    EachCount,
}

pub(super) struct Minefield<'a> {
    map: &'a Map,
    /// Has no traps, and a player who waits sees that.
    patrolled: CellSet,
    traps: CellSet,
}

impl<'a> Minefield<'a> {
    pub(super) fn scatter(map: &'a Map, patrolled: CellSet, traps: u32, rng: &mut Rng) -> Self {
        let is_free = |&pos: &Pos| {
            map.cell(pos).is_walkable() && !patrolled.contains(pos) && !is_by_an_end(map.grid, pos)
        };
        let mut free: Vec<_> = map.grid.cells().filter(is_free).collect();
        rng.shuffle(&mut free);
        Self { map, patrolled, traps: CellSet::of(map.grid, free.into_iter().take(traps as usize)) }
    }

    pub(super) fn traps(&self) -> impl Iterator<Item = Trap> {
        self.traps.iter().map(Trap)
    }

    pub(super) fn can_be_crossed(&self, reasoning: Reasoning) -> bool {
        self.explore(reasoning).contains(self.map.grid.spaceship())
    }

    /// Takes away a trap where the explorer sticks, towards the spaceship, until it gets through.
    pub(super) fn clear_a_way(&mut self, rng: &mut Rng) -> Option<()> {
        let spaceship = self.map.grid.spaceship();
        loop {
            let reached = self.explore(Reasoning::EachCount);
            if reached.contains(spaceship) {
                return Some(());
            }
            let mut in_the_way: Vec<_> =
                self.traps.iter().filter(|&pos| reached.count_around(pos) > 0).collect();
            in_the_way.sort_by_key(|pos| pos.row + (spaceship.col - pos.col));
            in_the_way.truncate(3);
            self.traps.remove(*rng.pick(&in_the_way)?);
        }
    }

    /// The cells that an explorer with all the time in the world reaches.
    fn explore(&self, reasoning: Reasoning) -> CellSet {
        let grid = self.map.grid;
        // Known to have a trap, or known to have none.
        let mut settled = self.patrolled.clone();
        settled.extend(grid.cells().filter(|&pos| !self.map.cell(pos).is_walkable()));
        settled.extend([grid.start()]);
        let mut reached = CellSet::of(grid, [grid.start()]);
        let mut pending = vec![grid.start()];
        while let Some(pos) = pending.pop() {
            let open = grid.neighbours(pos).filter(|&near| !settled.contains(near)).collect::<Vec<_>>();
            let hidden = open.iter().filter(|&&near| self.traps.contains(near)).count();
            let settles = match reasoning {
                Reasoning::ZerosOnly => self.traps.count_around(pos) == 0,
                Reasoning::EachCount => hidden == 0 || hidden == open.len(),
            };
            for cell in open.into_iter().filter(|_| settles) {
                settled.insert(cell);
                pending.extend(grid.neighbours(cell).filter(|&near| reached.contains(near)));
            }
            for next in self.map.exits(pos) {
                let is_safe =
                    next == grid.spaceship() || settled.contains(next) && !self.traps.contains(next);
                if is_safe && reached.insert(next) {
                    pending.push(next);
                }
            }
        }
        reached
    }
}
