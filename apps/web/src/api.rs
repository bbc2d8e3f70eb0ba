//! The routes under `/api`. Each turns HTTP into one request to the application layer.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use fogbound_app::games::battleship::{self, AssistantOrder, DuelSetup, FleetChange, MatchOffer, MatchSetup};
use fogbound_app::games::planet::{self, MapCheckJob};
use fogbound_app::games::{MAX_EDITOR_BYTES, encounter};
use fogbound_app::{
    AnyJob, AppError, AtTable, Export, MAX_PICTURE_BYTES, ProfileChange, Service, Setting, Start, Storage,
};
use fogbound_catalog::{Host, Order};
use fogbound_engine::{Record, text};
use serde::{Deserialize, Serialize};

use crate::bodies::{FileText, JsonBody};
use crate::problem::{self, Problem};
use crate::qr;

/// What a request comes to.
pub enum Answer {
    /// The response.
    Now(Response),
    /// Slow work, whose JSON goes to [`respond`].
    Later(AnyJob),
}

/// A request, ready to be made. It is also given what tells whether anyone still waits for the answer.
pub type Work<S, H> = Box<dyn FnOnce(&Service<S, H>, &dyn Fn() -> bool) -> Result<Answer, Problem> + Send>;

/// What carries out the requests: the server's threads, or the site's Web Worker.
pub trait Answerer: Clone + Send + Sync + 'static {
    /// Where its saves are.
    type Storage: Storage;
    /// Where its time and seeds come from.
    type Host: Host;

    /// The response to a request.
    fn answer(self, work: Work<Self::Storage, Self::Host>) -> impl Future<Output = Response> + Send;
}

/// What a job gave, as HTTP.
pub fn respond(outcome: Result<String, AppError>) -> Response {
    outcome.map(|json| ([(CONTENT_TYPE, "application/json")], json)).map_err(Problem::from).into_response()
}

fn json(reply: impl Serialize) -> Answer {
    Answer::Now(Json(reply).into_response())
}

fn later(job: impl Into<AnyJob>) -> Answer {
    Answer::Later(job.into())
}

fn file(export: Export) -> Answer {
    let warning = export.left_out.map(|left_out| [("fogbound-warning", text::sentence(left_out))]);
    Answer::Now(([(CONTENT_TYPE, "application/json")], warning, export.json).into_response())
}

/// The most bytes in a request that is not a file.
const MAX_BODY: usize = 16 << 10;
const SAVES_PER_PAGE: u32 = 50;

type Save = Path<String>;

/// Every query that a route can have.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    offset: u32,
    with_score: bool,
    for_scores: bool,
    /// Who is at a shared screen.
    seat: Option<usize>,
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
struct Versioned {
    version: String,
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

/// A handler that has these extractors, and makes this request of the service.
macro_rules! ask {
    (|$service:pat_param $(, $part:ident: $extractor:ty)*| $answer:expr) => {
        ask!(while _, |$service $(, $part: $extractor)*| $answer)
    };
    (while $is_wanted:pat_param, |$service:pat_param $(, $part:ident: $extractor:ty)*| $answer:expr) => {
        move |State(answerer): State<A>, $($part: $extractor),*| {
            answerer.answer(Box::new(move |$service, $is_wanted| Ok($answer)))
        }
    };
}

/// How a viewer comes to the table that an address names.
type Door<S, H> = for<'a> fn(&'a Service<S, H>, &str) -> Result<AtTable<'a, S, H>, AppError>;

