//! Keeps other sites, which the same browser may be showing, away from the server.

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::problem::Problem;

const POLICY: &str =
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(crate) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let response = match fault(&request, port) {
        Some(fault) => Problem::new(StatusCode::FORBIDDEN, fault).into_response(),
        None => next.run(request).await,
    };
    with_safe_headers(response).await
}

pub(crate) async fn with_safe_headers(mut response: Response) -> Response {
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
        (CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn fault(request: &Request, port: u16) -> Option<&'static str> {
    let header = |name| request.headers().get(name).map(|value: &HeaderValue| value.to_str().unwrap_or("?"));
    let is_ours = |authority: &str| {
        // A browser leaves the default port out.
        let (host, named) = authority.split_once(':').unwrap_or((authority, "80"));
        (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost")) && named == port.to_string()
    };
    let is_foreign = |origin: &str| !origin.strip_prefix("http://").is_some_and(is_ours);
    if !header(HOST).is_some_and(is_ours) {
        Some("this server answers only as 127.0.0.1 or localhost")
    } else if !request.method().is_safe() && header(ORIGIN).is_some_and(is_foreign) {
        Some("a change must come from this server's own page")
    } else {
        None
    }
}
