//! Who plays a duel, and by which rules.

use std::fmt::{self, Display};
use std::sync::Arc;

use fogbound_engine::{Name, Rng, Side};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Announce, Match, Ocean, Skill, Turns};

/// Keeps the draw for the first attack apart from the computer's chance.
const TOSS_STREAM: u64 = u64::MAX - 2;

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
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Opponent {
    /// Another player in the same place: a person at the same screen, or a bot.
    Local,
    /// A person on another device.
    Guest,
    /// The computer.
    #[serde(untagged)]
    Computer(Skill),
}

/// What the sides of a duel agree on. **This is a stored format.**
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DuelTerms {
    /// The size, the fleet of each side, and what is announced.
    pub ocean: Arc<Ocean>,
    /// How long a turn is.
    pub turns: Turns,
    /// The players of side one and side two.
    pub names: [Name; 2],
    /// Who plays side two.
    pub opponent: Opponent,
    /// Who attacks first.
    pub first: Side,
    /// Settles the computer's chance, and nothing of a person's fleet.
    #[serde(with = "fogbound_engine::seed_as_string")]
    pub seed: u64,
}

impl DuelTerms {
    /// Terms in which `seed` also draws who attacks first.
    pub fn new(ocean: Arc<Ocean>, turns: Turns, names: [Name; 2], opponent: Opponent, seed: u64) -> Self {
        let first = Side::BOTH[Rng::stream(seed, TOSS_STREAM).below(2) as usize];
        Self { ocean, turns, names, opponent, first, seed }
    }

    /// The same again, with the other side attacking first.
    #[must_use]
    pub fn rematch(&self, seed: u64) -> Self {
        Self { first: self.first.other(), seed, ..self.clone() }
    }

    /// The player of `side`.
    pub fn name(&self, side: Side) -> &Name {
        &self.names[side.index()]
    }

    /// The built-in ocean that this is, whatever is announced on it.
    pub fn preset(&self) -> Option<&'static str> {
        let plain = Ocean::clone(&self.ocean).announcing(Announce::default());
        Match::presets()
            .iter()
            .map(|preset| preset.name())
            .find(|name| Ocean::preset(name).as_ref() == Ok(&plain))
    }
}
