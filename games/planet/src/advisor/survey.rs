//! The verdict and the risk of every cell, for advice and overlays.

use rustc_hash::FxHashMap;

use super::chances::{self, CELLS_PER_TRAP, prior_odds};
use crate::generator::inference::Knowledge;
use crate::generator::inference::constraints::ConstraintGroup;
use crate::{Pos, Verdict, View};

/// What a view says about where the traps are. Showing it to a player counts as help.
#[derive(Clone, Debug)]
pub struct Survey {
    knowledge: Knowledge,
    /// For the cells in doubt that some count covers.
    risks: FxHashMap<Pos, f64>,
}

impl Survey {
    /// Works it out.
    pub fn new(view: View<'_>) -> Self {
        let (mut knowledge, constraints) = Knowledge::from_single_counts(view);
        let mut risks = FxHashMap::default();
        for placements in ConstraintGroup::split(&constraints).iter().filter_map(ConstraintGroup::solve) {
            placements.verdicts().for_each(|(pos, verdict)| knowledge.set(pos, verdict));
            risks.extend(chances::risks(&placements, |pos| prior_odds(view.map().grid(), pos)));
        }
        Self { knowledge, risks }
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
