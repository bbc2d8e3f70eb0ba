//! A set of squares, as a word of bits for each row.

use crate::rules::placement::Placement;
use crate::{MAX_SIDE, Square};

/// Every square passed in must be on the largest ocean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SquareSet([u32; MAX_SIDE as usize]);

impl SquareSet {
    #[inline]
    pub(crate) fn contains(&self, square: Square) -> bool {
        self.0[usize::from(square.row)] >> square.col & 1 == 1
    }

    #[inline]
    pub(crate) fn insert(&mut self, square: Square) {
        self.0[usize::from(square.row)] |= 1 << square.col;
    }

    /// How many members lie on `placement` or within `gap` squares of it.
    #[inline]
    pub(crate) fn count_within(&self, gap: u8, placement: Placement) -> u32 {
        let (rows, cols) = block(placement, gap);
        self.0[rows].iter().map(|row| (row & cols).count_ones()).sum()
    }

    #[inline]
    pub(crate) fn meets(&self, placement: Placement) -> bool {
        let (rows, cols) = block(placement, 0);
        self.0[rows].iter().any(|row| row & cols != 0)
    }

    /// Adds `placement` and the squares within `gap` of it.
    #[inline]
    pub(crate) fn insert_within(&mut self, gap: u8, placement: Placement) {
        let (rows, cols) = block(placement, gap);
        self.0[rows].iter_mut().for_each(|row| *row |= cols);
    }
}

#[inline]
fn block(Placement { first, last }: Placement, gap: u8) -> (std::ops::Range<usize>, u32) {
    let rows = usize::from(first.row.saturating_sub(gap))..usize::from((last.row + gap + 1).min(MAX_SIDE));
    (rows, (2 << (last.col + gap)) - (1 << first.col.saturating_sub(gap)))
}
