//! The routes under `/api`. Each turns HTTP into one request to the application layer.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use fogbound_app::{
    AppError, DuelOrder, DuelRequest, MAX_EDITOR_BYTES, MAX_PICTURE_BYTES, Order, Reply, Request, Start,
};
use fogbound_engine::{Record, Side, text};
use serde::Deserialize;

use crate::problem::{self, Problem};

/// What carries out the requests: the server's threads, or the site's Web Worker.
pub trait Answerer: Clone + Send + Sync + 'static {
    /// The response to `request`, made by [`respond`].
    fn answer(self, request: Request) -> impl Future<Output = Response> + Send;
}

/// A reply or a refusal, as HTTP.
pub fn respond(outcome: Result<Reply, AppError>) -> Response {
    match outcome {
        Ok(Reply::Export(export)) => {
            let warning = export.left_out.map(|left_out| [("fogbound-warning", text::sentence(left_out))]);
            ([(CONTENT_TYPE, "application/json")], warning, export.json).into_response()
        }
        Ok(Reply::Picture(picture)) => ([(CONTENT_TYPE, picture.media_type)], picture.bytes).into_response(),
        Ok(reply) => Json(reply).into_response(),
        Err(error) => Problem::from(error).into_response(),
    }
}

/// The most bytes in a request that is not a file.
const MAX_BODY: usize = 16 << 10;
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
    Link { link: String },
    Daily { daily: String },
    Preset { game: String, preset: Option<String> },
}

#[derive(Deserialize)]
struct Sharing {
    #[serde(default)]
    with_score: bool,
}

#[derive(Deserialize)]
struct VersionedOrder {
    version: String,
    #[serde(flatten)]
    order: Order,
}

/// Who is at a shared screen.
#[derive(Deserialize)]
struct Seated {
    side: Option<Side>,
}

#[derive(Deserialize)]
struct VersionedDuelOrder {
    side: Option<Side>,
    version: String,
    #[serde(flatten)]
    order: DuelOrder,
}

#[derive(Deserialize)]
struct Attempt {
    action: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Preference {
    AsksBeforeHelp(bool),
    Letters(bool),
}

#[derive(Deserialize)]
struct Mark {
    row: u16,
    col: u16,
    marked: bool,
}

/// The text of a file that was sent.
struct FileText(String);

impl<S: Send + Sync> FromRequest<S> for FileText {
    type Rejection = Response;

