//! The count of states that bounds the solver's memory, and its time.

use fogbound_engine::Budget;

/// Units of [`Budget`] for a state.
pub(super) const STATE_WORK: u64 = 800;

/// The states that a pass may still use. Other work is charged as the states that would take as much
/// memory or time, whichever is more.
pub(super) struct Allowance<'a>(Budget<'a>);

/// The allowance has run out.
pub(super) struct Exhausted;

impl<'a> Allowance<'a> {
    pub(super) fn new(states: u64, budget: &'a Budget<'_>) -> Self {
        Self(budget.part(states * STATE_WORK))
    }

    #[inline]
    pub(super) fn spend(&mut self, states: usize) -> Result<(), Exhausted> {
        self.0.spend(states as u64 * STATE_WORK).ok_or(Exhausted)
    }
}
