//! How `hard` attacks: by the advisor's tactics, on odds that allow for who placed the fleet.

use fogbound_engine::Rng;

use super::belief::Belief;
use super::{Meeting, habits, survey};
use crate::advisor::tactics;
use crate::odds::exact::{Squares, Survey};
use crate::odds::sampler::fraction;
use crate::rules::placement::Placement;
use crate::{Chart, Square};

/// For a whole duel, each square seems up to this much likelier than it is. So no two searches are alike.
const WHIM: f64 = 0.1;
/// In a salvo, what is left of an unhit placement's weight once a square of it has been chosen.
const COVERED: f64 = 0.01;
/// The same for a placement on a hit, whose other squares are still wanted if it is right.
const COVERED_DAMAGED: f64 = 0.5;

/// `count` squares must be open. `style` must give the same numbers at every turn of a duel.
pub(super) fn attacks(chart: &Chart, count: usize, earlier: &[&Meeting], style: &mut Rng) -> Vec<Square> {
    let (ocean, survey) = (chart.ocean(), survey(chart));
    if survey.census.layouts == 0 {
        return chart.open_squares().take(count).collect();
    }
    let is_sure = |&square: &Square| survey.census.counts[ocean.index(square)] == survey.census.layouts;
    let mut chosen: Vec<_> = chart.open_squares().filter(is_sure).take(count).collect();
    if chosen.len() == count {
        return chosen;
    }
    let mut belief = belief(chart, &survey, earlier, style);
    while let Some(square) = choose(chart, &belief.survey(&chosen), &chosen) {
        chosen.push(square);
        if chosen.len() == count {
            break;
        }
        belief.reweigh(&|placement| match placement.covers(square) {
            true if placement.squares().any(|square| chart.is_attacked(square)) => COVERED_DAMAGED,
            true => COVERED,
            false => 1.0,
        });
    }
    chosen
}

/// The blend of what each theory gives, by how well it accounts for the shots so far.
fn belief<'a>(chart: &'a Chart, survey: &Survey, earlier: &[&Meeting], style: &mut Rng) -> Belief<'a> {
    let ocean = chart.ocean();
    let whims: Vec<_> = ocean.squares().map(|_| 1.0 + WHIM * fraction(style)).collect();
    let touching = habits::touching(earlier);
    let mut start = Belief::new(chart, survey);
    start.reweigh(&|placement| {
        let whim: f64 = placement.squares().map(|square| whims[ocean.index(square)]).product();
        whim * beside_hits(chart, placement, touching)
    });
    let (mut blend, mut total) = (start.clone(), 0.0);
    for theory in habits::theories(ocean, earlier) {
        let mut belief = start.clone();
        let chance = theory.chance * belief.reweigh(&|placement| theory.prior.weight(placement));
        total += chance;
        blend.blend(&belief, chance / total);
    }
    blend
}

/// The weight of `placement` for a player whose ships lie side by side `touching` times as often as by chance.
fn beside_hits(chart: &Chart, placement: Placement, touching: f64) -> f64 {
    let hits = || chart.hits().iter().map(|hit| hit.square);
    match hits().any(|hit| !placement.covers(hit) && placement.borders(Placement { first: hit, last: hit })) {
        // The other ship is beside a hit too, and takes the other half.
        true if hits().any(|hit| placement.covers(hit)) => touching.sqrt(),
        true => touching,
        false => 1.0,
    }
}

fn choose(chart: &Chart, survey: &Survey, chosen: &[Square]) -> Option<Square> {
    let (ocean, counts) = (chart.ocean(), &survey.census.counts);
    let open = chart.open_squares().filter(|square| !chosen.contains(square));
    let likeliest = open.max_by_key(|&square| counts[ocean.index(square)])?;
    let can_plan = ocean.area() <= Squares::BITS as usize && counts[ocean.index(likeliest)] > 0;
    let planned = can_plan.then(|| tactics::choose(chart, survey)).flatten();
    Some(planned.map_or(likeliest, |(square, _)| square))
}
