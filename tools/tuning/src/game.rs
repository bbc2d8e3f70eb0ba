//! One game of self-play, with measures of each position and of the luck in each attack.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use fogbound_battleship::tunable::tactics::afloat::{Place, total_chance};
use fogbound_battleship::tunable::tactics::finishing::misses_to_sink;
use fogbound_battleship::tunable::tactics::route::Route;
use fogbound_battleship::tunable::tactics::tuning::{FEATURES, Tuning, Weights};
use fogbound_battleship::tunable::tactics::{Dilemma, sure_hit};
use fogbound_battleship::tunable::{Survey, best_endgame_attack, survey};
use fogbound_battleship::{Battleship, Chart, Report, Square};
use fogbound_engine::{Budget, Game, Rng};
use rayon::prelude::*;

pub(crate) const POSITION: usize = 8;
pub(crate) const LUCK: usize = 8;

/// A way to play.
#[derive(Clone, Copy)]
pub(crate) struct Player {
    pub(crate) tuning: Tuning,
    pub(crate) solves_endgames: bool,
    /// How much dearer a candidate is when it is chosen e times less often. At 0 the cheapest always is.
    pub(crate) spread: f32,
    /// The first attack, unless the tactics choose it.
    pub(crate) first_attack: Option<Square>,
}

/// One choice of a game.
pub(crate) struct Sample {
    pub(crate) phase: usize,
    pub(crate) is_miss: bool,
    /// How the chosen candidate's features differ from the expected ones.
    pub(crate) surprise: [f32; FEATURES],
    pub(crate) position: Prospects,
    /// Each of these averages 0, however one plays.
    pub(crate) luck: [f32; LUCK],
}

/// How hard the position was before a choice.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prospects {
    planned_attacks: f32,
    planned_cost: f32,
    misses_to_sink: f32,
    /// The expected number of ships that have not been hit.
    unhit_ships: f32,
    /// The expected sum of their sizes.
    unhit_squares: f32,
    /// How many more ships are unhit than expected.
    extra_unhit_ships: f32,
    /// The same, with each ship weighed by the attacks that finding it would save.
    extra_unhit_savings: f32,
}

impl Prospects {
    /// Its columns of the regression. The first is the intercept.
    pub(crate) fn terms(self) -> [f32; POSITION] {
        [
            1.0,
            self.planned_attacks,
            self.planned_cost,
            self.misses_to_sink,
            self.unhit_ships,
            self.unhit_squares,
            self.extra_unhit_ships,
            self.extra_unhit_savings,
        ]
    }
}

pub(crate) fn number(is_so: bool) -> f32 {
    f32::from(u8::from(is_so))
}

/// A square, and how its features differ from the expected ones.
fn draw(dilemma: &Dilemma, weights: &Weights, spread: f32, rng: &mut Rng) -> (usize, [f32; FEATURES]) {
    let least = dilemma.costs(weights).fold(f32::MAX, f32::min);
    let lots: Vec<_> =
        dilemma.costs(weights).map(|cost| (((least - cost) / spread).exp() * 1e4) as u32).collect();
    let total = lots.iter().sum();
    let (ticket, mut sold) = (rng.below(total), 0);
    let chosen = lots.iter().position(|lot| {
        sold += lot;
        ticket < sold
    });
    let chosen = &dilemma.candidates[chosen.unwrap()];
    let expected = |index: usize| {
        let amounts = dilemma.candidates.iter().zip(&lots).map(|(it, &lot)| it.amounts[index] * lot as f32);
        amounts.sum::<f32>() / total as f32
    };
    (chosen.square, std::array::from_fn(|index| chosen.amounts[index] - expected(index)))
}

