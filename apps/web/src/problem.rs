//! A refused request, which is always answered as `{"error": "..."}`.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use fogbound_app::{AppError, ErrorKind};
use fogbound_engine::text;
use serde_json::json;

pub(crate) struct Problem(StatusCode, String);

impl Problem {
    pub(crate) fn new(status: StatusCode, cause: impl Display) -> Self {
        Self(status, text::sentence(cause))
    }

    pub(crate) fn missing(cause: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, cause)
    }
}

impl From<AppError> for Problem {
    fn from(error: AppError) -> Self {
        let status = match error.kind() {
            ErrorKind::Missing => StatusCode::NOT_FOUND,
            ErrorKind::Stale => StatusCode::CONFLICT,
            ErrorKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self::new(status, error)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

pub(crate) async fn no_route() -> Problem {
    Problem::missing("there is no such route")
}

/// Puts the framework's own refusals, which are plain text, in the same form as ours.
pub(crate) async fn as_json(response: Response) -> Response {
    let is_plain =
        response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/plain"));
    match response.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            Problem::new(status, "that is over the size limit").into_response()
        }
        status if status.is_client_error() && is_plain => {
            let body = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
            Problem::new(status, text::in_plain_words(&String::from_utf8_lossy(&body))).into_response()
        }
        _ => response,
    }
}
