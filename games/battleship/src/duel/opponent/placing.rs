//! Drawing a fleet by a prior.

use std::sync::Arc;

use fogbound_engine::{Budget, Rng};

use super::prior::Prior;
use crate::odds::evidence::Evidence;
use crate::odds::sampler;
use crate::{Chart, Level, OceanError};

/// How many times each ship is moved.
const SWEEPS: usize = 4;

/// Starts from any legal layout, and moves one ship at a time. Drawing whole fleets until one is legal could
/// take for ever, as a strong prior crowds the ships together.
///
/// A placement's weight is multiplied by `touching` for each ship that it borders.
pub(super) fn draw_fleet(prior: &Prior<'_>, touching: f64, rng: &mut Rng) -> Result<Level, OceanError> {
    let chart = Chart::new(prior.ocean.clone());
    let mut layout = match sampler::draw_one(&Evidence::new(&chart), rng, &Budget::default()) {
        Some(layout) => layout,
        None => Level::random(prior.ocean.clone(), rng)?.ships().iter().map(|ship| ship.placement).collect(),
    };
    for ship in (0..layout.len()).cycle().take(SWEEPS * layout.len()) {
        let placements = prior.placements(layout[ship].size());
        let weigh = |&placement| {
            let others = layout.iter().enumerate().filter(|&(other, _)| other != ship);
            others.fold(prior.weight(placement), |weight, (_, &other)| match other {
                _ if other.comes_within(prior.ocean.gap(), placement) => 0.0,
                _ if other.borders(placement) => weight * touching,
                _ => weight,
            })
        };
        let weights: Vec<_> = placements.iter().map(weigh).collect();
        layout[ship] = draw(&weights, rng).map_or(layout[ship], |index| placements[index]);
    }
    Ok(Level::of_layout(Arc::clone(&chart.ocean), &layout))
}

/// An index, with a chance in proportion to its weight. `None` if all the weights are 0.
pub(super) fn draw(weights: &[f64], rng: &mut Rng) -> Option<usize> {
    let mut ahead = weights.iter().sum::<f64>() * sampler::fraction(rng);
    weights.iter().position(|weight| {
        ahead -= weight;
        ahead < 0.0
    })
}
