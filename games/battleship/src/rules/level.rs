//! A fleet in its places.

use std::sync::Arc;

use fogbound_engine::{Budget, Rng};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rules::placement::Placement;
use crate::rules::ship::ShipJson;
use crate::{Announce, Ocean, OceanError, Ship, ShipClass};

/// An [`Ocean`] with every ship in a legal place. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(crate) ocean: Arc<Ocean>,
    ships: Arc<[Ship]>,
}

impl Level {
    /// An ocean with `ships` just where they are, undamaged.
    ///
    /// # Errors
    /// As for [`Ocean::new`], and if a ship is off the board or too close to another.
    pub fn new(rows: usize, cols: usize, touching: bool, ships: &[Ship]) -> Result<Self, OceanError> {
        let classes = ships.iter().map(|ship| ShipClass::named(ship.name().clone(), ship.size()));
        let ocean = Ocean::new(rows, cols, touching, classes.collect::<Result<_, _>>()?)?;
        let fixed: Vec<_> = ships.iter().map(|ship| Some(ship.placement)).collect();
        Self::with_fixed(ocean, &fixed, &mut Rng::new(0), &Budget::unlimited())
    }

    /// As [`Level::of_layout`], for placements that may be illegal.
    pub(crate) fn of_placements(ocean: &Arc<Ocean>, layout: &[Placement]) -> Result<Self, OceanError> {
        check_fixed(ocean, &layout.iter().copied().map(Some).collect::<Vec<_>>())?;
        Ok(Self::of_layout(Arc::clone(ocean), layout))
    }

    pub(crate) fn of_layout(ocean: Arc<Ocean>, layout: &[Placement]) -> Self {
        let ships = ocean
            .ships()
            .iter()
            .zip(layout)
            .map(|(class, &placement)| Ship::placed(class, placement))
            .collect();
        Self { ocean, ships }
    }

    /// The same fleet under another rule of announcing.
    #[must_use]
    pub fn announcing(self, announce: Announce) -> Self {
        Self { ocean: Arc::new(Arc::unwrap_or_clone(self.ocean).announcing(announce)), ..self }
    }

    /// What the player can see of it.
    pub fn ocean(&self) -> &Ocean {
        &self.ocean
    }

    /// The ships, in the order of the ocean's fleet.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }
}

pub(crate) fn check_fixed(ocean: &Ocean, fixed: &[Option<Placement>]) -> Result<(), OceanError> {
    let placed =
        ocean.ships().iter().zip(fixed).filter_map(|(class, placement)| Some((class.name(), (*placement)?)));
    for (index, (name, placement)) in placed.clone().enumerate() {
        if !ocean.contains(placement.last) {
            return Err(OceanError::OffOcean(name.clone()));
        }
        for (other, taken) in placed.clone().take(index) {
            if placement.comes_within(0, taken) {
                return Err(OceanError::Overlap(name.clone(), other.clone()));
            }
            if placement.comes_within(ocean.gap(), taken) {
                return Err(OceanError::Touch(name.clone(), other.clone()));
            }
        }
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
struct LevelJson<Ships> {
    rows: usize,
    cols: usize,
    touching: bool,
    #[serde(default, skip_serializing_if = "Announce::is_default")]
    announce: Announce,
    ships: Ships,
}

#[derive(Deserialize)]
struct FleetJson(#[serde(deserialize_with = "ships")] Vec<ShipJson>);

fogbound_engine::list_limit!(ships, crate::MAX_SHIPS);

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rows, cols) = (self.ocean.rows().into(), self.ocean.cols().into());
        let (touching, announce) = (self.ocean.touching(), self.ocean.announce());
        LevelJson { rows, cols, touching, announce, ships: self.ships() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = LevelJson::<FleetJson>::deserialize(deserializer)?;
        (json.ships.0.iter().map(ShipJson::to_ship).collect::<Result<Vec<_>, _>>())
            .and_then(|ships| Self::new(json.rows, json.cols, json.touching, &ships))
            .map(|level| level.announcing(json.announce))
            .map_err(serde::de::Error::custom)
    }
}
