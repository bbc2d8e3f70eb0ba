//! Running requests and their jobs off the thread that speaks HTTP.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use fogbound_app::{AppError, JobKind, Reply, Request, Viewer};
use fogbound_store::LocalService;
use tokio::sync::Semaphore;

use crate::api::{Answerer, respond};
use crate::problem::Problem;

#[derive(Clone)]
pub(crate) struct Worker {
    service: Arc<LocalService>,
    /// A job waits in the lane of its kind, so that it holds up nothing else.
    advice: Arc<Semaphore>,
    reviews: Arc<Semaphore>,
    checks: Arc<Semaphore>,
}

impl Worker {
    pub(crate) fn new(service: LocalService) -> Self {
        let [advice, reviews, checks] = [2, 2, 1].map(|width| Arc::new(Semaphore::new(width)));
        Self { service: Arc::new(service), advice, reviews, checks }
    }

    /// A job that is abandoned while it waits never runs, and one that is running is told to stop.
    async fn work(self, request: Request) -> Result<Response, Problem> {
        let service = self.service;
        let reply = blocking(move || {
            service.handle(&Viewer::default(), request).map(|reply| match reply {
                Reply::Job(job) => Err(job),
                reply => Ok(respond(Ok(reply))),
            })
        });
        let job = match reply.await? {
            Ok(response) => return Ok(response),
            Err(job) => job,
        };
        let lane = match job.kind() {
            JobKind::Advice => self.advice,
            JobKind::Review => self.reviews,
            _ => self.checks,
        };
        let (turn, waiting) = (lane.acquire_owned().await, Arc::new(()));
        let watcher = Arc::downgrade(&waiting);
        blocking(move || {
            let _turn = turn;
            Ok(respond(job.run(&mut || watcher.strong_count() > 0)))
        })
        .await
    }
}

impl Answerer for Worker {
    async fn answer(self, request: Request) -> Response {
        self.work(request).await.into_response()
    }
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, AppError> + Send + 'static,
) -> Result<T, Problem> {
    let outcome = tokio::task::spawn_blocking(work).await;
    Ok(outcome.map_err(|_| {
        Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed; its output says why")
    })??)
}
