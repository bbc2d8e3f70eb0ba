//! Ships that a game can have: of 2 to 5 squares, in an ocean of 10×10. A student may refuse any other.

use std::ops::RangeInclusive;

use fogbound_battleship::Orientation::{self, Horizontal, Vertical};
use fogbound_engine::Rng;

pub(super) const OCEAN: usize = 10;
pub(super) const SIZES: RangeInclusive<usize> = 2..=5;

const COLOURS: [&str; 8] = ["Red", "Blue", "Green", "Grey", "Black", "White", "Golden", "Silver"];
const KINDS: [&str; 8] =
    ["carrier", "cruiser", "submarine", "destroyer", "frigate", "corvette", "cutter", "tug"];

pub(super) type Square = (usize, usize);

pub(super) fn draw(range: RangeInclusive<usize>, rng: &mut Rng) -> usize {
    rng.between(*range.start() as u32, *range.end() as u32) as usize
}

/// A ship and its place.
#[derive(Clone, Debug)]
pub(super) struct Berth {
    pub(super) name: String,
    pub(super) orientation: Orientation,
    pub(super) size: usize,
    pub(super) row: usize,
    pub(super) col: usize,
}

impl Berth {
    pub(super) fn anywhere(sizes: RangeInclusive<usize>, rng: &mut Rng) -> Self {
        let name = format!("{} {}", COLOURS[draw(0..=7, rng)], KINDS[draw(0..=7, rng)]);
        let size = draw(sizes, rng);
        let along = draw(0..=OCEAN - size, rng);
        let across = draw(0..=OCEAN - 1, rng);
        if rng.chance(1, 2) {
            Self { name, orientation: Vertical, size, row: along, col: across }
        } else {
            Self { name, orientation: Horizontal, size, row: across, col: along }
        }
    }

    /// With water all around it, and off the diagonal, where mixing up rows and columns would not show.
    pub(super) fn at_sea(orientation: Orientation, sizes: RangeInclusive<usize>, rng: &mut Rng) -> Self {
        loop {
            let ship = Self::anywhere(sizes.clone(), rng);
            let is_clear = ship.surroundings().len() == 3 * (ship.size + 2);
            if ship.orientation == orientation && is_clear && ship.row != ship.col {
                return ship;
            }
        }
    }

    /// The same ship, ending in the last row and the last column.
    pub(super) fn in_far_corner(self) -> Self {
        let (last_row, last_col) = self.square(self.size - 1);
        Self { row: self.row + OCEAN - 1 - last_row, col: self.col + OCEAN - 1 - last_col, ..self }
    }

    /// The square that lies `along` squares from its top or left end.
    pub(super) fn square(&self, along: usize) -> Square {
        if self.orientation == Vertical { (self.row + along, self.col) } else { (self.row, self.col + along) }
    }

    pub(super) fn squares(&self) -> Vec<Square> {
        (0..self.size).map(|along| self.square(along)).collect()
    }

    /// Its own squares and those that touch them.
    pub(super) fn surroundings(&self) -> Vec<Square> {
        let (last_row, last_col) = self.square(self.size - 1);
        let is_near = |&(row, col): &Square| {
            (self.row..=last_row + 2).contains(&(row + 1)) && (self.col..=last_col + 2).contains(&(col + 1))
        };
        ocean().filter(is_near).collect()
    }

    /// The squares that touch it and are in line with it.
    pub(super) fn beyond_ends(&self) -> Vec<Square> {
        self.surroundings().into_iter().filter(|&square| self.matches(square) == (false, true)).collect()
    }

    /// The squares along its two sides.
    pub(super) fn alongside(&self) -> Vec<Square> {
        self.surroundings().into_iter().filter(|&square| self.matches(square) == (true, false)).collect()
    }

    /// `count` squares that do not touch it, and share no row and no column with it.
    pub(super) fn far_away(&self, count: usize, rng: &mut Rng) -> Vec<Square> {
        let near = self.surroundings();
        let mut far: Vec<_> = ocean()
            .filter(|square| self.matches(*square) == (false, false) && !near.contains(square))
            .collect();
        rng.shuffle(&mut far);
        far.truncate(count);
        far
    }

    /// Whether a square is level with a part of the ship, and whether it is in line with the ship.
    fn matches(&self, (row, col): Square) -> (bool, bool) {
        if self.orientation == Vertical {
            ((self.row..self.row + self.size).contains(&row), col == self.col)
        } else {
            ((self.col..self.col + self.size).contains(&col), row == self.row)
        }
    }
}

fn ocean() -> impl Iterator<Item = Square> {
    (0..OCEAN).flat_map(|row| (0..OCEAN).map(move |col| (row, col)))
}
