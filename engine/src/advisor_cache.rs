//! What an advisor keeps from one move to the next.

use std::any::Any;
use std::sync::{Arc, Mutex};

use crate::mutex::lock;

/// Work that an advisor may reuse. It may come from any position, and it must never change the advice.
///
/// Clones share it, so a job on a copy of a game leaves its work to the next job.
#[derive(Clone, Default)]
pub struct AdvisorCache(Arc<Mutex<Option<Box<dyn Any + Send>>>>);

impl AdvisorCache {
    /// Takes out what was kept, if that is a `T`.
    pub fn take<T: Any>(&self) -> Option<T> {
        let kept = lock(&self.0).take()?;
        kept.downcast().ok().map(|kept| *kept)
    }

    /// Keeps `work` in place of anything else.
    pub fn keep(&self, work: impl Any + Send) {
        *lock(&self.0) = Some(Box::new(work));
    }
}
