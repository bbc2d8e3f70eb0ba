//! Who plays a match, and what.

use fogbound_engine::{Name, Preset};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Match, MatchError};
use crate::generator::presets::PRESETS;

/// One player of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seat {
    /// The player's name.
    pub name: Name,
    /// Whether the advisor plays this seat.
    pub computer: bool,
}

impl Seat {
    /// A seat for a person, or for the `computer`.
    pub fn new(name: Name, computer: bool) -> Self {
        Self { name, computer }
    }
}

/// How many attacks a turn has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Turns {
    /// One.
    #[default]
    Single,
    /// As many as it takes to miss.
    Again,
    /// One for each of the attacker's ships afloat, all chosen before any is answered. Only a duel has it.
    Salvo,
}

impl Turns {
    /// Every kind that a match can have.
    pub const ALL: &[Self] = &[Self::Single, Self::Again];
    /// Every kind that a duel can have.
    pub const IN_DUELS: &[Self] = &[Self::Single, Self::Again, Self::Salvo];

    /// Its word in flags and files.
    pub fn name(self) -> &'static str {
        ["single", "again", "salvo"][self as usize]
    }

    /// The rule in a few words, for a player.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Single => "One attack each",
            Self::Again => "Attack again after a hit",
            Self::Salvo => "Salvo: an attack for each ship afloat",
        }
    }

    fn is_single(&self) -> bool {
        *self == Self::Single
    }
}

fogbound_engine::list_limit!(players, Match::MAX_SEATS);

/// What the players of a match agree on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Terms {
    /// The ocean's preset.
    pub preset: String,
    /// How many fleets each player has to sink: one of [`Match::ROUNDS`].
    pub rounds: usize,
    /// Settles every fleet. It is a string in JSON.
    #[serde(with = "fogbound_engine::seed_as_string")]
    pub seed: u64,
    /// The players, in the order of their turns.
    #[serde(deserialize_with = "players")]
    pub seats: Vec<Seat>,
    /// How long a turn is. The default is left out of JSON.
    #[serde(default, skip_serializing_if = "Turns::is_single")]
    pub turns: Turns,
}

impl Terms {
    /// Terms that are checked when a match begins.
    pub fn new(preset: &str, rounds: usize, seed: u64, seats: Vec<Seat>) -> Self {
        Self { preset: preset.to_owned(), rounds, seed, seats, turns: Turns::Single }
    }

    pub(super) fn check(&self, is_same: fn(&Name, &Name) -> bool) -> Result<(), MatchError> {
        if !(2..=Match::MAX_SEATS).contains(&self.seats.len()) {
            return Err(MatchError::Seats);
        }
        if !Match::ROUNDS.contains(&self.rounds) {
            return Err(MatchError::Rounds);
        }
        if !Turns::ALL.contains(&self.turns) {
            return Err(MatchError::Salvo);
        }
        for (index, seat) in self.seats.iter().enumerate() {
            if self.seats[..index].iter().any(|earlier| is_same(&earlier.name, &seat.name)) {
                return Err(MatchError::SameName(seat.name.clone()));
            }
        }
        Ok(Preset::find(Match::presets(), &self.preset).map(drop)?)
    }
}

impl Match {
    /// The oceans that a match can be played on. A lesson's would give every player the same fleet.
    pub fn presets() -> &'static [Preset] {
        &PRESETS[..PRESETS.partition_point(Preset::is_seeded)]
    }
}
