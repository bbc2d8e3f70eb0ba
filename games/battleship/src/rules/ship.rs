//! A ship in its place, and the damage that it has taken.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::rules::placement::Placement;
use crate::{MAX_SIDE, OceanError, Orientation, ShipClass, ShipName, Square};

/// The result of an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// No ship is there.
    Miss,
    /// A ship is there, and still floats.
    Hit,
    /// A ship is there, and all its squares have been hit.
    Sunk,
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Miss", "Hit", "Sunk"][*self as usize])
    }
}

/// A ship that can be attacked.
///
/// ```
/// use fogbound_battleship::{Orientation, Outcome, Ship};
///
/// let mut ship = Ship::new("Destroyer", Orientation::Vertical, 2, 3, 5)?;
/// assert_eq!(ship.attack(3, 6), Outcome::Miss);
/// assert_eq!(ship.attack(3, 5), Outcome::Hit);
/// assert_eq!(ship.attack(3, 5), Outcome::Hit); // the same square does no more damage
/// assert_eq!(ship.attack(4, 5), Outcome::Sunk);
/// assert_eq!(ship.attack(3, 5), Outcome::Sunk);
/// # Ok::<(), fogbound_battleship::OceanError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, TS)]
#[ts(as = "ShipJson")]
pub struct Ship {
    name: ShipName,
    pub(crate) placement: Placement,
    /// A bit for each square not yet hit, from the top or left end.
    intact: u32,
}

impl Ship {
    /// An unharmed ship whose top or left end is at `row` and `col`.
    ///
    /// # Errors
    /// If the name is not a [`ShipName`], the size is 0, or the ship would not fit on the largest ocean.
    pub fn new(
        name: &str,
        orientation: Orientation,
        size: usize,
        row: usize,
        col: usize,
    ) -> Result<Self, OceanError> {
        Self::at(&ShipClass::new(name, size)?, orientation, row, col)
    }

    fn at(class: &ShipClass, orientation: Orientation, row: usize, col: usize) -> Result<Self, OceanError> {
        let side = usize::from(MAX_SIDE);
        let placement = (row < side && col < side)
            .then(|| Placement::new(Square::new(row as u8, col as u8), orientation, class.size()))
            .filter(|placement| placement.last.row < MAX_SIDE && placement.last.col < MAX_SIDE);
        placement
            .map(|placement| Self::placed(class, placement))
            .ok_or_else(|| OceanError::OffOcean(class.name().clone()))
    }

    pub(crate) fn placed(class: &ShipClass, placement: Placement) -> Self {
        Self { name: class.name().clone(), placement, intact: (1 << class.size()) - 1 }
    }

    /// Attacks a square. One that was hit before answers `Hit` again, or `Sunk` once the ship has sunk.
    #[inline]
    pub fn attack(&mut self, row: usize, col: usize) -> Outcome {
        let (Ok(row), Ok(col)) = (u8::try_from(row), u8::try_from(col)) else { return Outcome::Miss };
        if !self.placement.covers(Square::new(row, col)) {
            return Outcome::Miss;
        }
        self.intact &= !(1 << ((row - self.placement.first.row) + (col - self.placement.first.col)));
        if self.is_sunk() { Outcome::Sunk } else { Outcome::Hit }
    }

    /// Whether every square has been hit.
    pub fn is_sunk(&self) -> bool {
        self.intact == 0
    }

    /// Its name.
    pub fn name(&self) -> &ShipName {
        &self.name
    }

    /// The way that it points. A ship of one square is always horizontal.
    pub fn orientation(&self) -> Orientation {
        self.placement.orientation()
    }

    /// How many squares it covers.
    pub fn size(&self) -> usize {
        self.placement.size().into()
    }

    /// The row of its top or left end.
    pub fn row(&self) -> usize {
        self.placement.first.row.into()
    }

    /// The column of its top or left end.
    pub fn col(&self) -> usize {
        self.placement.first.col.into()
    }

    /// Its squares, from the top or left end.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        self.placement.squares()
    }
}

/// A ship's place in JSON. Damage follows from the shots, so it is left out.
#[derive(Serialize, serde::Deserialize, TS)]
pub(crate) struct ShipJson {
    name: ShipName,
    size: usize,
    orientation: Orientation,
    row: usize,
    col: usize,
}

impl ShipJson {
    pub(crate) fn to_ship(&self) -> Result<Ship, OceanError> {
        Ship::at(&ShipClass::named(self.name.clone(), self.size)?, self.orientation, self.row, self.col)
    }
}

impl Serialize for Ship {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, size, orientation) = (self.name.clone(), self.size(), self.orientation());
        ShipJson { name, size, orientation, row: self.row(), col: self.col() }.serialize(serializer)
    }
}
