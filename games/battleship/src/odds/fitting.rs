//! Finding one layout that fits the shots, or all but a few of them. That is far quicker than counting all.
//!
//! The search puts a ship on the hit that has the fewest ways to get one, or else erases that hit. When no hit is
//! left, it finds room for the other ships.

use fogbound_engine::Budget;

use crate::rules::placement::Placement;
use crate::rules::square_set::SquareSet;
use crate::{MAX_SHIPS, Ocean, Report, Square, Told};

/// Units of [`Budget`] for listing a place, for looking at one or at a square, and for the rest of a step.
const LISTING_WORK: u64 = 40;
const LOOK_WORK: u64 = 12;
const STEP_WORK: u64 = 300;

/// The budget ran out before the answer was known.
pub(crate) struct OutOfWork;

/// The squares of at most `allowed` of the `reports`, without which the rest fit a layout in their order.
/// `None` if there are no such squares.
pub(crate) fn erasures(
    ocean: &Ocean,
    reports: &[Report],
    allowed: usize,
    budget: &Budget<'_>,
) -> Result<Option<Vec<Square>>, OutOfWork> {
    let mut search = Search::new(ocean, reports, allowed, budget);
    let (places, waiting) = search.places()?;
    let empty = Partial { waiting, closed: SquareSet::default(), covered: SquareSet::default(), erased: 0 };
    Ok(search.complete(&places, empty)?.then(|| {
        search.found.sort();
        search.found
    }))
}

/// Where a ship could lie. Of ships that the shots do not tell apart, the first stands for all.
#[derive(Clone, Copy)]
struct Place {
    ship: usize,
    placement: Placement,
    /// How many of the reports on it must then go.
    misfits: usize,
    /// How many of its squares are not hits.
    unhit: usize,
}

/// A layout in the making.
#[derive(Clone, Copy)]
struct Partial {
    /// How many ships each one still stands for.
    waiting: [u8; MAX_SHIPS],
    /// The ships, the water around them, and the hits that are erased.
    closed: SquareSet,
    covered: SquareSet,
    /// The misfits of its places.
    erased: usize,
}

struct Search<'a> {
    ocean: &'a Ocean,
    reports: &'a [Report],
    /// For each square, its place among the reports.
    numbers: Vec<Option<usize>>,
    misses: SquareSet,
    hit_set: SquareSet,
    hits: Vec<Square>,
    allowed: usize,
    budget: &'a Budget<'a>,
    found: Vec<Square>,
}

impl<'a> Search<'a> {
    fn new(ocean: &'a Ocean, reports: &'a [Report], allowed: usize, budget: &'a Budget<'a>) -> Self {
        let mut numbers = vec![None; ocean.area()];
        let (mut misses, mut hit_set, mut hits) = (SquareSet::default(), SquareSet::default(), Vec::new());
        for (number, report) in reports.iter().enumerate() {
            numbers[ocean.index(report.square)] = Some(number);
            if report.told == Told::Miss {
                misses.insert(report.square);
            } else {
                hit_set.insert(report.square);
                hits.push(report.square);
            }
        }
        Self { ocean, reports, numbers, misses, hit_set, hits, allowed, budget, found: Vec::new() }
    }

    /// The most promising come last. With them comes how many ships each one stands for.
    fn places(&self) -> Result<(Vec<Place>, [u8; MAX_SHIPS]), OutOfWork> {
        let ocean = self.ocean;
        let named = self.reports.iter().filter(|report| report.named_ship().is_some());
        let named = named.fold(0, |all, report| all | report.suspects(ocean));
        let (mut places, mut waiting) = (Vec::new(), [0; MAX_SHIPS]);
        for (ship, class) in ocean.ships().iter().enumerate() {
            let alike = if named >> ship & 1 == 1 { ocean.namesakes(ship) } else { !named };
            let first = (alike & ocean.ships_of_size(class.size())).trailing_zeros() as usize;
            waiting[first] += 1;
            if first != ship {
                continue;
            }
            self.budget.spend(LISTING_WORK * 2 * ocean.area() as u64).ok_or(OutOfWork)?;
            for placement in ocean.placements(class.size()) {
                let hits = self.hit_set.count_within(0, placement);
                let beside = self.hit_set.count_within(ocean.gap(), placement) - hits;
                if (beside + self.misses.count_within(0, placement)) as usize <= self.allowed {
                    let unhit = usize::from(class.size()) - hits as usize;
                    places.push(Place {
                        ship,
                        placement,
                        misfits: self.misfits(ship, placement).len(),
                        unhit,
                    });
                }
            }
        }
        let hits_on = |place: &Place| usize::from(place.placement.size()) - place.unhit;
        places.sort_by_key(|place| hits_on(place) as isize - 2 * place.misfits as isize);
        Ok((places, waiting))
    }

