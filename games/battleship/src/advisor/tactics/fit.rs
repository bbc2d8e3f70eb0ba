//! Fits the weights by self-play on the `standard` ocean, in about ten minutes on two cores:
//!
//! `cargo test --release -p fogbound-battleship --lib -- --ignored --nocapture`
//!
//! After the first sinking, each choice is made at random, leaning to the cheap candidates. The misses that
//! follow are then regressed on how the chosen candidate's traits differed from the expected ones. Most of
//! those misses are down to the position and to luck, so measures of both join the regression. They are
//! independent of the choice, so they take noise away and add no bias.

use fogbound_engine::{Game, Rng, Strategy};
use nalgebra::{SMatrix, SVector};
use rayon::prelude::*;

use super::afloat::{Place, total_chance};
use super::finishing::misses_to_sink;
use super::route::Route;
use super::weights::{FITTED, TRAITS, Weights};
use super::{Dilemma, choose_by, sure_hit};
use crate::advisor::openings;
use crate::odds::exact;
use crate::{Battleship, Square};

/// Follow the plan, and sink a damaged ship in the fewest misses.
const UNFITTED: Weights = [[1.0, 0.0, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0, 0.0], [0.5, 0.0, 0.5, 0.0, 0.0]];
/// The seeds of each round, and how much dearer a candidate is when it is chosen e times less often.
const ROUNDS: [(std::ops::Range<u64>, f32); 2] = [(0..10_000, 0.08), (10_000..50_000, 0.035)];

const POSITION: usize = 8;
const LUCK: usize = 8;
const TERMS: usize = TRAITS + POSITION + LUCK;

/// One choice of a game.
struct Sample {
    phase: usize,
    is_miss: bool,
    surprise: [f32; TRAITS],
    position: Prospects,
    luck: [f32; LUCK],
}

/// How hard the position was before a choice.
#[derive(Clone, Copy, Default)]
struct Prospects {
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
    fn terms(self) -> [f32; POSITION] {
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

/// The sums for a least-squares fit. The last column is for the misses.
type Moments = SMatrix<f64, TERMS, { TERMS + 1 }>;

fn number(is_so: bool) -> f32 {
    f32::from(u8::from(is_so))
}

/// A candidate, and how its traits differ from the expected ones.
fn draw(dilemma: &Dilemma, weights: &Weights, spread: f32, rng: &mut Rng) -> (usize, [f32; TRAITS]) {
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
        let amounts = dilemma.candidates.iter().zip(&lots).map(|(it, &lot)| it.traits[index] * lot as f32);
        amounts.sum::<f32>() / total as f32
    };
    (chosen.square, std::array::from_fn(|index| chosen.traits[index] - expected(index)))
}

/// `truth` has the squares of each ship afloat.
fn sample(
    dilemma: &Dilemma,
    route: &Route,
    truth: &[u128],
    square: usize,
    surprise: [f32; TRAITS],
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

fn play(seed: u64, opening: &Strategy<Battleship>, weights: &Weights, spread: f32) -> Vec<Sample> {
    let level = Battleship::generate("standard", seed).unwrap();
    let (mut state, mut rng, mut samples) = (Battleship::start(&level), Rng::stream(seed, 1), Vec::new());
    let bit = |square: Square| 1u128 << (square.row * level.ocean().cols() + square.col);
    while !Battleship::status(&state).is_over() {
        let chart = Battleship::view(&state);
        let square = if chart.stats().sunk() == 0 {
            opening(chart, &mut rng).unwrap()
        } else {
            let survey = exact::survey(chart).unwrap();
            sure_hit(chart, &survey).unwrap_or_else(|| {
                let (dilemma, route) = Dilemma::new(chart, &survey).unwrap();
                let (square, surprise) = draw(&dilemma, weights, spread, &mut rng);
                let afloat = level.ships().iter().enumerate().filter(|&(ship, _)| !chart.is_sunk(ship));
                let truth: Vec<_> = afloat.map(|(_, ship)| ship.squares().map(bit).sum()).collect();
                samples.push(sample(&dilemma, &route, &truth, square, surprise));
                dilemma.afloat.square(square)
            })
        };
        Battleship::apply(&mut state, &square, &mut Vec::new()).unwrap();
    }
    samples
}

fn add_game(moments: &mut [Moments; 3], game: &[Sample]) {
    let (mut misses, mut luck) = (0.0, [0.0; LUCK]);
    for sample in game.iter().rev() {
        misses += number(sample.is_miss);
        luck.iter_mut().zip(sample.luck).for_each(|(sum, amount)| *sum += amount);
        let row = sample.surprise.into_iter().chain(sample.position.terms()).chain(luck).chain([misses]);
        let row = SVector::<f64, { TERMS + 1 }>::from_iterator(row.map(f64::from));
        moments[sample.phase] += row.fixed_rows::<TERMS>(0) * row.transpose();
    }
}

fn solve(moments: &Moments) -> [f32; TRAITS] {
    // Some terms are constant or equal in a phase. A slight ridge shares their weight out evenly.
    let square = moments.fixed_columns::<TERMS>(0) + SMatrix::<f64, TERMS, TERMS>::identity() * 0.01;
    let fitted = square.cholesky().unwrap().solve(&moments.column(TERMS));
    std::array::from_fn(|index| (fitted[index] * 1000.0).round() as f32 / 1000.0)
}

fn improve(weights: Weights, seeds: std::ops::Range<u64>, spread: f32) -> Weights {
    let opening = openings::remembering(move |chart| choose_by(&weights, chart, &exact::survey(chart)?));
    let games: Vec<_> = seeds.into_par_iter().map(|seed| play(seed, &opening, &weights, spread)).collect();
    let mut moments = [Moments::zeros(); 3];
    games.iter().for_each(|game| add_game(&mut moments, game));
    moments.each_ref().map(solve)
}

#[test]
#[ignore = "it plays 50,000 games"]
fn self_play_reproduces_the_weights() {
    let fitted = ROUNDS.into_iter().fold(UNFITTED, |weights, (seeds, spread)| {
        let weights = improve(weights, seeds, spread);
        println!("{weights:?}");
        weights
    });
    assert_eq!(fitted, FITTED);
}
