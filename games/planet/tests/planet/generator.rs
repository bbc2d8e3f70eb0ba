use std::collections::HashSet;

use fogbound_engine::{BuiltInPlayer, Game, Rng, Session, Status};
use fogbound_planet::{Direction, Level, Planet, Pos, Survey, Verdict, oxygen_for_fair_play};

/// Seeds per preset. `FOGBOUND_SWEEP=10000` makes it a full sweep.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("FOGBOUND_SWEEP").map_or(40, |count| count.parse().unwrap())
}

/// Follows the advisor, checking each step against the counts and the real traps.
pub(crate) fn assert_the_advisor_wins_by_care(level: &Level) {
    let mut game = Session::<Planet>::new(level.clone());
    while let Some(advice) = game.hint() {
        let (view, spaceship) = (game.view(), level.map().grid().spaceship());
        let to = view.map().walk(view.player().pos, advice.action).unwrap();
        assert!(to == spaceship || Survey::new(view).verdict(to) == Verdict::Safe, "{to} in\n{level}");
        game.apply(advice.action).unwrap();
    }
    assert_eq!((game.status(), game.view().player().hp as u32), (Status::Won, level.map().hp()), "\n{level}");
}

/// Whether counts of 0 and goblins' footsteps alone show a way to the spaceship.
fn zeros_suffice(level: &Level) -> bool {
    let (map, grid) = (level.map(), level.map().grid());
    let mut safe = HashSet::from([grid.spaceship()]);
    for patrol in map.patrols() {
        let mut pos = patrol.start();
        for &step in patrol.route() {
            pos = map.walk(pos, step).unwrap();
            safe.insert(pos);
        }
    }
    let mut reached = HashSet::from([grid.start()]);
    loop {
        let is_zero = |pos: &&Pos| level.traps().iter().all(|trap| !trap.pos().is_neighbour(**pos));
        safe.extend(reached.iter().filter(is_zero).flat_map(|&pos| grid.neighbours(pos)));
        let exits = reached.iter().flat_map(|&pos| Direction::ALL.map(|way| map.walk(pos, way))).flatten();
        let new: Vec<_> = exits.filter(|pos| safe.contains(pos) && !reached.contains(pos)).collect();
        if new.is_empty() {
            return reached.contains(&grid.spaceship());
        }
        reached.extend(new);
    }
}

fn assert_sound(preset: &str, level: &Level) {
    let spare = level.map().oxygen() - oxygen_for_fair_play(level).unwrap();
    match preset {
        "easy" => assert_eq!(spare, 10, "\n{level}"),
        "normal" => assert_eq!(spare, 6, "\n{level}"),
        "hard" => assert_eq!(spare, 4, "\n{level}"),
        _ => assert!(spare > 8 && level.map().hp() == 1, "\n{level}"),
    }
    assert_eq!(level.warnings(), [], "\n{level}");
    assert_eq!(level.to_string().parse().as_ref(), Ok(level));
    assert!(preset == "easy" || !zeros_suffice(level), "\n{level}");
    assert_the_advisor_wins_by_care(level);
}

#[test]
fn easy_and_normal_levels_are_sound() {
    for (preset, seed) in seeds().flat_map(|seed| [("easy", seed), ("normal", seed)]) {
        assert_sound(preset, &Planet::generate(preset, seed).unwrap());
    }
}

#[test]
fn hard_levels_are_sound_and_defeat_the_direct_player() {
    let (direct, mut wins) = (BuiltInPlayer::<Planet>::strategy("direct").unwrap(), 0);
    for seed in seeds() {
        let level = Planet::generate("hard", seed).unwrap();
        assert_sound("hard", &level);
        assert!(level.map().hp() >= 2);
        let (mut game, mut rng) = (Session::<Planet>::new(level), Rng::stream(seed, 9));
        while game.status() == Status::Playing {
            game.apply(direct(game.view(), &mut rng).unwrap()).unwrap();
        }
        wins += u64::from(game.status() == Status::Won);
    }
    assert!(10 * wins <= seeds().end, "{wins}");
}

#[test]
fn tricky_and_expert_levels_are_sound() {
    for preset in ["tricky", "expert"] {
        for seed in seeds().chain([20_270_201]) {
            assert_sound(preset, &Planet::generate(preset, seed).unwrap());
        }
        for size in [(5, 5), (5, 24), (24, 5), (24, 24)] {
            assert_sound(preset, &Level::generate(preset, 0, Some(size)).unwrap());
        }
    }
}

#[test]
fn odd_sizes_are_sound_too() {
    for preset in ["easy", "normal", "hard"] {
        for (seed, size) in (0..).zip([(5, 5), (5, 5), (5, 5), (6, 5), (5, 64), (64, 5), (24, 24)]) {
            let level = Level::generate(preset, seed, Some(size)).unwrap();
            assert_eq!((level.map().grid().rows(), level.map().grid().cols()), size);
            assert_sound(preset, &level);
        }
    }
}

#[test]
fn impossible_sizes_are_refused() {
    for (preset, size) in [("easy", (4, 9)), ("hard", (9, 65)), ("expert", (9, 25)), ("lesson-1", (9, 9))] {
        assert!(Level::generate(preset, 0, Some(size)).unwrap_err().to_string().contains("size"));
    }
}