/// What any seat at a table can ask. These are all the routes that a guest has.
pub(crate) fn table_routes<A: Answerer>(table: Door<A::Storage, A::Host>) -> Router<A> {
    let show =
        ask!(|service, save: Save, query: Query<Options>| json(table(service, &save)?.show(query.seat)?));
    let rules = ask!(|service, save: Save| json(table(service, &save)?.rulebook()?));
    let order = ask!(|service, save: Save, body: JsonBody| {
        json(table(service, &save)?.order(&body.read::<Versioned>()?.version, &body.read::<Order>()?)?)
    });
    let name = ask!(|service, save: Save, body: JsonBody| json(
        table(service, &save)?.choose_name(&body.read::<String>()?)?
    ));
    let review = ask!(|service, path: Path<(String, usize)>| {
        let Path((save, slot)) = path;
        later(table(service, &save)?.replay(slot)?.review())
    });
    let step = ask!(|service, path: Path<(String, usize, usize)>| {
        let Path((save, slot, position)) = path;
        json(table(service, &save)?.replay(slot)?.step(position))
    });
    let retry = ask!(|service, path: Path<(String, usize, usize)>, body: JsonBody| {
        let Path((save, slot, position)) = path;
        later(table(service, &save)?.replay(slot)?.retry(position, body.read()?))
    });
    let fleet = ask!(while is_wanted, |service, save: Save, query: Query<Options>, body: JsonBody| {
        json(table(service, &save)?.arrange_fleet_while(query.seat.unwrap_or(0), body.read()?, is_wanted)?)
    });
    let fleet_file = ask!(while is_wanted, |service, save: Save, query: Query<Options>, text: FileText| {
        let change = FleetChange::Read(text.0);
        json(table(service, &save)?.arrange_fleet_while(query.seat.unwrap_or(0), change, is_wanted)?)
    });
    let device = ask!(|service, save: Save, body: JsonBody| {
        json(table(service, &save)?.move_to(&body.read::<String>()?)?)
    });
    let qr = ask!(|_, body: JsonBody| json(qr::rows(&body.read::<String>()?)?));
    Router::new()
        .route("/saves/{save}", get(show))
        .route("/saves/{save}/rules", get(rules))
        .route("/saves/{save}/orders", post(order))
        .route("/saves/{save}/name", post(name))
        .route("/saves/{save}/device", post(device))
        .route("/saves/{save}/qr", put(qr))
        .route("/saves/{save}/games/{slot}/review", get(review))
        .route("/saves/{save}/games/{slot}/positions/{position}", get(step))
        .route("/saves/{save}/games/{slot}/positions/{position}/retry", put(retry))
        .route("/saves/{save}/fleet", put(fleet))
        .route("/saves/{save}/fleet/file", put(fleet_file))
}

/// What the owner of the storage can ask about one save.
pub(crate) fn owners_table_routes<A: Answerer>() -> Router<A> {
    let delete = ask!(|service, save: Path<u64>| json(service.delete(*save)?));
    let mark = ask!(|service, save: Save, body: JsonBody| {
        let Mark { row, col, marked } = body.read()?;
        json(service.mark(&save, (row, col), marked)?)
    });
    let link = ask!(|service, path: Path<(String, usize)>, query: Query<Options>| {
        let Path((save, slot)) = path;
        json(service.link(&save, slot, query.with_score)?)
    });
    let invite = ask!(|service, save: Save, body: JsonBody| json(service.invite(&save, body.read()?)?));
    let receive =
        ask!(|service, save: Save, body: JsonBody| json(service.receive(&save, &body.read::<String>()?)?));
    table_routes::<A>(|service, save| Ok(service.table(save)))
        .route("/saves/{save}", axum::routing::delete(delete))
        .route("/saves/{save}/next", post(ask!(|service, save: Save| json(service.go_on(&save)?))))
        .route("/saves/{save}/invitation", post(invite))
        .route("/saves/{save}/letters", post(receive))
        .route("/saves/{save}/aside", post(ask!(|service, save: Save| json(service.set_aside(&save)?))))
        .route("/saves/{save}/marks", put(mark))
        .route("/saves/{save}/export", post(ask!(|service, save: Save| file(service.export(&save)?))))
        .route("/saves/{save}/hint", get(ask!(|service, save: Save| later(service.hint(&save)?))))
        .route("/saves/{save}/overlay", get(ask!(|service, save: Save| later(service.overlay(&save)?))))
        .route("/saves/{save}/games/{slot}/link", get(link))
        .route("/saves/{save}/rating", get(ask!(|service, save: Save| later(service.rate(&save)?))))
}

