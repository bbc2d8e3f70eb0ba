//! What a report of `GameStats` must show.

use fogbound_battleship::GameStats;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    Attacks,
    Hits,
    Misses,
    Accuracy,
    Sunk,
    Afloat,
}

impl Quantity {
    pub(super) const ALL: [Self; 6] =
        [Self::Attacks, Self::Hits, Self::Misses, Self::Accuracy, Self::Sunk, Self::Afloat];

    /// The name of the case that asks for it alone.
    pub(super) fn case(self) -> &'static str {
        ["attacks", "hits", "misses", "accuracy", "ships-sunk", "ships-afloat"][self as usize]
    }

    pub(super) fn in_words(self) -> &'static str {
        [
            "the number of attacks",
            "the number of hits",
            "the number of misses",
            "the share of hits",
            "the number of ships sunk",
            "the number of ships afloat",
        ][self as usize]
    }

    /// Whether it changes if an attack that sinks a ship is counted apart from the hits.
    pub(super) fn includes_sinkings(self) -> bool {
        matches!(self, Self::Attacks | Self::Hits | Self::Accuracy)
    }

    pub(super) fn of(self, stats: &GameStats) -> f64 {
        let counts = [stats.attacks(), stats.hits(), stats.misses(), 0, stats.sunk(), stats.afloat()];
        if self == Self::Accuracy { 100.0 * stats.accuracy() } else { counts[self as usize] as f64 }
    }

    pub(super) fn shown(self, stats: &GameStats) -> String {
        if self == Self::Accuracy { format!("{:.1}%", self.of(stats)) } else { self.of(stats).to_string() }
    }
}
