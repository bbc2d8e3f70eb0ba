//! Encounter's portraits, and trying out an adjustment.

use fogbound_catalog::Host;
use fogbound_encounter::{Action, Encounter, Points, Portrait, Qualities, Sums};
use fogbound_engine::Session;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::AppError;
use crate::service::Service;
use crate::storage::Storage;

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
    /// How many moves stand before it, if that is not the save's own position.
    position: Option<usize>,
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

impl<S: Storage, H: Host> Service<S, H> {
    /// Changes nothing, but shows what an adjustment would give.
    pub fn adjust(&self, save: &str, asked: &Adjustment) -> Result<Adjusted, AppError> {
        let quality = asked.quality.parse().map_err(AppError::refused)?;
        let qualities = Qualities::new(asked.from)
            .and_then(|from| from.adjusted(quality, asked.value))
            .map_err(AppError::refused)?;
        let position = self.table(save).replay(0)?.whole.seen().at(asked.position.unwrap_or(usize::MAX));
        let game = position.downcast::<Session<Encounter>>();
        let view = game.ok_or_else(|| AppError::refused("that is not a game of Encounter"))?.view();
        Ok(Adjusted {
            qualities,
            is_change: qualities != view.player().qualities(),
            sums: Sums::new(view, qualities),
            action: Action::Set(qualities.values()).to_string(),
        })
    }
}
