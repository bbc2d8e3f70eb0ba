//! Each built-in player has the skills that it claims, and the presets with one HP reward them.

use fogbound_engine::{BuiltInPlayer, Game, Rng, Session, Status};
use fogbound_planet::{Level, Planet, Survey, Verdict};

use crate::maps::{drawn, unruly};

/// Plays until the game ends or the player has no move.
fn play(name: &str, level: &Level, seed: u64) -> Session<Planet> {
    let strategy = BuiltInPlayer::<Planet>::strategy(name).unwrap();
    let (mut game, mut rng) = (Session::<Planet>::new(level.clone()), Rng::new(seed));
    while game.status() == Status::Playing
        && let Some(step) = strategy(game.view(), &mut rng)
    {
        let (view, spaceship) = (game.view(), level.map().grid().spaceship());
        let to = view.map().walk(view.player().pos, step).unwrap();
        if name == "explorer" || name == "heedless" {
            assert!(to == spaceship || Survey::new(view).verdict(to) == Verdict::Safe, "{name} guessed");
        }
        game.apply(step).unwrap();
    }
    game
}

/// The wins of `dodger`, `wary`, `explorer` and `heedless` on 100 levels.
fn wins(preset: &str) -> [usize; 4] {
    let levels: Vec<_> = (0..100).map(|seed| (Planet::generate(preset, seed).unwrap(), seed)).collect();
    ["dodger", "wary", "explorer", "heedless"].map(|name| {
        levels.iter().filter(|(level, seed)| play(name, level, *seed).status() == Status::Won).count()
    })
}

#[test]
fn normal_forgives_each_of_them() {
    let wins = wins("normal");
    assert!(wins.iter().all(|&wins| wins >= 60), "{wins:?}");
}

#[test]
fn tricky_needs_each_count_and_an_eye_on_the_actors() {
    let all @ [dodger, wary, explorer, heedless] = wins("tricky");
    assert!(dodger <= 10 && wary <= 35 && explorer >= 90 && heedless <= 30, "{all:?}");
}

#[test]
fn expert_cannot_be_won_by_single_counts() {
    let all @ [dodger, wary, explorer, heedless] = wins("expert");
    assert!(dodger <= 10 && wary <= 35 && explorer == 0 && heedless <= 20, "{all:?}");
}

#[test]
fn the_explorer_takes_many_ways_through_one_level() {
    let level = Planet::generate("tricky", 0).unwrap();
    let mut ways: Vec<_> = (0..20).map(|seed| play("explorer", &level, seed).record().actions).collect();
    ways.sort();
    ways.dedup();
    assert!(ways.len() >= 5, "{}", ways.len());
}

#[test]
fn they_play_legal_moves_on_any_map() {
    let mut rng = Rng::new(1);
    for seed in 0..100 {
        for level in [drawn(&mut rng), unruly(&mut rng)] {
            for name in BuiltInPlayer::<Planet>::names() {
                play(name, &level, seed);
            }
        }
    }
}
