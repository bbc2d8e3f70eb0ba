//! Reading an ocean file.

use std::ops::Range;
use std::str::FromStr;

use fogbound_engine::{Budget, FileError, Rng, text, toml_file};
use serde::Deserialize;
use toml::Spanned;

use crate::rules::level::check_fixed;
use crate::rules::placement::Placement;
use crate::{Announce, Level, MAX_SHIPS, Ocean, OceanDraft, OceanError, Orientation, Ship, ShipClass};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OceanTable {
    rows: Spanned<i64>,
    cols: Spanned<i64>,
    touching: Option<bool>,
    announce: Option<Spanned<String>>,
    /// Sizes, of ships that follow those in `ship`.
    ships: Option<Spanned<Vec<i64>>>,
    #[serde(default)]
    ship: Vec<Spanned<ShipTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShipTable {
    name: String,
    size: i64,
    orientation: Option<Spanned<String>>,
    row: Option<i64>,
    col: Option<i64>,
}

struct OceanFile<'a> {
    source: &'a str,
    table: OceanTable,
}

/// A negative number is as far out of range as a huge one.
fn unsigned(number: i64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

impl<'a> OceanFile<'a> {
    fn read(source: &'a str) -> Result<Self, FileError> {
        Ok(Self { source, table: toml_file::read(source)? })
    }

    fn error(&self, span: Range<usize>, cause: impl std::fmt::Display) -> FileError {
        toml_file::error_at(self.source, span, cause)
    }

    fn ocean(&self) -> Result<Ocean, FileError> {
        let OceanTable { rows, cols, touching, announce, ships, ship } = &self.table;
        let classes = ship.iter().take(MAX_SHIPS + 1).map(|entry| {
            let ShipTable { name, size, .. } = entry.get_ref();
            ShipClass::new(name, unsigned(*size)).map_err(|error| self.error(entry.span(), error))
        });
        let (rows, cols) = (unsigned(*rows.get_ref()), unsigned(*cols.get_ref()));
        let mut fleet = classes.collect::<Result<Vec<_>, _>>()?;
        if let Some(list) = ships {
            let sizes: Vec<_> = list.get_ref().iter().map(|&size| unsigned(size)).collect();
            let cause = format!("each size in `ships` must be from 1 to the limit of {}", crate::MAX_SIDE);
            fleet.extend(ShipClass::fleet(&sizes).map_err(|_| self.error(list.span(), cause))?);
        }
        let announce = announce.as_ref().map_or(Ok(Announce::default()), |word| {
            word.get_ref().parse().map_err(|error| self.error(word.span(), error))
        })?;
        let ocean =
            Ocean::new(rows, cols, touching.unwrap_or(true), fleet).map_err(|error| self.blame(&error))?;
        Ok(ocean.announcing(announce))
    }

    fn placements(&self) -> Result<Vec<Option<Placement>>, FileError> {
        let listed = self.table.ships.iter().flat_map(Spanned::get_ref).map(|_| Ok(None));
        self.table.ship.iter().map(|entry| self.placement(entry)).chain(listed).collect()
    }

    fn placement(&self, entry: &Spanned<ShipTable>) -> Result<Option<Placement>, FileError> {
        let ship = entry.get_ref();
        let orientation = ship.orientation.as_ref().map(|word| self.orientation(word)).transpose()?;
        match (orientation.or((ship.size == 1).then_some(Orientation::Horizontal)), ship.row, ship.col) {
            (_, None, None) if orientation.is_none() => Ok(None),
            (Some(way), Some(row), Some(col)) => {
                Ship::new(&ship.name, way, unsigned(ship.size), unsigned(row), unsigned(col))
                    .map(|ship| Some(ship.placement))
                    .map_err(|error| self.error(entry.span(), error))
            }
            _ => {
                let cause =
                    "has only part of a position; give `orientation`, `row` and `col`, or none of them";
                Err(self.error(entry.span(), format!("{} {cause}", text::quote(&ship.name))))
            }
        }
    }

    fn orientation(&self, word: &Spanned<String>) -> Result<Orientation, FileError> {
        match word.get_ref().trim().to_ascii_lowercase().as_str() {
            "horizontal" => Ok(Orientation::Horizontal),
            "vertical" => Ok(Orientation::Vertical),
            _ => {
                let found = text::quote(word.get_ref());
                let cause = format!("`orientation` must be \"horizontal\" or \"vertical\", not {found}");
                Err(self.error(word.span(), cause))
            }
        }
    }

    fn blame(&self, error: &OceanError) -> FileError {
        let OceanTable { rows, cols, ships, ship, .. } = &self.table;
        let of_ship = |index: usize| ship.get(index).map(Spanned::span).or(ships.as_ref().map(Spanned::span));
        let longest_side = *rows.get_ref().max(cols.get_ref());
        let span = match error {
            OceanError::Side("cols") => Some(cols.span()),
            OceanError::TooManyShips => of_ship(MAX_SHIPS),
            OceanError::TooLong(_) => {
                of_ship(ship.iter().take_while(|entry| entry.get_ref().size <= longest_side).count())
            }
            OceanError::OffOcean(_) | OceanError::Overlap(..) | OceanError::Touch(..) => {
                self.first_misplaced().and_then(of_ship)
            }
            _ => None,
        };
        self.error(span.unwrap_or_else(|| rows.span()), error)
    }

    /// Ships may share a name, so the name in an error does not tell which is meant.
    fn first_misplaced(&self) -> Option<usize> {
        let (ocean, fixed) = (self.ocean().ok()?, self.placements().ok()?);
        (0..fixed.len()).find(|&last| check_fixed(&ocean, &fixed[..=last]).is_err())
    }
}

impl FromStr for Ocean {
    type Err = FileError;

    fn from_str(source: &str) -> Result<Self, FileError> {
        OceanFile::read(source)?.ocean()
    }
}

impl FromStr for OceanDraft {
    type Err = FileError;

    fn from_str(source: &str) -> Result<Self, FileError> {
        let file = OceanFile::read(source)?;
        Ok(Self::new(&file.ocean()?, file.placements()?))
    }
}

/// Reads an ocean file, and places the ships that have no position.
pub(crate) fn read_level(source: &str, rng: &mut Rng) -> Result<Level, FileError> {
    let file = OceanFile::read(source)?;
    Level::random_around(file.ocean()?, &file.placements()?, rng, &Budget::unlimited())
        .map_err(|error| file.blame(&error))
}
