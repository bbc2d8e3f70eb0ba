//! The rules of a game played elsewhere, as a form holds them.

use fogbound_engine::text;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::PaperError;
use crate::{Announce, Ocean, ShipClass};

/// An ocean, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
#[allow(missing_docs, reason = "documented on Ocean")]
pub struct PaperRules {
    pub rows: usize,
    pub cols: usize,
    /// As it is typed: sizes, such as "5 4 3 3 2", or names and sizes, such as "Carrier 5, Patrol Boat 2".
    pub fleet: String,
    pub touching: bool,
    pub announce: Announce,
}

/// Room for twenty ships with the longest names.
const MAX_FLEET_CHARACTERS: usize = 1000;

impl From<&Ocean> for PaperRules {
    fn from(ocean: &Ocean) -> Self {
        let ships: Vec<_> =
            ocean.ships().iter().map(|ship| format!("{} {}", ship.name(), ship.size())).collect();
        let (rows, cols, fleet) = (ocean.rows().into(), ocean.cols().into(), ships.join(", "));
        let named = Self { rows, cols, fleet, touching: ocean.touching(), announce: ocean.announce() };
        let sizes =
            |ships: &[ShipClass]| ships.iter().map(|ship| ship.size().to_string()).collect::<Vec<_>>();
        // A number in a name, as in "Boat 2", would be read as a size.
        match named.ships() {
            Ok(read) if sizes(&read) == sizes(ocean.ships()) => named,
            _ => Self { fleet: sizes(ocean.ships()).join(" "), ..named },
        }
    }
}

impl PaperRules {
    /// The ocean that these make.
    ///
    /// # Errors
    /// If they make none.
    pub fn ocean(&self) -> Result<Ocean, PaperError> {
        Ok(Ocean::new(self.rows, self.cols, self.touching, self.ships()?)?.announcing(self.announce))
    }

    fn ships(&self) -> Result<Vec<ShipClass>, PaperError> {
        if self.fleet.chars().count() > MAX_FLEET_CHARACTERS {
            return Err(crate::OceanError::TooManyShips.into());
        }
        let words =
            self.fleet.split(|character| text::is_separator(character) || "[]()-:".contains(character));
        let (mut names, mut sizes, mut name) = (Vec::new(), Vec::new(), Vec::new());
        for word in words.filter(|word| !word.is_empty()) {
            match word.parse() {
                Ok(size) => {
                    sizes.push(size);
                    names.push(std::mem::take(&mut name).join(" "));
                }
                Err(_) => name.push(word),
            }
        }
        if !name.is_empty() {
            return Err(PaperError::NoSize(text::quote(&name.join(" "))));
        }
        let named = |(unnamed, name): (ShipClass, String)| match name.as_str() {
            "" => Ok(unnamed),
            name => ShipClass::new(name, unnamed.size().into()),
        };
        Ok(ShipClass::fleet(&sizes)?.into_iter().zip(names).map(named).collect::<Result<_, _>>()?)
    }
}
