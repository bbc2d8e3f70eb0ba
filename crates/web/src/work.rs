//! Work that blocks, kept off the thread that answers requests.

use std::sync::Arc;

use axum::http::StatusCode;
use tokio::sync::Semaphore;

use crate::problem::{Answer, Problem};

pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Answer<T> + Send + 'static,
) -> Answer<T> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.map_err(|_| {
        Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed; its output says why")
    })?
}

/// Lets only a few pieces of slow work run at once. A request that is abandoned while it waits never runs.
pub(crate) struct Lane(Arc<Semaphore>);

impl Lane {
    pub(crate) fn new(width: usize) -> Self {
        Self(Arc::new(Semaphore::new(width)))
    }

    /// `work` can ask whether anyone is still waiting for it.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn FnMut() -> bool) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let turn = Arc::clone(&self.0).acquire_owned().await;
        let waiting = Arc::new(());
        let watcher = Arc::downgrade(&waiting);
        blocking(move || {
            let _turn = turn;
            work(&mut || watcher.strong_count() > 0)
        })
        .await
    }
}
