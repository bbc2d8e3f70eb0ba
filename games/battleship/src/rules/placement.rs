//! Where a ship lies.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Square;

/// The way that a ship points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Orientation {
    /// Along a row.
    Horizontal,
    /// Down a column.
    Vertical,
}

/// The squares that a ship could lie on. A placement of one square is always horizontal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    /// The top or left end.
    pub(crate) first: Square,
    /// The bottom or right end.
    pub(crate) last: Square,
}

impl Placement {
    /// `size` must be at least 1.
    pub(crate) fn new(first: Square, orientation: Orientation, size: u8) -> Self {
        let last = match orientation {
            Orientation::Horizontal => Square::new(first.row, first.col + (size - 1)),
            Orientation::Vertical => Square::new(first.row + (size - 1), first.col),
        };
        Self { first, last }
    }

    pub(crate) fn orientation(self) -> Orientation {
        if self.first.row == self.last.row { Orientation::Horizontal } else { Orientation::Vertical }
    }

    pub(crate) fn size(self) -> u8 {
        (self.last.row - self.first.row) + (self.last.col - self.first.col) + 1
    }

    #[inline]
    pub(crate) fn covers(self, square: Square) -> bool {
        self.comes_within(0, Self { first: square, last: square })
    }

    /// Whether some square of this is at most `gap` squares from one of `other`, diagonals included.
    #[inline]
    pub(crate) fn comes_within(self, gap: u8, other: Self) -> bool {
        (self.first.row <= other.last.row + gap)
            & (other.first.row <= self.last.row + gap)
            & (self.first.col <= other.last.col + gap)
            & (other.first.col <= self.last.col + gap)
    }

    /// Whether some square of this shares a side with one of `other`, which it must not overlap.
    pub(crate) fn borders(self, other: Self) -> bool {
        let share_a_row = self.first.row <= other.last.row && other.first.row <= self.last.row;
        let share_a_col = self.first.col <= other.last.col && other.first.col <= self.last.col;
        self.comes_within(1, other) && (share_a_row || share_a_col)
    }

    pub(crate) fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (self.first.row..=self.last.row)
            .flat_map(move |row| (self.first.col..=self.last.col).map(move |col| Square::new(row, col)))
    }
}
