//! Choosing an attack with the rest of the game in mind.
//!
//! Most misses come while searching for the last small ship. So a few likely attacks are each held against
//! plans for the whole search, and the weights in [`tuning`] turn what is found into misses.

pub mod afloat;
pub mod finishing;
mod plan;
pub mod route;
mod searching;
pub mod tuning;

use self::afloat::Afloat;
use self::plan::Hunt;
use self::route::Route;
use self::tuning::{Constants, FEATURES, Feature, Phase, Tuning, Weights};
use super::Aim;
use crate::odds::exact::{FLEET, Survey};
use crate::{Chart, Ocean, Square};

pub struct Candidate {
    pub square: usize,
    /// How much it has of each [`Feature`].
    pub amounts: [f32; FEATURES],
}

impl Candidate {
    fn new(square: usize, features: &[(Feature, f32)]) -> Self {
        let mut amounts = [0.0; FEATURES];
        features.iter().for_each(|&(feature, amount)| amounts[feature as usize] = amount);
        Self { square, amounts }
    }
}

/// A choice with no sure hit in it.
pub struct Dilemma {
    pub afloat: Afloat,
    pub phase: Phase,
    pub candidates: Vec<Candidate>,
}

pub fn tuning_for(ocean: &Ocean) -> &'static Tuning {
    if ocean.touching() { &tuning::TOUCHING } else { &tuning::APART }
}

/// `None` if no ship is afloat, or more than a plan can hold.
pub(crate) fn choose(chart: &Chart, survey: &Survey) -> Option<(Square, Aim)> {
    let Tuning { weights, constants } = tuning_for(chart.ocean());
    sure_hit(chart, survey).map(|square| (square, Aim::Finishing)).or_else(|| {
        let (dilemma, _) = Dilemma::new(chart, survey, *constants)?;
        let aim = if dilemma.phase == Phase::Finishing { Aim::Finishing } else { Aim::Searching };
        Some((dilemma.afloat.square(dilemma.cheapest(weights)?.square), aim))
    })
}

/// It must be attacked some time, and the sooner it is, the more its answer helps.
pub fn sure_hit(chart: &Chart, survey: &Survey) -> Option<Square> {
    let mut squares = chart.ocean().squares().zip(&survey.census.counts);
    let is_sure =
        |&(square, &count): &(Square, &u64)| count == survey.census.layouts && !chart.is_attacked(square);
    squares.find(is_sure).map(|(square, _)| square)
}

impl Dilemma {
    /// With the route to all the ships.
    pub fn new(chart: &Chart, survey: &Survey, constants: Constants) -> Option<(Self, Route)> {
        let afloat = Some(Afloat::new(chart, survey, constants))
            .filter(|own| (1..=FLEET).contains(&own.ships.len()))?;
        let route = Route::new(Hunt::new(afloat.ships.iter(), false, constants), afloat.cols);
        let phase = match afloat.ships.len() {
            // Where sinkings are not told, a hit nearly always leaves some chance of a damaged ship.
            _ if afloat.expected_damaged() > 0.25 => Phase::Finishing,
            1 => Phase::SearchingForTheLast,
            _ => Phase::Searching,
        };
        let candidates =
            if phase == Phase::Finishing { finishing::candidates } else { searching::candidates };
        Some((Self { candidates: candidates(&afloat, &route), afloat, phase }, route))
    }

    /// For each candidate, the misses that it is expected to bring, give or take the same amount for all.
    pub fn costs(&self, weights: &Weights) -> impl Iterator<Item = f32> {
        let cost = |candidate: &Candidate| {
            weights
                .iter()
                .map(|&(feature, costs)| candidate.amounts[feature as usize] * costs[self.phase as usize])
                .sum()
        };
        self.candidates.iter().map(cost)
    }

    pub fn cheapest(&self, weights: &Weights) -> Option<&Candidate> {
        let costs = self.candidates.iter().zip(self.costs(weights));
        costs.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(candidate, _)| candidate)
    }
}
