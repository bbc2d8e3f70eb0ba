//! Who plays a game for two.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Side;
use crate::{Name, Rng, text};

/// Keeps the draw for the first move apart from the computer's chance.
const TOSS_STREAM: u64 = u64::MAX - 2;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    /// Like a beginner.
    Easy,
    /// Like a person who has played many games.
    #[default]
    Normal,
    /// As well as it can.
    Hard,
}

impl Skill {
    /// Every skill, from the weakest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    /// Its word in flags and files.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }

    /// What the computer is called when it plays so.
    pub fn player_name(self) -> Name {
        format!("Computer ({self})").parse().expect("it is short and plain")
    }
}

impl Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Who plays side two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase", expecting = "the opponent is easy, normal, hard, local, guest or remote")]
pub enum Opponent {
    /// Another player in the same place: a person at the same screen, or a bot.
    Local,
    /// A person on another device, whose secrets are kept on this one.
    Guest,
    /// A person on another device, which keeps their secrets.
    Remote,
    /// The computer.
    #[serde(untagged)]
    Computer(Skill),
}

/// Who plays, and who starts. **This is a stored format.**
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seating {
    /// The players of side one and side two.
    pub names: [Name; 2],
    /// Who plays side two.
    pub opponent: Opponent,
    /// Who moves first.
    pub first: Side,
    /// Settles the computer's chance, and whatever a side's action leaves to chance.
    #[serde(with = "crate::seed_as_string")]
    pub seed: u64,
}

impl Seating {
    /// A seating in which `seed` also draws who moves first.
    pub fn new(names: [Name; 2], opponent: Opponent, seed: u64) -> Self {
        let first = Side::BOTH[Rng::stream(seed, TOSS_STREAM).below(2) as usize];
        Self { names, opponent, first, seed }
    }

    /// The player of `side`.
    pub fn name(&self, side: Side) -> &Name {
        &self.names[side.index()]
    }

    /// The computer's skill, if it plays side two.
    pub fn computer(&self) -> Option<Skill> {
        if let Opponent::Computer(skill) = self.opponent { Some(skill) } else { None }
    }

    /// Screens and records tell the sides apart by their names.
    pub(super) fn check_names(&self) -> Result<(), String> {
        let people = if self.computer().is_some() { &self.names[..1] } else { &self.names };
        for name in people.iter().map(Name::as_str) {
            if Skill::ALL.iter().any(|skill| skill.player_name().matches(name)) {
                return Err(format!("{} is the computer's name; choose another", text::quote(name)));
            }
        }
        let [one, two] = &self.names;
        if one.matches(two.as_str()) {
            return Err(format!(
                "both players are called {}; choose another name",
                text::quote(two.as_str())
            ));
        }
        Ok(())
    }
}
