//! What an advisor keeps from one move to the next.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

/// Work that an advisor may reuse. It may come from any position, and it must never change the advice.
///
/// Clones share it, so a job on a copy of a game leaves its work to the next job.
#[derive(Clone, Default)]
pub struct AdvisorCache(Arc<Mutex<Option<Box<dyn Any + Send>>>>);

impl AdvisorCache {
    /// Takes out what was kept, if that is a `T`.
    pub fn take<T: Any>(&self) -> Option<T> {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        kept.downcast().ok().map(|kept| *kept)
    }

    /// Keeps `work` in place of anything else.
    pub fn keep(&self, work: impl Any + Send) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(work));
    }
}
