//! A refused request, which is always answered as `{"error": "..."}`.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use fogbound_app::{AppError, ErrorKind};
use fogbound_engine::text;
use serde_json::json;

/// A refusal, with its status.
#[derive(Debug)]
pub struct Problem(StatusCode, String);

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
            ErrorKind::Taken => StatusCode::FORBIDDEN,
            ErrorKind::Stale => StatusCode::CONFLICT,
            ErrorKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            ErrorKind::Refused => StatusCode::UNPROCESSABLE_ENTITY,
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
    let cause = match response.status() {
        StatusCode::PAYLOAD_TOO_LARGE => "that is over the size limit",
        StatusCode::UNSUPPORTED_MEDIA_TYPE => "send this as JSON, with the Content-Type application/json",
        status if status.is_client_error() && is_plain => {
            "the address or the JSON of that request is not valid"
        }
        _ => return response,
    };
    Problem::new(response.status(), cause).into_response()
}
