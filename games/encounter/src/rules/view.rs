//! What the player may know.

use fogbound_engine::{Name, Status};

use crate::rules::level::{Identity, Scenario};
use crate::rules::position::{Position, Standing};
use crate::rules::state::VisibleState;
use crate::{Area, House, Level, Points, Portrait, Qualities, Side, State};

/// Everything but future chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View<'a>(&'a VisibleState);

impl State {
    pub(crate) fn view(&self) -> View<'_> {
        View(&self.visible)
    }
}

impl<'a> View<'a> {
    /// The areas and their doors.
    pub fn house(self) -> &'a House {
        &self.scenario().house
    }

    /// The player's character.
    pub fn player(self) -> Figure<'a> {
        Figure::new(self.house(), &self.scenario().player, self.0.position.player)
    }

    /// The foreign character.
    pub fn foreign(self) -> Figure<'a> {
        Figure::new(self.house(), &self.scenario().foreign, self.0.position.foreign)
    }

    /// The turns completed.
    pub fn turn(self) -> u32 {
        self.0.turn
    }

    /// The turns that the player has in all.
    pub fn turn_limit(self) -> u32 {
        self.scenario().turns
    }

    /// A character whose sum is at or below this is defeated.
    pub fn defeat_at(self) -> Points {
        self.scenario().defeat_at
    }

    /// Whether the foreign character always walks in on a weaker player next door.
    pub fn hunts(self) -> bool {
        self.scenario().hunts
    }

    /// Who has been defeated, if anyone.
    pub fn defeated(self) -> Option<Side> {
        self.0.position.defeated(self.defeat_at())
    }

    pub(crate) fn status(self) -> Status {
        match self.defeated() {
            Some(Side::Foreign) => Status::Won,
            None if self.turn() < self.turn_limit() => Status::Playing,
            Some(Side::Player) | None => Status::Lost,
        }
    }

    pub(crate) fn position(self) -> Position {
        self.0.position
    }

    pub(crate) fn scenario(self) -> &'a Scenario {
        &self.0.scenario
    }

    /// The level that this would be a game of if chance came from `seed`.
    pub(crate) fn level_supposing(self, seed: u64) -> Level {
        Level { scenario: self.0.scenario.clone(), seed }
    }

    /// The state that this would be if chance came from `seed`.
    pub(crate) fn supposing(self, seed: u64) -> State {
        State { visible: self.0.clone(), seed }
    }
}

/// A character as it stands in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure<'a> {
    identity: &'a Identity,
    area: Area<'a>,
    qualities: Qualities,
}

impl<'a> Figure<'a> {
    pub(crate) fn new(house: &'a House, identity: &'a Identity, standing: Standing) -> Self {
        Self { identity, area: house.area(standing.area), qualities: standing.qualities }
    }

    /// Its name.
    pub fn name(self) -> &'a Name {
        &self.identity.name
    }

    /// Its portrait. A character without one is drawn as its name in magenta.
    pub fn portrait(self) -> Option<Portrait> {
        self.identity.portrait
    }

    /// Where it is.
    pub fn area(self) -> Area<'a> {
        self.area
    }

    /// What it has. Call [`Qualities::adjusted`] on these to preview an `adjust`.
    pub fn qualities(self) -> Qualities {
        self.qualities
    }
}
