//! The one boundary where a description becomes a valid [`Level`].

use std::sync::Arc;

use fogbound_engine::text::grouped;

use crate::rules::cell_set::CellSet;
use crate::{Cell, Direction, Grid, Level, Map, Mode, Patrol, Pos, Trap, Volcano};

/// The most rows or columns that a map can have.
pub const MAX_SIDE: u16 = 1024;
/// The highest oxygen, HP or eruption frequency.
pub const MAX_AMOUNT: u32 = 1_000_000;

/// Makes a [`Level`] in code, with the same checks as a map file gets.
///
/// ```
/// use fogbound_planet::{Builder, Cell, Direction, Pos};
///
/// let mut builder = Builder::new(3, 4, 12, 3)?;
/// builder.terrain(Pos::new(0, 2), Cell::Swamp)?.terrain(Pos::new(1, 1), Cell::Mountain)?;
/// builder.goblin(Pos::new(0, 0), [Direction::Right, Direction::Left]);
/// builder.trap(Pos::new(2, 2)).volcano(Pos::new(1, 1), 3);
/// assert!(builder.build()?.to_string().starts_with("3 4 12 3 1 1 1\nP P S P\n"));
/// # Ok::<(), fogbound_planet::BuildError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder {
    map: Map,
    traps: Vec<Trap>,
    mode: Mode,
}

/// The part of a level that an error or a warning is about. Lists count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The size and the supplies.
    Header,
    /// A row of terrain.
    Row(u16),
    /// A goblin.
    Goblin(usize),
    /// A trap.
    Trap(usize),
    /// A volcano.
    Volcano(usize),
}

/// Why a level cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct BuildError {
    part: Part,
    cause: String,
}

impl BuildError {
    /// What is at fault.
    pub fn part(&self) -> Part {
        self.part
    }
}

fn refuse<T>(part: Part, cause: String) -> Result<T, BuildError> {
    Err(BuildError { part, cause })
}

fn check_limit(part: Part, what: &str, value: u32, limit: u32) -> Result<(), BuildError> {
    if value > limit {
        refuse(part, format!("{what} is over the limit of {}", grouped(limit)))
    } else {
        Ok(())
    }
}

impl Builder {
    /// An empty plain.
    ///
    /// # Errors
    /// If a side is 0 or over [`MAX_SIDE`], or a supply is over [`MAX_AMOUNT`].
    pub fn new(rows: u32, cols: u32, oxygen: u32, hp: u32) -> Result<Self, BuildError> {
        check_limit(Part::Header, "the number of rows", rows, MAX_SIDE.into())?;
        check_limit(Part::Header, "the number of columns", cols, MAX_SIDE.into())?;
        check_limit(Part::Header, "the oxygen", oxygen, MAX_AMOUNT)?;
        check_limit(Part::Header, "the HP", hp, MAX_AMOUNT)?;
        if rows == 0 || cols == 0 {
            return refuse(Part::Header, "a map needs at least one row and one column".to_owned());
        }
        let grid = Grid::new(rows as u16, cols as u16);
        let cells = vec![Cell::Plain; grid.area()];
        let map = Map { grid, cells, oxygen, hp, patrols: Vec::new(), volcanoes: Vec::new() };
        Ok(Self { map, traps: Vec::new(), mode: Mode::Extension })
    }

    /// The size asked for.
    pub fn grid(&self) -> Grid {
        self.map.grid
    }

    /// Sets a cell's terrain. `Cell::Volcano` sets a mountain: [`Builder::volcano`] makes it erupt.
    ///
    /// # Errors
    /// If `pos` is off the map.
    pub fn terrain(&mut self, pos: Pos, cell: Cell) -> Result<&mut Self, BuildError> {
        check_on_map(self.map.grid, Part::Header, cell.word(), pos)?;
        self.map.cells[self.map.grid.index(pos)] = if cell == Cell::Volcano { Cell::Mountain } else { cell };
        Ok(self)
    }

    /// Adds a goblin, which moves after those added before it.
    pub fn goblin(&mut self, start: Pos, route: impl IntoIterator<Item = Direction>) -> &mut Self {
        self.map.patrols.push(Patrol { start, route: route.into_iter().collect() });
        self
    }

