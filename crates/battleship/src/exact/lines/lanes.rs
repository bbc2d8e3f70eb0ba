//! The numbers that the method counts in: wrapping words, by themselves or eight side by side.

use std::num::Wrapping;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

pub(super) const LANES: usize = 8;

/// Sums on the way may overflow. The results are small, so they are right all the same.
pub(super) trait Ring:
    Copy + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + AddAssign + SubAssign
{
    const ZERO: Self;
    const ONE: Self;
}

pub(super) trait Word: Ring {
    const BITS: u32;

    fn wrapping(number: u64) -> Self;
    fn get(self) -> u64;
}

macro_rules! word {
    ($type:ty) => {
        impl Ring for Wrapping<$type> {
            const ZERO: Self = Self(0);
            const ONE: Self = Self(1);
        }

        impl Word for Wrapping<$type> {
            const BITS: u32 = <$type>::BITS;

            fn wrapping(number: u64) -> Self {
                Self(number as $type)
            }

            fn get(self) -> u64 {
                self.0.into()
            }
        }
    };
}
word!(u32);
word!(u64);

/// The compiler turns its arithmetic into vector instructions.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(32))]
pub(super) struct Lanes<W>(pub(super) [W; LANES]);

impl<W: Word> Ring for Lanes<W> {
    const ZERO: Self = Self([W::ZERO; LANES]);
    const ONE: Self = Self([W::ONE; LANES]);
}

impl<W: Word> Lanes<W> {
    #[inline(always)]
    pub(super) fn from_fn(mut word: impl FnMut(usize) -> W) -> Self {
        let mut lanes = Self::ZERO;
        for lane in 0..LANES {
            lanes.0[lane] = word(lane);
        }
        lanes
    }
}

macro_rules! lane_by_lane {
    ($operation:ident, $method:ident $(, $assignment:ident, $assign:ident)?) => {
        impl<W: Word> $operation for Lanes<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|lane| self.0[lane].$method(other.0[lane]))
            }
        }

        $(impl<W: Word> $assignment for Lanes<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}
lane_by_lane!(Add, add, AddAssign, add_assign);
lane_by_lane!(Sub, sub, SubAssign, sub_assign);
lane_by_lane!(Mul, mul);
