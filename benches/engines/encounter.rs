//! Moves per second, and the time for a hint. The baseline is the chance that every turn draws, so read the others as ratios.

use std::fmt::Write;
use std::hint::black_box;

use criterion::{Criterion, Throughput};
use fogbound_encounter::{Action, Encounter, Level};
use fogbound_engine::{Advisor, Game, Rng};

/// The largest house, as a ring.
fn mansion() -> Level {
    let mut text = "turns = 300\nplayer.area = 'room 0'\nforeign.area = 'room 2'\n".to_owned();
    for room in 0..64 {
        let next = (room + 1) % 64;
        let _ = writeln!(text, "[[area]]\nname = 'room {room}'\nfavours = ['stamina', 'patience']");
        let _ = writeln!(text, "doors = ['room {next}']");
    }
    Encounter::parse(&text, 1).unwrap()
}

/// The actions of one whole game of random play.
fn random_game(level: &Level) -> Vec<Action> {
    let (mut state, mut rng, mut played) = (Encounter::start(level), Rng::new(1), Vec::new());
    loop {
        let mut legal = Vec::new();
        Encounter::legal(Encounter::view(&state), &mut legal);
        let Some(action) = rng.pick(&legal) else { return played };
        Encounter::apply(&mut state, action, &mut Vec::new()).unwrap();
        played.push(action.clone());
    }
}

fn moves(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("moves");
    group.throughput(Throughput::Elements(1)).sample_size(20);
    group.bench_function("baseline: one turn's chance", |b| {
        b.iter(|| Rng::stream(black_box(1), black_box(7)).below(black_box(4)));
    });
    for (name, level) in [("classic", Encounter::generate("classic", 1).unwrap()), ("64 areas", mansion())] {
        let actions = random_game(&level);
        let (mut events, mut legal) = (Vec::new(), Vec::new());
        group.throughput(Throughput::Elements(actions.len() as u64));
        for (work, lists) in [("apply", false), ("list and apply", true)] {
            group.bench_function(format!("{name}: {work}"), |b| {
                b.iter(|| {
                    let mut state = Encounter::start(&level);
                    for action in &actions {
                        if lists {
                            legal.clear();
                            Encounter::legal(Encounter::view(&state), black_box(&mut legal));
                        }
                        events.clear();
                        Encounter::apply(&mut state, black_box(action), &mut events).unwrap();
                    }
                    state
                });
            });
        }
    }
}

fn hints(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("hint");
    group.sample_size(20);
    for (name, level) in [("normal", Encounter::generate("normal", 1).unwrap()), ("64 areas", mansion())] {
        let state = Encounter::start(&level);
        group.bench_function(name, |b| b.iter(|| Encounter::advise(Encounter::view(black_box(&state)))));
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    moves(&mut criterion);
    hints(&mut criterion);
    criterion.final_summary();
}
