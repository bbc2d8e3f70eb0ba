//! The ocean seen as parallel lines: its rows, or its columns.

use std::ops::Range;

use super::polynomial::{Number, ZERO};
use crate::exact::position::Position;
use crate::{Orientation, Square};

/// A square is an offset along a line.
pub(super) struct Frame {
    pub(super) lines: usize,
    pub(super) length: usize,
    pub(super) ships: usize,
    /// A layout with more ships across the lines is counted in the other frame.
    pub(super) most_crossing: usize,
    /// For each line, and each offset that a place can end before, the places along it that do.
    pub(super) along: Vec<Vec<Vec<Span>>>,
    /// For each ship and offset, its places across the lines there.
    pub(super) across: Vec<Vec<Vec<Span>>>,
}

/// A place, as the offsets that it covers along a line, or as the lines that it crosses.
#[derive(Clone)]
pub(super) struct Span {
    pub(super) ship: usize,
    /// Where its weight and its gradient are kept.
    pub(super) number: usize,
    pub(super) range: Range<usize>,
}

impl Frame {
    /// Places are numbered through the whole fleet, in order.
    pub(super) fn new(position: &Position, direction: Orientation) -> Self {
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
        let mut along = vec![vec![Vec::new(); length + 1]; lines];
        let mut across = vec![vec![Vec::new(); length]; ships];
        let places =
            (0..ships).flat_map(|ship| position.ships[ship].iter().map(move |place| (ship, place.berth)));
        for (number, (ship, berth)) in places.enumerate() {
            let ((line, offset), size) = (line_and_offset(berth.first), usize::from(berth.size()));
            if berth.orientation() == direction {
                along[line][offset + size].push(Span { ship, number, range: offset..offset + size });
            } else {
                across[ship][offset].push(Span { ship, number, range: line..line + size });
            }
        }
        Self { lines, length, ships, most_crossing, along, across }
    }

    /// How many pairs of crossing places there are to try.
    pub(super) fn crossing_pairs(&self) -> u64 {
        let places = |ship: usize| self.across[ship].iter().map(Vec::len).sum::<usize>() as u64;
        self.ship_pairs().map(|[first, second]| places(first) * places(second)).sum()
    }

    /// The pairs of ships that may cross the lines together.
    pub(super) fn ship_pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let ships = if self.most_crossing >= 2 { self.ships } else { 0 };
        (0..ships).flat_map(|second| (0..second).map(move |first| [first, second]))
    }
}

/// A layout is worth the product of its places' weights.
pub(super) struct Weighing {
    /// For each place, by its number.
    pub(super) weights: Vec<Number>,
    /// The worth of all layouts.
    pub(super) total: Number,
    /// For each place, how fast `total` grows with its weight.
    pub(super) gradients: Vec<Number>,
}

impl Weighing {
    pub(super) fn new(weights: Vec<Number>) -> Self {
        Self { total: ZERO, gradients: vec![ZERO; weights.len()], weights }
    }
}
