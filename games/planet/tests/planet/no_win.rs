//! "No win is left" is said early, and never wrongly.

use fogbound_engine::{Game, Presentation, Rng, Session};
use fogbound_planet::{Builder, Planet, Solution, Solver};

use crate::explanations::can_win_from;
use crate::maps::{drawn, played, unruly};

fn why(map: &str, moves: &str) -> Option<String> {
    Planet::why_no_win(played(map, moves).view())
}

#[test]
fn it_is_said_on_the_move_that_leaves_too_little_oxygen() {
    let map = "1 4 6 1 0/PSPP";
    let needed = |moves| played(map, moves).view().oxygen_needed();
    assert_eq!(["", "R", "RL", "RRR"].map(needed), [Some(5), Some(4), Some(5), None]);
    assert_eq!(why(map, "R"), None);
    assert_eq!(why(map, "RL").unwrap(), "You need 5 oxygen to arrive with 1 left, and you have 3.");
    assert_eq!(why(map, "RLRL"), None, "the game is over");
}

#[test]
fn it_is_said_once_a_count_proves_that_a_trap_bars_the_way() {
    let (frail, sturdy) = ("1 5 20 1 0 1 0/PPPPP/0 3", "1 5 20 2 0 1 0/PPPPP/0 3");
    assert_eq!(why(frail, "R"), None, "the trap is still a secret");
    assert!(why(frail, "RR").unwrap().contains("costs your last HP"));
    assert_eq!(why(sturdy, "RR"), None);
}

#[test]
fn it_is_said_of_lava_that_no_timing_avoids() {
    let map = |frequency| format!("2 5 20 1 0 0 1/PPPPP/PMMMM/1 2 {frequency}");
    assert!(why(&map(4), "").unwrap().contains("costs your last HP"));
    assert_eq!(why(&map(5), ""), None);
}

#[test]
fn the_largest_map_is_judged_by_its_terrain() {
    let why = |oxygen| {
        let level = Builder::new(1024, 1024, oxygen, 1).unwrap().build().unwrap();
        Planet::why_no_win(Session::<Planet>::new(level).view())
    };
    assert!(why(2046).is_some() && why(2047).is_none());
}

/// Plays at random, and tries every game from where it is first said, with the real traps and with others that fit.
fn check_games(seeds: std::ops::Range<u64>) {
    let mut claims_of_harm = 0;
    for seed in seeds.clone() {
        let mut rng = Rng::new(seed);
        let level = if seed % 2 == 0 { drawn(&mut rng) } else { unruly(&mut rng) };
        let mut state = Planet::start(&level);
        if Planet::why_no_win(Planet::view(&state)).is_some() {
            assert_eq!(Solver::new().solve(&level), Solution::NoWin, "\n{level}");
        }
        while !Planet::status(&state).is_over() {
            let (view, mut steps) = (Planet::view(&state), Vec::new());
            if let Some(why) = Planet::why_no_win(view) {
                claims_of_harm += u64::from(why.contains("HP"));
                for world in Planet::resample(view, &mut rng).into_iter().chain([state.clone()]) {
                    assert!(!can_win_from(world, 1), "seed {seed}, round {}: {why}\n{level}", view.round());
                }
                break;
            }
            Planet::legal(view, &mut steps);
            Planet::apply(&mut state, rng.pick(&steps).unwrap(), &mut Vec::new()).unwrap();
        }
    }
    assert!(20 * claims_of_harm > seeds.count() as u64, "{claims_of_harm}");
}

#[test]
fn it_is_never_said_of_a_game_that_can_be_won() {
    check_games(0..1000);
}

#[test]
#[ignore = "it takes a minute"]
fn nor_in_many_more() {
    check_games(1000..30_000);
}
