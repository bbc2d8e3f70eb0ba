//! The map editor's questions.

use fogbound_catalog::AnySession;
use fogbound_engine::{Session, text};
use fogbound_planet::{Level, Planet, Solution, Solver, oxygen_for_fair_play};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::job::Task;
use crate::{AppError, Job, Reply};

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

/// What the editor is told of a level. It is for drawing, as JSON.
#[derive(Debug, Serialize, TS)]
pub struct LevelCheck(Outcome);

#[derive(Debug, Serialize, TS)]
#[serde(untagged)]
#[ts(rename = "CheckOutcome")]
enum Outcome {
    Invalid {
        fault: String,
    },
    Valid {
        file: String,
        winnable: Finding,
        fair: Finding,
        warnings: Vec<String>,
        #[ts(type = "Planet.Kind[\"extras\"]")]
        extras: Option<Box<RawValue>>,
    },
}

#[derive(Debug, Serialize, TS)]
struct Finding {
    holds: Option<bool>,
    why: String,
}

pub(crate) fn open(map: &str) -> Result<Value, AppError> {
    let level = map.parse::<Level>().map_err(AppError::refused)?;
    Ok(json!(within_limits(level).map_err(AppError::refused)?))
}

/// A level that is not valid is an ordinary answer here, since every level is so for a moment.
pub(crate) fn check(draft: Value) -> Reply {
    let level = serde_json::from_value(draft).map_err(|error| text::excerpt(&error.to_string(), 200));
    match level.and_then(within_limits) {
        Ok(level) => Job::new(Task::CheckMap(level)).into(),
        Err(fault) => LevelCheck(Outcome::Invalid { fault: text::sentence(fault) }).into(),
    }
}

pub(crate) fn report(level: &Level) -> LevelCheck {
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
    LevelCheck(Outcome::Valid {
        file: level.to_string(),
        winnable: Finding { holds: winnable, why: on_winning },
        fair: Finding { holds: Some(fair), why: on_fairness },
        warnings: level.warnings().iter().take(MAX_WARNINGS).map(text::sentence).collect(),
        extras: (&Session::<Planet>::new(level.clone()) as &dyn AnySession).extras(),
    })
}
