//! How long a bot takes over its moves, by the clock on the wall.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct MoveTimes {
    moves: u64,
    total: Duration,
    longest: Duration,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct MoveSeconds {
    mean: f64,
    longest: f64,
}

impl MoveTimes {
    pub(crate) fn add_move(&mut self, time: Duration) {
        self.add(Self { moves: 1, total: time, longest: time });
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.moves += other.moves;
        self.total += other.total;
        self.longest = self.longest.max(other.longest);
    }

    /// A built-in player is not timed, and has none.
    pub(crate) fn seconds(self) -> Option<MoveSeconds> {
        let mean = self.total.as_secs_f64() / self.moves as f64;
        (self.moves > 0).then_some(MoveSeconds { mean, longest: self.longest.as_secs_f64() })
    }
}

impl Display for MoveSeconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} ms, at most {:.1}", 1000.0 * self.mean, 1000.0 * self.longest)
    }
}
