//! The ways in which people name a square.

use crate::Square;

/// How the rows, or the columns, are labelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Labels {
    #[default]
    FromZero,
    FromOne,
    Letters,
}

impl Labels {
    pub(crate) const ALL: [Self; 3] = [Self::FromZero, Self::FromOne, Self::Letters];

    pub(crate) fn of(self, index: u8) -> String {
        match self {
            Self::Letters if index < 26 => char::from(b'A' + index).to_string(),
            _ => (u32::from(index) + u32::from(self != Self::FromZero)).to_string(),
        }
    }
}

/// A way to name squares. The default is `(6, 3)`: the row and the column, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    pub(crate) rows: Labels,
    pub(crate) cols: Labels,
    pub(crate) is_column_first: bool,
}

impl Notation {
    /// A1 to J10, with the letter as the row.
    pub const LETTERS: Self = Self { rows: Labels::Letters, cols: Labels::FromOne, is_column_first: false };
    /// The row and the column, counted from 1.
    pub const FROM_ONE: Self = Self { rows: Labels::FromOne, cols: Labels::FromOne, is_column_first: false };

    /// The one that a screen shows: [`LETTERS`](Self::LETTERS), or else the default.
    pub fn for_screen(has_letters: bool) -> Self {
        if has_letters { Self::LETTERS } else { Self::default() }
    }

    /// The label of a row.
    pub fn row(self, row: u8) -> String {
        self.rows.of(row)
    }

    /// The label of a column.
    pub fn col(self, col: u8) -> String {
        self.cols.of(col)
    }

    pub(crate) fn has_letter(self) -> bool {
        self.rows == Labels::Letters || self.cols == Labels::Letters
    }

    /// The name of a square, such as "(6, 3)" or "G4".
    pub fn square(self, square: Square) -> String {
        let (row, col) = (self.row(square.row), self.col(square.col));
        let (first, second) = if self.is_column_first { (col, row) } else { (row, col) };
        match self.has_letter() {
            true => first + &second,
            false => format!("({first}, {second})"),
        }
    }

    /// One of the game's own sentences, with its squares named in this way.
    pub fn restate(self, sentence: &str) -> String {
        let mut parts = sentence.split('(');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |done, part| {
            match part.split_once(')').map(|(inside, rest)| (inside.parse(), rest)) {
                Some((Ok(square), rest)) => done + &self.square(square) + rest,
                _ => done + "(" + part,
            }
        })
    }
}
