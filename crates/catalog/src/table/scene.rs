//! The words around a board.

use fogbound_engine::Status;
use serde::Serialize;
use ts_rs::TS;

/// What a table shows one seat, besides the position.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Scene {
    /// Such as "Battleship match".
    pub title: String,
    /// The game to draw.
    pub slot: usize,
    /// The game of the last move, if the screen is to stay on it during the pause.
    #[serde(skip)]
    pub last_slot: Option<usize>,
    /// How long the last move stays in view before the next player's.
    pub pause_ms: u64,
    /// Whether to show the end as a win or as a loss.
    pub status: Status,
    /// What to do, or what has just come about, in a few words.
    pub heading: Option<String>,
    /// A sentence that stands out, such as a lesson's aim.
    pub aim: Option<String>,
    /// Why the game can no longer be won, though it goes on.
    pub dead_end: Option<String>,
    /// What has just happened, in sentences.
    pub news: Vec<String>,
    /// How the players stand, where the board does not show it.
    pub standings: Option<Standings>,
    /// What to ask before this seat resigns.
    pub resignation: String,
    /// What can be played next, such as "Rematch", once it has ended.
    pub next: Option<String>,
}

impl Scene {
    pub(super) fn new(title: &str, status: Status, resignation: String) -> Self {
        Self {
            title: title.to_owned(),
            slot: 0,
            last_slot: None,
            pause_ms: 0,
            status,
            heading: None,
            aim: None,
            dead_end: None,
            news: Vec::new(),
            standings: None,
            resignation,
            next: None,
        }
    }
}

/// A table of figures, with a line for each player.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Standings {
    /// What the figures are.
    pub columns: Vec<&'static str>,
    /// In the order of the turns, and after the end the best first.
    pub lines: Vec<Standing>,
}

/// One player's line.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Standing {
    /// The player.
    pub name: String,
    /// Their place, after the end.
    pub rank: Option<usize>,
    /// One for each column.
    pub figures: Vec<String>,
}
