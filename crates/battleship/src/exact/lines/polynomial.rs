//! Polynomials with a variable for each ship, whose square is zero because no ship is placed twice.
//!
//! The coefficient of a set of ships is a number of ways to place just those. Multiplying two polynomials
//! shares the ships out between two parts of the ocean in every way.

use std::num::Wrapping;
use std::ops::{Add, AddAssign, Index, IndexMut, Sub, SubAssign};

use crate::exact::position::FLEET;

/// Sums on the way may overflow. The results are small, so they are right all the same.
pub(super) type Number = Wrapping<u64>;
pub(super) const ZERO: Number = Wrapping(0);
pub(super) const ONE: Number = Wrapping(1);

/// A set of ships has a bit for each.
pub(super) const ALL_SHIPS: usize = (1 << FLEET) - 1;

/// The coefficient of each of `SETS` sets of ships.
#[derive(Clone, Copy)]
pub(super) struct Polynomial<const SETS: usize = { ALL_SHIPS + 1 }>(pub(super) [Number; SETS]);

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

fn splits() -> impl Iterator<Item = (usize, usize)> {
    SPLITS.iter().map(|&(set, part)| (set.into(), part.into()))
}

/// The sets that lack `ship`, in order.
fn sets_without(ship: usize) -> impl Iterator<Item = usize> {
    (0..1 << (FLEET - 1)).map(move |others| others + (others >> ship << ship))
}

impl<const SETS: usize> Polynomial<SETS> {
    pub(super) const ZERO: Self = Self([ZERO; SETS]);
}

impl Polynomial {
    /// The one way to place nothing.
    pub(super) const ONE: Self = {
        let mut one = Self::ZERO;
        one.0[0] = ONE;
        one
    };

    /// The logarithm. The constant term must be 1.
    pub(super) fn log(&self) -> Self {
        let mut log = *self;
        log[0] = ZERO;
        for (set, part) in splits() {
            log[set] = log[set] - log[part] * self[set ^ part];
        }
        log
    }

    /// The inverse of [`Self::log`].
    pub(super) fn exp(&self) -> Self {
        let mut exp = *self;
        exp[0] = ONE;
        for (set, part) in splits() {
            exp[set] = exp[set] + self[part] * exp[set ^ part];
        }
        exp
    }

    /// The quotient. The constant term of `divisor` must be 1.
    pub(super) fn over(mut self, divisor: &Self) -> Self {
        let constant = self[0];
        for set in 1..=ALL_SHIPS {
            self[set] -= constant * divisor[set];
        }
        for (set, part) in splits() {
            self[set] = self[set] - self[part] * divisor[set ^ part] - self[set ^ part] * divisor[part];
        }
        self
    }

    /// Adds the layouts of `others`, each joined by `ship` at a place of this `weight`.
    #[inline]
    pub(super) fn add_joined(&mut self, others: &Self, ship: usize, weight: Number) {
        for set in sets_without(ship) {
            self[set | 1 << ship] += weight * others[set];
        }
    }

    /// The ways to share out every ship but `ship` between this and `other`.
    #[inline]
    pub(super) fn completions(&self, other: &Self, ship: usize) -> Number {
        sets_without(ship).map(|set| self[set] * other[ALL_SHIPS ^ 1 << ship ^ set]).sum()
    }
}

impl<const SETS: usize> Index<usize> for Polynomial<SETS> {
    type Output = Number;

    #[inline]
    fn index(&self, set: usize) -> &Number {
        // The remainder changes no set, but spares a bounds check.
        &self.0[set % SETS]
    }
}

impl<const SETS: usize> IndexMut<usize> for Polynomial<SETS> {
    #[inline]
    fn index_mut(&mut self, set: usize) -> &mut Number {
        &mut self.0[set % SETS]
    }
}

impl<const SETS: usize> AddAssign for Polynomial<SETS> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        (0..SETS).for_each(|set| self.0[set] += other.0[set]);
    }
}

impl<const SETS: usize> SubAssign for Polynomial<SETS> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        (0..SETS).for_each(|set| self.0[set] -= other.0[set]);
    }
}

impl<const SETS: usize> Add for Polynomial<SETS> {
    type Output = Self;

    #[inline]
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl<const SETS: usize> Sub for Polynomial<SETS> {
    type Output = Self;

    #[inline]
    fn sub(mut self, other: Self) -> Self {
        self -= other;
        self
    }
}
