//! The ocean editor's questions.

use fogbound_battleship::OceanDraft;
use fogbound_engine::{Budget, Rng, text};
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::AppError;

/// What the editor is told of an ocean. It is for drawing, as JSON.
#[derive(Debug, Serialize, TS)]
pub struct OceanCheck {
    /// Why it cannot be played.
    fault: Option<String>,
    /// The places in the fleet of the ships that are in the way.
    misplaced: Vec<usize>,
    /// Its ocean file, if it can be played.
    file: Option<String>,
    /// The same draft, with a position for every ship.
    arranged: Option<OceanDraft>,
}

pub(crate) fn open(file: &str) -> Result<Value, AppError> {
    Ok(json!(file.parse::<OceanDraft>().map_err(AppError::refused)?))
}

pub(crate) fn report(draft: &OceanDraft, seed: u64, budget: &Budget<'_>) -> OceanCheck {
    let arranged = draft.arranged_within(&mut Rng::new(seed), budget);
    OceanCheck {
        fault: arranged.as_ref().err().map(text::sentence),
        misplaced: draft.misplaced(),
        file: arranged.is_ok().then(|| draft.to_string()),
        arranged: arranged.ok(),
    }
}
