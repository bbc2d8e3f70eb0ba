//! The ocean editor's questions.

use fogbound_battleship::OceanDraft;
use fogbound_catalog::Host;
use fogbound_engine::{Budget, Rng, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::AppError;
use crate::job::Job;
use crate::service::Service;
use crate::storage::Storage;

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

/// Reads an ocean file for the editor.
pub fn open_ocean(file: &str) -> Result<OceanDraft, AppError> {
    file.parse().map_err(AppError::refused)
}

/// Gives an [`OceanCheck`].
#[derive(Debug, Serialize, Deserialize)]
pub struct OceanCheckJob {
    draft: OceanDraft,
    seed: u64,
}

impl<S: Storage, H: Host> Service<S, H> {
    /// What the editor's ocean is like.
    pub fn check_ocean(&self, draft: OceanDraft) -> OceanCheckJob {
        OceanCheckJob { draft, seed: self.host.draw_seed() }
    }
}

impl Job for OceanCheckJob {
    type Reply = OceanCheck;

    fn work(self, budget: &Budget<'_>) -> Result<OceanCheck, AppError> {
        let arranged = self.draft.arranged(&mut Rng::new(self.seed), &budget.part(Budget::JOB));
        Ok(OceanCheck {
            fault: arranged.as_ref().err().map(text::sentence),
            misplaced: self.draft.misplaced(),
            file: arranged.is_ok().then(|| self.draft.to_string()),
            arranged: arranged.ok(),
        })
    }
}