    /// Adds a trap.
    pub fn trap(&mut self, pos: Pos) -> &mut Self {
        self.traps.push(Trap(pos));
        self
    }

    /// Adds a volcano that erupts every `frequency` rounds.
    pub fn volcano(&mut self, pos: Pos, frequency: u32) -> &mut Self {
        self.map.volcanoes.push(Volcano { pos, frequency, ground: Cell::Mountain });
        self
    }

    /// Asks for the header of this mode. A level with traps or volcanoes is always an extension.
    pub fn mode(&mut self, mode: Mode) -> &mut Self {
        self.mode = mode;
        self
    }

    /// Checks the level.
    ///
    /// # Errors
    /// For anything off the map or in a mountain, two things on one cell, a goblin with no route, a
    /// frequency out of range, or a start with no way out.
    pub fn build(mut self) -> Result<Level, BuildError> {
        self.raise_volcanoes()?;
        self.check_start()?;
        self.check_occupants()?;
        let extended = !self.traps.is_empty() || !self.map.volcanoes.is_empty();
        let mode = if extended { Mode::Extension } else { self.mode };
        Ok(Level { map: Arc::new(self.map), traps: self.traps.into(), mode })
    }

    fn raise_volcanoes(&mut self) -> Result<(), BuildError> {
        let Map { grid, cells, volcanoes, .. } = &mut self.map;
        for (index, volcano) in volcanoes.iter_mut().enumerate() {
            let (part, pos) = (Part::Volcano(index), volcano.pos);
            check_on_map(*grid, part, "volcano", pos)?;
            check_limit(part, "the volcano's frequency", volcano.frequency, MAX_AMOUNT)?;
            if volcano.frequency == 0 {
                return refuse(part, format!("the volcano at {pos} has frequency 0; it must be at least 1"));
            }
            if pos == grid.start() {
                return refuse(part, format!("the start, {pos}, is on a volcano"));
            }
            volcano.ground = std::mem::replace(&mut cells[grid.index(pos)], Cell::Volcano);
            if volcano.ground == Cell::Volcano {
                return refuse(part, format!("two things on one cell: {pos} already has a volcano"));
            }
        }
        Ok(())
    }

    fn check_start(&self) -> Result<(), BuildError> {
        let start = self.map.grid.start();
        if !self.map.cell(start).is_walkable() {
            return refuse(Part::Row(start.row), format!("the start, {start}, is on a mountain"));
        }
        if self.map.grid.area() > 1 && self.map.exits(start).next().is_none() {
            let cause = format!("the start, {start}, has no way out: mountains or volcanoes wall it in");
            return refuse(Part::Row(start.row), cause);
        }
        Ok(())
    }

    fn check_occupants(&self) -> Result<(), BuildError> {
        let map = &self.map;
        let goblins =
            map.patrols.iter().enumerate().map(|(i, patrol)| (Part::Goblin(i), "goblin", patrol.start));
        let traps = self.traps.iter().enumerate().map(|(i, trap)| (Part::Trap(i), "trap", trap.pos()));
        let occupants = [(Part::Header, "player", map.grid.start())].into_iter().chain(goblins).chain(traps);
        let mut taken = CellSet::new(map.grid);
        for (part, what, pos) in occupants.clone() {
            check_on_map(map.grid, part, what, pos)?;
            if !map.cell(pos).is_walkable() {
                return refuse(part, format!("the {what} at {pos} is on a {}", map.cell(pos).word()));
            }
            if !taken.insert(pos) {
                let first = occupants.clone().find(|other| other.2 == pos).map_or(what, |other| other.1);
                return refuse(part, format!("two things on one cell: {pos} has a {first} and a {what}"));
            }
        }
        match map.patrols.iter().position(|patrol| patrol.route.is_empty()) {
            Some(i) => {
                refuse(Part::Goblin(i), format!("the goblin at {} has no route", map.patrols[i].start))
            }
            None => Ok(()),
        }
    }
}

fn check_on_map(grid: Grid, part: Part, what: &str, pos: Pos) -> Result<(), BuildError> {
    if grid.contains(pos) {
        return Ok(());
    }
    let last = Pos::new(grid.rows() - 1, grid.cols() - 1);
    refuse(part, format!("the {what} at {pos} is off the map, which runs from (0, 0) to {last}"))
}
