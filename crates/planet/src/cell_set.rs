//! A set of cells at one bit each, so that a state of the largest map stays small.

use crate::{Grid, Pos};

/// Every `Pos` passed in must be on the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellSet {
    grid: Grid,
    words: Vec<u64>,
}

impl CellSet {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { grid, words: vec![0; grid.area().div_ceil(64)] }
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
        self.grid.neighbours(pos).filter(|&near| self.contains(near)).count() as u8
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
