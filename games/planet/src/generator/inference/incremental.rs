//! The verdicts of one run, brought up to date at each move by looking only at the counts that it touched.

use fogbound_engine::Budget;

use super::constraints::{Constraint, ConstraintGroup, SLOTS};
use super::{COUNT_WORK, Knowledge, Verdict};
use crate::rules::cell_set::CellSet;
use crate::{Clue, Pos, View};

/// It gives what [`Knowledge::new`] would.
#[derive(Clone)]
pub(crate) struct IncrementalInference {
    by_single_counts: Knowledge,
    by_all_counts: Knowledge,
    /// For each cell, its count if that is still open.
    open: Vec<Option<u8>>,
    counts_read: usize,
    /// The living goblins and the sprung traps. When either changes, so may old counts, and the work starts again.
    tally: (usize, usize),
    /// Whether a wide group has come up. If one can be solved depends on the order of its counts, which only the
    /// plain method knows.
    is_stuck: bool,
}

impl IncrementalInference {
    pub(crate) fn new(view: View<'_>) -> Self {
        let known = Knowledge::before_counts(view);
        Self {
            open: vec![None; known.grid.area()],
            by_single_counts: known.clone(),
            by_all_counts: known,
            counts_read: 0,
            tally: Self::tally(view),
            is_stuck: false,
        }
    }

    fn tally(view: View<'_>) -> (usize, usize) {
        (view.goblins().len(), view.sprung().len())
    }

    /// `view` must be at most one move on from the last.
    pub(crate) fn knowledge(&mut self, view: View<'_>, budget: &Budget<'_>) -> Knowledge {
        if self.tally != Self::tally(view) {
            budget.charge(2 * self.open.len() as u64);
            *self = Self::new(view);
        }
        if !self.is_stuck {
            let touched = self.apply_single_counts(view, budget);
            self.is_stuck = self.solve_groups(touched, budget).is_none();
        }
        if self.is_stuck { Knowledge::new(view, budget) } else { self.by_all_counts.clone() }
    }

    /// Gives the cells whose counts it looked at and left open.
    fn apply_single_counts(&mut self, view: View<'_>, budget: &Budget<'_>) -> Vec<Pos> {
        let (grid, mut pending, mut touched) = (view.map().grid(), Vec::new(), Vec::new());
        for &Clue { pos, traps_near } in &view.clues()[self.counts_read..] {
            self.open[grid.index(pos)] = Some(traps_near);
            self.settle(pos, Verdict::Safe, &mut pending);
            pending.push(pos);
        }
        self.counts_read = view.clues().len();
        view.goblins().iter().for_each(|goblin| self.settle(goblin.pos(), Verdict::Safe, &mut pending));
        while let Some(pos) = pending.pop() {
            let Some(traps_near) = self.open[grid.index(pos)] else { continue };
            budget.charge(COUNT_WORK);
            match self.by_single_counts.settled_by(Clue { pos, traps_near }) {
                Some(verdict) => {
                    self.open[grid.index(pos)] = None;
                    grid.neighbours(pos).for_each(|near| self.settle(near, verdict, &mut pending));
                }
                None => touched.push(pos),
            }
        }
        touched
    }

    #[inline]
    fn settle(&mut self, pos: Pos, verdict: Verdict, pending: &mut Vec<Pos>) {
        if self.by_single_counts.settle(pos, verdict) {
            self.by_all_counts.settle(pos, verdict);
            pending.extend(self.by_single_counts.grid.neighbours(pos));
        }
    }

    /// Solves the groups that the `pending` counts are in. `None` if one is wide.
    fn solve_groups(&mut self, mut pending: Vec<Pos>, budget: &Budget<'_>) -> Option<()> {
        let grid = self.by_single_counts.grid;
        let (mut seen, mut constraints) = (CellSet::new(grid), Vec::<Constraint>::new());
        while let Some(pos) = pending.pop() {
            if let Some(traps_near) = self.open[grid.index(pos)].filter(|_| seen.insert(pos)) {
                let constraint = self.by_single_counts.constraint(Clue { pos, traps_near });
                for &cell in constraint.cells.iter().filter(|&&cell| seen.insert(cell)) {
                    pending.extend(grid.neighbours(cell));
                }
                constraints.push(constraint);
            }
        }
        budget.charge(8 * COUNT_WORK * constraints.len() as u64);
        (constraints.len() <= SLOTS).then_some(())?;
        for group in ConstraintGroup::split(&constraints) {
            for (pos, verdict) in group.solve(budget)?.verdicts() {
                self.by_all_counts.settle(pos, verdict);
            }
        }
        Some(())
    }
}
