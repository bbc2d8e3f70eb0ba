//! Running requests and their jobs off the thread that speaks HTTP.

use std::sync::Arc;
use std::time::Instant;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use fogbound_app::{AppError, DuelRequest, DuelStamp, JobKind, Reply, Request, Viewer};
use fogbound_store::LocalService;
use tokio::sync::Semaphore;

use super::rooms::{MAX_REQUESTS, Room, Rooms, WINDOW};
use crate::api::{Answerer, respond};
use crate::problem::Problem;

#[derive(Clone)]
pub(crate) struct Worker {
    service: Arc<LocalService>,
    /// A job waits in the lane of its kind, so that it holds up nothing else.
    advice: Arc<Semaphore>,
    reviews: Arc<Semaphore>,
    checks: Arc<Semaphore>,
    rooms: Arc<Rooms>,
    /// Whether each request is a guest's, whose token stands in the place of the save.
    is_for_guests: bool,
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

    /// Guests' reviews get a lane of their own, so that they never hold up the host's.
    pub(crate) fn for_guests(self) -> Self {
        Self { is_for_guests: true, reviews: Arc::new(Semaphore::new(1)), ..self }
    }

    pub(crate) fn is_for_guests(&self) -> bool {
        self.is_for_guests
    }

    fn viewer(&self, request: &Request) -> Viewer {
        match request {
            _ if !self.is_for_guests => Viewer::default(),
            Request::Duel { save: token, .. } => Viewer::guest(token.clone()),
            _ => Viewer::guest(String::new()),
        }
    }

    /// Asks about a duel, for the server's own use.
    pub(crate) async fn ask<T>(&self, save: &str, request: DuelRequest) -> Result<T, Problem>
    where
        T: TryFrom<Reply, Error = &'static str> + Send + 'static,
    {
        let request = Request::Duel { save: save.to_owned(), request };
        let (service, viewer) = (Arc::clone(&self.service), self.viewer(&request));
        blocking(move || service.ask(&viewer, request)).await
    }

    /// The room of a stored duel. For a guest, this counts as a request.
    pub(crate) async fn enter(&self, save: &str) -> Result<Arc<Room>, Problem> {
        let room = self.rooms.of(self.ask::<DuelStamp>(save, DuelRequest::Stamp).await?.save);
        if self.is_for_guests && !room.admits_request(Instant::now()) {
            let cause =
                format!("that is over the limit of {MAX_REQUESTS} requests in {} seconds", WINDOW.as_secs());
            return Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, cause));
        }
        Ok(room)
    }

    /// Afterwards it wakes whoever follows a duel that the request may have changed.
    async fn work_and_wake(self, request: Request) -> Result<Response, Problem> {
        let Request::Duel { save, request: about_duel } = &request else { return self.work(request).await };
        let changes = matches!(
            about_duel,
            DuelRequest::Order { .. } | DuelRequest::Rematch | DuelRequest::Invite | DuelRequest::Withdraw
        );
        // The host can also play a duel that is not stored, which has no room.
        let room = match self.enter(save).await {
            Err(problem) if self.is_for_guests => return Err(problem),
            room => room.ok(),
        };
        let response = self.work(request).await?;
        room.iter().filter(|_| changes).for_each(|room| room.changes.send_replace(()));
        Ok(response)
    }

    /// A job that is abandoned while it waits never runs, and one that is running is told to stop.
    async fn work(self, request: Request) -> Result<Response, Problem> {
        let (viewer, service) = (self.viewer(&request), self.service);
        let reply = blocking(move || {
            service.handle(&viewer, request).map(|reply| match reply {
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
        self.work_and_wake(request).await.into_response()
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
