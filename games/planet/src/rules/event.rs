//! What can happen in a round.

use std::fmt::{self, Display};

use fogbound_engine::text;
use serde::Serialize;
use ts_rs::TS;

use crate::Pos;

/// Something that happened. `goblin` is a place in [`crate::Map::patrols`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields say what they are")]
pub enum Event {
    /// The player moved, and paid `oxygen` for the cell left.
    Moved { from: Pos, to: Pos, oxygen: u32 },
    /// The player walked onto a goblin, which died. HP − 1.
    GoblinFought { goblin: u32, at: Pos },
    /// The player walked onto a trap, which went. HP − 1 and oxygen − 1.
    TrapSprung { at: Pos },
    /// A goblin took a step.
    GoblinMoved { goblin: u32, from: Pos, to: Pos },
    /// A goblin could not take its step.
    GoblinBlocked { goblin: u32, at: Pos, by: Obstacle },
    /// A goblin walked into the player, and died. HP − 1.
    GoblinAttacked { goblin: u32, from: Pos, to: Pos },
    /// A goblin walked into a trap, and both went.
    GoblinTrapped { goblin: u32, from: Pos, to: Pos },
    /// A volcano erupted.
    Eruption { at: Pos },
    /// The eruption before this reached the player. HP − 1.
    PlayerBurned { at: Pos },
    /// The eruption before this killed a goblin.
    GoblinBurned { at: Pos },
}

/// What stopped a goblin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    /// The edge of the map.
    Edge,
    /// A mountain or a volcano.
    Mountain,
    /// Another goblin.
    Goblin,
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Moved { to, oxygen: 1, .. } => write!(f, "You walk to {to}."),
            Self::Moved { to, oxygen, .. } => write!(f, "You wade to {to}, using {oxygen} oxygen."),
            Self::GoblinFought { at, .. } => write!(f, "You fight the goblin at {at} and lose 1 HP."),
            Self::TrapSprung { at } => write!(f, "A trap at {at} costs you 1 HP and 1 oxygen."),
            Self::GoblinMoved { to, .. } => write!(f, "A goblin walks to {to}."),
            Self::GoblinBlocked { at, by, .. } => {
                let by = match by {
                    Obstacle::Edge => "the edge of the map",
                    Obstacle::Mountain => "a mountain",
                    Obstacle::Goblin => "another goblin",
                };
                write!(f, "The goblin at {at} is stopped by {by}.")
            }
            Self::GoblinAttacked { from, .. } => {
                write!(f, "A goblin from {from} runs into you: you lose 1 HP.")
            }
            Self::GoblinTrapped { to, .. } => write!(f, "A goblin falls into a trap at {to}."),
            Self::Eruption { at } => write!(f, "The volcano at {at} erupts."),
            Self::PlayerBurned { .. } => f.write_str("The lava costs you 1 HP."),
            Self::GoblinBurned { at } => write!(f, "The lava kills the goblin at {at}."),
        }
    }
}

/// A round as it matters to the player. The board shows the goblins' steps and the eruptions that harm nobody.
pub(crate) fn narrate(events: &[Event]) -> String {
    const MAX_DEATHS_TOLD: usize = 3;
    let is_death = |event: &&Event| matches!(event, Event::GoblinTrapped { .. } | Event::GoblinBurned { .. });
    let is_routine = |event: &&Event| {
        matches!(event, Event::GoblinMoved { .. } | Event::GoblinBlocked { .. } | Event::Eruption { .. })
    };
    let own = events.iter().filter(|event| !is_death(event) && !is_routine(event));
    let deaths = events.iter().filter(is_death);
    let untold = deaths.clone().count().saturating_sub(MAX_DEATHS_TOLD);
    let told = own.chain(deaths.take(MAX_DEATHS_TOLD)).map(ToString::to_string);
    let rest =
        (untold > 0).then(|| format!("{} too.", text::count(untold, "more goblin dies", "more goblins die")));
    told.chain(rest).collect::<Vec<_>>().join(" ")
}
