//! Means and intervals. Every figure is a whole number, so sums are exact and their order makes no difference.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The normal quantile for a 95% interval.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// A lead of 400 points is odds of 10 to 1.
pub(crate) const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

/// Of one test. A comparison has up to three, but the later ones are seldom reached by chance.
const RISK: f64 = 0.025;

/// How often each value came up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sample(BTreeMap<i64, u64>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Mean {
    pub(crate) mean: f64,
    /// One game has none.
    pub(crate) standard_error: Option<f64>,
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
        self.mean_with_copies(1.0)
    }

    /// The mean, if each independent value was added `copies` times on average. A copy is no evidence.
    pub(crate) fn mean_with_copies(&self, copies: f64) -> Option<Mean> {
        if self.0.is_empty() {
            return None;
        }
        let size = self.size() as f64;
        let mean = self.sum_of(|value| value) / size;
        let independent = (size / copies).round();
        let squares = self.sum_of(|value| (value - mean).powi(2));
        let standard_error = (independent > 1.0).then(|| (squares / (independent - 1.0) / size).sqrt());
        Some(Mean { mean, standard_error })
    }

    /// Bounds that miss the true mean with a chance of about [`RISK`]. If they are `sequential`, that is the chance
    /// that they ever do, looked at after every value. Those come from Robbins's mixture of likelihood ratios.
    /// The bounds are of the values divided by `unit`.
    pub(crate) fn interval(&self, sequential: bool, unit: f64) -> Option<[f64; 2]> {
        /// Fewer values say too little about their variance.
        const LEAST_SIZE: f64 = 20.0;
        /// Makes the sequential bounds tightest after a few hundred games.
        const MIXTURE: f64 = 0.04;
        /// Added to the squares, so that a run of equal values does not pass for certainty.
        const DOUBT: f64 = 2.0;
        let size = Some(self.size() as f64).filter(|&size| size >= LEAST_SIZE)?;
        let mean = self.mean()?.mean / unit;
        let spread = size * MIXTURE + 1.0;
        let variance = (self.sum_of(|value| (value / unit - mean).powi(2)) + DOUBT) / (size - 1.0);
        let errors = if sequential {
            (2.0 * spread / (spread - 1.0) * (spread.sqrt() / RISK).ln()).sqrt()
        } else {
            students_quantile(size - 1.0)
        };
        let radius = errors * (variance / size).sqrt();
        Some([mean - radius, mean + radius])
    }
}

/// How many standard errors a mean strays, to either side, with a chance of [`RISK`].
fn students_quantile(degrees_of_freedom: f64) -> f64 {
    let distribution = StudentsT::new(0.0, 1.0, degrees_of_freedom).expect("a sample has several values");
    distribution.inverse_cdf(1.0 - RISK / 2.0)
}

impl Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if f.sign_plus() && self.mean >= 0.0 { "+" } else { "" };
        write!(f, "{sign}{:.2}", self.mean)?;
        self.standard_error.map_or(Ok(()), |error| write!(f, " ± {error:.2}"))
    }
}

/// Wilson's 95% interval for a win rate. Unlike the rate ± two standard errors, it holds near 0 and 1.
/// `copies` is as for [`Sample::mean_with_copies`].
pub(crate) fn win_rate_interval(wins: u64, games: u64, copies: f64) -> [f64; 2] {
    let won = wins as f64 / copies;
    let lost = (games - wins) as f64 / copies;
    let radius = Z * (won * lost / (won + lost).max(1.0) + Z * Z / 4.0).sqrt();
    let [low, high] = [-radius, radius].map(|offset| (won + Z * Z / 2.0 + offset) / (won + lost + Z * Z));
    [if wins == 0 { 0.0 } else { low }, if wins == games { 1.0 } else { high }]
}

/// The lead in Elo of a player with this win rate. It is infinite at 0 and 1.
pub(crate) fn elo(win_rate: f64) -> f64 {
    ELO_PER_LOG_ODDS * (win_rate / (1.0 - win_rate)).ln()
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Newcombe's examples, in Statistics in Medicine 17 (1998).
    #[test]
    fn wilsons_interval_has_its_published_values() {
        let interval = |wins, games| win_rate_interval(wins, games, 1.0).map(|bound| format!("{bound:.4}"));
        assert_eq!(interval(81, 263), ["0.2553", "0.3662"]);
        assert_eq!(interval(0, 20), ["0.0000", "0.1611"]);
    }

    #[test]
    fn one_look_needs_less_evidence_than_many() {
        let mut sample = Sample::default();
        (0..30).for_each(|game| sample.add((game < 11).into()));
        assert_eq!(
            [false, true].map(|sequential| sample.interval(sequential, 1.0).unwrap()[0] > 0.0),
            [true, false]
        );
    }

    #[test]
    fn copies_do_not_shrink_the_standard_error() {
        let mut sample = Sample::default();
        [10, 14].repeat(50).into_iter().for_each(|value| sample.add(value));
        assert_eq!(sample.mean_with_copies(50.0), Some(Mean { mean: 12.0, standard_error: Some(2.0) }));
    }
}
