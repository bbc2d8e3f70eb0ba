//! What a request can carry.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use fogbound_engine::{read_json, text};
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::problem::Problem;

/// JSON that has not been read yet, so that a fault in it can be told in a player's words.
pub(crate) struct JsonBody(pub(crate) String);

impl JsonBody {
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        read_json(&self.0).map_err(|error| Problem::new(StatusCode::UNPROCESSABLE_ENTITY, error.cause()))
    }
}

impl<S: Send + Sync> FromRequest<S> for JsonBody {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Self, Response> {
        let Json(json) =
            Json::<Box<RawValue>>::from_request(request, state).await.map_err(IntoResponse::into_response)?;
        Ok(Self(json.get().to_owned()))
    }
}

/// The text of a file.
pub(crate) struct FileText(pub(crate) String);

impl<S: Send + Sync> FromRequest<S> for FileText {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Self, Response> {
        let body = Bytes::from_request(request, state).await.map_err(IntoResponse::into_response)?;
        let decoded = text::decode(&body);
        text::check_decoded(&decoded)
            .map_err(|error| Problem::new(StatusCode::UNPROCESSABLE_ENTITY, error).into_response())?;
        Ok(Self(decoded.into_owned()))
    }
}
