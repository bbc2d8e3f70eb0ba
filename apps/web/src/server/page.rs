//! The embedded page and its files.

use axum::Router;
use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;

use crate::problem::Problem;

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Files;

/// Paths that open a screen too. The page moves them into the fragment, where its addresses are.
const SCREENS: &[&str] = &[
    "/",
    "/saves",
    "/scores",
    "/match",
    "/duel",
    "/assistant",
    "/editor",
    "/editor/ocean",
    "/id/{id}",
    "/save/{save}",
    "/save/{save}/review/{slot}",
    "/save/{save}/review/{slot}/{number}",
];

pub(crate) fn routes() -> Router {
    let index = get(|headers: HeaderMap| async move { file("index.html", &headers) });
    let with_slash = SCREENS[1..].iter().map(|screen| format!("{screen}/"));
    let paths = SCREENS.iter().map(ToString::to_string).chain(with_slash);
    let screens = paths.fold(Router::new(), |routes, path| routes.route(&path, index.clone()));
    with_files(screens).fallback(|| async { (StatusCode::NOT_FOUND, file("index.html", &HeaderMap::new())) })
}

/// The page for guests finds its files from its own address, as a reverse proxy may put it in a folder.
pub(crate) fn guest_routes() -> Router {
    let index = Files::get("index.html").map(|file| String::from_utf8_lossy(&file.data).into_owned());
    let index = index
        .unwrap_or_default()
        .replace("\"/static/", "\"static/")
        .replace("<body>", "<body class=\"guest\">");
    with_files(Router::new().route("/", get(Html(index)))).fallback(crate::problem::no_route)
}

fn with_files(screens: Router) -> Router {
    let files = get(|Path(name): Path<String>, headers: HeaderMap| async move { file(&name, &headers) });
    screens.route("/static/{*name}", files).layer(axum::middleware::map_response(crate::problem::as_json))
}

fn file(name: &str, headers: &HeaderMap) -> Result<Response, Problem> {
    let file = Files::get(name).ok_or_else(|| Problem::missing("there is no such file"))?;
    let tag = format!("\"{}\"", hex::encode(&file.metadata.sha256_hash()[..8]));
    let is_cached = headers.get(IF_NONE_MATCH).is_some_and(|cached| *cached == tag);
    let head = [(CONTENT_TYPE, file.metadata.mimetype()), (ETAG, &tag), (CACHE_CONTROL, "no-cache")];
    Ok(if is_cached {
        (StatusCode::NOT_MODIFIED, head).into_response()
    } else {
        (head, file.data).into_response()
    })
}
