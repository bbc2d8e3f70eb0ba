//! Ships with the very same places, of which a counter need try only one.

use std::iter::Sum;

use super::position::{Position, members};

/// For each ship, a bit for it and for each of its twins.
pub(super) struct Twins(Vec<u8>);

impl Twins {
    pub(super) fn of(position: &Position) -> Self {
        let squares = |ship: usize| position.ships[ship].iter().map(|place| place.squares);
        let ships = 0..position.ships.len();
        let twins_of = |ship| ships.clone().filter(move |&other| squares(other).eq(squares(ship)));
        Self(ships.clone().map(|ship| twins_of(ship).map(|twin| 1 << twin).sum()).collect())
    }

    /// As if every ship were unlike the rest.
    pub(super) fn none(position: &Position) -> Self {
        Self((0..position.ships.len()).map(|ship| 1 << ship).collect())
    }

    /// A bit for each ship.
    pub(super) fn fleet(&self) -> u8 {
        (1 << self.0.len()) - 1
    }

    /// Of the ships with a bit in `among`, the first of each kind, and how many of them it stands for.
    #[inline]
    pub(super) fn firsts(&self, among: u8) -> impl Iterator<Item = (usize, u32)> {
        members(among.into()).filter_map(move |ship| {
            let twins = self.0[ship] & among;
            (twins.trailing_zeros() as usize == ship).then(|| (ship, twins.count_ones()))
        })
    }

    /// Sums the `uses` of each place over a ship's twins, and shares that out by the `divider` for their number.
    pub(super) fn share<T: Copy + Sum, D: Fn(T) -> u64>(
        &self,
        uses: &[Vec<T>],
        divider: impl Fn(u32) -> D,
    ) -> Vec<Vec<u64>> {
        let shared = |(own, &twins): (&Vec<T>, &u8)| {
            let of_all = |place: usize| members(twins.into()).map(|twin| uses[twin][place]).sum();
            (0..own.len()).map(of_all).map(divider(twins.count_ones())).collect()
        };
        uses.iter().zip(&self.0).map(shared).collect()
    }
}
