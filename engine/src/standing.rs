//! Whether a game goes on, and how good a win was.

use std::fmt::{self, Display};

use serde::Serialize;
use ts_rs::TS;

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There are moves to make.
    Playing,
    /// The player won.
    Won,
    /// The player lost or resigned.
    Lost,
}

impl Status {
    /// Whether the game has ended.
    pub fn is_over(self) -> bool {
        self != Self::Playing
    }
}

impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        })
    }
}

/// How good a win was. It displays in the game's own terms, such as "41 attacks".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Score {
    merit: i64,
    summary: String,
}

impl Score {
    /// A score that ranks by `merit` and reads as `summary`.
    pub fn new(merit: i64, summary: String) -> Self {
        Self { merit, summary }
    }

    /// The figure to rank wins of one game by. Higher is better.
    pub fn merit(&self) -> i64 {
        self.merit
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.summary)
    }
}
