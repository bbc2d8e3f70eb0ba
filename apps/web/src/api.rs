//! The routes under `/api`. Each turns HTTP into one request to the application layer.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use fogbound_app::{MAX_EDITOR_BYTES, MAX_PICTURE_BYTES, Order, Request, Start};
use fogbound_engine::{Record, text};
use serde::Deserialize;

use crate::work::Worker;

const SAVES_PER_PAGE: u32 = 50;

#[derive(Deserialize)]
struct Paging {
    #[serde(default)]
    offset: u32,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "give either an \"id\", or a \"game\" and perhaps a \"preset\"")]
enum Level {
    Id { id: String },
    Preset { game: String, preset: Option<String> },
}

#[derive(Deserialize)]
struct VersionedOrder {
    version: String,
    #[serde(flatten)]
    order: Order,
}

#[derive(Deserialize)]
struct Mark {
    row: u16,
    col: u16,
    marked: bool,
}

fn decoded(body: &Bytes) -> String {
    text::decode(body).into_owned()
}

/// A handler that has these extractors, and answers the request that they make.
macro_rules! ask {
    (|| $request:expr) => {
        |State(worker): State<Worker>| worker.answer($request)
    };
    (|$($extractor:pat_param $(=> $kind:ty)?),*| $request:expr) => {
        |State(worker): State<Worker>, $($extractor $(: $kind)?),*| worker.answer($request)
    };
}

pub(crate) fn routes() -> Router<Worker> {
    let up_to = DefaultBodyLimit::max;
    let start = ask!(|Json(level)| Request::Start(match level {
        Level::Id { id } => Start::Id(id),
        Level::Preset { game, preset } => Start::Preset { game, preset },
    }));
    let list = ask!(|Query(Paging { offset })| Request::Saves { offset, limit: SAVES_PER_PAGE });
    let file = ask!(|Path(game), body => Bytes| Request::Start(Start::File { game, text: decoded(&body) }));
    let order =
        ask!(|Path(save), Json(VersionedOrder { version, order })| Request::Order { save, version, order });
    let mark = ask!(|Path(save), Json(Mark { row, col, marked })| Request::Mark { save, row, col, marked });
    let position = ask!(|Path((save, slot, position))| Request::Position { save, slot, position });
    Router::new()
        .route("/home", get(ask!(|| Request::Home)))
        .route("/scores", get(ask!(|| Request::Scores)))
        .route("/saves", get(list).post(start))
        .route("/matches", post(ask!(|Json(setup)| Request::Start(Start::Match(setup)))))
        .route("/files/{game}", post(file).layer(up_to(text::MAX_FILE_BYTES)))
        .route(
            "/imports",
            post(ask!(|body => Bytes| Request::Import(decoded(&body)))).layer(up_to(Record::MAX_BYTES)),
        )
        .route(
            "/saves/{save}",
            get(ask!(|Path(save)| Request::Show { save }))
                .delete(ask!(|Path(save)| Request::Delete { save })),
        )
        .route("/saves/{save}/orders", post(order))
        .route("/saves/{save}/marks", put(mark))
        .route("/saves/{save}/export", post(ask!(|Path(save)| Request::Export { save })))
        .route(
            "/saves/{save}/adjustment",
            post(ask!(|Path(save), Json(adjustment)| Request::Adjust { save, adjustment })),
        )
        .route("/saves/{save}/hint", get(ask!(|Path(save)| Request::Hint { save })))
        .route("/saves/{save}/overlay", get(ask!(|Path(save)| Request::Overlay { save })))
        .route(
            "/saves/{save}/games/{slot}/review",
            get(ask!(|Path((save, slot))| Request::Review { save, slot })),
        )
        .route("/saves/{save}/games/{slot}/positions/{position}", get(position))
        .route("/profile", put(ask!(|Json(change)| Request::ChangeProfile(change))))
        .route(
            "/portraits",
            post(ask!(|body => Bytes| Request::AddPicture(body.into()))).layer(up_to(MAX_PICTURE_BYTES)),
        )
        .route("/portraits/{picture}", get(ask!(|Path(picture)| Request::Picture(picture))))
        .route(
            "/editor/check",
            post(ask!(|Json(draft)| Request::CheckMap(draft))).layer(up_to(MAX_EDITOR_BYTES)),
        )
        .route(
            "/editor/open",
            post(ask!(|body => Bytes| Request::OpenMap(decoded(&body)))).layer(up_to(MAX_EDITOR_BYTES)),
        )
        .fallback(crate::problem::no_route)
}
