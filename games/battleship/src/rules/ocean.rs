//! What both sides know before the first attack.

use fogbound_engine::{Name, NameError};
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

use crate::rules::placement::Placement;
use crate::{Announce, Square};

/// The most rows or columns that an ocean can have.
pub const MAX_SIDE: u8 = 26;
/// The most ships in a fleet.
pub const MAX_SHIPS: usize = 20;

/// The name of a ship.
pub type ShipName = Name<40>;

/// A ship without its place.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, TS)]
pub struct ShipClass {
    name: ShipName,
    size: u8,
}

impl ShipClass {
    /// A ship of `size` squares.
    ///
    /// # Errors
    /// If the name is not a [`ShipName`], or the size is 0 or over [`MAX_SIDE`].
    pub fn new(name: &str, size: usize) -> Result<Self, OceanError> {
        Self::named(name.parse()?, size)
    }

    /// Keeps the name as it is: a stored one may be one that can no longer be chosen.
    pub(crate) fn named(name: ShipName, size: usize) -> Result<Self, OceanError> {
        match u8::try_from(size) {
            Ok(size @ 1..=MAX_SIDE) => Ok(Self { name, size }),
            _ => Err(OceanError::ShipSize(name)),
        }
    }

    /// A fleet of these sizes. Ships take the names of the standard fleet where they can.
    ///
    /// # Errors
    /// If a size is 0 or over [`MAX_SIDE`].
    pub fn fleet(sizes: &[usize]) -> Result<Vec<Self>, OceanError> {
        let class = |(index, &size): (usize, &usize)| match size {
            1 => Self::new("Boat", size),
            2 => Self::new("Destroyer", size),
            3 if sizes[..index].iter().filter(|&&earlier| earlier == 3).count() == 1 => {
                Self::new("Submarine", size)
            }
            3 => Self::new("Cruiser", size),
            4 => Self::new("Battleship", size),
            5 => Self::new("Carrier", size),
            _ => Self::new(&format!("Ship of {size}"), size),
        };
        sizes.iter().take(MAX_SHIPS + 1).enumerate().map(class).collect()
    }

    /// Its name.
    pub fn name(&self) -> &ShipName {
        &self.name
    }

    /// How many squares it covers.
    pub fn size(&self) -> u8 {
        self.size
    }
}

/// The size of an ocean, the fleet on it, whether ships may touch and what is announced. `FromStr` reads an
/// ocean file, and ignores any positions in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, TS)]
pub struct Ocean {
    rows: u8,
    cols: u8,
    touching: bool,
    #[serde(skip_serializing_if = "Announce::is_default")]
    #[ts(as = "Option<Announce>", optional)]
    announce: Announce,
    ships: Vec<ShipClass>,
    /// For each ship, a bit for each ship of its name.
    #[serde(skip)]
    namesakes: Vec<u32>,
}

