//! What a session plays, and why it may refuse.

use std::fmt::{self, Display};
use std::str::FromStr;

/// An entry in a game's history: one of the game's own actions, or giving up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move<A> {
    /// An action of the game.
    Action(A),
    /// Giving up, which loses.
    Resign,
}

impl<A> Move<A> {
    /// The action, unless it is giving up.
    pub fn action(&self) -> Option<&A> {
        if let Self::Action(action) = self { Some(action) } else { None }
    }
}

impl<A: Display> Display for Move<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Action(action) => action.fmt(f),
            Self::Resign => f.write_str("resign"),
        }
    }
}

impl<A: FromStr> FromStr for Move<A> {
    type Err = A::Err;

    fn from_str(typed: &str) -> Result<Self, A::Err> {
        match typed.trim() {
            word if word.eq_ignore_ascii_case("resign") => Ok(Self::Resign),
            action => action.parse().map(Self::Action),
        }
    }
}

/// Why a [`crate::Session`] did nothing. `E` is the game's own reason for refusing an action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError<E> {
    /// The rules forbid the action.
    #[error(transparent)]
    Illegal(E),
    /// The text is not an action, for the reason given.
    #[error("{0}")]
    Unreadable(String),
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// No move has been made.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// No move has been undone.
    #[error("there is nothing to redo")]
    NothingToRedo,
}

/// Why nothing was done, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    /// A refusal for this reason.
    pub fn new(reason: impl Display) -> Self {
        Self(reason.to_string())
    }
}
