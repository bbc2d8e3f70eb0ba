//! The ocean seen as parallel lines: its rows, or its columns.

use super::lanes::{Ring, Word};
use crate::odds::exact::position::Position;
use crate::odds::exact::twins::Twins;
use crate::{Orientation, Square};

/// The number that stands where a ship has no place. Its weight is 0.
pub(super) const NOWHERE: usize = 0;

/// Two ships to try across the lines, the first at the lower offset.
#[derive(Clone, Copy)]
pub(super) struct ShipPair {
    pub(super) ships: [usize; 2],
    /// How many pairs it stands for, by swapping twins.
    pub(super) copies: u32,
}

impl ShipPair {
    /// One pair for each kind.
    pub(super) fn all(twins: &Twins) -> Vec<Self> {
        let with_low = |(low, lows): (usize, u32)| {
            let highs = twins.firsts(twins.fleet() & !(1 << low));
            highs.map(move |(high, highs)| Self { ships: [low, high], copies: lows * highs })
        };
        twins.firsts(twins.fleet()).flat_map(with_low).collect()
    }
}

/// A square is an offset along a line.
pub(super) struct Frame {
    pub(super) lines: usize,
    pub(super) length: usize,
    pub(super) sizes: Vec<usize>,
    /// A layout with more ships across the lines is counted in the other frame.
    pub(super) most_crossing: usize,
    pub(super) ship_pairs: Vec<ShipPair>,
    /// For each ship, line and offset, the numbers of its places that start there: along, and across.
    numbers: Vec<[u16; 2]>,
}

impl Frame {
    /// Places are numbered from 1 through the whole fleet, in order. Every ship must have one.
    pub(super) fn new(position: &Position, direction: Orientation, ship_pairs: Vec<ShipPair>) -> Self {
        let (rows, cols, ships) = (position.rows, position.cols, position.ships.len());
        // The rows get the layouts with as many ships each way.
        let (lines, length, most_crossing) = match direction {
            Orientation::Horizontal => (rows, cols, ships / 2),
            Orientation::Vertical => (cols, rows, (ships - 1) / 2),
        };
        let line_and_offset = |Square { row, col }| match direction {
            Orientation::Horizontal => (usize::from(row), usize::from(col)),
            Orientation::Vertical => (usize::from(col), usize::from(row)),
        };
        let mut numbers = vec![[0; 2]; ships * lines * length];
        let places =
            (0..ships).flat_map(|ship| position.ships[ship].iter().map(move |place| (ship, place.placement)));
        for ((ship, placement), number) in places.zip(1..) {
            let (line, offset) = line_and_offset(placement.first);
            numbers[(ship * lines + line) * length + offset]
                [usize::from(placement.orientation() != direction)] = number;
        }
        let sizes = position.ships.iter().map(|places| places[0].placement.size().into()).collect();
        Self { lines, length, sizes, most_crossing, ship_pairs, numbers }
    }

    /// A line past the last has no places.
    #[inline(always)]
    pub(super) fn along(&self, ship: usize, line: usize, offset: usize) -> usize {
        if line < self.lines {
            self.numbers[(ship * self.lines + line) * self.length + offset][0].into()
        } else {
            NOWHERE
        }
    }

    #[inline(always)]
    pub(super) fn across(&self, ship: usize, line: usize, offset: usize) -> usize {
        self.numbers[(ship * self.lines + line) * self.length + offset][1].into()
    }
}

/// A layout is worth the product of its places' weights.
pub(super) struct Weighing {
    /// For each place, by its number.
    pub(super) weights: Vec<Word>,
    /// For each place, the worth of the layouts that use it.
    pub(super) uses: Vec<Word>,
}

impl Weighing {
    pub(super) fn new(weights: impl Iterator<Item = Word>) -> Self {
        let weights: Vec<_> = [Word::ZERO].into_iter().chain(weights).collect();
        Self { uses: vec![Word::ZERO; weights.len()], weights }
    }
}
