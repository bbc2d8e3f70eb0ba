//! The evidence on a small ocean, with squares as bits of one number.

use crate::odds::Census;
use crate::odds::evidence::Evidence;
use crate::rules::placement::Placement;
use crate::{Chart, Square};

/// The most ships that the searches take. Only the skyline counts more.
pub(crate) const FLEET: usize = 5;

/// A bit for each square, row by row.
pub(crate) type Squares = u128;

/// A placement, ready for quick tests.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) placement: Placement,
    pub(super) squares: Squares,
    /// Its squares and any water that must surround them.
    pub(super) keep_out: Squares,
}

/// A layout is one place for each of the `ships`, clear of one another, that together cover the `hits`.
pub(super) struct Position {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) touching: bool,
    pub(super) ships: Vec<Vec<Place>>,
    pub(super) hits: Squares,
    /// See [`Evidence::copies`].
    copies: u64,
    /// For each ship of the fleet, its place if that is known and it has been left out of `ships`.
    settled: Vec<Option<Place>>,
}

/// What a counter finds.
pub(super) struct Tally {
    pub(super) layouts: u64,
    /// For each ship and each of its places, the layouts that use it.
    pub(super) uses: Vec<Vec<u64>>,
}

impl Position {
    /// `None` if the ocean is too large.
    pub(super) fn new(chart: &Chart) -> Option<Self> {
        let ocean = chart.ocean();
        let (rows, cols) = (usize::from(ocean.rows()), usize::from(ocean.cols()));
        if rows * cols > Squares::BITS as usize {
            return None;
        }
        let Evidence { gap, placements, hits, copies, .. } = Evidence::new(chart);
        let bit = |square: Square| 1 << (usize::from(square.row) * cols + usize::from(square.col));
        let place = |placement: Placement| {
            let Placement { first, last } = placement;
            let surroundings = Placement {
                first: Square::new(first.row.saturating_sub(gap), first.col.saturating_sub(gap)),
                last: Square::new(
                    (last.row + gap).min(ocean.rows() - 1),
                    (last.col + gap).min(ocean.cols() - 1),
                ),
            };
            Place {
                placement,
                squares: placement.squares().map(bit).sum(),
                keep_out: surroundings.squares().map(bit).sum(),
            }
        };
        let ships = placements.into_iter().map(|mut placements| {
            // Neighbours then share a word in a set of places.
            placements.sort_by_key(|placement| placement.first);
            placements.into_iter().map(place).collect()
        });
        let hits = hits.into_iter().map(bit).sum();
        Some(Self {
            rows,
            cols,
            touching: ocean.touching(),
            ships: ships.collect(),
            hits,
            copies,
            settled: Vec::new(),
        })
    }

    /// The same layouts with less to search: what a ship takes up wherever it lies is closed to the others
    /// and needs no more explaining, and a ship with one place left is set aside.
    pub(super) fn simplified(mut self) -> Self {
        while self.close_what_is_certainly_taken() {}
        self.settled =
            self.ships.iter().map(|places| places.first().copied().filter(|_| places.len() == 1)).collect();
        self.ships.retain(|places| places.len() != 1);
        self
    }

    /// Whether that took a place from any ship.
    fn close_what_is_certainly_taken(&mut self) -> bool {
        let places_left = |ships: &[Vec<Place>]| ships.iter().map(Vec::len).sum::<usize>();
        let before = places_left(&self.ships);
        for ship in 0..self.ships.len() {
            let always = |part: fn(&Place) -> Squares| {
                self.ships[ship].iter().fold(!0, |all, place| all & part(place))
            };
            let closed = always(|place| place.keep_out);
            self.hits &= !always(|place| place.squares);
            for other in (0..self.ships.len()).filter(|&other| other != ship) {
                self.ships[other].retain(|place| place.squares & closed == 0);
            }
        }
        places_left(&self.ships) < before
    }

    pub(super) fn empty_tally(&self) -> Tally {
        Tally { layouts: 0, uses: self.ships.iter().map(|places| vec![0; places.len()]).collect() }
    }

    /// For each ship of a simplified position's whole fleet, the places that some layout uses, and how many do.
    pub(super) fn uses_by_ship(&self, tally: &Tally) -> impl Iterator<Item = Vec<(Placement, u64)>> {
        let mut loose = self.ships.iter().zip(&tally.uses);
        self.settled.iter().map(move |settled| match settled {
            Some(place) => vec![(place.placement, tally.layouts * self.copies)],
            None => {
                let uses = loose.next().into_iter().flat_map(|(places, uses)| places.iter().zip(uses));
                uses.filter(|&(_, &uses)| uses > 0)
                    .map(|(place, &uses)| (place.placement, uses * self.copies))
                    .collect()
            }
        })
    }

    /// `None` if there are more layouts than a count can hold.
    pub(super) fn census(&self, tally: &Tally) -> Option<Census> {
        let layouts = tally.layouts.checked_mul(self.copies)?;
        let mut counts = vec![0; self.rows * self.cols];
        let places = self.ships.iter().flatten().map(|place| place.squares);
        let settled = self.settled.iter().flatten().map(|place| (place.squares, &tally.layouts));
        for (squares, &uses) in places.zip(tally.uses.iter().flatten()).chain(settled) {
            members(squares).for_each(|square| counts[square] += uses * self.copies);
        }
        Some(Census { layouts, counts })
    }
}

/// The numbers of the squares, lowest first.
pub(crate) fn members(mut squares: Squares) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (squares != 0).then(|| squares.trailing_zeros() as usize)?;
        squares &= squares - 1;
        Some(lowest)
    })
}
