//! What can happen in a turn.

use std::fmt::{self, Display};

use fogbound_engine::Name;
use serde::Serialize;
use ts_rs::TS;

use crate::{AreaName, Favours, Points, Qualities, Side};

/// Something that happened. `name` and `by` are the foreign character's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields say what they are")]
pub enum Event {
    /// The player walked through a door.
    Moved { from: AreaName, to: AreaName },
    /// The foreign character walked through a door: by chance, or `hunting` a weaker player.
    ForeignMoved { name: Name, from: AreaName, to: AreaName, hunting: bool },
    /// The foreign character stayed, and put his points in whatever the area favours.
    ForeignStayed { name: Name, area: AreaName, before: Qualities, after: Qualities },
    /// The player's reallocation took effect.
    Reallocated { before: Qualities, after: Qualities },
    /// The foreign character walked in before the player's reallocation could take effect.
    ReallocationCancelled { wanted: Qualities },
    /// The two met.
    Engagement(Engagement),
    /// The engagement defeated neither, and the player was sent elsewhere.
    Landed { from: AreaName, to: AreaName },
    /// The player has won.
    ForeignDefeated { name: Name },
    /// The player has lost by defeat.
    PlayerDefeated { by: Name },
    /// The player has lost because the last turn is over.
    OutOfTurns,
}

/// The report of one engagement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Engagement {
    /// The foreign character's name.
    pub name: Name,
    /// Where they met.
    pub area: AreaName,
    /// The qualities that counted.
    pub favours: Favours,
    /// Who had the larger sum. `None` is a tie.
    pub winner: Option<Side>,
    /// The player's part in it.
    pub player: Stake,
    /// The foreign character's part in it.
    pub foreign: Stake,
}

/// What one character brought to an [`Engagement`], and left with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Stake {
    /// The sum of the favoured qualities beforehand, which is what was compared.
    pub sum: Points,
    /// The qualities beforehand.
    pub before: Qualities,
    /// The qualities afterwards.
    pub after: Qualities,
}

impl Event {
    /// Its report, if it is an engagement.
    pub fn engagement(&self) -> Option<&Engagement> {
        if let Self::Engagement(engagement) = self { Some(engagement) } else { None }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moved { to, .. } => write!(f, "You walk to the {to}."),
            Self::ForeignMoved { name, to, hunting: false, .. } => write!(f, "{name} walks to the {to}."),
            Self::ForeignMoved { name, to, .. } => write!(f, "{name} hunts you down in the {to}."),
            Self::ForeignStayed { name, area, before, after } if before == after => {
                write!(f, "{name} stays in the {area}.")
            }
            Self::ForeignStayed { name, area, after, .. } => {
                write!(f, "{name} stays in the {area}, and now has {after}.")
            }
            Self::Reallocated { after, .. } => write!(f, "You now have {after}."),
            Self::ReallocationCancelled { .. } => f.write_str("You are caught before you can reallocate."),
            Self::Engagement(engagement) => engagement.fmt(f),
            Self::Landed { to, .. } => write!(f, "You land in the {to}."),
            Self::ForeignDefeated { name } => write!(f, "You have defeated {name}."),
            Self::PlayerDefeated { by } => write!(f, "{by} has defeated you."),
            Self::OutOfTurns => f.write_str("You have run out of turns."),
        }
    }
}

impl Display for Engagement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, area, player, foreign, .. } = self;
        let (yours, his) = (player.sum, foreign.sum);
        match self.winner {
            None => return write!(f, "You and {name} tie in the {area}, {yours} to {his}."),
            Some(Side::Player) => write!(f, "You beat {name} in the {area}, {yours} to {his}")?,
            Some(Side::Foreign) => write!(f, "{name} beats you in the {area}, {his} to {yours}")?,
        }
        write!(f, ", which leaves you {} in all and {name} {}.", player.after.sum(), foreign.after.sum())
    }
}
