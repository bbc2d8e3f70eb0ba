//! All that an author is told of a level, within one budget.

use fogbound_engine::Budget;

use crate::{Fairness, Level, Solution, Solver, Warning};

/// It is the same for every caller, so that they all give one verdict.
const FAIRNESS_WORK: u64 = Budget::JOB * 3 / 10;

/// A level's oddities, whether it can be won, and whether it is fair.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// In the order of a map file's lines.
    pub warnings: Vec<Warning>,
    /// What to tell the author if the search for patrols that meet ran out of work.
    pub caveat: Option<&'static str>,
    /// What the solver found.
    pub solution: Solution,
    /// How careful players fare.
    pub fairness: Fairness,
}

impl Check {
    /// Fairness gets up to half of `budget`, the warnings a quarter of the rest, and `solver` what they leave.
    pub fn new(level: &Level, solver: Solver, budget: &Budget<'_>) -> Self {
        let fairness = Fairness::of(level, &budget.part(FAIRNESS_WORK.min(budget.left() / 2)));
        let rehearsal = budget.part(budget.left() / 4);
        let warnings = level.warnings_within(&rehearsal);
        let caveat = rehearsal
            .ran_out()
            .then_some("the search for patrols that meet reached its limit of work, so more may meet later");
        let solution = solver.solve_within(level, budget);
        let fairness = match (fairness, &solution) {
            (Fairness::Undecided | Fairness::Cornered, Solution::NoWin) => Fairness::NoCarefulWay,
            _ => fairness,
        };
        Self { warnings, caveat, solution, fairness }
    }

    /// Whether a player who knows the traps can win, or `None` if that is not known.
    pub fn can_be_won(&self) -> Option<bool> {
        match self.solution {
            Solution::Win(_) => Some(true),
            Solution::NoWin => Some(false),
            Solution::Undecided => {
                matches!(self.fairness, Fairness::Fair(_) | Fairness::SomeRunOut(_)).then_some(true)
            }
        }
    }
}
