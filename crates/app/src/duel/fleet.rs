//! A fleet that is being placed.

use fogbound_battleship::{Level, Ocean, OceanDraft};
use fogbound_engine::{Rng, text};
use serde::Serialize;
use ts_rs::TS;

use crate::AppError;

/// A fleet that is being placed, and what is wrong with it.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct FleetCheck {
    /// The duel's ships, in their places so far.
    pub fleet: OceanDraft,
    /// The places in the fleet of the ships that are in the way.
    pub misplaced: Vec<usize>,
    /// Why it cannot be used yet, as a sentence.
    pub fault: Option<String>,
}

impl FleetCheck {
    pub(crate) fn of(draft: &OceanDraft, ocean: &Ocean) -> Result<Self, AppError> {
        let fleet = draft.fleet_for(ocean).map_err(AppError::refused)?;
        Ok(Self {
            misplaced: fleet.misplaced(),
            fault: fleet.level_on(ocean).err().map(text::sentence),
            fleet,
        })
    }

    /// `secret` must serve nothing else, or one fleet would give away another.
    pub(crate) fn shuffled(ocean: &Ocean, secret: u64) -> Result<Self, AppError> {
        let level = Level::random(ocean.clone(), &mut Rng::new(secret)).map_err(AppError::refused)?;
        Self::of(&OceanDraft::from(&level), ocean)
    }

    pub(crate) fn read(file: &str, ocean: &Ocean) -> Result<Self, AppError> {
        Self::of(&file.parse().map_err(AppError::refused)?, ocean)
    }
}
