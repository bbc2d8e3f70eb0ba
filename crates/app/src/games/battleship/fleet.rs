//! A fleet that is being placed. It is kept from one change to the next, so that leaving the screen loses nothing.

use fogbound_battleship::{BattleshipDuel, DuelAction, Level, Ocean, OceanDraft};
use fogbound_catalog::{Host, VersusTable};
use fogbound_engine::{Budget, Rng, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::AppError;
use crate::storage::Storage;
use crate::storage::setting::Setting;
use crate::table::AtTable;

/// One for each guest that a server takes, and for their hosts.
const MAX_DRAFTS: usize = 500;

/// **This is a stored format.** Each save and seat with its fleet as an action, the last changed last.
type Drafts = Vec<(String, String)>;

/// What to do with the fleet that is being placed.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FleetChange {
    /// Nothing. At first it is a shuffled one.
    Keep,
    /// Draw it afresh.
    Shuffle,
    /// Take these positions, legal or not.
    Set(OceanDraft),
    /// Take those in an ocean file's text.
    #[serde(skip)]
    Read(String),
}

/// A fleet that is being placed, and what is wrong with it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FleetCheck {
    /// The duel's ships. Each has a position.
    pub fleet: OceanDraft,
    /// The places in the fleet of the ships that are in the way.
    pub misplaced: Vec<usize>,
    /// Why it cannot be used yet, as a sentence.
    pub fault: Option<String>,
    /// The action that places it for good.
    pub action: String,
}

impl<S: Storage, H: Host> AtTable<'_, S, H> {
    /// Changes the fleet that `seat` is placing in a duel.
    pub fn arrange_fleet(&self, seat: usize, change: FleetChange) -> Result<FleetCheck, AppError> {
        self.arrange_fleet_while(seat, change, &|| true)
    }

    /// The same, but it stops if `is_wanted` says no. On a crowded ocean, a shuffle is slow.
    pub fn arrange_fleet_while(
        &self,
        seat: usize,
        change: FleetChange,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<FleetCheck, AppError> {
        let (place, ocean) = self.with(|open| {
            let table = open.table();
            match (table.downcast::<VersusTable<BattleshipDuel>>(), self.seat(table, Some(seat))) {
                (Some(duel), Some(seat)) if table.moves_of(seat) == 0 => {
                    Ok((format!("{}.{seat}", open.key()), duel.game().rules().ocean.clone()))
                }
                _ => Err(AppError::refused("there is no fleet to place here")),
            }
        })?;
        // Whoever has looked at a guest's seat before must not know the next one's fleet.
        let key = format!("{place}{}", self.device().unwrap_or_default());
        let given = match change {
            FleetChange::Keep => {
                self.service
                    .with_draft(Setting::Fleets, |drafts: &mut Drafts| Ok(kept(drafts, &key, &ocean)))?
                    .0
            }
            FleetChange::Shuffle => None,
            FleetChange::Set(draft) => Some(draft),
            FleetChange::Read(file) => Some(file.parse().map_err(AppError::refused)?),
        };
        let fleet = self.completed(given, &ocean, &Budget::cancellable(u64::MAX, is_wanted))?;
        let action = DuelAction::Place(fleet.positions().into_iter().flatten().collect()).to_string();
        self.service.with_draft(Setting::Fleets, |drafts: &mut Drafts| {
            drafts.retain(|(own, _)| !own.starts_with(&place));
            drafts.push((key, action.clone()));
            drafts.drain(..drafts.len().saturating_sub(MAX_DRAFTS));
            Ok(())
        })?;
        Ok(FleetCheck {
            misplaced: fleet.misplaced(),
            fault: fleet.level_on(&ocean).err().map(text::sentence),
            fleet,
            action,
        })
    }

    /// A ship that has no position gets that of a shuffled fleet.
    fn completed(
        &self,
        given: Option<OceanDraft>,
        ocean: &Ocean,
        budget: &Budget<'_>,
    ) -> Result<OceanDraft, AppError> {
        let given = given.map(|draft| draft.fleet_for(ocean)).transpose().map_err(AppError::refused)?;
        let positions = given.as_ref().map(OceanDraft::positions).unwrap_or_default();
        if let Some(given) = given
            && !positions.contains(&None)
        {
            return Ok(given);
        }
        // The secret serves nothing else, or one fleet would give away another.
        let shuffled =
            Level::random_within(ocean.clone(), &mut Rng::new(self.service.host.draw_secret()), budget);
        if budget.is_cancelled() {
            return Err(AppError::cancelled());
        }
        let mut fleet = OceanDraft::from(&shuffled.map_err(AppError::refused)?);
        for (ship, position) in positions.into_iter().enumerate() {
            if let Some((first, orientation)) = position {
                fleet.set_position(ship, first, orientation);
            }
        }
        Ok(fleet)
    }
}

fn kept(drafts: &Drafts, key: &str, ocean: &Ocean) -> Option<OceanDraft> {
    let DuelAction::Place(positions) = drafts.iter().find(|(own, _)| own == key)?.1.parse().ok()? else {
        return None;
    };
    let mut fleet = OceanDraft::from(ocean);
    for (ship, (first, orientation)) in positions.into_iter().enumerate() {
        fleet.set_position(ship, first, orientation);
    }
    Some(fleet)
}
