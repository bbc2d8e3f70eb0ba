//! The part of a level that is in plain sight.

use serde::Serialize;
use smallvec::SmallVec;
use ts_rs::TS;

use crate::{Direction, Grid, Pos};

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Costs 1 oxygen to leave.
    Plain,
    /// Costs 2 oxygen to leave.
    Swamp,
    /// Cannot be entered.
    Mountain,
    /// A mountain that erupts. Its timing is in [`Map::volcanoes`].
    Volcano,
}

impl Cell {
    /// Whether the player and goblins can stand on it.
    #[inline]
    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Plain | Self::Swamp)
    }

    /// The oxygen that it takes to leave a walkable cell.
    #[inline]
    pub fn oxygen_cost(self) -> u32 {
        if self == Self::Swamp { 2 } else { 1 }
    }

    /// Its initial. A map file has no `V`: it lists volcanoes after the terrain.
    pub fn letter(self) -> char {
        ['P', 'S', 'M', 'V'][self as usize]
    }

    /// Its name in lower case, for sentences.
    pub fn word(self) -> &'static str {
        ["plain", "swamp", "mountain", "volcano"][self as usize]
    }

    /// The terrain with this letter in a map file, in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let terrain = [Self::Plain, Self::Swamp, Self::Mountain];
        terrain.into_iter().find(|cell| cell.letter() == letter.to_ascii_uppercase())
    }
}

/// Where a goblin starts, and the steps that it repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patrol {
    pub(crate) start: Pos,
    /// A usual route lies in the patrol itself, which saves each step a trip to memory.
    pub(crate) route: SmallVec<[Direction; 16]>,
}

impl Patrol {
    /// The goblin's cell before the first round.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// The steps, of which there is at least one.
    pub fn route(&self) -> &[Direction] {
        &self.route
    }
}

/// A volcano as an actor: where and how often it erupts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Volcano {
    #[serde(flatten)]
    pub(crate) pos: Pos,
    pub(crate) frequency: u32,
    /// The terrain that the map gave its cell, which is what a game without volcanoes has there.
    #[serde(skip)]
    pub(crate) ground: Cell,
}

impl Volcano {
    /// Its cell.
    pub fn pos(&self) -> Pos {
        self.pos
    }

    /// The rounds from one eruption to the next, at least 1.
    pub fn frequency(&self) -> u32 {
        self.frequency
    }

    /// What it shows after `rounds` rounds. At 1, it erupts in the coming round.
    pub fn countdown(&self, rounds: u32) -> u32 {
        self.frequency - rounds % self.frequency
    }
}

/// A level without its traps: the terrain, the patrols, the volcanoes and the player's supplies.
#[derive(Clone, Debug, PartialEq, Eq, TS)]
#[ts(as = "crate::formats::json::MapJson<'static>", rename = "Setting")]
pub struct Map {
    pub(crate) grid: Grid,
    /// Row by row; `Cell::Volcano` exactly where `volcanoes` has one.
    pub(crate) cells: Vec<Cell>,
    pub(crate) oxygen: u32,
    pub(crate) hp: u32,
    pub(crate) patrols: Vec<Patrol>,
    pub(crate) volcanoes: Vec<Volcano>,
}

impl Map {
    /// Its size.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cell at `pos`. Everything off the map counts as mountain.
    #[inline]
    pub fn cell(&self, pos: Pos) -> Cell {
        if self.grid.contains(pos) { self.cells[self.grid.index(pos)] } else { Cell::Mountain }
    }

    /// Where a step from `from` leads, if that can be walked on.
    #[inline]
    pub fn walk(&self, from: Pos, direction: Direction) -> Option<Pos> {
        self.grid.step(from, direction).filter(|&to| self.cell(to).is_walkable())
    }

    /// The oxygen at the start.
    pub fn oxygen(&self) -> u32 {
        self.oxygen
    }

    /// The HP at the start.
    pub fn hp(&self) -> u32 {
        self.hp
    }

    /// Every goblin's patrol, in the order in which they move.
    pub fn patrols(&self) -> &[Patrol] {
        &self.patrols
    }

    /// The volcanoes, in the order in which they erupt.
    pub fn volcanoes(&self) -> &[Volcano] {
        &self.volcanoes
    }

    /// The cells that one step from `from` can reach.
    pub(crate) fn exits(&self, from: Pos) -> impl Iterator<Item = Pos> {
        Direction::ALL.into_iter().filter_map(move |direction| self.walk(from, direction))
    }

    /// The cells as a map file spells them, with no volcanoes.
    pub(crate) fn terrain(&self) -> Vec<Cell> {
        let mut terrain = self.cells.clone();
        for volcano in &self.volcanoes {
            terrain[self.grid.index(volcano.pos)] = volcano.ground;
        }
        terrain
    }
}
