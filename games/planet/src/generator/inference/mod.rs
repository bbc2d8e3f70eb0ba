//! What the trap counts prove.
//!
//! Single counts settle most cells. What is left falls into groups of constraints that share cells, and
//! each group is solved exactly.

pub(crate) mod constraints;
pub(crate) mod incremental;

use fogbound_engine::Budget;

use self::constraints::{Constraint, ConstraintGroup};
use crate::{Clue, Grid, Pos, View};

/// Units of [`Budget`] for one look at a count.
const COUNT_WORK: u64 = 80;

/// What the counts say about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No placement that fits has a trap here.
    Safe,
    /// Every placement that fits has one.
    Trapped,
    /// Neither is proved.
    InDoubt,
}

/// A verdict for every cell.
#[derive(Clone, Debug)]
pub(crate) struct Knowledge {
    pub(crate) grid: Grid,
    verdicts: Vec<Verdict>,
    /// The cells with that verdict.
    pub(crate) trapped: Vec<Pos>,
    /// How many walkable cells are not in doubt.
    pub(crate) settled: usize,
}

impl Knowledge {
    /// All that follows from the view. What is too wide to solve, or beyond the budget, stays in doubt.
    pub(crate) fn new(view: View<'_>, budget: &Budget<'_>) -> Self {
        let (mut knowledge, constraints) = Self::from_single_counts(view, budget);
        for group in ConstraintGroup::split(&constraints) {
            for (pos, verdict) in group.solve(budget).iter().flat_map(|placements| placements.verdicts()) {
                knowledge.set(pos, verdict);
            }
        }
        knowledge
    }

    pub(crate) fn verdict(&self, pos: Pos) -> Verdict {
        self.verdicts[self.grid.index(pos)]
    }

    /// Whether a safe player may enter `pos`. The spaceship is taken as safe, but nothing is deduced
    /// from that, because a map may have a trap there.
    pub(crate) fn is_safe(&self, pos: Pos) -> bool {
        self.verdict(pos) == Verdict::Safe || pos == self.grid.spaceship()
    }

    pub(crate) fn set(&mut self, pos: Pos, verdict: Verdict) {
        let before = std::mem::replace(&mut self.verdicts[self.grid.index(pos)], verdict);
        self.settled += usize::from(before == Verdict::InDoubt && verdict != before);
        if verdict == Verdict::Trapped {
            self.trapped.push(pos);
        }
    }

    /// Gives `pos` this verdict if it is in doubt, and tells whether it was.
    #[inline]
    fn settle(&mut self, pos: Pos, verdict: Verdict) -> bool {
        let is_in_doubt = self.verdict(pos) == Verdict::InDoubt;
        if is_in_doubt {
            self.set(pos, verdict);
        }
        is_in_doubt
    }

    /// What the terrain and the footsteps show.
    fn before_counts(view: View<'_>) -> Self {
        let map = view.map();
        let by_terrain =
            map.cells.iter().map(|cell| if cell.is_walkable() { Verdict::InDoubt } else { Verdict::Safe });
        let mut known =
            Self { grid: map.grid(), verdicts: by_terrain.collect(), trapped: Vec::new(), settled: 0 };
        for pos in view.trodden().chain(view.clues().iter().map(|clue| clue.pos)) {
            known.set(pos, Verdict::Safe);
        }
        known
    }

    fn unplaced(&self, clue: Clue) -> u8 {
        clue.traps_near - self.around(clue.pos, Verdict::Trapped).count() as u8
    }

    /// The verdict on all the cells in doubt around `clue`, if it gives one by itself.
    fn settled_by(&self, clue: Clue) -> Option<Verdict> {
        match self.unplaced(clue) {
            0 => Some(Verdict::Safe),
            traps => (usize::from(traps) == self.around(clue.pos, Verdict::InDoubt).count())
                .then_some(Verdict::Trapped),
        }
    }

    fn constraint(&self, clue: Clue) -> Constraint {
        Constraint { cells: self.around(clue.pos, Verdict::InDoubt).collect(), traps: self.unplaced(clue) }
    }

