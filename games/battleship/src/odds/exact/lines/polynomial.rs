//! Polynomials with a variable for each ship, whose square is zero because no ship is placed twice.
//!
//! The coefficient of a set of ships is a number of ways to place just those. Multiplying two polynomials
//! shares the ships out between two parts of the ocean in every way.

use std::ops::{Add, AddAssign, Index, IndexMut, Sub, SubAssign};

use super::lanes::Ring;
use crate::odds::exact::position::FLEET;

/// A set of ships has a bit for each.
pub(super) const ALL_SHIPS: usize = (1 << FLEET) - 1;

/// The coefficient of each of `SETS` sets of ships.
#[derive(Clone, Copy)]
pub(super) struct Polynomial<T, const SETS: usize = { ALL_SHIPS + 1 }>(pub(super) [T; SETS]);

/// Every set with each smaller part of it that holds its lowest ship, smaller sets first.
const SPLITS: [(u8, u8); 90] = {
    let (mut splits, mut count, mut pair) = ([(0, 0); 90], 0, 0);
    while count < splits.len() {
        let (set, part): (usize, usize) = (pair >> FLEET, pair & ALL_SHIPS);
        if part != set && part & !set == 0 && part.trailing_zeros() == set.trailing_zeros() {
            splits[count] = (set as u8, part as u8);
            count += 1;
        }
        pair += 1;
    }
    splits
};

/// A loop over [`SPLITS`], written out so that every index is a constant.
macro_rules! for_each_split {
    ($set:ident, $part:ident, $step:expr) => {
        seq_macro::seq!(N in 0..90 {{
            let ($set, $part) = (SPLITS[N].0 as usize, SPLITS[N].1 as usize);
            $step;
        }});
    };
}

/// The sets that lack `ship`, in order.
#[inline(always)]
fn sets_without(ship: usize) -> impl Iterator<Item = usize> {
    (0..1 << (FLEET - 1)).map(move |others| others + (others >> ship << ship))
}

impl<T: Ring, const SETS: usize> Polynomial<T, SETS> {
    pub(super) const ZERO: Self = Self([T::ZERO; SETS]);
}

impl<T: Ring> Polynomial<T> {
    /// The one way to place nothing.
    pub(super) const ONE: Self = {
        let mut one = Self::ZERO;
        one.0[0] = T::ONE;
        one
    };

    /// The logarithm. The constant term must be 1.
    #[inline(always)]
    pub(super) fn log(&self) -> Self {
        let mut log = *self;
        log[0] = T::ZERO;
        for_each_split!(set, part, log[set] = log[set] - log[part] * self[set ^ part]);
        log
    }

    /// The inverse of [`Self::log`].
    #[inline(always)]
    pub(super) fn exp(&self) -> Self {
        let mut exp = *self;
        exp[0] = T::ONE;
        for_each_split!(set, part, exp[set] = exp[set] + self[part] * exp[set ^ part]);
        exp
    }

    /// The quotient. The constant term of `divisor` must be 1.
    #[inline(always)]
    pub(super) fn over(mut self, divisor: &Self) -> Self {
        let constant = self[0];
        for set in 1..=ALL_SHIPS {
            self[set] -= constant * divisor[set];
        }
        for_each_split!(
            set,
            part,
            self[set] = self[set] - self[part] * divisor[set ^ part] - self[set ^ part] * divisor[part]
        );
        self
    }

    /// Adds the layouts of `others`, each joined by `ship` at a place of this `weight`.
    #[inline(always)]
    pub(super) fn add_joined(&mut self, others: &Self, ship: usize, weight: T) {
        for set in sets_without(ship) {
            self[set | 1 << ship] += weight * others[set];
        }
    }

    /// The ways to share out every ship but `ship` between this and `other`.
    #[inline(always)]
    pub(super) fn completions(&self, other: &Self, ship: usize) -> T {
        let mut ways = T::ZERO;
        for set in sets_without(ship) {
            ways += self[set] * other[ALL_SHIPS ^ 1 << ship ^ set];
        }
        ways
    }
}

impl<T: Ring, const SETS: usize> Index<usize> for Polynomial<T, SETS> {
    type Output = T;

    #[inline(always)]
    fn index(&self, set: usize) -> &T {
        // The remainder changes no set, but spares a bounds check.
        &self.0[set % SETS]
    }
}

impl<T: Ring, const SETS: usize> IndexMut<usize> for Polynomial<T, SETS> {
    #[inline(always)]
    fn index_mut(&mut self, set: usize) -> &mut T {
        &mut self.0[set % SETS]
    }
}

impl<T: Ring, const SETS: usize> AddAssign for Polynomial<T, SETS> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        for set in 0..SETS {
            self.0[set] += other.0[set];
        }
    }
}

impl<T: Ring, const SETS: usize> SubAssign for Polynomial<T, SETS> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        for set in 0..SETS {
            self.0[set] -= other.0[set];
        }
    }
}

impl<T: Ring, const SETS: usize> Add for Polynomial<T, SETS> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl<T: Ring, const SETS: usize> Sub for Polynomial<T, SETS> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        self -= other;
        self
    }
}