/// Why an ocean or a fleet cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OceanError {
    /// The named side is 0 or over [`MAX_SIDE`].
    #[error("`{0}` must be from 1 to the limit of {MAX_SIDE}")]
    Side(&'static str),
    /// The fleet is empty.
    #[error("an ocean needs at least one ship")]
    NoShips,
    /// The fleet has more than [`MAX_SHIPS`].
    #[error("the fleet is over the limit of {MAX_SHIPS} ships")]
    TooManyShips,
    /// A ship's name is not valid.
    #[error(transparent)]
    Name(#[from] NameError),
    /// This ship's size is 0 or over [`MAX_SIDE`].
    #[error("the size of \"{0}\" must be from 1 to the limit of {MAX_SIDE}")]
    ShipSize(ShipName),
    /// This ship fits neither across nor down.
    #[error("\"{0}\" is longer than the ocean's longest side")]
    TooLong(ShipName),
    /// This ship lies partly or wholly outside the ocean.
    #[error("\"{0}\" lies off the board; rows and columns count from 0")]
    OffOcean(ShipName),
    /// These ships share a square.
    #[error("\"{0}\" overlaps \"{1}\"")]
    Overlap(ShipName, ShipName),
    /// These ships touch, though that is forbidden.
    #[error("\"{0}\" touches \"{1}\", and on this ocean ships may not touch, not even at corners")]
    Touch(ShipName, ShipName),
    /// This ship has no position, where every ship needs one.
    #[error("\"{0}\" has no place yet")]
    Unplaced(ShipName),
    /// A fleet was made for another ocean.
    #[error("that fleet is for {found}, but this ocean is {wanted}")]
    OtherFleet {
        /// The ocean that it was made for, in words.
        found: String,
        /// The ocean that it is needed for.
        wanted: String,
    },
    /// A bounded search found no uniform place for the fleet.
    #[error("the fleet is too crowded to place at random; enlarge the ocean, or give some ships a position")]
    Crowded,
}

impl Ocean {
    /// An ocean for `ships`, which may lie side by side if `touching` is set.
    ///
    /// # Errors
    /// If a limit is passed, or a ship is longer than both sides.
    pub fn new(rows: usize, cols: usize, touching: bool, ships: Vec<ShipClass>) -> Result<Self, OceanError> {
        let side = |length, what| match u8::try_from(length) {
            Ok(length @ 1..=MAX_SIDE) => Ok(length),
            _ => Err(OceanError::Side(what)),
        };
        let (rows, cols) = (side(rows, "rows")?, side(cols, "cols")?);
        if ships.is_empty() {
            return Err(OceanError::NoShips);
        }
        if ships.len() > MAX_SHIPS {
            return Err(OceanError::TooManyShips);
        }
        if let Some(ship) = ships.iter().find(|ship| ship.size > rows.max(cols)) {
            return Err(OceanError::TooLong(ship.name.clone()));
        }
        let namesakes =
            |own: &ShipClass| bits_of(&ships, |ship| ship.name.matches_strictly(own.name.as_str()));
        let namesakes = ships.iter().map(namesakes).collect();
        Ok(Self { rows, cols, touching, announce: Announce::default(), ships, namesakes })
    }

    /// The same ocean under another rule of announcing.
    #[must_use]
    pub fn announcing(self, announce: Announce) -> Self {
        Self { announce, ..self }
    }

    /// What an attacker is told.
    #[inline]
    pub fn announce(&self) -> Announce {
        self.announce
    }

    /// The number of rows.
    pub fn rows(&self) -> u8 {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> u8 {
        self.cols
    }

    /// Whether ships may lie side by side or corner to corner.
    pub fn touching(&self) -> bool {
        self.touching
    }

    /// The fleet.
    pub fn ships(&self) -> &[ShipClass] {
        &self.ships
    }

    /// Whether `square` is on the ocean.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        square.row < self.rows && square.col < self.cols
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        Placement { first: Square::new(0, 0), last: Square::new(self.rows - 1, self.cols - 1) }.squares()
    }

    /// How many squares there are.
    #[inline]
    pub fn area(&self) -> usize {
        usize::from(self.rows) * usize::from(self.cols)
    }

    /// The place of `square` in [`squares`](Self::squares).
    #[inline]
    pub fn index(&self, square: Square) -> usize {
        usize::from(square.row) * usize::from(self.cols) + usize::from(square.col)
    }

    /// A number below twice the area, which tells apart the placements of one ship.
    #[inline]
    pub(crate) fn placement_index(&self, placement: Placement) -> usize {
        2 * self.index(placement.first) + placement.orientation() as usize
    }

    /// The water that must lie between two ships.
    pub(crate) fn gap(&self) -> u8 {
        u8::from(!self.touching)
    }

    /// How many squares the whole fleet covers.
    pub(crate) fn fleet_squares(&self) -> usize {
        self.ships.iter().map(|ship| usize::from(ship.size)).sum()
    }

    /// A bit for each ship that has the name of this one, letter case aside.
    #[inline]
    pub(crate) fn namesakes(&self, ship: usize) -> u32 {
        self.namesakes[ship]
    }

    /// A bit for each ship of `size`.
    pub(crate) fn ships_of_size(&self, size: u8) -> u32 {
        bits_of(&self.ships, |ship| ship.size == size)
    }
}

impl<'de> Deserialize<'de> for Ocean {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct ClassJson {
            name: ShipName,
            size: usize,
        }
        #[derive(Deserialize)]
        struct OceanJson {
            rows: usize,
            cols: usize,
            touching: bool,
            #[serde(default)]
            announce: Announce,
            #[serde(deserialize_with = "ships")]
            ships: Vec<ClassJson>,
        }
        fogbound_engine::list_limit!(ships, MAX_SHIPS);

        let json = OceanJson::deserialize(deserializer)?;
        (json
            .ships
            .into_iter()
            .map(|class| ShipClass::named(class.name, class.size))
            .collect::<Result<_, _>>())
        .and_then(|ships| Self::new(json.rows, json.cols, json.touching, ships))
        .map(|ocean| ocean.announcing(json.announce))
        .map_err(serde::de::Error::custom)
    }
}

fn bits_of(ships: &[ShipClass], is_chosen: impl Fn(&ShipClass) -> bool) -> u32 {
    ships.iter().enumerate().filter(|(_, ship)| is_chosen(ship)).map(|(index, _)| 1 << index).sum()
}
