//! Lists, and the ways to start a game.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use fogbound_battleship::{Match, Seat, Terms};
use fogbound_catalog::{Entry, GAMES, Item, Source};
use fogbound_engine::{GameId, text};
use fogbound_store::{Listing, Origin, Ranking, Save};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::problem::{Answer, Problem};
use crate::work::blocking;
use crate::{App, Shared, profile, table};

const SAVES_PER_PAGE: u32 = 50;

fn titled(line: &impl serde::Serialize, title: String) -> Value {
    let mut line = json!(line);
    line["title"] = title.into();
    line
}

fn listed(listing: &Listing) -> Value {
    titled(listing, listing.title())
}

pub(crate) async fn home(State(app): Shared) -> Answer {
    blocking(move || {
        let game = |game: &Entry| {
            json!({
                "name": game.name(),
                "title": game.title(),
                "summary": game.summary(),
                "presets": game.presets(),
                "default_preset": game.default_preset(),
                "daily": game.daily_id(),
            })
        };
        let unfinished = app.store.unfinished();
        Ok(Json(json!({
            "games": GAMES.iter().map(game).collect::<Vec<_>>(),
            "profile": profile::describe(&app.store),
            "match": { "rounds": Match::ROUNDS, "max_seats": Match::MAX_SEATS },
            "trouble": unfinished.as_ref().err().map(text::sentence),
            "unfinished": unfinished.ok().flatten().as_ref().map(listed),
        })))
    })
    .await
}

pub(crate) async fn scores(State(app): Shared) -> Answer {
    let line = |ranking: &Ranking| titled(ranking, ranking.table());
    blocking(move || Ok(Json(app.store.scores()?.iter().map(line).collect()))).await
}

#[derive(Deserialize)]
pub(crate) struct Paging {
    #[serde(default)]
    offset: u32,
}

pub(crate) async fn saves(State(app): Shared, Query(Paging { offset }): Query<Paging>) -> Answer {
    blocking(move || {
        let listings = app.store.saves(offset, SAVES_PER_PAGE + 1)?;
        let page: Vec<_> = listings.iter().take(SAVES_PER_PAGE as usize).map(listed).collect();
        Ok(Json(json!({ "more": page.len() < listings.len(), "saves": page })))
    })
    .await
}

fn begin(app: &App, item: Item, origin: Origin) -> Answer {
    Ok(app.tables.add(Save::begin(&app.store, item, origin), |open| table::describe(&app.store, open)))
}

fn begin_game(app: &App, source: &Source, seed: Option<u64>) -> Answer {
    let game = source.begin(seed, app.store.name()).map_err(Problem::refused)?;
    begin(app, Item::Game(game), Origin::Fresh)
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "give either an \"id\", or a \"game\" and perhaps a \"preset\"")]
pub(crate) enum Start {
    Id { id: String },
    Preset { game: String, preset: Option<String> },
}

pub(crate) async fn start(State(app): Shared, Json(start): Json<Start>) -> Answer {
    blocking(move || match start {
        Start::Preset { game, preset } => {
            let game = fogbound_catalog::find(&game).map_err(Problem::refused)?;
            begin_game(&app, &Source::preset(game, preset.as_deref()).map_err(Problem::refused)?, None)
        }
        Start::Id { id } => {
            let id: GameId = id.parse().map_err(Problem::refused)?;
            // Following a link again goes back to the game that it began.
            let begun = app.store.unfinished_at(&id, &app.store.name()).ok().flatten();
            let resume = |number: u64| {
                app.tables.with(&number.to_string(), |open| Ok(table::describe(&app.store, open))).ok()
            };
            let source = Source::of_id(&id).map_err(Problem::refused)?;
            begun.and_then(resume).map_or_else(|| begin_game(&app, &source, Some(id.seed())), Ok)
        }
    })
    .await
}

pub(crate) async fn start_file(State(app): Shared, Path(game): Path<String>, body: Bytes) -> Answer {
    let game = fogbound_catalog::find(&game).map_err(Problem::missing)?;
    blocking(move || begin_game(&app, &Source::file(game, text::decode(&body).into_owned()), None)).await
}

#[derive(Deserialize)]
pub(crate) struct Setup {
    preset: String,
    rounds: usize,
    seats: Vec<Player>,
}

#[derive(Deserialize)]
struct Player {
    name: String,
    computer: bool,
}

pub(crate) async fn start_match(State(app): Shared, Json(setup): Json<Setup>) -> Answer {
    let seat =
        |player: &Player| Ok(Seat::new(player.name.parse().map_err(Problem::refused)?, player.computer));
    let seats = setup.seats.iter().map(seat).collect::<Answer<_>>()?;
    let terms = Terms::new(&setup.preset, setup.rounds, fogbound_catalog::draw_seed(), seats);
    blocking(move || {
        let contest = Match::new(terms, fogbound_catalog::now()).map_err(Problem::refused)?;
        begin(&app, Item::Match(contest), Origin::Fresh)
    })
    .await
}

pub(crate) async fn import(State(app): Shared, body: Bytes) -> Answer {
    blocking(move || {
        begin(&app, Item::from_json(&text::decode(&body)).map_err(Problem::refused)?, Origin::Imported)
    })
    .await
}
