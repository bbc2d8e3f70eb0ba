//! What the level editor asks about a Strange Planet level. It shows the traps on purpose.

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use fogbound_engine::{Session, text};
use fogbound_planet::{Level, Planet, Solution, Solver, oxygen_for_fair_play};
use serde_json::{Value, json};

use crate::problem::{Answer, Problem};
use crate::work::blocking;
use crate::{Shared, games};

pub(crate) const MAX_BYTES: usize = 1 << 20;
const MAX_SIDE: u16 = 64;
const MAX_GOBLINS: usize = 200;
/// A fraction of a second's worth.
const MAX_STATES: u64 = 1_000_000;
const MAX_WARNINGS: usize = 8;

fn within_limits(level: Level) -> Result<Level, String> {
    let grid = level.map().grid();
    if grid.rows().max(grid.cols()) > MAX_SIDE || level.map().patrols().len() > MAX_GOBLINS {
        return Err(format!(
            "the editor takes maps of up to {MAX_SIDE}×{MAX_SIDE} with {MAX_GOBLINS} goblins"
        ));
    }
    Ok(level)
}

/// A map file as a level in JSON.
pub(crate) async fn open(body: Bytes) -> Answer {
    blocking(move || {
        let level = text::decode(&body).parse::<Level>().map_err(Problem::refused)?;
        Ok(Json(json!(within_limits(level).map_err(Problem::refused)?)))
    })
    .await
}

/// A level that is not valid is an ordinary answer here, since every level is so for a moment.
pub(crate) async fn check(State(app): Shared, Json(draft): Json<Value>) -> Answer {
    let level = serde_json::from_value(draft).map_err(|error| text::excerpt(&error.to_string(), 200));
    match level.and_then(within_limits) {
        Ok(level) => app.solves.run(move |_| Ok(Json(report(&level)))).await,
        Err(fault) => Ok(Json(json!({ "fault": text::sentence(fault) }))),
    }
}

fn report(level: &Level) -> Value {
    let (winnable, on_winning) = match Solver::new().max_states(MAX_STATES).solve(level) {
        Solution::Win(win) => {
            let (moves, best) = (
                text::count(win.moves().len(), "move", "moves"),
                if win.is_optimal() { "The best" } else { "One" },
            );
            (
                Some(true),
                format!(
                    "It can be won. {best} win takes {moves}, and leaves {} HP and {} oxygen.",
                    win.hp(),
                    win.oxygen()
                ),
            )
        }
        Solution::NoWin => (Some(false), "It cannot be won, even knowing the traps.".to_owned()),
        Solution::Undecided => (None, "It is too involved to tell whether it can be won.".to_owned()),
    };
    let (fair, on_fairness) = match oxygen_for_fair_play(level) {
        Some(needed) if needed <= level.map().oxygen() => {
            (true, format!("It is fair: a careful player never guesses, and needs {needed} oxygen."))
        }
        Some(needed) => (false, format!("It is not fair yet: a careful player needs {needed} oxygen.")),
        None => (false, "It is not fair: no way was found that needs neither a guess nor a hit.".to_owned()),
    };
    json!({
        "file": level.to_string(),
        "winnable": { "holds": winnable, "why": on_winning },
        "fair": { "holds": fair, "why": on_fairness },
        "warnings": level.warnings().iter().take(MAX_WARNINGS).map(text::sentence).collect::<Vec<_>>(),
        "extras": games::planet::extras(Session::<Planet>::new(level.clone()).view()),
    })
}
