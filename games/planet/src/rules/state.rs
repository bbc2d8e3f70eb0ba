//! What changes in play.

use std::mem::take;
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use crate::rules::cell_set::CellSet;
use crate::{Direction, Level, Map, Pos, Trap};

/// The astronaut. A round always runs to its end, so both figures can be negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// Where the player stands.
    pub pos: Pos,
    /// The oxygen left.
    pub oxygen: i32,
    /// The health points left.
    pub hp: i32,
}

/// A living goblin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goblin {
    pub(crate) id: u32,
    pub(crate) pos: Pos,
    pub(crate) step: u32,
}

impl Goblin {
    /// Its place in [`Map::patrols`].
    pub fn id(&self) -> usize {
        self.id as usize
    }

    /// Where it stands.
    pub fn pos(&self) -> Pos {
        self.pos
    }

    /// The place in its route of the step that it will try next.
    pub fn step(&self) -> usize {
        self.step as usize
    }

    /// The step that it will try next. `map` is that of its view.
    pub fn next_step(&self, map: &Map) -> Direction {
        map.patrols[self.id()].route[self.step()]
    }

    /// Where it will stand after each step of one whole route from now, if no other goblin is in its way.
    pub fn lap<'a>(&self, map: &'a Map) -> impl Iterator<Item = Pos> + use<'a> {
        let (done, coming) = map.patrols[self.id()].route.split_at(self.step());
        coming.iter().chain(done).scan(self.pos, |pos, &step| {
            *pos = map.walk(*pos, step).unwrap_or(*pos);
            Some(*pos)
        })
    }
}

/// The count at a cell where the player has stood.
///
/// It is kept up to date: everyone sees a trap go, so taking it off the counts nearby tells no secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Clue {
    /// The cell.
    #[serde(flatten)]
    pub pos: Pos,
    /// How many traps lie on its eight neighbours now.
    pub traps_near: u8,
}

/// All of a state but its traps. A `View` borrows only this, so it has no secret to leak.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct VisibleState {
    pub(crate) map: Arc<Map>,
    pub(crate) round: u32,
    pub(crate) player: Player,
    pub(crate) traps_near: u8,
    /// In the order of their patrols.
    pub(crate) goblins: Vec<Goblin>,
    /// The cells of `goblins`.
    pub(crate) occupied: CellSet,
    /// Where any goblin has stood.
    pub(crate) trodden: CellSet,
    /// In the order first visited.
    pub(crate) clues: Vec<Clue>,
    /// The cells of `clues`.
    pub(crate) visited: CellSet,
    pub(crate) sprung: Vec<Trap>,
}

/// A game of Strange Planet at one moment, traps included.
#[derive(Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) visible: VisibleState,
    /// Those not yet sprung.
    pub(crate) traps: CellSet,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { visible: self.visible.clone(), traps: self.traps.clone() }
    }

    /// Keeps the lists' buffers, so that starting again allocates nothing on a usual map.
    fn clone_from(&mut self, source: &Self) {
        let (VisibleState { goblins, clues, sprung, .. }, from) = (&mut self.visible, &source.visible);
        goblins.clone_from(&from.goblins);
        clues.clone_from(&from.clues);
        sprung.clone_from(&from.sprung);
        self.visible = VisibleState {
            map: Arc::clone(&from.map),
            goblins: take(goblins),
            occupied: from.occupied.clone(),
            trodden: from.trodden.clone(),
            clues: take(clues),
            visited: from.visited.clone(),
            sprung: take(sprung),
            ..*from
        };
        self.traps = source.traps.clone();
    }
}

impl State {
    pub(crate) fn new(level: &Level) -> Self {
        let (map, grid) = (Arc::clone(&level.map), level.map.grid);
        let start = grid.start();
        let traps = CellSet::of(grid, level.traps.iter().map(|trap| trap.pos()));
        let traps_near = traps.count_around(start);
        let occupied = CellSet::of(grid, map.patrols.iter().map(|patrol| patrol.start));
        let goblins =
            map.patrols.iter().zip(0..).map(|(patrol, id)| Goblin { id, pos: patrol.start, step: 0 });
        let visible = VisibleState {
            round: 0,
            player: Player { pos: start, oxygen: map.oxygen as i32, hp: map.hp as i32 },
            traps_near,
            goblins: goblins.collect(),
            trodden: occupied.clone(),
            occupied,
            clues: vec![Clue { pos: start, traps_near }],
            visited: CellSet::of(grid, [start]),
            sprung: Vec::new(),
            map,
        };
        Self { visible, traps }
    }
}
