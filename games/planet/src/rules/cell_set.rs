//! A set of cells at one bit each, so that a state of the largest map stays small.

use smallvec::{SmallVec, smallvec};

use crate::{Grid, Pos};

/// Every `Pos` passed in must be on the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellSet {
    grid: Grid,
    /// Those of a usual map lie in the state itself, which makes it quick to copy and to read.
    words: SmallVec<[u64; 2]>,
}

impl CellSet {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { grid, words: smallvec![0; grid.area().div_ceil(64)] }
    }

    /// Every cell. It is only for asking what it contains.
    pub(crate) fn full(grid: Grid) -> Self {
        Self { grid, words: smallvec![u64::MAX; grid.area().div_ceil(64)] }
    }

    pub(crate) fn of(grid: Grid, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut set = Self::new(grid);
        set.extend(cells);
        set
    }

    #[inline]
    fn locate(&self, pos: Pos) -> (usize, u64) {
        let index = self.grid.index(pos);
        (index / 64, 1 << (index % 64))
    }

    #[inline]
    pub(crate) fn contains(&self, pos: Pos) -> bool {
        let (word, bit) = self.locate(pos);
        self.words[word] & bit != 0
    }

    /// Whether `pos` was new.
    #[inline]
    pub(crate) fn insert(&mut self, pos: Pos) -> bool {
        let (word, bit) = self.locate(pos);
        let new = self.words[word] & bit == 0;
        self.words[word] |= bit;
        new
    }

    /// Whether `pos` was there.
    #[inline]
    pub(crate) fn remove(&mut self, pos: Pos) -> bool {
        let (word, bit) = self.locate(pos);
        let present = self.words[word] & bit != 0;
        self.words[word] &= !bit;
        present
    }

    /// How many of the eight cells around `pos` are in the set.
    pub(crate) fn count_around(&self, pos: Pos) -> u8 {
        let (rows, cols, words) = (self.grid.rows(), self.grid.cols(), self.words.as_slice());
        let bit = |index: usize| (words[index / 64] >> (index % 64) & 1) as u8;
        let mut count = 0;
        // Clamped instead of skipped, since a branch at the map's edge is hard to predict.
        for row in [pos.row.wrapping_sub(1), pos.row, pos.row + 1] {
            for col in [pos.col.wrapping_sub(1), pos.col, pos.col + 1] {
                let near = Pos::new(row.min(rows - 1), col.min(cols - 1));
                count += bit(self.grid.index(near)) & u8::from((row < rows) & (col < cols));
            }
        }
        count - bit(self.grid.index(pos))
    }

    /// The members, row by row.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Pos> + Clone {
        self.words.iter().enumerate().flat_map(move |(place, &word)| {
            let lowest_first = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            lowest_first
                .take_while(|&rest| rest != 0)
                .map(move |rest| self.grid.pos(place * 64 + rest.trailing_zeros() as usize))
        })
    }
}

impl Extend<Pos> for CellSet {
    fn extend<I: IntoIterator<Item = Pos>>(&mut self, cells: I) {
        for pos in cells {
            self.insert(pos);
        }
    }
}

#[cfg(test)]
mod tests {
    use fogbound_engine::Rng;

    use super::*;

    #[test]
    fn the_count_around_a_cell_is_that_of_its_neighbours() {
        let mut rng = Rng::new(0);
        for (rows, cols) in [(1, 1), (1, 5), (5, 1), (2, 2), (9, 10), (13, 17)] {
            let grid = Grid::new(rows, cols);
            let set = CellSet::of(grid, grid.cells().filter(|_| rng.below(3) > 0));
            for pos in grid.cells() {
                let plain = grid.neighbours(pos).filter(|&near| set.contains(near)).count();
                assert_eq!(usize::from(set.count_around(pos)), plain, "{pos} on {rows}x{cols}");
            }
        }
    }
}
