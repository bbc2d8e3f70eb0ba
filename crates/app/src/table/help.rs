//! Hints, overlays and marks, where a table allows them.

use fogbound_catalog::Host;
use fogbound_engine::Budget;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use ts_rs::TS;

use crate::error::AppError;
use crate::job::{Job, PositionCopy};
use crate::service::Service;
use crate::storage::Storage;
use crate::storage::notes::Marks;
use crate::storage::setting::Setting;

/// A hint, and the version of the save that it is for.
#[derive(Debug, Serialize, TS)]
pub struct HintReply {
    /// The save's version.
    pub version: String,
    /// `None` after the end.
    pub hint: Option<Hint>,
}

/// The advisor's move.
#[derive(Debug, Serialize, TS)]
pub struct Hint {
    /// As it is played.
    pub action: String,
    /// As a player would say it.
    pub words: String,
    /// The reason.
    pub why: String,
    /// The cells that it reasons from, each as its row and column.
    pub evidence: Vec<(u16, u16)>,
}

/// The advisor's overlay, and the version of the save that it is for.
#[derive(Debug, Serialize, TS)]
pub struct OverlayReply {
    /// The save's version.
    pub version: String,
    /// In the game's own JSON.
    #[ts(type = "unknown")]
    pub overlay: Option<Box<RawValue>>,
}

/// Gives a [`HintReply`].
#[derive(Debug, Serialize, Deserialize)]
pub struct HintJob(PositionCopy, String);

/// Gives an [`OverlayReply`].
#[derive(Debug, Serialize, Deserialize)]
pub struct OverlayJob(PositionCopy, String);

impl Job for HintJob {
    type Reply = HintReply;

    fn work(self, budget: &Budget<'_>) -> Result<HintReply, AppError> {
        let Self(PositionCopy(game), version) = self;
        let advice = game.session().and_then(|game| game.duplicate().hint(&budget.part(Budget::JOB)));
        let hint = advice.map(|advice| Hint {
            words: game.in_words(&advice.action).unwrap_or_default(),
            action: advice.action,
            why: advice.why,
            evidence: advice.evidence,
        });
        Ok(HintReply { version, hint })
    }
}

impl Job for OverlayJob {
    type Reply = OverlayReply;

    fn work(self, budget: &Budget<'_>) -> Result<OverlayReply, AppError> {
        let Self(PositionCopy(game), version) = self;
        Ok(OverlayReply {
            version,
            overlay: game.session().and_then(|game| game.overlay(&budget.part(Budget::JOB))),
        })
    }
}

pub(crate) fn help_warning(storage: &impl Storage, is_for_two: bool) -> Option<&'static str> {
    if !Setting::AsksBeforeHelp.get(storage).unwrap_or(true) {
        None
    } else if is_for_two {
        Some("This counts as help. The game is then left out of your record of wins.")
    } else {
        Some("This counts as help. The game is marked as assisted, and a win then ranks apart.")
    }
}

impl<S: Storage, H: Host> Service<S, H> {
    /// The order `assist` must come first.
    pub fn hint(&self, save: &str) -> Result<HintJob, AppError> {
        self.assisted(save).map(|(game, version)| HintJob(game, version))
    }

    /// The order `assist` must come first.
    pub fn overlay(&self, save: &str) -> Result<OverlayJob, AppError> {
        self.assisted(save).map(|(game, version)| OverlayJob(game, version))
    }

    /// A copy of a game that may be helped, and its version.
    fn assisted(&self, save: &str) -> Result<(PositionCopy, String), AppError> {
        self.with(save, |open| match open.table().solo() {
            Some(game) if game.is_assisted() => Ok((PositionCopy::of(game), open.version(0))),
            Some(_) => Err(AppError::refused("send the order \"assist\" first, as help marks the game")),
            None => Err(AppError::refused("a game between several players allows no hint or heat map")),
        })
    }

    /// Marks a cell or clears its mark, and gives all the marks.
    pub fn mark(&self, save: &str, (row, col): (u16, u16), is_marked: bool) -> Result<Marks, AppError> {
        self.with(save, |open| {
            let game = open.table().solo().ok_or_else(|| AppError::refused("this game has no marks"))?;
            if is_marked && let Some(refusal) = game.refuses_mark(row, col) {
                return Err(AppError::refused(refusal));
            }
            open.mark((row, col), is_marked);
            Ok(open.marks())
        })
    }

    /// Sets whether to ask before help marks a game as assisted.
    pub fn ask_before_help(&self, asks: bool) -> Result<(), AppError> {
        Ok(Setting::AsksBeforeHelp.set(&self.storage, &asks, self.host.now())?)
    }
}
