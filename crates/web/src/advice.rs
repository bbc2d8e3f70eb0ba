//! Hints, overlays and reviews. Each works on a copy, so that the save stays free for moves.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use fogbound_catalog::{AnySession, Item};
use serde_json::json;

use crate::problem::{Answer, Problem};
use crate::work::blocking;
use crate::{App, Shared, games, play};

/// A copy of a game that may be helped, and its version.
async fn assisted(app: &Arc<App>, key: String) -> Answer<(Box<dyn AnySession>, String)> {
    let app = Arc::clone(app);
    blocking(move || {
        app.tables.with(&key, |table| match table.save.item() {
            Item::Game(game) if game.is_assisted() => Ok((game.duplicate(), table.version())),
            Item::Game(_) => Err(Problem::refused("send the order \"assist\" first, as help marks the game")),
            _ => Err(Problem::refused("a match allows no hint or heat map")),
        })
    })
    .await
}

pub(crate) async fn hint(State(app): Shared, Path(key): Path<String>) -> Answer {
    let (mut game, version) = assisted(&app, key).await?;
    let advice = app.hints.run(move |_| Ok(game.hint())).await?;
    let hint = advice.map(|advice| json!({ "action": advice.action, "why": advice.why }));
    Ok(Json(json!({ "version": version, "hint": hint })))
}

pub(crate) async fn overlay(State(app): Shared, Path(key): Path<String>) -> Answer {
    let (game, version) = assisted(&app, key).await?;
    let overlay = app.hints.run(move |_| Ok(games::overlay(&*game))).await?;
    Ok(Json(json!({ "version": version, "overlay": overlay })))
}

pub(crate) async fn review(State(app): Shared, Path((key, slot)): Path<(String, usize)>) -> Answer {
    let shared = Arc::clone(&app);
    let game =
        blocking(move || shared.tables.with(&key, |table| Ok(play::game(table, slot)?.duplicate()))).await?;
    let review = app.reviews.run(move |is_wanted| Ok(game.review(is_wanted))).await?;
    Ok(Json(json!(review.ok_or_else(|| Problem::refused("the review comes when the game has ended"))?)))
}
