//! Loading and rounds per second. Each has a baseline in the same group, to be read as a ratio.

use std::fmt::Write;
use std::hint::black_box;

use criterion::{Criterion, Throughput};
use fogbound_engine::Game;
use fogbound_planet::{Direction, Level, Planet};

/// A square plain with goblins pacing in its upper rows, well away from the start.
fn map(side: usize, goblins: usize) -> String {
    let row = "P ".repeat(side) + "\n";
    let mut text = format!("{side} {side} 1000000 5 {goblins}\n{}", row.repeat(side));
    for goblin in 0..goblins {
        let _ = writeln!(text, "{} {} R L", goblin / (side / 2), goblin % (side / 2) * 2);
    }
    text
}

fn loading(criterion: &mut Criterion) {
    for (name, text) in [("load 10x10", map(10, 3)), ("load 1024x1024", map(1024, 100_000))] {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Bytes(text.len() as u64)).sample_size(20);
        group.bench_function("baseline: count words", |b| {
            b.iter(|| black_box(&text).split_whitespace().count())
        });
        group.bench_function("read", |b| b.iter(|| black_box(&text).parse::<Level>().unwrap()));
    }
}

fn rounds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("rounds");
    group.throughput(Throughput::Elements(2)).sample_size(20);
    for (name, side, goblins) in [
        ("baseline: 10x10, 3 goblins", 10, 3),
        ("1024x1024, 3 goblins", 1024, 3),
        ("1024x1024, 100000 goblins", 1024, 100_000),
    ] {
        let level = map(side, goblins).parse().unwrap();
        let (mut state, mut events) = (Planet::start(&level), Vec::new());
        group.bench_function(name, |b| {
            b.iter(|| {
                if Planet::view(&state).player().oxygen < 3 {
                    state = Planet::start(&level);
                }
                for direction in [Direction::Up, Direction::Down] {
                    events.clear();
                    Planet::apply(&mut state, black_box(&direction), &mut events).unwrap();
                }
            });
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    loading(&mut criterion);
    rounds(&mut criterion);
    criterion.final_summary();
}
