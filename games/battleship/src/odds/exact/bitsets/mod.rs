//! Counting by a search that keeps each ship's open places as a bitset.
//!
//! Ships are first put on the hits, in every way. Those left over then only have to keep clear of one
//! another, and the last three of them are counted in closed form. Ships with the same places are twins: only
//! the first of them is put on a hit, and stands for the others.

mod closed_forms;
mod cost;
mod place_set;

use fogbound_engine::Budget;

use self::cost::{PER_PLACE, PER_STEP};
use self::place_set::PlaceSet;
use super::position::{FLEET, Position, Squares, Tally, members};
use super::twins::Twins;
use super::vectors::Instructions;

/// A set of places for each ship.
type FleetSets = [PlaceSet; FLEET];

pub(super) struct Search<'a> {
    position: &'a Position,
    /// For each square, the places on it.
    on_square: Vec<FleetSets>,
    /// For each ship and each of its places, the places that it rules out.
    clashes: Vec<Vec<FleetSets>>,
    twins: Twins,
    budget: &'a Budget<'a>,
}

/// A layout in the making.
#[derive(Clone, Copy)]
struct Partial {
    /// A bit for each ship that has no place yet.
    waiting: u8,
    open: FleetSets,
    /// The hits that have no ship yet.
    hits: Squares,
    /// How many layouts each of its completions stands for, by swapping twins.
    copies: u64,
}

impl Partial {
    fn waiting(&self) -> impl Iterator<Item = usize> + use<> {
        members(self.waiting.into())
    }

    #[inline(always)]
    fn open_places(&self) -> u64 {
        self.waiting().map(|ship| u64::from(self.open[ship].len())).sum()
    }

    fn first_hit(&self) -> Option<usize> {
        members(self.hits).next()
    }

    /// The waiting ships, those with the fewest open places first, and how many they are.
    #[inline(always)]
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
    pub(super) fn new(position: &'a Position, budget: &'a Budget<'a>) -> Self {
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
        Self { position, clashes: clashes.collect(), on_square, twins: Twins::of(position), budget }
    }

    /// `None` if the budget runs out.
    pub(super) fn count(&self) -> Option<Tally> {
        let mut uses = self.position.empty_tally().uses;
        let layouts = self.complete(&self.start(), &mut uses);
        (self.budget.left() > 0).then(|| Tally {
            layouts,
            uses: self.twins.share(&uses, |twins| move |sum| sum / u64::from(twins)),
        })
    }

    fn start(&self) -> Partial {
        let waiting = self.twins.fleet();
        Partial { waiting, open: union(self.on_square.iter()), hits: self.position.hits, copies: 1 }
    }

    #[inline]
    fn with(&self, partial: &Partial, ship: usize, place: usize) -> Partial {
        let clashes = &self.clashes[ship][place];
        Partial {
            waiting: partial.waiting & !(1 << ship),
            open: std::array::from_fn(|other| partial.open[other] - clashes[other]),
            hits: partial.hits & !self.position.ships[ship][place].squares,
            copies: partial.copies,
        }
    }

    /// Each ship to try on `hit`, with its places there and the copies that it then stands for.
    fn on_hit(&self, partial: &Partial, hit: usize) -> impl Iterator<Item = (usize, PlaceSet, u64)> {
        self.twins.firsts(partial.waiting).map(move |(ship, twins)| {
            (ship, partial.open[ship] & self.on_square[hit][ship], partial.copies * u64::from(twins))
        })
    }

    /// The layouts that `partial` stands for, which are also added to the `uses` of the waiting ships' places.
    fn complete(&self, partial: &Partial, uses: &mut [Vec<u64>]) -> u64 {
        if self.budget.left() == 0 {
            return 0;
        }
        if let Some(hit) = partial.first_hit() {
            self.budget.charge(PER_STEP);
            let explain =
                |(ship, places, copies)| self.try_each(&Partial { copies, ..*partial }, ship, places, uses);
            return self.on_hit(partial, hit).map(explain).sum();
        }
        Instructions::Best.run(
            #[inline(always)]
            || {
                let (ships, count) = partial.by_freedom();
                self.budget
                    .charge(PER_STEP + PER_PLACE.get(count).map_or(0, |each| each * partial.open_places()));
                match ships[..count] {
                    [] => partial.copies,
                    [ship] => closed_forms::one(ship, partial, uses),
                    [a, b] => self.two([a, b], partial, uses),
                    [a, b, c] => self.three([c, a, b], partial, uses),
                    [ship, ..] => self.try_each(partial, ship, partial.open[ship], uses),
                }
            },
        )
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
