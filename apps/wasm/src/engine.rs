//! The calls that a Web Worker makes.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, PoisonError, RwLock};
use std::task::{Context, Poll, Waker};

use axum::body::{Body, Bytes};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use fogbound_app::{AnyJob, MemoryStorage, Service, StoreError};
use fogbound_web::api::{self, Answer, Answerer, Work, respond};
use serde::{Deserialize, Serialize};
use tower_service::Service as _;

use crate::host::{BrowserHost, Moment};

type SiteService = Service<MemoryStorage, BrowserHost>;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Call {
    /// The body has all the stored entries.
    Load,
    /// An HTTP request. The answer to slow work has the status 202, and the job as its body.
    Request {
        method: String,
        path: String,
        is_json: bool,
        moment: Moment,
        fault: Option<Fault>,
        /// What earlier engines could not store.
        #[serde(default)]
        waiting: Vec<String>,
    },
    /// The last request's changes could not be stored, so it did not happen. `Load` must follow.
    Forget,
    /// The body has a job to run.
    Job,
}

/// Why the browser's storage does not work just now.
#[derive(Deserialize)]
pub(crate) struct Fault {
    cause: String,
    can_read: bool,
}

#[derive(Serialize)]
pub(crate) struct Head {
    status: u16,
    headers: HashMap<String, String>,
    /// What to store before the page sees the answer.
    changes: Vec<(String, Option<String>)>,
    /// What could not be stored so far, and whether any of that is play.
    unsaved: (Option<String>, bool),
}

#[derive(Clone)]
struct Shared(Arc<RwLock<SiteService>>);

impl Shared {
    fn get(&self) -> SiteService {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Answerer for Shared {
    type Storage = MemoryStorage;
    type Host = BrowserHost;

    async fn answer(self, work: Work<MemoryStorage, BrowserHost>) -> Response {
        match work(&self.get(), &|| true) {
            Ok(Answer::Now(response)) => response,
            Ok(Answer::Later(job)) => (StatusCode::ACCEPTED, Json(job)).into_response(),
            Err(problem) => problem.into_response(),
        }
    }
}

pub(crate) struct Engine {
    storage: MemoryStorage,
    host: BrowserHost,
    service: Shared,
    before_last_request: SiteService,
    routes: Router,
}

impl Engine {
    pub(crate) fn new() -> Self {
        let (storage, host) = (MemoryStorage::default(), BrowserHost::default());
        let service = Service::new(storage.clone(), host.clone()).on_a_site();
        let (before_last_request, service) = (service.checkpoint(), Shared(Arc::new(RwLock::new(service))));
        Self { storage, host, routes: api::routes(service.clone()), service, before_last_request }
    }

    pub(crate) fn run(&mut self, call: Call, body: Vec<u8>) -> (Head, Bytes) {
        let response = match call {
            Call::Load => {
                let entries: Vec<_> = serde_json::from_slice(&body).expect("entries are pairs of strings");
                self.storage.load_entries(&entries);
                ().into_response()
            }
            Call::Request { method, path, is_json, moment, fault, waiting } => {
                *self.host.moment() = moment;
                self.set_fault(fault);
                let service = self.service.get();
                self.before_last_request = service.checkpoint();
                for unsaved in waiting {
                    let _ = service.resume_unsaved(&unsaved);
                }
                // Deleting must need no room, as it is how room is made.
                if method != "DELETE" {
                    service.save_all();
                }
                let kind = if is_json { "application/json" } else { "application/octet-stream" };
                let request =
                    axum::http::Request::builder().method(&*method).uri(path).header(CONTENT_TYPE, kind);
                match request.body(Body::from(body)) {
                    Ok(request) => at_once(self.routes.call(request)).into_response(),
                    Err(_) => StatusCode::BAD_REQUEST.into_response(),
                }
            }
            Call::Forget => {
                *self.service.0.write().unwrap_or_else(PoisonError::into_inner) =
                    self.before_last_request.checkpoint();
                ().into_response()
            }
            Call::Job => {
                let job: AnyJob = serde_json::from_slice(&body).expect("this same engine wrote the job");
                // A job is cancelled by ending its worker.
                respond(job.run(&|| true))
            }
        };
        let (parts, body) = response.into_parts();
        let headers = parts
            .headers
            .iter()
            .filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.into())));
        let service = self.service.get();
        let head = Head {
            status: parts.status.into(),
            headers: headers.collect(),
            changes: self.storage.take_changes(),
            unsaved: (service.unsaved(), service.unsaved_trouble().is_some()),
        };
        (head, at_once(axum::body::to_bytes(body, usize::MAX)).unwrap_or_default())
    }

    fn set_fault(&self, fault: Option<Fault>) {
        let can_read = fault.as_ref().is_none_or(|fault| fault.can_read);
        let error = fault
            .map(|Fault { cause, .. }| StoreError::Unusable { path: "this browser's storage".into(), cause });
        self.storage.set_faults(error.clone().filter(|_| !can_read), error);
    }
}

fn at_once<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => output,
        Poll::Pending => unreachable!("every body is whole, and nothing here waits"),
    }
}
