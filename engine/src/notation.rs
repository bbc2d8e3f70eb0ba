//! The ways in which people name a square.

/// How the rows, or the columns, are labelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Labels {
    /// 0, 1, 2.
    #[default]
    FromZero,
    /// 1, 2, 3.
    FromOne,
    /// A, B, C.
    Letters,
}

impl Labels {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::FromZero, Self::FromOne, Self::Letters];

    /// The label of the row or the column at `index`.
    pub fn of(self, index: u8) -> String {
        match self {
            Self::Letters if index < 26 => char::from(b'A' + index).to_string(),
            _ => (u32::from(index) + u32::from(self != Self::FromZero)).to_string(),
        }
    }
}

/// A way to name squares. The default is `(6, 3)`: the row and the column, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// The labels of the rows.
    pub rows: Labels,
    /// Those of the columns.
    pub cols: Labels,
    /// Whether a name starts with the column.
    pub is_column_first: bool,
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

    /// Whether the rows or the columns have letters.
    pub fn has_letter(self) -> bool {
        self.rows == Labels::Letters || self.cols == Labels::Letters
    }

    /// The name of a square, such as "(6, 3)" or "G4".
    pub fn square(self, square: impl Into<(u8, u8)>) -> String {
        let (row, col) = square.into();
        let (row, col) = (self.row(row), self.col(col));
        let (first, second) = if self.is_column_first { (col, row) } else { (row, col) };
        match self.has_letter() {
            true => first + &second,
            false => format!("({first}, {second})"),
        }
    }
}
