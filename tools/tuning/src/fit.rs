//! Fitting the weights.
//!
//! Each choice is made at random, leaning to the cheap candidates. The misses that follow are then regressed
//! on how the chosen candidate's features differed from the expected ones. Most of those misses are down to
//! the position and to luck, so measures of both join the regression. They are independent of the choice, so
//! they take noise away and add no bias.

use fogbound_battleship::tunable::tactics::tuning::{FEATURES, PHASES, Weights};
use nalgebra::{DMatrix, DVector};

use crate::game::{LUCK, POSITION, Sample, number};

const TERMS: usize = FEATURES + POSITION + LUCK;

/// Sums for a least-squares fit. The last column of a row is what the others are to explain.
pub(crate) struct Regression(DMatrix<f64>, f64);

impl Regression {
    pub(crate) fn new(terms: usize) -> Self {
        Self(DMatrix::zeros(terms + 1, terms + 1), 0.0)
    }

    pub(crate) fn add(&mut self, row: impl IntoIterator<Item = f32>) {
        let row = DVector::from_iterator(self.0.nrows(), row.into_iter().map(f64::from));
        self.0.ger(1.0, &row, &row, 1.0);
        self.1 += 1.0;
    }

    /// Each term's coefficient, with its standard error. A `ridge` pulls the first terms toward 0.
    pub(crate) fn solve(&self, ridge: &[f64]) -> Vec<(f64, f64)> {
        let terms = self.0.nrows() - 1;
        // Some terms are constant or equal. A slight ridge on all shares their weight out evenly.
        let ridge = DVector::from_fn(terms, |term, _| ridge.get(term).copied().unwrap_or(0.01));
        let square = self.0.view((0, 0), (terms, terms)) + DMatrix::from_diagonal(&ridge);
        let (inverse, sums) = (square.cholesky().unwrap().inverse(), self.0.view((0, terms), (terms, 1)));
        let fitted = &inverse * sums;
        let noise = (self.0[(terms, terms)] - fitted.dot(&sums)) / self.1.max(1.0);
        (0..terms).map(|term| (fitted[term], (noise * inverse[(term, term)]).sqrt())).collect()
    }
}

pub(crate) fn weights(games: &[Vec<Sample>], mut weights: Weights) -> Weights {
    let mut phases: [_; PHASES] = std::array::from_fn(|_| Regression::new(TERMS));
    for game in games {
        let (mut misses, mut luck) = (0.0, [0.0; LUCK]);
        for sample in game.iter().rev() {
            misses += number(sample.is_miss);
            luck.iter_mut().zip(sample.luck).for_each(|(sum, amount)| *sum += amount);
            phases[sample.phase]
                .add(sample.surprise.into_iter().chain(sample.position.terms()).chain(luck).chain([misses]));
        }
    }
    let fitted = phases.each_ref().map(|phase| phase.solve(&[5.0; FEATURES]));
    for (feature, costs) in &mut weights {
        let own = fitted.each_ref().map(|phase| phase[*feature as usize]);
        *costs = own.map(|(cost, _)| (cost * 1000.0).round() as f32 / 1000.0);
        println!("(Feature::{feature:?}, {costs:?}), // give or take {:.3?}", own.map(|(_, error)| error));
    }
    weights
}
