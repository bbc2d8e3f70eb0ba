//! The verdict and the risk of every cell, for advice and overlays.

use fogbound_engine::Budget;
use rustc_hash::FxHashMap;

use super::chances::{self, CELLS_PER_TRAP, prior_odds};
use crate::generator::inference::Knowledge;
use crate::generator::inference::constraints::ConstraintGroup;
use crate::{Pos, Verdict, View};

/// What a view says about where the traps are. Showing it to a player counts as help.
#[derive(Clone, Debug)]
pub struct Survey {
    pub(super) knowledge: Knowledge,
    /// For the cells in doubt that some count covers.
    risks: FxHashMap<Pos, f64>,
    is_complete: bool,
}

impl Survey {
    const MAX_WORK: u64 = Budget::JOB / 10;

    /// Works it out.
    pub fn new(view: View<'_>) -> Self {
        Self::within(view, &Budget::default())
    }

    /// As [`Survey::new`], with the work counted against `budget`.
    pub fn within(view: View<'_>, budget: &Budget<'_>) -> Self {
        // A hint gives it this much, and an overlay must show just what a hint knows.
        let budget = &budget.part(Self::MAX_WORK);
        let (mut knowledge, constraints) = Knowledge::from_single_counts(view, budget);
        let mut risks = FxHashMap::default();
        for group in ConstraintGroup::split(&constraints) {
            let Some(placements) = group.solve(budget) else {
                budget.note_running_out();
                continue;
            };
            placements.verdicts().for_each(|(pos, verdict)| knowledge.set(pos, verdict));
            risks.extend(chances::risks(&placements, |pos| prior_odds(view.map().grid(), pos)));
        }
        Self { knowledge, risks, is_complete: !budget.ran_out() }
    }

    /// What to tell the player if the work ran out, so that some cells are in doubt that could be proved.
    pub fn caveat(&self) -> Option<&'static str> {
        (!self.is_complete).then_some("The work limit was reached: more cells may be safe.")
    }

    /// What is proved about `pos`. Mountains, and cells off the map, hold no traps.
    pub fn verdict(&self, pos: Pos) -> Verdict {
        if self.knowledge.grid.contains(pos) { self.knowledge.verdict(pos) } else { Verdict::Safe }
    }

    /// The chance of a trap at `pos`, supposing that one cell in ten has one until counts say otherwise.
    pub(super) fn risk(&self, pos: Pos) -> f64 {
        match self.verdict(pos) {
            Verdict::Safe => 0.0,
            Verdict::Trapped => 1.0,
            Verdict::InDoubt if pos == self.knowledge.grid.spaceship() => 0.0,
            Verdict::InDoubt => self.risks.get(&pos).copied().unwrap_or(1.0 / f64::from(CELLS_PER_TRAP)),
        }
    }
}
