//! What the home screen asks, and a saved move, as the store grows. The baseline is the store of 10 games.

use criterion::{BenchmarkId, Criterion};
use fogbound_app::{Origin, Save, Service};
use fogbound_catalog::{Order, System};
use fogbound_store::Store;

/// Stores a Battleship game that is won by attacking row by row, or one that has only begun.
fn add(store: &Store, seed: u64) -> Save<Store> {
    let mut game = fogbound_catalog::find("battleship").unwrap().generate("small", seed).unwrap();
    game.sign(format!("Player {}", seed % 30).parse().unwrap(), 0);
    for square in 0..if seed.is_multiple_of(10) { 1 } else { 64 } {
        let _ = game.play(&format!("{} {}", square / 8, square % 8));
    }
    Save::begin(store, game.into(), Origin::Fresh, &System)
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("store");
    let folder = tempfile::tempdir().unwrap();
    let store = Store::in_folder(folder.path());
    let service = Service::new(store.clone(), System);
    let (mut playing, mut stored) = (add(&store, 0), 1);
    for games in [10, 10_000] {
        (stored..games).for_each(|seed| drop(add(&store, seed)));
        stored = games;
        while service.rate_some(false).unwrap() > 0 {}
        group.bench_function(BenchmarkId::new("open the home screen", games), |b| {
            b.iter(|| Service::new(Store::in_folder(folder.path()), System).home());
        });
        group.bench_function(BenchmarkId::new("undo and move", games), |b| {
            b.iter(|| {
                [Order::Undo, Order::Play("0 0".into())].map(|order| playing.apply(0, &order).unwrap())
            });
        });
        group.bench_function(BenchmarkId::new("scores", games), |b| b.iter(|| service.scores().unwrap()));
        group.bench_function(BenchmarkId::new("statistics", games), |b| {
            b.iter(|| service.statistics().unwrap())
        });
    }
    group.finish();
    criterion.final_summary();
}