    async fn from_request(request: axum::extract::Request, state: &S) -> Result<Self, Response> {
        let body = Bytes::from_request(request, state).await.map_err(IntoResponse::into_response)?;
        // On the site the browser has decoded it already, as our decoder's tables would be a seventh of the download.
        let decoded =
            if cfg!(target_family = "wasm") { String::from_utf8_lossy(&body) } else { text::decode(&body) };
        text::check_decoded(&decoded)
            .map_err(|error| Problem::new(StatusCode::UNPROCESSABLE_ENTITY, error).into_response())?;
        Ok(Self(decoded.into_owned()))
    }
}

/// A handler that has these extractors, and answers the request that they make.
macro_rules! ask {
    (|| $request:expr) => {
        |State(answerer): State<A>| answerer.answer($request)
    };
    (|$($extractor:pat_param $(=> $kind:ty)?),*| $request:expr) => {
        |State(answerer): State<A>, $($extractor $(: $kind)?),*| answerer.answer($request)
    };
}

fn duel(save: String, request: DuelRequest) -> Request {
    Request::Duel { save, request }
}

/// What either side of a duel can ask.
fn duel_routes<A: Answerer>() -> Router<A> {
    let show = ask!(|Path(save), Query(Seated { side })| duel(save, DuelRequest::Show { side }));
    let order = ask!(|Path(save), Json(VersionedDuelOrder { side, version, order })| duel(
        save,
        DuelRequest::Order { side, version, order }
    ));
    let check = ask!(|Path(save), Json(draft)| duel(save, DuelRequest::CheckFleet(draft)));
    let read = ask!(|Path(save), FileText(text)| duel(save, DuelRequest::ReadFleet(text)));
    let step =
        ask!(|Path((save, attacks)), Query(Seated { side })| duel(save, DuelRequest::Step { side, attacks }));
    let review = ask!(|Path(save), Query(Seated { side })| duel(save, DuelRequest::Review { side }));
    let judge =
        ask!(|Path((save, number)), Query(Seated { side })| duel(save, DuelRequest::Judge { side, number }));
    Router::new()
        .route("/duels/{save}", get(show))
        .route("/duels/{save}/orders", post(order))
        .route("/duels/{save}/fleet/check", post(check))
        .route("/duels/{save}/fleet/shuffle", post(ask!(|Path(save)| duel(save, DuelRequest::Shuffle))))
        .route("/duels/{save}/fleet/file", post(read))
        .route("/duels/{save}/steps/{attacks}", get(step))
        .route("/duels/{save}/review", get(review))
        .route("/duels/{save}/review/{number}", get(judge))
}

fn finished<A: Answerer>(routes: Router<A>, answerer: A) -> Router {
    routes
        .fallback(problem::no_route)
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(map_response(problem::as_json))
        .with_state(answerer)
}

/// All the routes that a guest has. A token stands in the place of the save.
#[cfg(feature = "server")]
pub(crate) fn guest_routes<A: Answerer>(answerer: A) -> Router {
    finished(duel_routes(), answerer)
}

/// The routes, without the leading `/api`.
pub fn routes<A: Answerer>(answerer: A) -> Router {
    let up_to = DefaultBodyLimit::max;
    let start = ask!(|Json(level)| Request::Start(match level {
        Level::Id { id } => Start::Id(id),
        Level::Link { link } => Start::Link(link),
        Level::Daily { daily } => Start::Daily(daily),
        Level::Preset { game, preset } => Start::Preset { game, preset },
    }));
    let list = ask!(|Query(Paging { offset })| Request::Saves { offset, limit: SAVES_PER_PAGE });
    let file = ask!(|Path(game), FileText(text)| Request::Start(Start::File { game, text }));
    let order =
        ask!(|Path(save), Json(VersionedOrder { version, order })| Request::Order { save, version, order });
    let mark = ask!(|Path(save), Json(Mark { row, col, marked })| Request::Mark { save, row, col, marked });
    let position = ask!(|Path((save, slot, position))| Request::Position { save, slot, position });
    let link =
        ask!(|Path((save, slot)), Query(Sharing { with_score })| Request::Link { save, slot, with_score });
    let link_to_file = ask!(|Path(game), FileText(text)| Request::LinkToFile { game, text });
    let open_ocean = ask!(|FileText(text)| Request::OpenOcean(text));
    let retry = ask!(|Path((save, slot, position)), Json(Attempt { action })| Request::Retry {
        save,
        slot,
        position,
        action
    });
    let preferences = ask!(|Json(preference)| match preference {
        Preference::AsksBeforeHelp(asks) => Request::AskBeforeHelp(asks),
        Preference::Letters(has_letters) => Request::UseLetters(has_letters),
    });
    let any_file = ask!(|FileText(text)| Request::OpenFile(text));
    let invitation = post(ask!(|Path(save)| duel(save, DuelRequest::Invite)))
        .delete(ask!(|Path(save)| duel(save, DuelRequest::Withdraw)));
    let routes = duel_routes()
        .route("/duels", get(ask!(|| Request::DuelOffer)).post(ask!(|Json(setup)| Request::StartDuel(setup))))
        .route("/duels/{save}/rematch", post(ask!(|Path(save)| duel(save, DuelRequest::Rematch))))
        .route("/duels/{save}/invitation", invitation)
        .route("/rivalries", get(ask!(|| Request::Rivalries)))
        .route("/home", get(ask!(|| Request::Home)))
        .route("/scores", get(ask!(|| Request::Scores)))
        .route("/saves", get(list).post(start))
        .route("/matches", post(ask!(|Json(setup)| Request::Start(Start::Match(setup)))))
        .route("/files", post(any_file).layer(up_to(Record::MAX_BYTES)))
        .route("/files/{game}", post(file).layer(up_to(text::MAX_FILE_BYTES)))
        .route("/imports", post(ask!(|FileText(text)| Request::Import(text))).layer(up_to(Record::MAX_BYTES)))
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
        .route("/saves/{save}/games/{slot}/link", get(link))
        .route("/saves/{save}/games/{slot}/positions/{position}/retry", post(retry))
        .route("/preferences", put(preferences))
        .route("/assistant", get(ask!(|| Request::Assistant(None))))
        .route("/assistant/orders", post(ask!(|Json(order)| Request::Assistant(Some(order)))))
        .route("/assistant/advice", get(ask!(|| Request::AssistantAdvice)))
        .route("/links/{game}", post(link_to_file).layer(up_to(MAX_EDITOR_BYTES)))
        .route("/export", post(ask!(|| Request::ExportAll)))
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
            post(ask!(|FileText(text)| Request::OpenMap(text))).layer(up_to(MAX_EDITOR_BYTES)),
        )
        .route("/editor/ocean/check", post(ask!(|Json(draft)| Request::CheckOcean(draft))))
        .route("/editor/ocean/open", post(open_ocean).layer(up_to(MAX_EDITOR_BYTES)));
    finished(routes, answerer)
}
