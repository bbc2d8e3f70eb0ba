//! Coordinates, directions and the bounds of a map.

use std::fmt::{self, Display};
use std::str::FromStr;

use fogbound_engine::text;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A cell's place, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Pos {
    /// Rows down from the top.
    pub row: u16,
    /// Columns in from the left.
    pub col: u16,
}

impl Pos {
    /// The cell at `row` and `col`.
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    /// The cell that a puzzle's answer names, as in "3 4".
    pub fn of_answer(answer: &str) -> Option<Self> {
        let (row, col) = answer.trim().split_once(' ')?;
        Some(Self::new(row.parse().ok()?, col.parse().ok()?))
    }

    /// Whether `other` is one of the eight cells around this one.
    pub fn is_neighbour(self, other: Self) -> bool {
        self.distance(other) == 1
    }

    /// In steps that may be diagonal.
    #[inline]
    pub(crate) fn distance(self, other: Self) -> u16 {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }
}

impl Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// A step of the player or a goblin. As text it is `U`, `D`, `L` or `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(into = "char")]
#[ts(as = "char")]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// All four, in the order of the legal list.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Its capital letter.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// The direction with this letter, in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    /// Its name in lower case, for sentences.
    pub fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The change in row and column.
    #[inline]
    pub(crate) fn offset(self) -> (i16, i16) {
        static OFFSETS: [(i16, i16); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        OFFSETS[self as usize]
    }
}

impl From<Direction> for char {
    fn from(direction: Direction) -> Self {
        direction.letter()
    }
}

impl Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl FromStr for Direction {
    type Err = DirectionError;

    fn from_str(typed: &str) -> Result<Self, DirectionError> {
        typed.parse().ok().and_then(Self::from_letter).ok_or_else(|| DirectionError(text::quote(typed)))
    }
}

/// Some text is not a [`Direction`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a move; use U, D, L or R")]
pub struct DirectionError(String);

/// The size of a map, which has at least one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: u16,
    cols: u16,
}

impl Grid {
    pub(crate) fn new(rows: u16, cols: u16) -> Self {
        debug_assert!(rows > 0 && cols > 0);
        Self { rows, cols }
    }

    /// The number of rows.
    pub fn rows(self) -> u16 {
        self.rows
    }

    /// The number of columns.
    pub fn cols(self) -> u16 {
        self.cols
    }

    /// Where the player starts: the bottom-left cell.
    pub fn start(self) -> Pos {
        Pos::new(self.rows - 1, 0)
    }

    /// Where the spaceship stands: the top-right cell.
    pub fn spaceship(self) -> Pos {
        Pos::new(0, self.cols - 1)
    }

    /// Whether `pos` is on the map.
    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// The cell one step from `from`, unless that is off the map.
    #[inline]
    pub fn step(self, from: Pos, direction: Direction) -> Option<Pos> {
        self.shifted(from, direction.offset())
    }

    /// Those of the eight cells around `pos` that are on the map, row by row.
    #[inline]
    pub fn neighbours(self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        const AROUND: [(i16, i16); 8] =
            [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        AROUND.iter().filter_map(move |&offset| self.shifted(pos, offset))
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos::new(row, col)))
    }

    #[inline]
    fn shifted(self, from: Pos, (down, right): (i16, i16)) -> Option<Pos> {
        // Going below 0 wraps to a number past any map's edge.
        let to = Pos::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right));
        self.contains(to).then_some(to)
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.rows) * usize::from(self.cols)
    }

    /// The place of `pos` in a row-by-row table.
    #[inline]
    pub(crate) fn index(self, pos: Pos) -> usize {
        usize::from(pos.row) * usize::from(self.cols) + usize::from(pos.col)
    }

    pub(crate) fn pos(self, index: usize) -> Pos {
        let cols = usize::from(self.cols);
        Pos::new((index / cols) as u16, (index % cols) as u16)
    }
}