/// `truth` has the squares of each ship afloat.
fn sample(
    dilemma: &Dilemma,
    route: &Route,
    truth: &[u128],
    square: usize,
    surprise: [f32; FEATURES],
) -> Sample {
    let Dilemma { afloat, phase, .. } = dilemma;
    let is_hit = truth.iter().any(|ship| ship >> square & 1 == 1);
    let damaged: Vec<Place> = afloat.ships.iter().flat_map(|ship| &ship.damaged).copied().collect();
    let sinking = misses_to_sink(&damaged, afloat.attacked) / total_chance(&damaged).max(1.0);
    let mut position = Prospects {
        planned_attacks: route.plan.attacks,
        planned_cost: route.plan.cost,
        misses_to_sink: sinking,
        ..Prospects::default()
    };
    let mut luck = [0.0; LUCK];
    for ((ship, truth), saving) in afloat.ships.iter().zip(truth).zip(route.savings(&afloat.ships)) {
        let (is_unhit, unhit) = (truth & afloat.attacked == 0, total_chance(&ship.hidden));
        let size = f32::from(ship.size);
        position.unhit_ships += unhit;
        position.unhit_squares += unhit * size;
        position.extra_unhit_ships += number(is_unhit) - unhit;
        position.extra_unhit_savings += (number(is_unhit) - unhit) * saving;
        let found = number(is_unhit && truth >> square & 1 == 1) - ship.chance_found_at(square);
        let worth = [saving, 1.0, size, route.plan.attacks, number(afloat.ships.len() == 1)];
        luck.iter_mut().zip(worth).for_each(|(sum, worth)| *sum += found * worth);
    }
    if !damaged.is_empty() {
        let chance = afloat.targets.iter().find(|target| target.0 == square).unwrap().1;
        luck[5..].copy_from_slice(&[1.0, chance, sinking].map(|worth| (number(is_hit) - chance) * worth));
    }
    Sample { phase: *phase as usize, is_miss: !is_hit, surprise, position, luck }
}

/// What a position gives to think about: a sure hit, or a choice.
type Thoughts = (Survey, Result<(Dilemma, Route), Square>);

/// Games share their first moves, which cost the most.
#[derive(Default)]
struct Openings(Mutex<HashMap<Vec<Report>, Arc<Thoughts>>>);

impl Player {
    fn think(&self, chart: &Chart, openings: &Openings) -> Arc<Thoughts> {
        let mut key: Vec<_> = chart.reports().collect();
        key.sort_by_key(|report| report.square);
        let known = openings.0.lock().unwrap().get(&key).cloned();
        known.unwrap_or_else(|| {
            let survey = survey(chart, &Budget::default()).unwrap();
            let choice = sure_hit(chart, &survey)
                .map_or_else(|| Ok(Dilemma::new(chart, &survey, self.tuning.constants).unwrap()), Err);
            let (thoughts, mut openings) = (Arc::new((survey, choice)), openings.0.lock().unwrap());
            if chart.stats().sunk() == 0 && openings.len() < 40_000 {
                openings.insert(key, Arc::clone(&thoughts));
            }
            thoughts
        })
    }

    fn play(&self, preset: &str, seed: u64, openings: &Openings) -> Vec<Sample> {
        let level = Battleship::generate(preset, seed).unwrap();
        let (mut state, mut rng, mut samples) = (Battleship::start(&level), Rng::stream(seed, 1), Vec::new());
        let index = |square: Square| usize::from(square.row * level.ocean().cols() + square.col);
        while !Battleship::status(&state).is_over() {
            let chart = Battleship::view(&state);
            let (survey, choice) = &*self.think(chart, openings);
            let ending = self
                .solves_endgames
                .then(|| best_endgame_attack(chart, survey, &Budget::default()))
                .flatten();
            let forced = ending.or(self.first_attack.filter(|_| chart.shots().is_empty()));
            let square = choice.as_ref().map_or_else(
                |&sure| sure,
                |(dilemma, route)| {
                    // Without touching, the first counts are too dear to make afresh for each game.
                    let explores =
                        self.spread > 0.0 && (level.ocean().touching() || chart.stats().sunk() > 0);
                    let (square, surprise) = match forced {
                        Some(square) => (index(square), [0.0; FEATURES]),
                        None if explores => draw(dilemma, &self.tuning.weights, self.spread, &mut rng),
                        None => (dilemma.cheapest(&self.tuning.weights).unwrap().square, [0.0; FEATURES]),
                    };
                    let afloat = level.ships().iter().enumerate().filter(|&(ship, _)| !chart.is_sunk(ship));
                    let truth: Vec<_> =
                        afloat.map(|(_, ship)| ship.squares().map(|own| 1 << index(own)).sum()).collect();
                    samples.push(sample(dilemma, route, &truth, square, surprise));
                    dilemma.afloat.square(square)
                },
            );
            Battleship::apply(&mut state, &square, &mut Vec::new()).unwrap();
        }
        samples
    }

    pub(crate) fn games(&self, preset: &str, seeds: std::ops::Range<u64>) -> Vec<Vec<Sample>> {
        let openings = Openings::default();
        seeds.into_par_iter().map(|seed| self.play(preset, seed, &openings)).collect()
    }
}
