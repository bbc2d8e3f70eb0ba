//! Counting by a search that keeps each ship's open places as a bitset.
//!
//! Ships are first put on the hits, in every way. Those left over then only have to keep clear of one
//! another, and the last three of them are counted in closed form.

mod closed_forms;
mod cost;
mod place_set;

use self::place_set::PlaceSet;
use super::position::{FLEET, Position, Squares, Tally, members};
use super::vectors::Instructions;

/// A set of places for each ship.
type FleetSets = [PlaceSet; FLEET];

pub(super) struct Search<'a> {
    position: &'a Position,
    /// For each square, the places on it.
    on_square: Vec<FleetSets>,
    /// For each ship and each of its places, the places that it rules out.
    clashes: Vec<Vec<FleetSets>>,
}

/// A layout in the making.
#[derive(Clone, Copy)]
struct Partial {
    /// A bit for each ship that has no place yet.
    waiting: u8,
    open: FleetSets,
    /// The hits that have no ship yet.
    hits: Squares,
}

impl Partial {
    fn waiting(&self) -> impl Iterator<Item = usize> + use<> {
        members(self.waiting.into())
    }

    fn first_hit(&self) -> Option<usize> {
        members(self.hits).next()
    }

    /// The waiting ships, those with the fewest open places first, and how many they are.
    fn by_freedom(&self) -> ([usize; FLEET], usize) {
        let (mut ships, mut count) = ([(0, 0); FLEET], 0);
        for ship in self.waiting() {
            ships[count] = (self.open[ship].len(), ship);
            count += 1;
        }
        ships[..count].sort_unstable();
        (ships.map(|(_, ship)| ship), count)
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(position: &'a Position) -> Self {
        let mut on_square = vec![FleetSets::default(); position.rows * position.cols];
        for (ship, places) in position.ships.iter().enumerate() {
            for (index, place) in places.iter().enumerate() {
                members(place.squares).for_each(|square| on_square[square][ship].insert(index));
            }
        }
        let clashes = position.ships.iter().map(|places| {
            places
                .iter()
                .map(|place| union(members(place.keep_out).map(|square| &on_square[square])))
                .collect()
        });
        Self { position, clashes: clashes.collect(), on_square }
    }

    pub(super) fn count(&self) -> Tally {
        let mut tally = self.position.empty_tally();
        tally.layouts = self.complete(&self.start(), &mut tally.uses);
        tally
    }

    fn start(&self) -> Partial {
        let waiting = (1 << self.position.ships.len()) - 1;
        Partial { waiting, open: union(self.on_square.iter()), hits: self.position.hits }
    }

    #[inline]
    fn with(&self, partial: &Partial, ship: usize, place: usize) -> Partial {
        let clashes = &self.clashes[ship][place];
        Partial {
            waiting: partial.waiting & !(1 << ship),
            open: std::array::from_fn(|other| partial.open[other] - clashes[other]),
            hits: partial.hits & !self.position.ships[ship][place].squares,
        }
    }

    /// The ways to complete `partial`, which are also added to the `uses` of the waiting ships' places.
    fn complete(&self, partial: &Partial, uses: &mut [Vec<u64>]) -> u64 {
        if let Some(hit) = partial.first_hit() {
            let on_hit = |ship: usize| partial.open[ship] & self.on_square[hit][ship];
            return partial.waiting().map(|ship| self.try_each(partial, ship, on_hit(ship), uses)).sum();
        }
        let (ships, count) = partial.by_freedom();
        match ships[..count] {
            [] => 1,
            [ship] => closed_forms::one(ship, &partial.open, uses),
            [a, b] => Instructions::Best.run(
                #[inline(always)]
                || self.two([a, b], &partial.open, uses),
            ),
            [a, b, c] => Instructions::Best.run(
                #[inline(always)]
                || self.three([c, a, b], &partial.open, uses),
            ),
            [ship, ..] => self.try_each(partial, ship, partial.open[ship], uses),
        }
    }

    fn try_each(&self, partial: &Partial, ship: usize, places: PlaceSet, uses: &mut [Vec<u64>]) -> u64 {
        let mut total = 0;
        places.for_each(|place| {
            let layouts = self.complete(&self.with(partial, ship, place), uses);
            uses[ship][place] += layouts;
            total += layouts;
        });
        total
    }
}

fn union<'a>(sets: impl Iterator<Item = &'a FleetSets>) -> FleetSets {
    sets.fold(FleetSets::default(), |all, sets| std::array::from_fn(|ship| all[ship] | sets[ship]))
}
