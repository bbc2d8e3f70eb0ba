//! Slow work, which an app runs where it likes.

use std::fmt;

use crate::{AppError, Reply};

type Work = dyn FnOnce(&mut dyn FnMut() -> bool) -> Result<Reply, AppError> + Send;

/// Which kind of slow work a job is. An app may give each kind a queue of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JobKind {
    /// A hint or an overlay.
    Advice,
    /// A review of a whole game.
    Review,
    /// The editor's check of a level.
    Check,
}

/// Slow work on a copy, so that the save stays free for moves. Dropping it cancels it.
pub struct Job {
    kind: JobKind,
    work: Box<Work>,
}

impl Job {
    pub(crate) fn new<R: Into<Reply>>(
        kind: JobKind,
        work: impl FnOnce(&mut dyn FnMut() -> bool) -> Result<R, AppError> + Send + 'static,
    ) -> Self {
        Self { kind, work: Box::new(|is_wanted| work(is_wanted).map(Into::into)) }
    }

    /// Which kind of work it is.
    pub fn kind(&self) -> JobKind {
        self.kind
    }

    /// Does the work. A review asks `is_wanted` before each move, and stops if that says no.
    ///
    /// # Errors
    /// If the work cannot be done, or was stopped.
    pub fn run(self, is_wanted: &mut dyn FnMut() -> bool) -> Result<Reply, AppError> {
        (self.work)(is_wanted)
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").field("kind", &self.kind).finish_non_exhaustive()
    }
}
