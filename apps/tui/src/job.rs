//! Work done off the screen's thread.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use fogbound_engine::{Budget, text};

/// A result that is on its way, or has come.
pub(crate) struct Job<T> {
    running: Option<JoinHandle<T>>,
    result: Option<T>,
    _wanted: Arc<()>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` can ask whether its result is still wanted, which it is until the job is dropped.
    pub(crate) fn start(work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static) -> Self {
        let wanted = Arc::new(());
        let watcher = Arc::downgrade(&wanted);
        let running = thread::spawn(move || work(&|| watcher.strong_count() > 0));
        Self { running: Some(running), result: None, _wanted: wanted }
    }

    /// Gives `work` one job's budget, which is cancelled when the job is dropped.
    pub(crate) fn within_budget(work: impl FnOnce(&Budget<'_>) -> T + Send + 'static) -> Self {
        Self::start(move |is_wanted| work(&Budget::cancellable(Budget::JOB, is_wanted)))
    }

    /// Collects the result if it has come, and tells whether it is still to come.
    pub(crate) fn poll(&mut self) -> bool {
        if self.running.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait();
        }
        self.running.is_some()
    }

    pub(crate) fn wait(&mut self) {
        if let Some(running) = self.running.take() {
            self.result = Some(running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
    }

    pub(crate) fn result(&self) -> Option<&T> {
        self.result.as_ref()
    }
}

impl<Reply: Send + 'static> Job<Result<Reply, String>> {
    /// Runs a job of the application layer.
    pub(crate) fn of_app(job: impl fogbound_app::Job<Reply = Reply>) -> Self {
        Self::start(move |is_wanted| job.run(is_wanted).map_err(text::sentence))
    }

    pub(crate) fn reply(&self) -> Option<&Reply> {
        self.result()?.as_ref().ok()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn polling_never_waits_and_dropping_calls_the_work_off() {
        let (stopped, hear_stopped) = mpsc::channel();
        let mut job = Job::start(move |is_wanted| {
            while is_wanted() {
                thread::yield_now();
            }
            stopped.send(())
        });
        assert!(job.poll() && job.result().is_none());
        drop(job);
        assert_eq!(hear_stopped.recv(), Ok(()));
    }
}
