//! All that an author is told of a level, within one budget.

use fogbound_engine::Budget;

use crate::{Level, Solution, Solver, Warning};

/// A level's oddities, and whether it can be won.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// In the order of a map file's lines.
    pub warnings: Vec<Warning>,
    /// What to tell the author if the search for patrols that meet ran out of work.
    pub caveat: Option<&'static str>,
    /// What the solver found.
    pub solution: Solution,
}

impl Check {
    /// The warnings get up to a quarter of `budget`, and `solver` gets what they leave.
    pub fn new(level: &Level, solver: Solver, budget: &Budget<'_>) -> Self {
        let rehearsal = budget.part(budget.left() / 4);
        let warnings = level.warnings_within(&rehearsal);
        let caveat = rehearsal
            .ran_out()
            .then_some("the search for patrols that meet reached its limit of work, so more may meet later");
        Self { warnings, caveat, solution: solver.solve_within(level, budget) }
    }
}
