//! The count of work that bounds the solver's memory and time.

/// The states that a pass may still use. Other work is charged as the states that would take as much
/// memory or time, whichever is more.
pub(super) struct Budget(usize);

/// The budget has run out.
pub(super) struct Exhausted;

impl Budget {
    pub(super) fn new(states: u32) -> Self {
        Self(states as usize)
    }

    #[inline]
    pub(super) fn spend(&mut self, states: usize) -> Result<(), Exhausted> {
        self.0 = self.0.checked_sub(states).ok_or(Exhausted)?;
        Ok(())
    }
}
