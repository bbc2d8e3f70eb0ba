//! Where `hard` puts its ships: where a good attacker looks last, and where this one has not been looking.

use super::Meeting;
use super::prior::{Depth, Prior};
use crate::rules::placement::Placement;
use crate::{Answer, Chart, Ocean, Square};

/// Ships side by side tend to be found together.
pub(super) const TOUCHING: f64 = 0.1;
/// The weight of each [`Depth`] for the smallest ships. One of them is usually found last, so they matter most.
const SMALLEST: [f64; 4] = [20.0, 1.5, 1.0, 1.0];
/// The same for the other ships. More on the rim would make the fleet easy to guess.
const OTHERS: [f64; 4] = [2.0, 1.0, 1.0, 1.0];
/// How much a meeting counts beside the one after it.
const FADING: f64 = 0.85;
/// A place's safety is raised to this power.
const SHARPNESS: usize = 6;
/// The safety of a place that the first attack always finds. One that is never found has 1 more.
const LEAST_SAFETY: f64 = 0.2;
/// No square should be used more than this many times as often as the average one.
const BUSIEST: f64 = 1.8;
/// How many times the busiest squares are relieved.
const LEVELLINGS: usize = 20;

pub(super) fn places<'a>(ocean: &'a Ocean, earlier: &[&Meeting]) -> Prior<'a> {
    let smallest = ocean.ships().iter().map(|ship| ship.size()).min();
    let searches: Vec<_> = earlier.iter().map(|meeting| lateness(&meeting.attacks)).collect();
    let prior = Prior::people(ocean).times(&|placement| {
        let by_depth = if Some(placement.size()) == smallest { SMALLEST } else { OTHERS };
        let safety = safety(ocean, placement, &searches);
        (0..SHARPNESS).fold(by_depth[Depth::of(ocean, placement) as usize], |weight, _| weight * safety)
    });
    (0..LEVELLINGS).fold(prior, |prior, _| levelled(prior))
}

/// With less weight on the squares that it uses too often, which an attacker could learn.
fn levelled(prior: Prior<'_>) -> Prior<'_> {
    let ocean = prior.ocean;
    let mut usage = vec![0.0; ocean.area()];
    for ship in ocean.ships() {
        let placements = prior.placements(ship.size());
        for &placement in placements {
            let chance = prior.weight(placement) / placements.len() as f64;
            placement.squares().for_each(|square| usage[ocean.index(square)] += chance);
        }
    }
    let most = BUSIEST * ocean.fleet_squares() as f64 / ocean.area() as f64;
    prior.times(&|placement| {
        placement.squares().map(|square| most / usage[ocean.index(square)]).fold(1.0, f64::min)
    })
}

/// How late the `searches` would have found a ship at `placement`, on average.
fn safety(ocean: &Ocean, placement: Placement, searches: &[Vec<f64>]) -> f64 {
    let (mut sum, mut weight) = (0.0, 0.0);
    for lateness in searches {
        let found = placement.squares().map(|square| lateness[ocean.index(square)]).fold(1.0, f64::min);
        (sum, weight) = (FADING * sum + found, FADING * weight + 1.0);
    }
    LEAST_SAFETY + sum / f64::max(weight, 1.0)
}

/// For each square, how late the search came to it: from 0 for the first attack to 1 for never.
///
/// An attack beside a hit is left out, as it tells where the ships were and not how the player searches.
fn lateness(chart: &Chart) -> Vec<f64> {
    let ocean = chart.ocean();
    let (mut lateness, mut hits, mut searched) = (vec![1.0; ocean.area()], Vec::<Square>::new(), 0.0);
    for shot in chart.shots() {
        let is_beside =
            |hit: &Square| hit.row.abs_diff(shot.square.row) + hit.col.abs_diff(shot.square.col) == 1;
        if !hits.iter().any(is_beside) {
            // A checkerboard finds all but the smallest boats in half the squares.
            lateness[ocean.index(shot.square)] = f64::min(2.0 * searched / ocean.area() as f64, 1.0);
            searched += 1.0;
        }
        hits.extend((shot.answer != Answer::Miss).then_some(shot.square));
    }
    lateness
}