    /// Applies each count by itself until nothing changes, and returns the counts that are still open.
    /// If the budget runs out, it returns none.
    pub(crate) fn from_single_counts(view: View<'_>, budget: &Budget<'_>) -> (Self, Vec<Constraint>) {
        let (mut known, grid) = (Self::before_counts(view), view.map().grid());
        budget.charge(grid.area() as u64 / 2 + 30 * view.goblins().len() as u64);
        // The newest counts are the likeliest to be near the player, so they are the last to be left out.
        let affordable = view.clues().len().min((budget.left() / (2 * COUNT_WORK)) as usize);
        if affordable < view.clues().len() {
            budget.note_running_out();
        }
        let mut open: Vec<_> = view.clues()[view.clues().len() - affordable..].to_vec();
        loop {
            let before = open.len();
            if budget.spend(COUNT_WORK * before as u64).is_none() {
                return (known, Vec::new());
            }
            open.retain(|&clue| {
                let Some(verdict) = known.settled_by(clue) else { return true };
                for near in grid.neighbours(clue.pos) {
                    known.settle(near, verdict);
                }
                false
            });
            if open.len() == before {
                break;
            }
            // A chain of deductions may run along the player's path in either direction.
            open.reverse();
        }
        if budget.spend(8 * COUNT_WORK * open.len() as u64).is_none() {
            return (known, Vec::new());
        }
        let constraints = open.iter().map(|&clue| known.constraint(clue)).collect();
        (known, constraints)
    }

    pub(crate) fn around(&self, pos: Pos, verdict: Verdict) -> impl Iterator<Item = Pos> {
        self.grid.neighbours(pos).filter(move |&near| self.verdict(near) == verdict)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use fogbound_engine::{Game, Rng};

    use super::*;
    use crate::rules::cell_set::CellSet;
    use crate::{Builder, Direction, Planet, State};

    /// A player with HP to spare, some steps into a small minefield.
    pub(crate) fn wandering(rng: &mut Rng) -> State {
        let mut builder = Builder::new(4, 5, 99, 99).unwrap();
        for pos in builder.grid().cells().filter(|&pos| pos != Pos::new(3, 0)) {
            if rng.chance(1, 4) {
                builder.trap(pos);
            }
        }
        let mut state = Planet::start(&builder.build().unwrap());
        for _ in 0..rng.below(14) {
            let _ = Planet::apply(&mut state, rng.pick(&Direction::ALL).unwrap(), &mut Vec::new());
        }
        state
    }

    pub(crate) fn fits(view: View<'_>, traps: &CellSet) -> bool {
        view.clues()
            .iter()
            .all(|clue| !traps.contains(clue.pos) && traps.count_around(clue.pos) == clue.traps_near)
    }

    #[test]
    fn verdicts_agree_with_trying_every_placement() {
        let mut rng = Rng::new(1);
        let mut needed_several_counts = 0;
        for _ in 0..400 {
            let state = wandering(&mut rng);
            let (view, grid) = (state.view(), state.view().map().grid());
            let counted = |pos: Pos| view.clues().iter().any(|clue| clue.pos.is_neighbour(pos));
            let edge: Vec<_> = grid.cells().filter(|&pos| !view.is_visited(pos) && counted(pos)).collect();
            let placements: Vec<_> = (0..1u32 << edge.len())
                .map(|bits| {
                    CellSet::of(grid, (0..edge.len()).filter(|i| bits >> i & 1 == 1).map(|i| edge[i]))
                })
                .filter(|traps| fits(view, traps))
                .collect();
            let budget = &Budget::default();
            let (knowledge, (simple, _)) =
                (Knowledge::new(view, budget), Knowledge::from_single_counts(view, budget));
            for &pos in &edge {
                let expected = match placements.iter().filter(|traps| traps.contains(pos)).count() {
                    0 => Verdict::Safe,
                    all if all == placements.len() => Verdict::Trapped,
                    _ => Verdict::InDoubt,
                };
                assert_eq!(knowledge.verdict(pos), expected, "{pos} in {:?}", view.clues());
                needed_several_counts += u32::from(simple.verdict(pos) != expected);
            }
        }
        assert!(needed_several_counts > 50, "{needed_several_counts}");
    }
}
