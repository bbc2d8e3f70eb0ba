//! Counted work, which bounds every slow job and lets it be cancelled.

use std::cell::Cell;

/// A job is asked whether it is still wanted after about this many units.
const UNITS_PER_POLL: u64 = 1 << 22;

/// The work that a job may still do.
///
/// A unit is about a nanosecond of a desktop processor. Work is counted and never timed, so a job gives the same
/// answer on every machine.
///
/// ```
/// use fogbound_engine::Budget;
///
/// let job = Budget::new(100);
/// let part = job.part(30);
/// assert!(part.spend(20).is_some() && part.spend(20).is_none());
/// assert_eq!((job.left(), job.ran_out()), (80, true));
/// ```
pub struct Budget<'a> {
    limit: u64,
    spent: Cell<u64>,
    ran_out: Cell<bool>,
    source: Source<'a>,
}

enum Source<'a> {
    Job { is_wanted: &'a dyn Fn() -> bool, is_cancelled: Cell<bool> },
    PartOf(&'a Budget<'a>),
}

/// The budget of one job, which is never cancelled.
impl Default for Budget<'_> {
    fn default() -> Self {
        Self::new(Self::JOB)
    }
}

impl<'a> Budget<'a> {
    /// The units for one hint, check, overlay or reviewed move. That is under a second on a slow processor.
    pub const JOB: u64 = 400_000_000;

    /// So many `units`, for work that is never cancelled.
    pub fn new(units: u64) -> Self {
        Self::cancellable(units, &|| true)
    }

    /// For work that is bounded in another way, or that gives each of its steps a [`Budget::part`].
    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// `is_wanted` is asked every few million units. Once it says no, nothing is left.
    pub fn cancellable(units: u64, is_wanted: &'a dyn Fn() -> bool) -> Self {
        Self::from(units, Source::Job { is_wanted, is_cancelled: Cell::new(false) })
    }

    fn from(limit: u64, source: Source<'a>) -> Self {
        Self { limit, spent: Cell::new(0), ran_out: Cell::new(false), source }
    }

    /// At most `units` of what is left, so that one stage cannot starve those after it.
    pub fn part(&self, units: u64) -> Budget<'_> {
        Budget::from(units.min(self.left()), Source::PartOf(self))
    }

    /// Pays for work that can be left out. `None` means that it must be, and nothing is paid.
    #[inline]
    #[must_use]
    pub fn spend(&self, units: u64) -> Option<()> {
        if units > self.left() {
            self.note_running_out();
            return None;
        }
        self.charge(units);
        Some(())
    }

    /// Pays for work that cannot be left out, even if too little is left.
    pub fn charge(&self, units: u64) {
        let before = self.spent.replace(self.spent.get().saturating_add(units));
        match &self.source {
            Source::PartOf(whole) => whole.charge(units),
            Source::Job { is_wanted, is_cancelled } => {
                if before / UNITS_PER_POLL != self.spent() / UNITS_PER_POLL && !is_wanted() {
                    is_cancelled.set(true);
                }
            }
        }
    }

    /// Notes that some work was left out without asking [`Budget::spend`] for it.
    pub fn note_running_out(&self) {
        self.ran_out.set(true);
        if let Source::PartOf(whole) = self.source {
            whole.note_running_out();
        }
    }

    /// The units that can still be spent.
    #[inline]
    pub fn left(&self) -> u64 {
        if self.is_cancelled() { 0 } else { self.limit.saturating_sub(self.spent()) }
    }

    /// The units paid so far, those of its parts included.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Whether it, or a part of it, has refused some work.
    pub fn ran_out(&self) -> bool {
        self.ran_out.get()
    }

    /// Whether the job is no longer wanted. Whatever it then gives is to be thrown away.
    pub fn is_cancelled(&self) -> bool {
        match &self.source {
            Source::PartOf(whole) => whole.is_cancelled(),
            Source::Job { is_cancelled, .. } => is_cancelled.get(),
        }
    }
}

#[test]
fn cancelling_a_job_empties_its_parts() {
    let asked = Cell::new(0);
    let is_wanted = || asked.replace(asked.get() + 1) < 2;
    let job = Budget::cancellable(u64::MAX, &is_wanted);
    let part = job.part(Budget::JOB);
    while part.spend(1024).is_some() {}
    assert_eq!((job.spent(), job.left(), part.is_cancelled()), (3 * UNITS_PER_POLL, 0, true));
}
