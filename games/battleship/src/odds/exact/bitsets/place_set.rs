//! A set of one ship's places.

use std::ops::{BitAnd, BitOr, Sub};

/// A place starts on one of 128 squares, and points one of two ways.
pub(super) const MAX_PLACES: usize = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct PlaceSet([u64; MAX_PLACES / 64]);

impl PlaceSet {
    pub(super) fn insert(&mut self, place: usize) {
        self.0[place / 64] |= 1 << (place % 64);
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Visits the members, lowest first.
    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(index * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| join(self.0[index], other.0[index])))
    }
}

impl BitAnd for PlaceSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & theirs)
    }
}

impl BitOr for PlaceSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours | theirs)
    }
}

impl Sub for PlaceSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & !theirs)
    }
}
