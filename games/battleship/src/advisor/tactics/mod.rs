//! Choosing an attack with the rest of the game in mind.
//!
//! Most misses come while searching for the last small ship. So a few likely attacks are each held against
//! [`plan`]s for the whole search, and the [`weights`], fitted in self-play, turn what is found into misses.

mod afloat;
mod finishing;
#[cfg(test)]
mod fit;
mod plan;
mod route;
mod searching;
mod weights;

use self::afloat::Afloat;
use self::plan::Hunt;
use self::route::Route;
use self::weights::{FITTED, TRAITS, Weights};
use crate::odds::exact::Survey;
use crate::{Chart, Square};

/// About how many squares are weighed.
const CANDIDATES: usize = 8;

/// Each has its own weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Searching,
    SearchingForTheLast,
    Finishing,
}

struct Candidate {
    square: usize,
    /// [`weights`] names them.
    traits: [f32; TRAITS],
}

/// A choice with no sure hit in it.
struct Dilemma {
    afloat: Afloat,
    phase: Phase,
    candidates: Vec<Candidate>,
}

/// Whether some ship has been hit and still floats.
pub(crate) fn is_finishing(chart: &Chart) -> bool {
    let sunk = chart.ocean().ships().iter().enumerate().filter(|&(ship, _)| chart.is_sunk(ship));
    chart.stats().hits() > sunk.map(|(_, class)| usize::from(class.size())).sum::<usize>()
}

/// `None` once every ship has sunk.
pub(crate) fn choose(chart: &Chart, survey: &Survey) -> Option<Square> {
    choose_by(&FITTED, chart, survey)
}

fn choose_by(weights: &Weights, chart: &Chart, survey: &Survey) -> Option<Square> {
    sure_hit(chart, survey).or_else(|| {
        let (dilemma, _) = Dilemma::new(chart, survey)?;
        let costs = dilemma.candidates.iter().zip(dilemma.costs(weights));
        let (cheapest, _) = costs.min_by(|one, other| one.1.total_cmp(&other.1))?;
        Some(dilemma.afloat.square(cheapest.square))
    })
}

/// It must be attacked some time, and the sooner it is, the more its answer helps.
fn sure_hit(chart: &Chart, survey: &Survey) -> Option<Square> {
    let mut squares = chart.ocean().squares().zip(&survey.census.counts);
    let is_sure =
        |&(square, &count): &(Square, &u64)| count == survey.census.layouts && !chart.is_attacked(square);
    squares.find(is_sure).map(|(square, _)| square)
}

impl Dilemma {
    /// With the route to all the ships. `None` once every ship has sunk.
    fn new(chart: &Chart, survey: &Survey) -> Option<(Self, Route)> {
        let afloat = Some(Afloat::new(chart, survey)).filter(|afloat| !afloat.ships.is_empty())?;
        let route = Route::new(Hunt::new(afloat.ships.iter(), false), afloat.cols);
        let (phase, candidates) = match (is_finishing(chart), afloat.ships.len()) {
            (true, _) => (Phase::Finishing, finishing::candidates(&afloat, &route)),
            (false, 1) => (Phase::SearchingForTheLast, searching::candidates(&afloat, &route)),
            (false, _) => (Phase::Searching, searching::candidates(&afloat, &route)),
        };
        Some((Self { afloat, phase, candidates }, route))
    }

    /// For each candidate, the misses that it is expected to bring, give or take the same amount for all.
    fn costs(&self, weights: &Weights) -> impl Iterator<Item = f32> {
        let weights = weights[self.phase as usize];
        let cost = move |traits: [f32; TRAITS]| {
            traits.iter().zip(weights).map(|(amount, weight)| amount * weight).sum()
        };
        self.candidates.iter().map(move |candidate| cost(candidate.traits))
    }
}
