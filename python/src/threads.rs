//! Threads and locks that get on with Python: with its GIL, its Ctrl-C and its forks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors;

const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// Waits without the GIL, which the lock's holder may need before it can finish.
pub(crate) fn lock<'a, T>(py: Python<'_>, mutex: &'a Mutex<T>) -> MutexGuard<'a, T> {
    mutex.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on another thread. If a signal's handler raises, the flag is set, and `work` should return soon.
pub(crate) fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> PyResult<T> + Send,
) -> PyResult<T> {
    let is_interrupted = &AtomicBool::new(false);
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || sender.send(work(is_interrupted)).is_ok())?;
            loop {
                match receiver.recv_timeout(SIGNAL_CHECK_INTERVAL) {
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| is_interrupted.store(true, Ordering::Relaxed))?,
                    result => return result.map_err(errors::value)?,
                }
            }
        })
    })
}

/// Threads for parallel iterators. A forked child has none of its parent's threads, so it starts its own.
pub(crate) struct Workers {
    /// `None` only while it is dropped.
    pool: Option<ThreadPool>,
    count: usize,
    process: u32,
}

impl Workers {
    /// A `count` of 0 gives a thread for each core.
    pub(crate) fn new(count: usize) -> PyResult<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(count).build().map_err(errors::value)?;
        Ok(Self { pool: Some(pool), count, process: process::id() })
    }

    pub(crate) fn run<T: Send>(&mut self, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
        if self.process != process::id() {
            *self = Self::new(self.count)?;
        }
        self.pool.as_ref().expect("it has not been dropped").install(work)
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        if self.process != process::id() {
            // Stopping the threads takes locks, which one of them may have held at the fork.
            mem::forget(self.pool.take());
        }
    }
}
