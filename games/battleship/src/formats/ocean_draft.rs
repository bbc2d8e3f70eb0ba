//! An ocean as an editor holds it.

use std::fmt::{self, Display};

use fogbound_engine::Rng;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rules::placement::Placement;
use crate::{Announce, Level, Ocean, OceanError, Orientation, Ship, ShipClass};

/// An ocean and its fleet, not yet checked. `FromStr` reads an ocean file, and `Display` writes one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct OceanDraft {
    rows: usize,
    cols: usize,
    touching: bool,
    #[serde(default, skip_serializing_if = "Announce::is_default")]
    #[ts(as = "Option<Announce>", optional)]
    announce: Announce,
    #[serde(deserialize_with = "ships")]
    ships: Vec<DraftShip>,
}

fogbound_engine::list_limit!(ships, crate::MAX_SHIPS);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
struct DraftShip {
    name: String,
    size: usize,
    /// Without one, it is placed at random.
    position: Option<ShipPosition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
struct ShipPosition {
    orientation: Orientation,
    row: usize,
    col: usize,
}

impl DraftShip {
    fn placement(&self) -> Result<Option<Placement>, OceanError> {
        let place = |ShipPosition { orientation, row, col }| {
            Ship::new(&self.name, orientation, self.size, row, col).map(|ship| ship.placement)
        };
        self.position.map(place).transpose()
    }
}

impl OceanDraft {
    pub(crate) fn new(ocean: &Ocean, placements: impl IntoIterator<Item = Option<Placement>>) -> Self {
        let ship = |(class, placement): (&ShipClass, Option<Placement>)| DraftShip {
            name: class.name().to_string(),
            size: class.size().into(),
            position: placement.map(|placement| ShipPosition {
                orientation: placement.orientation(),
                row: placement.first.row.into(),
                col: placement.first.col.into(),
            }),
        };
        let ships = ocean.ships().iter().zip(placements).map(ship).collect();
        let (touching, announce) = (ocean.touching(), ocean.announce());
        Self { rows: ocean.rows().into(), cols: ocean.cols().into(), touching, announce, ships }
    }

    /// The same draft, with a position drawn for each ship that has none.
    ///
    /// # Errors
    /// If it cannot be played.
    pub fn arranged(&self, rng: &mut Rng) -> Result<Self, OceanError> {
        let classes = self.ships.iter().map(|ship| ShipClass::new(&ship.name, ship.size));
        let ocean = Ocean::new(self.rows, self.cols, self.touching, classes.collect::<Result<_, _>>()?)?;
        let fixed = self.ships.iter().map(DraftShip::placement).collect::<Result<Vec<_>, _>>()?;
        let level = Level::with_fixed(ocean.announcing(self.announce), &fixed, rng)?;
        Ok(Self::new(level.ocean(), level.ships().iter().map(|ship| Some(ship.placement))))
    }

    /// The places in the fleet of the ships that lie off the board, or too close to another.
    pub fn misplaced(&self) -> Vec<usize> {
        let placements: Vec<_> = self.ships.iter().map(DraftShip::placement).collect();
        let is_misplaced = |&index: &usize| match &placements[index] {
            Ok(Some(own)) => {
                let is_near = |(other, placement): (usize, &Result<_, _>)| {
                    other != index
                        && matches!(placement, &Ok(Some(taken)) if own.comes_within(u8::from(!self.touching), taken))
                };
                usize::from(own.last.row) >= self.rows
                    || usize::from(own.last.col) >= self.cols
                    || placements.iter().enumerate().any(is_near)
            }
            other => matches!(other, Err(OceanError::OffOcean(_))),
        };
        (0..placements.len()).filter(is_misplaced).collect()
    }
}

impl Display for OceanDraft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "rows = {}\ncols = {}\ntouching = {}", self.rows, self.cols, self.touching)?;
        if !self.announce.is_default() {
            writeln!(f, "announce = \"{}\"", self.announce)?;
        }
        for DraftShip { name, size, position } in &self.ships {
            let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
            let name = name.replace('\\', r"\\").replace('"', r#"\""#);
            writeln!(f, "\n[[ship]]\nname = \"{name}\"\nsize = {size}")?;
            if let Some(ShipPosition { orientation, row, col }) = position {
                let way = if *orientation == Orientation::Vertical { "vertical" } else { "horizontal" };
                writeln!(f, "orientation = \"{way}\"\nrow = {row}\ncol = {col}")?;
            }
        }
        Ok(())
    }
}
