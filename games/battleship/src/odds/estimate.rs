//! Odds from a sample of layouts, for oceans too large to count.

use fogbound_engine::{Budget, Rng};

use crate::Chart;
use crate::odds::evidence::Evidence;
use crate::odds::exact::Survey;
use crate::odds::sampler::{PLACEMENT_WORK, Sampler, Scan};
use crate::odds::{Census, Effort};
use crate::rules::placement::Placement;

/// A larger sample is drawn in batches, to bound the memory.
const MAX_POPULATION: usize = 16_384;

/// A sample of the layouts that fit. It is empty if none was found.
pub(crate) fn sample(chart: &Chart, effort: Effort, budget: &Budget<'_>) -> Census {
    sample_each(chart, &Evidence::new(chart), effort, budget, &mut |_| {})
}

/// The same, ship by ship.
pub(crate) fn survey(chart: &Chart, effort: Effort, budget: &Budget<'_>) -> Survey {
    let (evidence, ocean) = (Evidence::new(chart), chart.ocean());
    let mut uses = vec![vec![0; 2 * ocean.area()]; ocean.ships().len()];
    let census = sample_each(chart, &evidence, effort, budget, &mut |layout| {
        uses.iter_mut()
            .zip(layout)
            .for_each(|(uses, &placement)| uses[ocean.placement_index(placement)] += 1);
    });
    let ships = evidence.placements.iter().zip(&uses).map(|(placements, uses)| {
        let counted = placements.iter().map(|&placement| (placement, uses[ocean.placement_index(placement)]));
        counted.filter(|&(_, uses)| uses > 0).collect()
    });
    Survey { census, ships: ships.collect() }
}

fn sample_each(
    chart: &Chart,
    evidence: &Evidence,
    effort: Effort,
    budget: &Budget<'_>,
    visit: &mut dyn FnMut(&[Placement]),
) -> Census {
    let ocean = chart.ocean();
    let (sampler, mut rng) = (Sampler::new(evidence), Rng::new(0));
    let mut census = Census { layouts: 0, counts: vec![0; ocean.area()] };
    // Where ships may not touch, a sweep of the skyline has been tried first, and has had most of the time.
    let placements = if ocean.touching() { effort.placements } else { effort.placements / 3 };
    // On a crowded ocean, a partial scan can miss the few placements that are left.
    for scan in [Scan::Partial, Scan::Full] {
        let placements = (placements as u64).min(budget.left() / PLACEMENT_WORK) as usize;
        let wanted = (placements / sampler.work_per_layout(scan)).max(1);
        let batches = wanted.div_ceil(MAX_POPULATION);
        for layout in (0..batches).flat_map(|_| sampler.draw(wanted / batches, scan, &mut rng, budget)) {
            let layout = &layout.placements[..ocean.ships().len()];
            census.layouts += 1;
            for placement in layout {
                placement.squares().for_each(|square| census.counts[ocean.index(square)] += 1);
            }
            visit(layout);
        }
        if census.layouts > 0 {
            break;
        }
    }
    census
}
