//! Ratings on the Elo scale, fitted to all the duels at once by the model of Bradley and Terry.

use std::fmt::{self, Display};

use nalgebra::{DMatrix, DVector};
use serde::Serialize;

use crate::statistics::{ELO_PER_LOG_ODDS, Z};

/// How far strengths are taken to spread before any duel, in Elo. It keeps the rating of a perfect score finite.
const PRIOR_SPREAD: f64 = 400.0;
/// Newton's method needs about ten.
const MOST_STEPS: usize = 100;

/// In whole points. The mean of all ratings is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Rating {
    pub(super) rating: i64,
    pub(super) rating_interval: [i64; 2],
}

impl Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+} ± {}", self.rating, self.rating_interval[1] - self.rating)
    }
}

/// `wins[one][other]` is how often `one` beat `other`.
pub(super) fn fit(wins: &[Vec<u64>]) -> Vec<Rating> {
    let count = wins.len();
    let prior_variance = (PRIOR_SPREAD / ELO_PER_LOG_ODDS).powi(2);
    let mut strengths = DVector::<f64>::zeros(count);
    let mut steps = 0;
    loop {
        steps += 1;
        let mut surplus = -&strengths / prior_variance;
        let mut information = DMatrix::identity(count, count) / prior_variance;
        for (one, row) in wins.iter().enumerate() {
            for (other, &won) in row.iter().enumerate() {
                let games = (won + wins[other][one]) as f64;
                let chance = 1.0 / (1.0 + (strengths[other] - strengths[one]).exp());
                surplus[one] += won as f64 - games * chance;
                information[(one, one)] += games * chance * (1.0 - chance);
                information[(one, other)] -= games * chance * (1.0 - chance);
            }
        }
        let factors = information.cholesky().expect("the prior makes it positive definite");
        let step = factors.solve(&surplus);
        // A long step can overshoot where the odds are lopsided.
        strengths += &step / step.amax().max(1.0);
        if step.amax() < 1e-9 || steps == MOST_STEPS {
            // No duel says anything of the mean, so the prior's doubt about it is taken out.
            let variances = factors.inverse().diagonal().add_scalar(-prior_variance / count as f64);
            return strengths.iter().zip(&variances).map(|(&own, &variance)| rating(own, variance)).collect();
        }
    }
}

fn rating(strength: f64, variance: f64) -> Rating {
    let points = |log_odds: f64| (log_odds * ELO_PER_LOG_ODDS).round() as i64;
    let radius = Z * variance.sqrt();
    Rating { rating: points(strength), rating_interval: [strength - radius, strength + radius].map(points) }
}

#[cfg(test)]
mod tests {
    use fogbound_engine::Rng;

    use super::*;

    /// 400 log₁₀ 3.
    #[test]
    fn three_wins_in_four_are_a_lead_of_191() {
        let ratings = fit(&[vec![0, 75_000], vec![25_000, 0]]);
        assert_eq!(ratings[0], Rating { rating: 95, rating_interval: [94, 97] });
        assert_eq!(ratings[1].rating, -95);
    }

    #[test]
    fn a_perfect_score_is_certain_only_after_enough_duels() {
        let least = |wins| fit(&[vec![0, wins], vec![0, 0]])[0].rating_interval[0];
        assert!(least(0) < 0 && least(4) < 0 && least(20) > 0 && least(2_000_000) > least(20));
    }

    #[test]
    fn the_intervals_hold_the_true_ratings_in_a_round_robin_and_a_gauntlet() {
        let truths = [250, 150, 0, -100, -300];
        for challengers in [truths.len(), 1] {
            let mut held = 0;
            for seed in 0..200 {
                let mut rng = Rng::new(seed);
                let mut wins = vec![vec![0; truths.len()]; truths.len()];
                for one in 0..challengers {
                    for other in one + 1..truths.len() {
                        let chance = 1.0 / (1.0 + 10_f64.powf((truths[other] - truths[one]) as f64 / 400.0));
                        let won = (0..40).filter(|_| rng.chance((chance * 1e6) as u32, 1_000_000)).count();
                        wins[one][other] = won as u64;
                        wins[other][one] = 40 - won as u64;
                    }
                }
                for (Rating { rating_interval: [low, high], .. }, truth) in fit(&wins).into_iter().zip(truths)
                {
                    held += usize::from((low..=high).contains(&truth));
                }
            }
            assert!((930..=975).contains(&held), "{held} of 1,000");
        }
    }
}
