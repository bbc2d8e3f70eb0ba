//! The map editor's questions.

use fogbound_catalog::Position;
use fogbound_engine::{Budget, Session, read_json, text};
use fogbound_planet::{Check, Level, Planet, Solution, Solver};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use ts_rs::TS;

use crate::error::AppError;
use crate::job::Job;

const MAX_SIDE: u16 = 64;
const MAX_GOBLINS: usize = 200;
const MAX_WARNINGS: usize = 8;
/// A whole job of this work takes over a second on a slow processor.
const CHECK_WORK: u64 = Budget::JOB * 3 / 5;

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

/// Reads a map file for the editor.
pub fn open_map(map: &str) -> Result<Level, AppError> {
    within_limits(map.parse().map_err(AppError::refused)?).map_err(AppError::refused)
}

/// Gives the [`LevelCheck`] of a level's JSON.
#[derive(Debug, Serialize, Deserialize)]
pub struct MapCheckJob(pub String);

impl Job for MapCheckJob {
    type Reply = LevelCheck;

    /// A level that is not valid is an ordinary answer here, since every level is so for a moment.
    fn work(self, budget: &Budget<'_>) -> Result<LevelCheck, AppError> {
        let level = read_json(&self.0).map_err(|error| error.cause().to_owned());
        Ok(match level.and_then(within_limits) {
            Ok(level) => report(&level, budget),
            Err(fault) => LevelCheck(Outcome::Invalid { fault: text::sentence(fault) }),
        })
    }
}

fn report(level: &Level, budget: &Budget<'_>) -> LevelCheck {
    let check = Check::new(level, Solver::new(), &budget.part(CHECK_WORK));
    let on_winning = match (&check.solution, check.can_be_won()) {
        (Solution::Win(win), _) => format!(
            "It can be won. {} win takes {}, and leaves {} HP and {} oxygen.",
            if win.is_optimal() { "The best" } else { "One" },
            text::count(win.moves().len(), "move", "moves"),
            win.hp(),
            win.oxygen()
        ),
        (_, Some(true)) => "It can be won.".to_owned(),
        (_, Some(false)) => "It cannot be won, even knowing the traps.".to_owned(),
        (_, None) => {
            "The check could not tell within its limit of work whether the map can be won.".to_owned()
        }
    };
    LevelCheck(Outcome::Valid {
        file: level.to_string(),
        winnable: Finding { holds: check.can_be_won(), why: on_winning },
        fair: Finding { holds: check.fairness.is_fair(), why: text::sentence(check.fairness) },
        warnings: check
            .warnings
            .iter()
            .take(MAX_WARNINGS)
            .map(text::sentence)
            .chain(check.caveat.map(text::sentence))
            .collect(),
        extras: Session::<Planet>::new(level.clone()).extras(),
    })
}
