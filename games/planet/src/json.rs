//! The JSON forms of a level, a map and a view.

use fogbound_engine::list_limit;
use serde::de::Error as _;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Builder, Cell, Direction, Level, Map, Mode, Pos, Trap, View};

const MAX_ROWS: usize = crate::MAX_SIDE as usize;
const MAX_CELLS: usize = MAX_ROWS * MAX_ROWS;

list_limit!(rows, MAX_ROWS);
list_limit!(goblins, MAX_CELLS);
list_limit!(traps, MAX_CELLS);
list_limit!(volcanoes, MAX_CELLS);

/// A level as a record stores it: what a map file says, as data.
#[derive(Serialize, Deserialize)]
struct StoredLevel {
    mode: Mode,
    oxygen: u32,
    hp: u32,
    #[serde(deserialize_with = "rows")]
    terrain: Vec<String>,
    #[serde(deserialize_with = "goblins")]
    goblins: Vec<StoredPatrol>,
    #[serde(deserialize_with = "traps")]
    traps: Vec<Trap>,
    #[serde(deserialize_with = "volcanoes")]
    volcanoes: Vec<StoredVolcano>,
}

#[derive(Serialize, Deserialize)]
struct StoredPatrol {
    row: u16,
    col: u16,
    route: String,
}

#[derive(Serialize, Deserialize)]
struct StoredVolcano {
    row: u16,
    col: u16,
    frequency: u32,
}

fn rows_of(map: &Map, cells: &[Cell]) -> Vec<String> {
    cells.chunks(map.grid.cols().into()).map(|row| row.iter().map(|cell| cell.letter()).collect()).collect()
}

fn patrols_of(map: &Map) -> impl Iterator<Item = StoredPatrol> + Clone {
    map.patrols.iter().map(|patrol| StoredPatrol {
        row: patrol.start.row,
        col: patrol.start.col,
        route: patrol.route.iter().map(|step| step.letter()).collect(),
    })
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let map = self.map();
        let volcanoes = map.volcanoes.iter().map(|volcano| StoredVolcano {
            row: volcano.pos.row,
            col: volcano.pos.col,
            frequency: volcano.frequency,
        });
        let stored = StoredLevel {
            mode: self.mode,
            oxygen: map.oxygen,
            hp: map.hp,
            terrain: rows_of(map, &map.terrain()),
            goblins: patrols_of(map).collect(),
            traps: self.traps.to_vec(),
            volcanoes: volcanoes.collect(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredLevel::deserialize(deserializer)?.check().map_err(D::Error::custom)
    }
}

impl StoredLevel {
    fn check(self) -> Result<Level, Box<dyn std::error::Error>> {
        let width = self.terrain.first().map_or(0, String::len);
        let mut builder =
            Builder::new(self.terrain.len().try_into()?, width.try_into()?, self.oxygen, self.hp)?;
        for (letters, row) in self.terrain.iter().zip(0..) {
            if letters.len() != width {
                return Err(format!("row {row} is not as long as row 0").into());
            }
            for (letter, col) in letters.chars().zip(0..) {
                let cell =
                    Cell::from_letter(letter).ok_or_else(|| format!("row {row} has an unknown letter"))?;
                builder.terrain(Pos::new(row, col), cell)?;
            }
        }
        for StoredPatrol { row, col, route } in self.goblins {
            let route: Option<Vec<_>> = route.chars().map(Direction::from_letter).collect();
            let pos = Pos::new(row, col);
            let fault = || format!("the route of the goblin at {pos} has a letter other than U, D, L and R");
            builder.goblin(pos, route.ok_or_else(fault)?);
        }
        for trap in self.traps {
            builder.trap(trap.pos());
        }
        for StoredVolcano { row, col, frequency } in self.volcanoes {
            builder.volcano(Pos::new(row, col), frequency);
        }
        builder.mode(self.mode);
        Ok(builder.build()?)
    }
}

/// A JSON array written straight from an iterator, as a map may have 100,000 goblins.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Map", 8)?;
        object.serialize_field("rows", &self.grid.rows())?;
        object.serialize_field("cols", &self.grid.cols())?;
        object.serialize_field("oxygen", &self.oxygen)?;
        object.serialize_field("hp", &self.hp)?;
        object.serialize_field("spaceship", &self.grid.spaceship())?;
        object.serialize_field("terrain", &rows_of(self, &self.cells))?;
        object.serialize_field("goblins", &Each(patrols_of(self)))?;
        object.serialize_field("volcanoes", &self.volcanoes)?;
        object.end()
    }
}

#[derive(Serialize)]
struct SeenGoblin {
    id: usize,
    row: u16,
    col: u16,
    step: usize,
    next: Direction,
}

#[derive(Serialize)]
struct SeenVolcano {
    row: u16,
    col: u16,
    frequency: u32,
    countdown: u32,
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (map, player) = (self.map(), self.player());
        let goblins = self.goblins().iter().map(|goblin| SeenGoblin {
            id: goblin.id(),
            row: goblin.pos().row,
            col: goblin.pos().col,
            step: goblin.step(),
            next: goblin.next_step(map),
        });
        let volcanoes = map.volcanoes.iter().map(|volcano| SeenVolcano {
            row: volcano.pos.row,
            col: volcano.pos.col,
            frequency: volcano.frequency,
            countdown: volcano.countdown(self.round()),
        });
        let mut object = serializer.serialize_struct("View", 11)?;
        object.serialize_field("round", &self.round())?;
        object.serialize_field("row", &player.pos.row)?;
        object.serialize_field("col", &player.pos.col)?;
        object.serialize_field("oxygen", &player.oxygen)?;
        object.serialize_field("hp", &player.hp)?;
        object.serialize_field("traps_near", &self.traps_near())?;
        object.serialize_field("goblins", &Each(goblins))?;
        object.serialize_field("volcanoes", &Each(volcanoes))?;
        object.serialize_field("clues", self.clues())?;
        object.serialize_field("trodden", &Each(self.trodden()))?;
        object.serialize_field("sprung", self.sprung())?;
        object.end()
    }
}