    /// The squares whose reports must go if `ship` lies on `placement`.
    fn misfits(&self, ship: usize, placement: Placement) -> Vec<Square> {
        let mut numbers: Vec<_> =
            placement.squares().filter_map(|square| self.numbers[self.ocean.index(square)]).collect();
        numbers.sort();
        let is_about_it = |report: &Report| {
            report.told != Told::Miss
                && report.suspects(self.ocean) >> ship & 1 == 1
                && !report.rules_out(placement)
        };
        let (own, mut misfits): (Vec<_>, Vec<_>) =
            numbers.iter().map(|&number| self.reports[number]).partition(is_about_it);
        let sinkings = own.iter().filter(|report| report.told == Told::Sunk);
        match own.split_last().filter(|_| own.len() == usize::from(placement.size())) {
            Some((last, earlier)) if earlier.iter().all(|report| report.told != Told::Sunk) => {
                misfits.extend((last.told == Told::Hit).then_some(last));
            }
            _ => misfits.extend(sinkings),
        }
        misfits.iter().map(|report| report.square).collect()
    }

    /// Whether `partial` can be completed with some of `places`. If so, it notes what that erases.
    fn complete(&mut self, places: &[Place], partial: Partial) -> Result<bool, OutOfWork> {
        let ocean = self.ocean;
        let looks = places.len() + self.hits.len() + ocean.area() / 8;
        self.budget.spend(STEP_WORK + LOOK_WORK * looks as u64).ok_or(OutOfWork)?;
        let shipless = self.hits.iter().copied().filter(|&hit| !partial.covered.contains(hit));
        let (erased, open): (Vec<_>, Vec<_>) = shipless.partition(|&hit| partial.closed.contains(hit));
        let Some(spare) = self.allowed.checked_sub(partial.erased + erased.len()) else { return Ok(false) };

        let waiting = (0..MAX_SHIPS).filter(|&ship| partial.waiting[ship] > 0);
        let squares_of =
            |ship: usize| usize::from(partial.waiting[ship]) * usize::from(ocean.ships()[ship].size());
        // The squares of the waiting ships that the open hits do not need.
        let Some(slack) = (waiting.clone().map(squares_of).sum::<usize>() + spare).checked_sub(open.len())
        else {
            return Ok(false);
        };

        let is_free = |place: &&Place| {
            partial.waiting[place.ship] > 0
                && place.misfits <= spare
                && place.unhit <= slack
                && !partial.closed.meets(place.placement)
        };
        let places: Vec<_> = places.iter().filter(is_free).copied().collect();
        let (mut for_ship, mut for_square) = ([0; MAX_SHIPS], vec![0; ocean.area()]);
        for place in &places {
            for_ship[place.ship] += 1;
            if self.hit_set.meets(place.placement) {
                place.placement.squares().for_each(|square| for_square[ocean.index(square)] += 1);
            }
        }
        if open.iter().filter(|&&hit| for_square[ocean.index(hit)] == 0).count() > spare
            || waiting.clone().any(|ship| for_ship[ship] < usize::from(partial.waiting[ship]))
        {
            return Ok(false);
        }

        if let Some(&hit) = open.iter().min_by_key(|&&hit| for_square[ocean.index(hit)]) {
            let (choices, others): (Vec<_>, Vec<_>) =
                places.iter().partition(|place| place.placement.covers(hit));
            let mut without = partial;
            without.closed.insert(hit);
            return Ok(self.try_each(choices, others.clone(), partial)? || self.complete(&others, without)?);
        }
        if let Some(ship) = waiting.min_by_key(|&ship| for_ship[ship]) {
            let (choices, others) = places.iter().partition(|place| place.ship == ship);
            return self.try_each(choices, others, partial);
        }
        self.found = erased;
        Ok(true)
    }

    /// A choice that has failed is not offered again, so twins are not tried in both orders.
    fn try_each(
        &mut self,
        choices: Vec<Place>,
        mut places: Vec<Place>,
        partial: Partial,
    ) -> Result<bool, OutOfWork> {
        let others = places.len();
        places.extend(choices);
        for last in (others..places.len()).rev() {
            let Place { ship, placement, misfits, .. } = places[last];
            let mut next = Partial { erased: partial.erased + misfits, ..partial };
            next.waiting[ship] -= 1;
            next.closed.insert_within(self.ocean.gap(), placement);
            next.covered.insert_within(0, placement);
            if self.complete(&places[..last], next)? {
                self.found.extend(self.misfits(ship, placement));
                return Ok(true);
            }
        }
        Ok(false)
    }
}
