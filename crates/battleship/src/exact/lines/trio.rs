//! The three ships that lie along the lines while two cross them. They need only 8 coefficients of the 32.

use super::polynomial::{ALL_SHIPS, Number, Polynomial, ZERO};

pub(super) type TrioPolynomial = Polynomial<8>;

pub(super) struct Trio {
    /// For each set of the three, the same set as ships of the fleet.
    sets: [usize; 8],
    crossing: usize,
}

impl Trio {
    pub(super) fn without([first, second]: [usize; 2]) -> Self {
        let crossing = 1 << first | 1 << second;
        let mut sets = (0..=ALL_SHIPS).filter(|set| set & crossing == 0);
        Self { sets: std::array::from_fn(|_| sets.next().unwrap_or_default()), crossing }
    }

    #[inline]
    pub(super) fn narrow(&self, wide: &Polynomial) -> TrioPolynomial {
        Polynomial(self.sets.map(|set| wide[set]))
    }

    /// Adds a gradient to one for the whole fleet, in which the crossing ships count as placed.
    #[inline]
    pub(super) fn add_gradient(&self, wide: &mut Polynomial, narrow: &TrioPolynomial) {
        for (set, &coefficient) in self.sets.iter().zip(&narrow.0) {
            wide[set | self.crossing] += coefficient;
        }
    }
}

impl TrioPolynomial {
    /// From a logarithm: the ways to place all three ships, and `weight` times their gradient.
    #[inline(always)]
    pub(super) fn complete(self, weight: Number) -> (Number, Self) {
        let [_, a, b, ab, c, ac, bc, abc] = self.0;
        let (ways_ab, ways_ac, ways_bc) = (a * b + ab, a * c + ac, b * c + bc);
        let ways = a * ways_bc + b * ac + c * ab + abc;
        let [a, b, ab, c, ac, bc] = [a, b, ways_ab, c, ways_ac, ways_bc].map(|ways| weight * ways);
        (ways, Self([weight, a, b, ab, c, ac, bc, ZERO]))
    }
}
