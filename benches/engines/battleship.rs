//! Moves per second and the time to count layouts, each beside a baseline in the same group.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use fogbound_battleship::{Battleship, Chart, Counter, Ocean, Odds, Ship};
use fogbound_engine::{Game, Rng};

fn moves(criterion: &mut Criterion) {
    let level = Battleship::generate("standard", 1).unwrap();
    let mut attacks: Vec<_> = level.ocean().squares().collect();
    Rng::new(1).shuffle(&mut attacks);
    let fleet: Vec<_> = level.ships().iter().flat_map(Ship::squares).collect();
    attacks.truncate(attacks.iter().rposition(|square| fleet.contains(square)).unwrap() + 1);

    let mut group = criterion.benchmark_group("moves");
    group.throughput(Throughput::Elements(attacks.len() as u64));
    group.bench_function("baseline: look each square up in a list", |b| {
        b.iter(|| black_box(&attacks).iter().filter(|square| fleet.contains(square)).count());
    });
    let mut events = Vec::new();
    group.bench_function("a whole game", |b| {
        b.iter(|| {
            let mut state = Battleship::start(&level);
            for square in black_box(&attacks) {
                events.clear();
                Battleship::apply(&mut state, square, &mut events).unwrap();
            }
            state
        });
    });
}

fn counting(criterion: &mut Criterion) {
    let misses = ["4 4", "5 5", "3 3", "6 6", "2 6", "6 2", "3 7", "7 3", "1 5", "5 1"]
        .map(|at| format!("{at} miss\n"));
    let sinking = misses.concat() + "4 7 hit\n4 8 sunk Destroyer\n8 4 hit";
    // The plain counter is left out where it would take minutes.
    let positions = [
        ("small, no shots", "small", "", true),
        ("standard, after a sinking", "standard", &sinking, true),
        ("standard, three hits in a row", "standard", "4 4 hit\n4 5 hit\n4 6 hit", false),
    ];
    let counters = [
        ("baseline: visit every layout", Counter::Plain),
        ("bitsets", Counter::Bitsets),
        ("line by line", Counter::Lines),
        ("chosen by cost", Counter::Quickest),
    ];
    for (title, preset, shots, has_baseline) in positions {
        let chart = Chart::read(Ocean::preset(preset).unwrap(), shots).unwrap();
        let mut group = criterion.benchmark_group(format!("counting: {title}"));
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
        for (name, counter) in counters.into_iter().skip(usize::from(!has_baseline)) {
            group.bench_function(name, |b| b.iter(|| Odds::counted_by(counter, black_box(&chart))));
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    moves(&mut criterion);
    counting(&mut criterion);
    criterion.final_summary();
}
