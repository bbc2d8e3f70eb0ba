use std::fmt::Write;

use allocation_counter::measure;
use fogbound_engine::{Game, Rng, Session};
use fogbound_planet::Direction::{Down, Up};
use fogbound_planet::{Direction, Planet};

use crate::maps::level;

#[test]
fn a_round_allocates_nothing_once_the_buffers_have_grown() {
    let mut state = Planet::start(&level("3 6 9999 1 2 1 1/PPPPPM/PPPPPP/PPPPPP/0 2 RL/2 2 RULD/1 1/0 5 3"));
    let (mut events, mut legal) = (Vec::new(), Vec::new());
    let mut play = |rounds| {
        for direction in [Up, Down].iter().cycle().take(rounds) {
            events.clear();
            legal.clear();
            Planet::legal(Planet::view(&state), &mut legal);
            Planet::apply(&mut state, direction, &mut events).unwrap();
        }
    };
    play(12);
    assert_eq!(measure(|| play(1000)).count_total, 0);
}

#[test]
fn the_largest_map_plays_and_undoes_in_little_memory() {
    let mut map = format!("1024 1024 1000000 5 100000\n{}", format!("{}\n", "P".repeat(1024)).repeat(1024));
    for goblin in 0..100_000 {
        writeln!(map, "{} {} RL", goblin / 500, goblin % 500 * 2).unwrap();
    }
    let used = measure(|| {
        let mut game = Session::<Planet>::new(map.parse().unwrap());
        for &direction in [Up, Down].iter().cycle().take(300) {
            game.apply(direction).unwrap();
        }
        (0..20).for_each(|_| game.undo().unwrap());
        assert_eq!((game.view().round(), game.view().goblins().len()), (280, 100_000));
    });
    assert!(used.bytes_max < 40 << 20, "{}", used.bytes_max);
}

#[test]
fn starting_again_in_a_used_state_allocates_nothing_and_leaves_no_trace() {
    let mut state = Planet::start(&Planet::generate("normal", 0).unwrap());
    let (mut rng, mut events) = (Rng::new(1), Vec::new());
    for seed in 0..40 {
        let start =
            Planet::start(&Planet::generate(["normal", "easy", "hard"][seed % 3], seed as u64).unwrap());
        state.clone_from(&start);
        assert_eq!(state, start);
        while !Planet::status(&state).is_over() {
            Planet::apply(&mut state, &Direction::ALL[rng.below(4) as usize], &mut events).ok();
        }
        let ended = state.clone();
        if Planet::view(&start).map().cells().len() <= 128 {
            assert_eq!(measure(|| state.clone_from(&start)).count_total, 0);
        }
        state.clone_from(&ended);
        assert_eq!(state, ended);
    }
}
