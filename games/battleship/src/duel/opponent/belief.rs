//! Where each ship is thought to lie, when layouts are not all equally likely.

use crate::odds::Census;
use crate::odds::exact::Survey;
use crate::rules::placement::Placement;
use crate::{Chart, Square};

/// How many times the hits are balanced.
const ROUNDS: usize = 8;
/// The layouts that a belief's survey stands for.
const LAYOUTS: u64 = 1 << 40;

#[derive(Clone, Copy)]
struct Place {
    ship: usize,
    placement: Placement,
    chance: f64,
}

#[derive(Clone)]
pub(super) struct Belief<'a> {
    chart: &'a Chart,
    places: Vec<Place>,
    /// For each hit, the `places` that cover it.
    on_hits: Vec<Vec<usize>>,
}

impl<'a> Belief<'a> {
    /// That all the layouts of `survey` are equally likely.
    pub(super) fn new(chart: &'a Chart, survey: &Survey) -> Self {
        let mut places = Vec::new();
        for (ship, placements) in survey.ships.iter().enumerate() {
            for &(placement, uses) in placements {
                places.push(Place { ship, placement, chance: uses as f64 / survey.census.layouts as f64 });
            }
        }
        let covering = |hit| (0..places.len()).filter(|&place| places[place].placement.covers(hit)).collect();
        let on_hits = chart.hits().iter().map(|hit| covering(hit.square)).collect();
        Self { chart, places, on_hits }
    }

    /// Weighs each layout by the product of its placements' `factor`s, which must be above 0. Returns about
    /// the mean weight of a layout, which is how well the factors account for the shots.
    ///
    /// A ship that grows less likely to lie on a hit leaves it to the others. So the placements on each hit are
    /// scaled in turn until it has one ship and each ship has one place (iterative proportional fitting).
    pub(super) fn reweigh(&mut self, factor: &dyn Fn(Placement) -> f64) -> f64 {
        let mut totals = vec![0.0; self.chart.ocean().ships().len()];
        for place in &mut self.places {
            place.chance *= factor(place.placement);
            totals[place.ship] += place.chance;
        }
        let mut mean_weight = 1.0;
        for on_hit in self.on_hits.iter().cycle().take(ROUNDS * self.on_hits.len()) {
            let share = |&place: &usize| self.places[place].chance / totals[self.places[place].ship];
            let ships_on_it: f64 = on_hit.iter().map(share).sum();
            mean_weight *= ships_on_it;
            for &place in on_hit {
                let Place { ship, chance, .. } = &mut self.places[place];
                let scaled = *chance / ships_on_it;
                totals[*ship] += scaled - *chance;
                *chance = scaled;
            }
        }
        self.places.iter_mut().for_each(|place| place.chance /= totals[place.ship]);
        mean_weight * totals.iter().product::<f64>()
    }

    /// Moves a `share` of the way to `other`, which must come from the same survey.
    pub(super) fn blend(&mut self, other: &Self, share: f64) {
        for (own, other) in self.places.iter_mut().zip(&other.places) {
            own.chance += share * (other.chance - own.chance);
        }
    }

    /// As a count of layouts, with none on the `barred` squares.
    pub(super) fn survey(&self, barred: &[Square]) -> Survey {
        let ocean = self.chart.ocean();
        let (mut counts, mut ships) = (vec![0; ocean.area()], vec![Vec::new(); ocean.ships().len()]);
        for &Place { ship, placement, chance } in &self.places {
            let uses = ((chance * LAYOUTS as f64) as u64).clamp(1, LAYOUTS);
            ships[ship].push((placement, uses));
            placement.squares().for_each(|square| counts[ocean.index(square)] += uses);
        }
        // Only the exact count can tell that a hit is sure.
        counts.iter_mut().for_each(|count| *count = (LAYOUTS - 1).min(*count));
        barred.iter().for_each(|&square| counts[ocean.index(square)] = 0);
        Survey { census: Census { layouts: LAYOUTS, counts }, ships }
    }
}
