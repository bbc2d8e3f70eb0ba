//! Encounter's floor plan, its sums, and the preview of an adjustment.

use axum::Json;
use axum::extract::{Path, State};
use fogbound_encounter::{Action, Encounter, Points, Qualities, Quality, View};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::problem::{Answer, Problem};
use crate::work::blocking;
use crate::{Shared, play};

/// What a character has in all, and what counts in each area.
fn sums(view: View<'_>, qualities: Qualities) -> Value {
    let by_area: Vec<_> = view.house().areas().map(|area| qualities.sum_of(area.favours())).collect();
    json!({ "total": qualities.sum(), "by_area": by_area })
}

pub(super) fn extras(view: View<'_>) -> Value {
    json!({
        "floor_plan": view.house().floor_plan(),
        "order": Quality::ALL,
        "player": sums(view, view.player().qualities()),
        "foreign": sums(view, view.foreign().qualities()),
    })
}

#[derive(Deserialize)]
pub(crate) struct Adjustment {
    from: [Points; 5],
    quality: String,
    value: Points,
}

/// Changes nothing: it gives the qualities after an adjustment, and the action that would bring them about.
pub(crate) async fn adjust(
    State(app): Shared,
    Path(key): Path<String>,
    Json(asked): Json<Adjustment>,
) -> Answer {
    let quality = asked.quality.parse().map_err(Problem::refused)?;
    let after = Qualities::new(asked.from)
        .and_then(|from| from.adjusted(quality, asked.value))
        .map_err(Problem::refused)?;
    blocking(move || {
        app.tables.with(&key, |table| {
            let game = play::game(table, 0)?.downcast::<Encounter>();
            let view = game.ok_or_else(|| Problem::refused("that is not a game of Encounter"))?.view();
            Ok(Json(json!({ "qualities": after, "sums": sums(view, after), "action": Action::Set(after.values()).to_string() })))
        })
    })
    .await
}
