//! Encounter's portraits, and trying out an adjustment.

use fogbound_encounter::{Action, Favours, Points, Portrait, Qualities, Quality, Sums};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::AppError;

/// The names of the built-in portraits.
pub(crate) fn portraits() -> Vec<String> {
    Portrait::ALL.iter().map(Portrait::to_string).collect()
}

/// One of those, however it was typed.
pub(crate) fn portrait(typed: &str) -> Result<String, AppError> {
    Ok(typed.parse::<Portrait>().map_err(AppError::refused)?.to_string())
}

/// Setting one quality to `value`, starting `from` these five.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Adjustment {
    #[ts(type = "number[]")]
    from: [Points; 5],
    quality: String,
    value: Points,
    /// The five that the player has now.
    #[ts(type = "number[]")]
    present: [Points; 5],
    /// What each area favours.
    areas: Vec<Vec<String>>,
}

/// The qualities after an adjustment, and the action that would bring them about.
#[derive(Debug, Serialize, TS)]
pub struct Adjusted {
    #[ts(type = "Record<string, number>")]
    qualities: Qualities,
    sums: Sums,
    action: String,
    /// Whether they differ from the present ones. If not, the action would only waste a turn.
    is_change: bool,
}

impl Adjustment {
    /// What it would give. It needs no save, so that it serves a puzzle too.
    pub fn preview(&self) -> Result<Adjusted, AppError> {
        let quality = self.quality.parse().map_err(AppError::refused)?;
        let qualities = Qualities::new(self.from)
            .and_then(|from| from.adjusted(quality, self.value))
            .map_err(AppError::refused)?;
        let favours = |names: &Vec<String>| names.iter().map(|name| name.parse::<Quality>()).collect();
        let areas: Result<Vec<Favours>, _> = self.areas.iter().map(favours).collect();
        Ok(Adjusted {
            qualities,
            is_change: qualities.values() != self.present,
            sums: Sums::new(areas.map_err(AppError::refused)?, qualities),
            action: Action::Set(qualities.values()).to_string(),
        })
    }
}
