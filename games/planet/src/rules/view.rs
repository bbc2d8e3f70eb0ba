//! What the player may know.

use fogbound_engine::Status;
use ts_rs::TS;

use crate::rules::cell_set::CellSet;
use crate::rules::state::VisibleState;
use crate::{Clue, Goblin, Map, Player, Pos, State, Trap};

/// Everything but where the remaining traps are, and how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TS)]
#[ts(as = "crate::formats::json::ViewJson<'static>")]
pub struct View<'a>(&'a VisibleState);

impl State {
    pub(crate) fn view(&self) -> View<'_> {
        View(&self.visible)
    }
}

impl<'a> View<'a> {
    /// The terrain, the patrols and the volcanoes.
    pub fn map(self) -> &'a Map {
        &self.0.map
    }

    /// The rounds played so far.
    pub fn round(self) -> u32 {
        self.0.round
    }

    /// The astronaut.
    pub fn player(self) -> Player {
        self.0.player
    }

    /// How many traps lie on the eight cells around the player.
    pub fn traps_near(self) -> u8 {
        self.0.traps_near
    }

    /// The living goblins, in the order in which they move.
    pub fn goblins(self) -> &'a [Goblin] {
        &self.0.goblins
    }

    /// The count at each cell where the player has stood, in the order first visited.
    pub fn clues(self) -> &'a [Clue] {
        &self.0.clues
    }

    /// The clues as the screens show them. These count the sprung traps too, so a count never changes.
    pub fn counts(self) -> Vec<Clue> {
        let sprung = self.sprung_cells();
        let with_sprung =
            |clue: &Clue| Clue { traps_near: clue.traps_near + sprung.count_around(clue.pos), ..*clue };
        self.clues().iter().map(with_sprung).collect()
    }

    /// How many sprung traps lie on the eight cells around the player.
    pub fn sprung_near(self) -> u8 {
        self.sprung().iter().filter(|trap| trap.pos().is_neighbour(self.player().pos)).count() as u8
    }

    fn sprung_cells(self) -> CellSet {
        CellSet::of(self.0.map.grid, self.sprung().iter().map(|trap| trap.pos()))
    }

    /// The cells where a goblin has stood, which hold no trap, row by row.
    pub fn trodden(self) -> impl Iterator<Item = Pos> + Clone + 'a {
        self.0.trodden.iter()
    }

    /// The traps that have gone, in the order sprung.
    pub fn sprung(self) -> &'a [Trap] {
        &self.0.sprung
    }

    /// Whether the player has stood on `pos`.
    pub fn is_visited(self, pos: Pos) -> bool {
        self.0.map.grid.contains(pos) && self.0.visited.contains(pos)
    }

    /// Whether a goblin has stood on `pos`.
    pub fn is_trodden(self, pos: Pos) -> bool {
        self.0.map.grid.contains(pos) && self.0.trodden.contains(pos)
    }

    /// Whether `pos` is ground where the player has not stood, and so is worth marking.
    pub fn is_unexplored(self, pos: Pos) -> bool {
        self.map().cell(pos).is_walkable() && !self.is_visited(pos)
    }

    pub(crate) fn status(self) -> Status {
        let Player { pos, oxygen, hp } = self.0.player;
        if oxygen <= 0 || hp <= 0 {
            Status::Lost
        } else if pos == self.0.map.grid.spaceship() {
            Status::Won
        } else {
            Status::Playing
        }
    }

    /// The state that this would be if `traps` were the hidden ones.
    pub(crate) fn supposing(self, traps: CellSet) -> State {
        State { visible: self.0.clone(), traps }
    }
}
