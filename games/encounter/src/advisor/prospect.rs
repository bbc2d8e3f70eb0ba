//! How likely a win is, and how soon it comes.

/// What a turn is worth, as a share of the chance to win. Wins rank by turns, so a wasted turn must count even where
/// there are turns to spare.
const WORTH_OF_A_TURN: f64 = 0.06;

/// What a position or an action leads to. The default is a sure loss.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    pub(super) chance: f64,
    /// The turns that each win takes, times the chance of that win.
    weighted_turns: f64,
}

impl Prospect {
    pub(super) fn new(chance: f64, turns: f64) -> Self {
        Self { chance, weighted_turns: chance * turns }
    }

    /// Takes in an outcome that has this `share` of the chance.
    pub(super) fn add(&mut self, share: f64, outcome: Self) {
        self.chance += share * outcome.chance;
        self.weighted_turns += share * outcome.weighted_turns;
    }

    /// The one with the better chance, or this on a tie.
    pub(super) fn or_better(self, other: Self) -> Self {
        if other.chance > self.chance { other } else { self }
    }

    /// How many turns later its wins come than those of `other`, on average. It is never negative.
    pub(super) fn delay(self, other: Self) -> f64 {
        if self.chance.min(other.chance) <= 0.0 {
            return 0.0;
        }
        (self.weighted_turns / self.chance - other.weighted_turns / other.chance).max(0.0)
    }

    /// What it gives up against `advised`. A delay lowers the chance too, so only the greater of the two counts.
    pub(super) fn loss(self, advised: Self) -> f64 {
        // By the root, a quarter of a turn is doubtful, as idle waits add up, and it takes three to make a mistake.
        let for_delay = self.chance * (WORTH_OF_A_TURN * self.delay(advised).sqrt()).min(1.0);
        rounded(for_delay).max(rounded(advised.chance) - rounded(self.chance))
    }
}

/// Drops digits that only break ties, so that an equally good move loses nothing.
pub(super) fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4
}
