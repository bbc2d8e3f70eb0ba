//! The solver, against the plain search that the tests check it with, and the generator.

#[path = "../../games/planet/tests/planet/plain_search.rs"]
mod plain_search;

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput};
use fogbound_engine::Rng;
use fogbound_planet::{Level, Solution, Solver};

use crate::plain_search::{Recipe, best_win};

fn small_maps(criterion: &mut Criterion) {
    let recipe = Recipe { rows: 9, cols: 10, oxygen: 30, hp: 5, goblins: 3, traps: 2, volcanoes: 1 };
    let levels: Vec<_> = (0..20).map(|seed| recipe.level(&mut Rng::new(seed))).collect();
    let mut group = criterion.benchmark_group("solve 20 maps of 9x10");
    group
        .throughput(Throughput::Elements(levels.len() as u64))
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat);
    group.bench_function("baseline: plain search", |b| {
        b.iter(|| black_box(&levels).iter().map(best_win).collect::<Vec<_>>())
    });
    group.bench_function("solver", |b| {
        b.iter(|| black_box(&levels).iter().map(|level| Solver::new().solve(level)).collect::<Vec<_>>())
    });
}

fn large_map(criterion: &mut Criterion) {
    let recipe =
        Recipe { rows: 256, cols: 256, oxygen: 2000, hp: 5, goblins: 1000, traps: 50, volcanoes: 20 };
    let level = recipe.level(&mut Rng::new(1));
    let mut group = criterion.benchmark_group("solve 256x256 with 1000 goblins");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).bench_function("solver", |b| {
        b.iter(|| {
            let solution = Solver::new().solve(black_box(&level));
            assert!(matches!(solution, Solution::Win(win) if win.is_optimal() && win.hp() == recipe.hp));
        });
    });
}

/// Each preset at two sizes, of which the second has ten times the area, or is the largest.
fn generator(criterion: &mut Criterion) {
    for (preset, sizes) in [
        ("easy", [(7, 9), (22, 28)]),
        ("normal", [(9, 10), (30, 30)]),
        ("hard", [(12, 14), (38, 44)]),
        ("tricky", [(9, 10), (24, 24)]),
        ("expert", [(10, 11), (24, 24)]),
        ("normal", [(20, 20), (64, 64)]),
    ] {
        let mut group = criterion.benchmark_group(format!("generate 100 {preset} levels"));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        for (rows, cols) in sizes {
            let generate = |seed| Level::generate(preset, seed, Some((rows, cols))).unwrap();
            group.bench_function(format!("{rows}x{cols}"), |b| {
                b.iter(|| (0..100).map(generate).collect::<Vec<_>>())
            });
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    small_maps(&mut criterion);
    large_map(&mut criterion);
    generator(&mut criterion);
    criterion.final_summary();
}
