//! Odds from a sample of layouts, for oceans too large to count.

use fogbound_engine::Rng;

use crate::Chart;
use crate::odds::evidence::Evidence;
use crate::odds::sampler::{Sampler, Scan};
use crate::odds::{Budget, Census};

/// A larger sample is drawn in batches, to bound the memory.
const MAX_POPULATION: usize = 16_384;

/// A sample of the layouts that fit. It is empty if none was found.
pub(crate) fn sample(chart: &Chart, budget: Budget) -> Census {
    let (evidence, ocean) = (Evidence::new(chart), chart.ocean());
    let (sampler, mut rng, cols) = (Sampler::new(&evidence), Rng::new(0), usize::from(ocean.cols()));
    let mut census = Census { layouts: 0, counts: vec![0; usize::from(ocean.rows()) * cols] };
    // Where ships may not touch, a sweep of the skyline has been tried first, and has had most of the time.
    let placements = if ocean.touching() { budget.placements } else { budget.placements / 3 };
    // On a crowded ocean, a partial scan can miss the few placements that are left.
    for scan in [Scan::Partial, Scan::Full] {
        let wanted = (placements / sampler.work_per_layout(scan)).max(1);
        let batches = wanted.div_ceil(MAX_POPULATION);
        for layout in (0..batches).flat_map(|_| sampler.draw(wanted / batches, scan, &mut rng)) {
            census.layouts += 1;
            for placement in &layout.placements[..ocean.ships().len()] {
                placement
                    .squares()
                    .for_each(|at| census.counts[usize::from(at.row) * cols + usize::from(at.col)] += 1);
            }
        }
        if census.layouts > 0 {
            break;
        }
    }
    census
}
