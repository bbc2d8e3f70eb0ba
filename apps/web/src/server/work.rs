//! Running requests and their jobs off the thread that speaks HTTP.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use fogbound_app::{AppError, AtTable, JobKind};
use fogbound_catalog::System;
use fogbound_store::{LocalService, Store};
use tokio::sync::Semaphore;

use super::rooms::Rooms;
use crate::api::{Answer, Answerer, Work, respond};
use crate::problem::Problem;

#[derive(Clone)]
pub(crate) struct Worker {
    service: Arc<LocalService>,
    /// A job waits in the lane of its kind, so that it holds up nothing else.
    advice: Arc<Semaphore>,
    reviews: Arc<Semaphore>,
    checks: Arc<Semaphore>,
    pub(super) rooms: Arc<Rooms>,
    /// Whether each request is a guest's, whose pass stands in the place of the save.
    pub(super) is_for_guests: bool,
}

impl Worker {
    pub(crate) fn new(service: LocalService) -> Self {
        let [advice, reviews, checks] = [2, 2, 1].map(|width| Arc::new(Semaphore::new(width)));
        Self {
            service: Arc::new(service),
            advice,
            reviews,
            checks,
            rooms: Arc::default(),
            is_for_guests: false,
        }
    }

    /// Guests' jobs get lanes of their own, so that they never hold up the host's.
    pub(crate) fn for_guests(self) -> Self {
        let [advice, reviews] = [1, 1].map(|width| Arc::new(Semaphore::new(width)));
        Self { is_for_guests: true, advice, reviews, ..self }
    }

    /// Asks about a table, for the server's own use.
    pub(crate) async fn at_table<T: Send + 'static>(
        &self,
        save: &str,
        ask: fn(AtTable<'_, Store, System>) -> Result<T, AppError>,
    ) -> Result<T, Problem> {
        let (service, save, is_guest) = (Arc::clone(&self.service), save.to_owned(), self.is_for_guests);
        blocking(move || Ok(ask(if is_guest { service.guest(&save)? } else { service.table(&save) })?)).await
    }

    /// A job that is abandoned while it waits never runs, and work that is running is told to stop.
    async fn work(self, work: Work<Store, System>) -> Result<Response, Problem> {
        let (service, waiting) = (self.service, Arc::new(()));
        let watcher = Arc::downgrade(&waiting);
        let is_wanted = move || watcher.strong_count() > 0;
        let is_request_wanted = is_wanted.clone();
        let job = match blocking(move || work(&service, &is_request_wanted)).await? {
            Answer::Now(response) => return Ok(response),
            Answer::Later(job) => job,
        };
        let lane = match job.kind() {
            JobKind::Advice => self.advice,
            JobKind::Review => self.reviews,
            JobKind::Check => self.checks,
        };
        let turn = lane.acquire_owned().await;
        blocking(move || {
            let _turn = turn;
            Ok(respond(job.run(&is_wanted)))
        })
        .await
    }
}

impl Answerer for Worker {
    type Storage = Store;
    type Host = System;

    async fn answer(self, work: Work<Store, System>) -> Response {
        self.work(work).await.into_response()
    }
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.map_err(|_| {
        Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed; its output says why")
    })?
}
