//! The JSON forms of a level, a map and a view.

use fogbound_engine::list_limit;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ts_rs::TS;

use crate::{Builder, Cell, Clue, Direction, Level, Map, Mode, Pos, Trap, View, Volcano};

const MAX_ROWS: usize = crate::MAX_SIDE as usize;
const MAX_CELLS: usize = MAX_ROWS * MAX_ROWS;

list_limit!(rows, MAX_ROWS);
list_limit!(goblins, MAX_CELLS);
list_limit!(traps, MAX_CELLS);
list_limit!(volcanoes, MAX_CELLS);

/// A level as a record stores it: what a map file says, as data. It is not checked against the rules.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct StoredLevel {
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

#[derive(Debug, Serialize, Deserialize, TS)]
#[ts(rename = "Patrol")]
struct StoredPatrol {
    row: u16,
    col: u16,
    route: String,
}

#[derive(Debug, Serialize, Deserialize, TS)]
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

// Here and in `ViewJson`, long lists are written straight from iterators, as a map may have 100,000 goblins.
#[derive(Serialize, TS)]
pub(crate) struct MapJson<'a> {
    rows: u16,
    cols: u16,
    oxygen: u32,
    hp: u32,
    spaceship: Pos,
    terrain: Vec<String>,
    #[serde(serialize_with = "write_patrols")]
    #[ts(as = "Vec<StoredPatrol>")]
    goblins: &'a Map,
    volcanoes: &'a [Volcano],
}

fn write_patrols<S: Serializer>(map: &Map, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(patrols_of(map))
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = MapJson {
            rows: self.grid.rows(),
            cols: self.grid.cols(),
            oxygen: self.oxygen,
            hp: self.hp,
            spaceship: self.grid.spaceship(),
            terrain: rows_of(self, &self.cells),
            goblins: self,
            volcanoes: &self.volcanoes,
        };
        json.serialize(serializer)
    }
}

#[derive(Serialize, TS)]
struct SeenGoblin {
    id: usize,
    row: u16,
    col: u16,
    step: usize,
    next: Direction,
}

#[derive(Serialize, TS)]
struct SeenVolcano {
    row: u16,
    col: u16,
    frequency: u32,
    countdown: u32,
}

#[derive(Serialize, TS)]
pub(crate) struct ViewJson<'a> {
    round: u32,
    row: u16,
    col: u16,
    oxygen: i32,
    hp: i32,
    traps_near: u8,
    #[serde(serialize_with = "write_goblins")]
    #[ts(as = "Vec<SeenGoblin>")]
    goblins: View<'a>,
    #[serde(serialize_with = "write_volcanoes")]
    #[ts(as = "Vec<SeenVolcano>")]
    volcanoes: View<'a>,
    clues: &'a [Clue],
    #[serde(serialize_with = "write_trodden")]
    #[ts(as = "Vec<Pos>")]
    trodden: View<'a>,
    sprung: &'a [Trap],
}

fn write_goblins<S: Serializer>(view: &View<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(view.goblins().iter().map(|goblin| SeenGoblin {
        id: goblin.id(),
        row: goblin.pos().row,
        col: goblin.pos().col,
        step: goblin.step(),
        next: goblin.next_step(view.map()),
    }))
}

fn write_volcanoes<S: Serializer>(view: &View<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(view.map().volcanoes.iter().map(|volcano| SeenVolcano {
        row: volcano.pos.row,
        col: volcano.pos.col,
        frequency: volcano.frequency,
        countdown: volcano.countdown(view.round()),
    }))
}

fn write_trodden<S: Serializer>(view: &View<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(view.trodden())
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let player = self.player();
        let json = ViewJson {
            round: self.round(),
            row: player.pos.row,
            col: player.pos.col,
            oxygen: player.oxygen,
            hp: player.hp,
            traps_near: self.traps_near(),
            goblins: *self,
            volcanoes: *self,
            clues: self.clues(),
            trodden: *self,
            sprung: self.sprung(),
        };
        json.serialize(serializer)
    }
}
