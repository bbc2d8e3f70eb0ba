//! A place on the ocean, which is also the game's one action.

use std::fmt::{self, Display};
use std::str::FromStr;

use fogbound_engine::text;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A square, counted from 0 at the top left. As text it is `ROW COL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Square {
    /// Rows down from the top.
    pub row: u8,
    /// Columns in from the left.
    pub col: u8,
}

impl Square {
    /// The square at `row` and `col`.
    pub const fn new(row: u8, col: u8) -> Self {
        Self { row, col }
    }
}

impl From<Square> for (u8, u8) {
    fn from(square: Square) -> Self {
        (square.row, square.col)
    }
}

impl From<Square> for (u16, u16) {
    fn from(square: Square) -> Self {
        (square.row.into(), square.col.into())
    }
}

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.row, self.col)
    }
}

impl FromStr for Square {
    type Err = SquareError;

    fn from_str(typed: &str) -> Result<Self, SquareError> {
        let mut numbers = typed.split(text::is_separator).filter(|word| !word.is_empty()).map(str::parse);
        match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Ok(row)), Some(Ok(col)), None) => Ok(Self { row, col }),
            _ => Err(SquareError(text::quote(typed))),
        }
    }
}

/// Some text is not a [`Square`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a square of the ocean; give a row and a column, counted from 0, such as \"4 7\"")]
pub struct SquareError(String);
