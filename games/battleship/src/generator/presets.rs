//! The built-in oceans. Their IDs are released, so they never change.

use fogbound_engine::{LevelError, Preset, Rng};

use crate::formats::ocean_file;
use crate::{Level, Ocean, ShipClass};

pub(crate) const PRESETS: &[Preset] = &[
    Preset::seeded("standard", "Five ships on 10×10; they may touch"),
    Preset::seeded("small", "Three ships on 8×8, for a quick game"),
    Preset::seeded("flotilla", "Ten ships on 10×10 that never touch, four of them tiny"),
    Preset::seeded("apart", "The standard five ships on 10×10, but they never touch"),
    Preset::fixed("lesson-1", "Hit and sink: after a hit, attack the squares beside it"),
    Preset::fixed(
        "lesson-2",
        "The checkerboard: a ship covers two squares in a row, so attack only every second one",
    ),
    Preset::fixed(
        "lesson-3",
        "Room to hide: a long ship needs a long gap, so attack where the gaps are longest",
    ),
    Preset::fixed("lesson-4", "Side by side: ships may touch, so two hits in a row can be two ships"),
    Preset::fixed("lesson-5", "Clear water: these ships never touch, so skip the squares around a sunk one"),
];

const LESSONS: [&str; 5] = [
    include_str!("../../levels/lesson-1.toml"),
    include_str!("../../levels/lesson-2.toml"),
    include_str!("../../levels/lesson-3.toml"),
    include_str!("../../levels/lesson-4.toml"),
    include_str!("../../levels/lesson-5.toml"),
];

pub(crate) fn lesson(preset: &str) -> Option<Level> {
    let number: usize = preset.strip_prefix("lesson-")?.parse().ok()?;
    let level = ocean_file::read_level(LESSONS.get(number.checked_sub(1)?)?, &mut Rng::new(0));
    Some(level.expect("the tests read every lesson"))
}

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
        let name = Preset::find(PRESETS, name)?.name();
        if let Some(lesson) = lesson(name) {
            return Ok(lesson.ocean().clone());
        }
        let (side, touching, fleet) = match name {
            "small" => (8, true, SMALL),
            "flotilla" => (10, false, FLOTILLA),
            "apart" => (10, false, STANDARD),
            _ => (10, true, STANDARD),
        };
        (fleet.iter().map(|&(name, size)| ShipClass::new(name, size)).collect::<Result<_, _>>())
            .and_then(|ships| Self::new(side, side, touching, ships))
            .map_err(|error| LevelError::Impossible(error.to_string()))
    }
}
