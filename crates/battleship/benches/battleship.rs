//! Moves per second, beside a baseline in the same group.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use fogbound_battleship::{Battleship, Ship};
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

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    moves(&mut criterion);
    criterion.final_summary();
}
