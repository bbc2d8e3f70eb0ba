//! The built-in oceans. Their IDs are released, so they never change.

use fogbound_engine::{LevelError, Preset};

use crate::{Ocean, ShipClass};

pub(crate) const PRESETS: &[Preset] = &[
    Preset::seeded("standard", "Five ships on 10×10; they may touch"),
    Preset::seeded("small", "Three ships on 8×8, for a quick game"),
    Preset::seeded("flotilla", "Ten ships on 10×10 that never touch, four of them tiny"),
];

const STANDARD: &[(&str, usize)] =
    &[("Carrier", 5), ("Battleship", 4), ("Cruiser", 3), ("Submarine", 3), ("Destroyer", 2)];
const SMALL: &[(&str, usize)] = &[("Battleship", 4), ("Submarine", 3), ("Destroyer", 2)];
const FLOTILLA: &[(&str, usize)] = &[
    ("Flagship", 4),
    ("Cruiser", 3),
    ("Frigate", 3),
    ("Corvette", 2),
    ("Cutter", 2),
    ("Sloop", 2),
    ("Dinghy", 1),
    ("Launch", 1),
    ("Skiff", 1),
    ("Tender", 1),
];

impl Ocean {
    /// The ocean of the preset called `name`, in any letter case.
    ///
    /// # Errors
    /// If there is none.
    pub fn preset(name: &str) -> Result<Self, LevelError> {
        let (side, touching, fleet) = match Preset::find(PRESETS, name)?.name() {
            "small" => (8, true, SMALL),
            "flotilla" => (10, false, FLOTILLA),
            _ => (10, true, STANDARD),
        };
        (fleet.iter().map(|&(name, size)| ShipClass::new(name, size)).collect::<Result<_, _>>())
            .and_then(|ships| Self::new(side, side, touching, ships))
            .map_err(|error| LevelError::Impossible(error.to_string()))
    }
}
