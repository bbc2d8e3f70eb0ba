use std::collections::HashMap;

use fogbound_battleship::{Battleship, Level, Ocean, Ship, Square};
use fogbound_engine::{Game, Rng};

use crate::oceans::ocean;

const DRAWS_PER_LAYOUT: usize = 200;

/// How many standard deviations the draws lie from uniform, by the chi-square test.
fn unevenness(layouts: usize, mut draw: impl FnMut() -> Vec<Ship>) -> f64 {
    let mut seen = HashMap::new();
    for _ in 0..layouts * DRAWS_PER_LAYOUT {
        let squares: Vec<Square> = draw().iter().flat_map(Ship::squares).collect();
        *seen.entry(squares).or_insert(0.0) += 1.0;
    }
    assert_eq!(seen.len(), layouts);
    let (expected, freedom) = (DRAWS_PER_LAYOUT as f64, (layouts - 1) as f64);
    let chi_square: f64 = seen.values().map(|times: &f64| (times - expected).powi(2) / expected).sum();
    (chi_square - freedom) / (2.0 * freedom).sqrt()
}

fn random_ships(ocean: &Ocean, rng: &mut Rng) -> Vec<Ship> {
    Level::random(ocean.clone(), rng).unwrap().ships().to_vec()
}

#[test]
fn fleets_are_uniform_where_placing_in_turn_is_not() {
    // On one row of 7, the 3 at either end leaves the 2 three placements, and elsewhere two.
    let (whole, rng) = (ocean(1, 7, true, &[3, 2]), &mut Rng::new(1));
    assert!(unevenness(12, || random_ships(&whole, rng)) < 3.0);

    let (first, second) = (ocean(1, 7, true, &[3]), ocean(1, 7, true, &[2]));
    let in_turn = || {
        let first = random_ships(&first, rng).remove(0);
        let is_clear =
            |ship: &Ship| ship.squares().all(|square| first.squares().all(|taken| taken != square));
        let second = std::iter::repeat_with(|| random_ships(&second, rng).remove(0)).find(is_clear).unwrap();
        vec![first, second]
    };
    assert!(unevenness(12, in_turn) > 10.0);
}

#[test]
fn fleets_that_may_not_touch_are_uniform_and_a_single_square_counts_once() {
    // Each of the 8 edge placements of the 2 leaves the 1 three squares; the 4 through the centre leave none.
    let (apart, rng) = (ocean(3, 3, false, &[2, 1]), &mut Rng::new(2));
    assert!(unevenness(24, || random_ships(&apart, rng)) < 3.0);
}

#[test]
fn a_resampled_fleet_is_uniform_over_those_that_fit() {
    let file = "rows = 1\ncols = 7\nship = [{name = 'A', size = 3, orientation = 'horizontal', row = 0, col = 0}, \
                {name = 'B', size = 2}]";
    let mut state = Battleship::start(&Battleship::parse(file, 0).unwrap());
    Battleship::apply(&mut state, &Square::new(0, 2), &mut Vec::new()).unwrap();
    // With a ship on the third square: the 3 in 3 + 2 + 2 layouts, and the 2 in 2 + 1.
    let rng = &mut Rng::new(3);
    let draw = || Battleship::reveal(&Battleship::resample(Battleship::view(&state), rng).unwrap()).ships;
    assert!(unevenness(10, draw) < 3.0);
}

#[test]
fn a_crowded_fleet_is_placed_for_every_seed_or_for_none() {
    // A uniform draw gives up on this about half the time.
    let crowded = ocean(8, 8, true, &[3, 3, 2, 2, 3, 4, 2, 2, 4, 4, 3, 4, 3, 4, 2]);
    let fleets: Vec<_> =
        (1..=4).map(|seed| Level::random(crowded.clone(), &mut Rng::new(seed)).unwrap()).collect();
    for (index, fleet) in fleets.iter().enumerate() {
        assert!(Level::new(8, 8, true, fleet.ships()).is_ok() && !fleets[..index].contains(fleet));
    }
}