/// What needs no save.
pub(crate) fn lobby_routes<A: Answerer>() -> Router<A> {
    let up_to = DefaultBodyLimit::max;
    let list = ask!(|service, query: Query<Options>| json(service.saves(query.offset, SAVES_PER_PAGE)?));
    let start = ask!(|service, body: JsonBody| json(service.start(match body.read()? {
        Level::Id { id } => Start::Id(id),
        Level::Link { link } => Start::Link(link),
        Level::Daily { daily } => Start::Daily(daily),
        Level::Preset { game, preset } => Start::Preset { game, preset },
    })?));
    let any_file = ask!(|service, text: FileText| json(service.open_file(text.0)?));
    let level_file = ask!(|service, game: Path<String>, text: FileText| json(
        service.start(Start::File { game: game.0, text: text.0 })?
    ));
    let link = ask!(|service, game: Path<String>, text: FileText| json(service.link_to_file(&game, text.0)?));
    let profile =
        ask!(|service, body: JsonBody| json(service.change_profile(&body.read::<ProfileChange>()?)?));
    let preferences = ask!(|service, body: JsonBody| {
        match body.read()? {
            Preference::AsksBeforeHelp(asks) => service.ask_before_help(asks)?,
            Preference::Letters(has_letters) => service.use_letters(has_letters)?,
        }
        json(())
    });
    let setting = ask!(|service, setting: Path<Setting>| json(service.page_setting(*setting)?));
    let set_setting = ask!(|service, setting: Path<Setting>, body: JsonBody| json(
        service.set_page_setting(*setting, &body.read::<String>()?)?
    ));
    let picture = ask!(|service, number: Path<u64>| {
        let picture = service.picture(*number)?;
        Answer::Now(([(CONTENT_TYPE, picture.media_type)], picture.bytes).into_response())
    });
    Router::new()
        .route("/home", get(ask!(|service| json(service.home()))))
        .route("/scores", get(ask!(|service| json(service.scores()?))))
        .route("/rivalries", get(ask!(|service| json(service.rivalries()?))))
        .route("/saves", get(list).post(start))
        .route("/files", post(any_file).layer(up_to(Record::MAX_BYTES)))
        .route("/files/{game}", post(level_file).layer(up_to(text::MAX_FILE_BYTES)))
        .route(
            "/imports",
            post(ask!(|service, text: FileText| json(service.import(&text.0)?)))
                .layer(up_to(Record::MAX_BYTES)),
        )
        .route("/links/{game}", post(link).layer(up_to(MAX_EDITOR_BYTES)))
        .route("/export", post(ask!(|service| file(service.export_all()?))))
        .route("/profile", put(profile))
        .route("/preferences", put(preferences))
        .route("/settings/{setting}", get(setting).put(set_setting).layer(up_to(MAX_EDITOR_BYTES)))
        .route(
            "/portraits",
            post(ask!(|service, body: Bytes| json(service.add_picture(&body)?)))
                .layer(up_to(MAX_PICTURE_BYTES)),
        )
        .route("/portraits/{picture}", get(picture))
        .merge(progress_routes())
        .merge(game_routes())
}

/// Ratings, statistics and puzzles.
fn progress_routes<A: Answerer>() -> Router<A> {
    let rate = ask!(|service, query: Query<Options>| later(service.rate_the_rest(query.for_scores)?));
    let keep = ask!(|service, body: JsonBody| json(service.keep_ratings(&body.read::<Vec<_>>()?)?));
    let puzzle = ask!(|service, key: Path<String>| json(service.puzzle(&key)?));
    let answer =
        ask!(|service, key: Path<String>, body: JsonBody| json(service.answer_puzzle(&key, body.read()?)?));
    Router::new()
        .route("/ratings", get(rate).put(keep).layer(DefaultBodyLimit::max(MAX_EDITOR_BYTES)))
        .route("/statistics", get(ask!(|service| json(service.statistics()?))))
        .route("/puzzles", get(ask!(|service| json(service.puzzles()))))
        .route("/puzzles/{key}", get(puzzle).post(answer))
}

/// What only one game has.
fn game_routes<A: Answerer>() -> Router<A> {
    let start_match = ask!(|service, body: JsonBody| json(service.start_match(&body.read::<MatchSetup>()?)?));
    let start_duel = ask!(|service, body: JsonBody| json(service.start_duel(&body.read::<DuelSetup>()?)?));
    let assist =
        ask!(|service, body: JsonBody| json(service.assistant(Some(body.read::<AssistantOrder>()?))?));
    let adjust = ask!(|_, body: JsonBody| json(body.read::<encounter::Adjustment>()?.preview()?));
    let editors = Router::new()
        .route("/editor/check", post(ask!(|_, body: JsonBody| later(MapCheckJob(body.0)))))
        .route("/editor/open", post(ask!(|_, text: FileText| json(planet::open_map(&text.0)?))))
        .route("/editor/ocean/open", post(ask!(|_, text: FileText| json(battleship::open_ocean(&text.0)?))));
    editors
        .layer(DefaultBodyLimit::max(MAX_EDITOR_BYTES))
        .route(
            "/editor/ocean/check",
            post(ask!(|service, body: JsonBody| later(service.check_ocean(body.read()?)))),
        )
        .route("/adjustment", post(adjust))
        .route("/matches", get(ask!(|_| json(MatchOffer::default()))).post(start_match))
        .route("/duels", get(ask!(|service| json(service.duel_offer()))).post(start_duel))
        .route("/assistant", get(ask!(|service| json(service.assistant(None)?))))
        .route("/assistant/orders", post(assist))
        .route("/assistant/advice", get(ask!(|service| later(service.assistant_advice()?))))
}

pub(crate) fn finished<A: Answerer>(routes: Router<A>, answerer: A) -> Router {
    routes
        .fallback(problem::no_route)
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(map_response(problem::as_json))
        .with_state(answerer)
}

/// The routes, without the leading `/api`.
pub fn routes<A: Answerer>(answerer: A) -> Router {
    finished(lobby_routes().merge(owners_table_routes()), answerer)
}
