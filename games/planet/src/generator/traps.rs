//! Hiding traps so that the counts show a way through them.

use fogbound_engine::Rng;
use smallvec::SmallVec;

use super::is_by_an_end;
use crate::rules::cell_set::CellSet;
use crate::{Level, Map, Pos, State, Trap};

/// Mostly those around one count.
type Cells = SmallVec<[Pos; 8]>;

/// What an explorer makes of a count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reasoning {
    /// Nothing, unless it is 0.
    ZerosOnly,
    /// All that follows from it and the cells already settled.
    EachCount,
    /// That, and what follows from two counts that share cells.
    Pairs,
}

impl Reasoning {
    pub(super) fn weaker(self) -> Self {
        if self == Self::Pairs { Self::EachCount } else { Self::ZerosOnly }
    }
}

pub(super) struct Minefield<'a> {
    map: &'a Map,
    /// Has no traps, and a player who waits sees that.
    pub(super) patrolled: CellSet,
    traps: CellSet,
}

impl<'a> Minefield<'a> {
    pub(super) fn scatter(map: &'a Map, patrolled: CellSet, traps: u32, rng: &mut Rng) -> Self {
        let mut field = Self { map, patrolled, traps: CellSet::new(map.grid) };
        let mut free: Vec<_> = map.grid.cells().filter(|&pos| field.is_free(pos)).collect();
        rng.shuffle(&mut free);
        field.traps.extend(free.into_iter().take(traps as usize));
        field
    }

    pub(super) fn of(level: &'a Level) -> Self {
        let (map, start) = (level.map(), State::new(level));
        let patrolled =
            CellSet::of(map.grid, start.view().goblins().iter().flat_map(|goblin| goblin.lap(map)));
        Self { map, patrolled, traps: start.traps }
    }

    fn is_free(&self, pos: Pos) -> bool {
        let is_taken = self.patrolled.contains(pos) || self.has_trap(pos);
        self.map.cell(pos).is_walkable() && !is_taken && !is_by_an_end(self.map.grid, pos)
    }

    pub(super) fn has_trap(&self, pos: Pos) -> bool {
        self.traps.contains(pos)
    }

    pub(super) fn count_at(&self, pos: Pos) -> u8 {
        self.traps.count_around(pos)
    }

    /// Lays a trap at `pos` if `reasoning` still gets through, and tells whether it did.
    pub(super) fn try_adding(&mut self, pos: Pos, reasoning: Reasoning) -> bool {
        if !self.is_free(pos) {
            return false;
        }
        self.traps.insert(pos);
        if !self.can_be_crossed(reasoning) {
            self.traps.remove(pos);
        }
        self.has_trap(pos)
    }

    pub(super) fn traps(&self) -> impl Iterator<Item = Trap> {
        self.traps.iter().map(Trap)
    }

    pub(super) fn can_be_crossed(&self, reasoning: Reasoning) -> bool {
        self.explore(reasoning).contains(self.map.grid.spaceship())
    }

    /// Takes away a trap where the explorer sticks, towards the spaceship, until it gets through.
    pub(super) fn clear_a_way(&mut self, reasoning: Reasoning, rng: &mut Rng) -> Option<()> {
        let spaceship = self.map.grid.spaceship();
        loop {
            let reached = self.explore(reasoning);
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
    pub(super) fn explore(&self, reasoning: Reasoning) -> CellSet {
        let grid = self.map.grid;
        // Known to have a trap, or known to have none.
        let mut settled = self.patrolled.clone();
        settled.extend(grid.cells().filter(|&pos| !self.map.cell(pos).is_walkable()));
        settled.extend([grid.start()]);
        let mut reached = CellSet::of(grid, [grid.start()]);
        // The reached cells whose counts may have more to tell.
        let mut unspent = reached.clone();
        let mut pending = vec![grid.start()];
        while let Some(pos) = pending.pop() {
            let open: Cells = grid.neighbours(pos).filter(|&near| !settled.contains(near)).collect();
            let hidden = open.iter().filter(|&&near| self.traps.contains(near)).count();
            let settles = match reasoning {
                Reasoning::ZerosOnly => self.traps.count_around(pos) == 0,
                Reasoning::EachCount | Reasoning::Pairs => hidden == 0 || hidden == open.len(),
            };
            if settles {
                unspent.remove(pos);
                for cell in open {
                    settled.insert(cell);
                    pending.extend(grid.neighbours(cell).filter(|&near| unspent.contains(near)));
                }
            }
            for next in self.map.exits(pos) {
                let is_safe =
                    next == grid.spaceship() || settled.contains(next) && !self.traps.contains(next);
                if is_safe && reached.insert(next) {
                    unspent.insert(next);
                    pending.push(next);
                }
            }
            if pending.is_empty() && reasoning == Reasoning::Pairs && !reached.contains(grid.spaceship()) {
                for cell in self.settled_by_a_pair(&unspent, &settled) {
                    settled.insert(cell);
                    pending.extend(grid.neighbours(cell).filter(|&near| unspent.contains(near)));
                }
            }
        }
        reached
    }

    /// The cells that the first useful pair of counts settles. If one count exceeds another by as many
    /// cells as it has to itself, those are all trapped, and the other's own cells are all safe.
    fn settled_by_a_pair(&self, unspent: &CellSet, settled: &CellSet) -> Cells {
        let open_around =
            |pos| self.map.grid.neighbours(pos).filter(|&near| !settled.contains(near)).collect();
        let counts: Vec<Cells> = unspent.iter().map(open_around).collect();
        for higher in &counts {
            for lower in counts.iter().filter(|&lower| lower != higher) {
                let trapped = higher.iter().filter(|pos| !lower.contains(pos));
                let safe = lower.iter().filter(|pos| !higher.contains(pos));
                if trapped.clone().all(|&pos| self.has_trap(pos))
                    && !safe.clone().any(|&pos| self.has_trap(pos))
                {
                    return trapped.chain(safe).copied().collect();
                }
            }
        }
        Cells::new()
    }
}
