//! Telling whether a change helps: two players on the same fleets, with luck taken out.

use crate::fit::Regression;
use crate::game::{LUCK, Sample, number};

/// A game's measures of luck, and last its misses.
fn totals(game: &[Sample]) -> [f32; LUCK + 1] {
    let amount =
        |sample: &Sample, term: usize| sample.luck.get(term).copied().unwrap_or(number(sample.is_miss));
    std::array::from_fn(|term| game.iter().map(|sample| amount(sample, term)).sum())
}

/// The mean of the last column when there is no luck, and its standard error.
fn without_luck(rows: impl Iterator<Item = [f32; LUCK + 1]>) -> (f64, f64) {
    let mut regression = Regression::new(1 + LUCK);
    rows.for_each(|row| regression.add([1.0].into_iter().chain(row)));
    regression.solve(&[])[0]
}

/// The mean misses in a game, and the standard error.
pub(crate) fn misses(games: &[Vec<Sample>]) -> (f64, f64) {
    without_luck(games.iter().map(|game| totals(game)))
}

/// How many more attacks `changed` takes than `base` on the same fleets, and the standard error.
pub(crate) fn difference(changed: &[Vec<Sample>], base: &[Vec<Sample>]) -> (f64, f64) {
    without_luck(changed.iter().zip(base).map(|(changed, base)| {
        let (changed, base) = (totals(changed), totals(base));
        std::array::from_fn(|term| changed[term] - base[term])
    }))
}
