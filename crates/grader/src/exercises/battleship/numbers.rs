//! Finding a tally's quantities in a report whose wording is free.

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

    fn of(self, stats: &GameStats) -> f64 {
        let counts = [stats.attacks(), stats.hits(), stats.misses(), 0, stats.sunk(), stats.afloat()];
        if self == Self::Accuracy { 100.0 * stats.accuracy() } else { counts[self as usize] as f64 }
    }

    pub(super) fn shown(self, stats: &GameStats) -> String {
        if self == Self::Accuracy { format!("{:.1}%", self.of(stats)) } else { self.of(stats).to_string() }
    }

    /// A share may be a percentage or a fraction, rounded or cut to as many digits as it has.
    pub(super) fn is_in(self, report: &str, stats: &GameStats) -> bool {
        let is_part = |sign: char| sign.is_ascii_digit() || sign == '.';
        let mut numbers = report.split(|sign| !is_part(sign)).map(|number| number.trim_end_matches('.'));
        numbers.any(|number| {
            let Ok(value) = number.trim_start_matches("..").parse::<f64>() else { return false };
            // A float has about seven digits.
            let decimals =
                number.split_once('.').map_or(0, |(_, decimals)| decimals.trim_end_matches('0').len().min(4));
            let is_near = |wanted: f64| (value - wanted).abs() < 0.1f64.powi(decimals as i32);
            match self {
                Self::Accuracy => is_near(self.of(stats)) || decimals > 0 && is_near(stats.accuracy()),
                _ => value == self.of(stats),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use fogbound_battleship::Outcome::{Hit, Miss};

    use super::*;

    #[test]
    fn a_share_is_found_however_it_is_rounded() {
        let mut stats = GameStats::new(5);
        [Hit, Hit, Miss].into_iter().for_each(|outcome| stats.update(outcome));
        for right in ["66%", "67 %", "66.0", "66.7%.", "66.666664", "0.67", ".67", "0.6666666666666666"] {
            assert!(Quantity::Accuracy.is_in(right, &stats), "{right}");
        }
        for wrong in ["0", "0.0%", "1", "33.3%", "66.5", "NaN", ""] {
            assert!(!Quantity::Accuracy.is_in(wrong, &stats), "{wrong}");
        }
    }
}
