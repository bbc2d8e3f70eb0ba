//! Showing and changing one save.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use fogbound_catalog::{AnySession, Item, Order};
use fogbound_store::Declined;
use serde::Deserialize;
use serde_json::json;

use crate::problem::{Answer, Problem};
use crate::table::{describe, describe_game};
use crate::tables::Table;
use crate::work::blocking;
use crate::{Shared, games};

pub(crate) async fn show(State(app): Shared, Path(key): Path<String>) -> Answer {
    blocking(move || app.tables.with(&key, |table| Ok(describe(&app.store, table)))).await
}

pub(crate) async fn delete(State(app): Shared, Path(number): Path<u64>) -> Answer {
    blocking(move || {
        app.tables.close(&number.to_string());
        Ok(app.store.delete(number).map(|()| Json(json!({})))?)
    })
    .await
}

#[derive(Deserialize)]
pub(crate) struct Request {
    /// The version that the page was showing, so that a repeated or stale order is never applied.
    version: String,
    #[serde(flatten)]
    order: Order,
}

pub(crate) async fn order(
    State(app): Shared,
    Path(key): Path<String>,
    Json(request): Json<Request>,
) -> Answer {
    blocking(move || {
        app.tables.with(&key, |table| {
            if request.version != table.version() {
                return Err(Declined::Stale.into());
            }
            table.obey(&request.order)?;
            Ok(describe(&app.store, table))
        })
    })
    .await
}

#[derive(Deserialize)]
pub(crate) struct Mark {
    row: u16,
    col: u16,
    marked: bool,
}

pub(crate) async fn mark(State(app): Shared, Path(key): Path<String>, Json(mark): Json<Mark>) -> Answer {
    blocking(move || {
        app.tables.with(&key, |table| {
            if mark.marked && !games::planet::may_hide_trap(game(table, 0)?, mark.row, mark.col) {
                return Err(Problem::refused("no trap can be there"));
            }
            table.save.mark((mark.row, mark.col), mark.marked);
            Ok(Json(json!(table.save.marks())))
        })
    })
    .await
}

pub(crate) async fn export(State(app): Shared, Path(key): Path<String>) -> Answer<impl IntoResponse> {
    blocking(move || {
        app.tables.with(&key, |table| {
            table.obey(&Order::Export)?;
            Ok(([(CONTENT_TYPE, "application/json")], table.save.item().to_json()))
        })
    })
    .await
}

/// A game after so many moves, for a replay. If it has ended, its secrets come too.
pub(crate) async fn position(
    State(app): Shared,
    Path((key, slot, position)): Path<(String, usize, usize)>,
) -> Answer {
    blocking(move || {
        let (whole, is_in_match) = app.tables.with(&key, |table| {
            Ok((game(table, slot)?.duplicate(), matches!(table.save.item(), Item::Match(_))))
        })?;
        let (mut then, position) = (whole.duplicate(), position.min(whole.position()));
        // The last move is played forwards, for its events.
        then.seek(position.saturating_sub(1));
        then.seek(position);
        let ending = json!(whole.snapshot(false));
        Ok(Json(json!({
            "game": describe_game(&app.store, &*then, is_in_match),
            "told": then.story(1).pop().map(|(_, told)| told),
            "moves": whole.position(),
            "status": whole.status(),
            "score": whole.score(),
            "secrets": ending["secrets"],
        })))
    })
    .await
}

pub(crate) fn game(table: &Table, slot: usize) -> Answer<&dyn AnySession> {
    table.save.item().games().get(slot).copied().ok_or_else(|| Problem::missing("the save has no such game"))
}
