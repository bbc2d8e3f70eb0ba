//! The running tally of a game.

use std::fmt::{self, Display};

use serde::Serialize;
use ts_rs::TS;

use crate::Outcome;

/// A tally of attacks. It displays as a report of several lines.
///
/// ```
/// use fogbound_battleship::{GameStats, Outcome};
///
/// let mut stats = GameStats::new(3);
/// for outcome in [Outcome::Miss, Outcome::Hit, Outcome::Sunk] {
///     stats.update(outcome);
/// }
/// assert_eq!((stats.attacks(), stats.hits(), stats.afloat()), (3, 2, 2));
/// assert_eq!(
///     stats.to_string(),
///     "Attacks: 3\nHits: 2\nMisses: 1\nAccuracy: 66.7%\nShips sunk: 1\nShips afloat: 2"
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct GameStats {
    attacks: usize,
    hits: usize,
    misses: usize,
    sunk: usize,
    afloat: usize,
}

impl GameStats {
    /// The tally before the first attack on a fleet of `ships`.
    pub fn new(ships: usize) -> Self {
        Self { attacks: 0, hits: 0, misses: 0, sunk: 0, afloat: ships }
    }

    /// Counts one attack. A sinking is also a hit, and no more ships can sink than there are.
    #[inline]
    pub fn update(&mut self, outcome: Outcome) {
        self.attacks += 1;
        self.hits += usize::from(outcome != Outcome::Miss);
        self.misses += usize::from(outcome == Outcome::Miss);
        if outcome == Outcome::Sunk && self.afloat > 0 {
            self.sunk += 1;
            self.afloat -= 1;
        }
    }

    /// Where sinkings are not told, the player learns of them all when the game ends.
    pub(crate) fn sink_all(&mut self) {
        self.sunk += std::mem::take(&mut self.afloat);
    }

    /// All attacks so far.
    pub fn attacks(&self) -> usize {
        self.attacks
    }

    /// The attacks that found a ship, the sinking ones included.
    pub fn hits(&self) -> usize {
        self.hits
    }

    /// The attacks that found water.
    pub fn misses(&self) -> usize {
        self.misses
    }

    /// The share of attacks that hit, from 0 to 1. It is 0 before the first.
    pub fn accuracy(&self) -> f64 {
        self.hits as f64 / self.attacks.max(1) as f64
    }

    /// The ships that have sunk.
    pub fn sunk(&self) -> usize {
        self.sunk
    }

    /// The ships that have not.
    pub fn afloat(&self) -> usize {
        self.afloat
    }
}

impl Display for GameStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Attacks: {}\nHits: {}\nMisses: {}", self.attacks, self.hits, self.misses)?;
        writeln!(f, "Accuracy: {:.1}%", 100.0 * self.accuracy())?;
        write!(f, "Ships sunk: {}\nShips afloat: {}", self.sunk, self.afloat)
    }
}
