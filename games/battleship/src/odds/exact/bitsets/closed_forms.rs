//! The last one, two or three ships, when no hit is left to explain.
//!
//! A place clashes with few others, so it is quicker to count everything and take the clashes away.

use super::place_set::MAX_PLACES;
use super::{FleetSets, Partial, Search};

/// A number for each place of a ship.
type PerPlace = [u32; MAX_PLACES];

/// The ways to place two ships clear of each other.
struct Pairs {
    total: u32,
    /// Those of them that use each place of the first ship.
    with: PerPlace,
}

#[inline(always)]
pub(super) fn one(ship: usize, Partial { open, copies, .. }: &Partial, uses: &mut [Vec<u64>]) -> u64 {
    let uses = &mut uses[ship];
    open[ship].for_each(|place| uses[place] += copies);
    copies * u64::from(open[ship].len())
}

impl Search<'_> {
    #[inline(always)]
    pub(super) fn two(
        &self,
        [a, b]: [usize; 2],
        Partial { open, copies, .. }: &Partial,
        uses: &mut [Vec<u64>],
    ) -> u64 {
        let mut total = 0;
        for (ship, other) in [(a, b), (b, a)] {
            let pairs = self.pairs(ship, other, open);
            open[ship].for_each(|place| uses[ship][place] += copies * u64::from(pairs.with[place]));
            total = pairs.total;
        }
        copies * u64::from(total)
    }

    /// A place of one ship is used with every clear pair of the other two, but for the pairs that it spoils:
    /// those whose second ship it clashes with, and those whose first ship alone it clashes with.
    #[inline(always)]
    pub(super) fn three(
        &self,
        [a, b, c]: [usize; 3],
        Partial { open, copies, .. }: &Partial,
        uses: &mut [Vec<u64>],
    ) -> u64 {
        let (c_with_b, c_with_a, b_with_a) =
            (self.pairs(c, b, open), self.pairs(c, a, open), self.pairs(b, a, open));
        let (mut spoilt_by_b, mut spoilt_by_c) = ([0; MAX_PLACES], [0; MAX_PLACES]);
        let (clashes_of_b, clashes_of_c) = (&self.clashes[b][..], &self.clashes[c][..]);
        let mut total = 0;
        open[a].for_each(|at_a| {
            let clashes = &self.clashes[a][at_a];
            let (left_for_b, left_for_c) = (open[b] - clashes[b], open[c] - clashes[c]);
            let mut spoilt = 0;
            (open[b] & clashes[b]).for_each(|at_b| {
                let clear_of_both = (left_for_c - clashes_of_b[at_b][c]).len();
                spoilt += clear_of_both;
                spoilt_by_b[at_b] += clear_of_both;
            });
            (open[c] & clashes[c]).for_each(|at_c| {
                spoilt += c_with_b.with[at_c];
                spoilt_by_c[at_c] += (left_for_b - clashes_of_c[at_c][b]).len();
            });
            let layouts = copies * u64::from(c_with_b.total - spoilt);
            uses[a][at_a] += layouts;
            total += layouts;
        });
        open[b].for_each(|at_b| {
            let mut spoilt = spoilt_by_b[at_b];
            (open[c] & clashes_of_b[at_b][c]).for_each(|at_c| {
                spoilt += c_with_a.with[at_c];
                spoilt_by_c[at_c] += b_with_a.with[at_b];
            });
            uses[b][at_b] += copies * u64::from(c_with_a.total - spoilt);
        });
        open[c].for_each(|at_c| uses[c][at_c] += copies * u64::from(b_with_a.total - spoilt_by_c[at_c]));
        total
    }

    #[inline(always)]
    fn pairs(&self, ship: usize, other: usize, open: &FleetSets) -> Pairs {
        let (mut pairs, clashes) = (Pairs { total: 0, with: [0; MAX_PLACES] }, &self.clashes[ship][..]);
        open[ship].for_each(|place| {
            pairs.with[place] = (open[other] - clashes[place][other]).len();
            pairs.total += pairs.with[place];
        });
        pairs
    }
}
