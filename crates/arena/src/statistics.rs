//! Means and intervals. Every figure is a whole number, so sums are exact and their order makes no difference.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Serialize;

/// The normal quantile for a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// How often each value came up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sample(BTreeMap<i64, u64>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Mean {
    pub(crate) mean: f64,
    pub(crate) standard_error: f64,
}

impl Sample {
    pub(crate) fn add(&mut self, value: i64) {
        *self.0.entry(value).or_default() += 1;
    }

    /// From the least value up.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (i64, u64)> {
        self.0.iter().map(|(&value, &count)| (value, count))
    }

    pub(crate) fn count_of(&self, value: i64) -> u64 {
        self.0.get(&value).copied().unwrap_or(0)
    }

    pub(crate) fn size(&self) -> u64 {
        self.0.values().sum()
    }

    fn sum_of(&self, figure: impl Fn(f64) -> f64) -> f64 {
        self.counts().map(|(value, count)| figure(value as f64) * count as f64).sum()
    }

    pub(crate) fn mean(&self) -> Option<Mean> {
        let size = Some(self.size()).filter(|&size| size > 0)?;
        let mean = self.sum_of(|value| value) / size as f64;
        let variance = self.sum_of(|value| (value - mean).powi(2)) / (size.max(2) - 1) as f64;
        Some(Mean { mean, standard_error: (variance / size as f64).sqrt() })
    }

    /// Bounds on the true mean that may be looked at after every game: the chance that they ever miss it is
    /// about `risk`. They come from Robbins's mixture of likelihood ratios, with the sample's own variance.
    pub(crate) fn sequential_interval(&self, risk: f64) -> Option<[f64; 2]> {
        /// Fewer values say too little about their variance.
        const LEAST_SIZE: f64 = 20.0;
        /// Makes the bounds tightest after a few hundred games.
        const MIXTURE: f64 = 0.04;
        /// Added to the squares, so that a run of equal values does not pass for certainty.
        const DOUBT: f64 = 2.0;
        let size = Some(self.size() as f64).filter(|&size| size >= LEAST_SIZE)?;
        let (mean, spread) = (self.mean()?.mean, size * MIXTURE + 1.0);
        let variance = (self.sum_of(|value| (value - mean).powi(2)) + DOUBT) / (size - 1.0);
        let radius = (variance * 2.0 * spread / MIXTURE * (spread.sqrt() / risk).ln()).sqrt() / size;
        Some([mean - radius, mean + radius])
    }
}

impl Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if f.sign_plus() && self.mean >= 0.0 { "+" } else { "" };
        write!(f, "{sign}{:.2} ± {:.2}", self.mean, self.standard_error)
    }
}

/// Wilson's 95% interval for a win rate. Unlike the rate ± two standard errors, it holds near 0 and 1.
pub(crate) fn win_rate_interval(wins: u64, games: u64) -> [f64; 2] {
    let (won, lost) = (wins as f64, (games - wins) as f64);
    let radius = Z * (won * lost / (won + lost).max(1.0) + Z * Z / 4.0).sqrt();
    let [low, high] = [-radius, radius].map(|offset| (won + Z * Z / 2.0 + offset) / (won + lost + Z * Z));
    [if wins == 0 { 0.0 } else { low }, if wins == games { 1.0 } else { high }]
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

#[cfg(test)]
mod tests {
    use fogbound_engine::Rng;

    use super::*;

    /// Newcombe's examples, in Statistics in Medicine 17 (1998).
    #[test]
    fn wilsons_interval_has_its_published_values() {
        let interval = |wins, games| win_rate_interval(wins, games).map(|bound| format!("{bound:.4}"));
        assert_eq!(interval(81, 263), ["0.2553", "0.3662"]);
        assert_eq!(interval(0, 20), ["0.0000", "0.1611"]);
    }

    /// In how many of 400 runs the interval leaves out 0 at some time.
    fn alarms(draw: impl Fn(&mut Rng) -> i64) -> usize {
        let has_alarm = |seed: &u64| {
            let (mut sample, rng) = (Sample::default(), &mut Rng::new(*seed));
            (0..500).any(|_| {
                sample.add(draw(rng));
                sample.sequential_interval(0.025).is_some_and(|[low, high]| low > 0.0 || high < 0.0)
            })
        };
        (0..400).filter(has_alarm).count()
    }

    #[test]
    fn looking_after_every_game_seldom_finds_a_difference_that_is_not_there() {
        let attacks = |rng: &mut Rng| i64::from(rng.below(30)) - i64::from(rng.below(30));
        let rare_losses = |rng: &mut Rng| i64::from(rng.chance(1, 20)) - i64::from(rng.chance(1, 20));
        // The risk allows 10 on average, and 400 runs can be 6 off.
        let false_alarms = [alarms(attacks), alarms(rare_losses)];
        assert!(false_alarms.iter().all(|&runs| runs <= 16), "{false_alarms:?}");
        assert!(alarms(|rng| attacks(rng) + 3) >= 390);
    }
}
