use std::fmt::Write;

use allocation_counter::measure;
use fogbound_engine::{Game, Rng, Status};
use fogbound_planet::{Level, Planet, Solution, Solver, Win};

use crate::maps::{level, unruly};
use crate::plain_search::{Recipe, best_win};

/// Plays a win through the rules, and gives its HP and oxygen.
#[track_caller]
fn replayed(level: &Level, win: &Win) -> (u32, u32) {
    let (mut state, mut events) = (Planet::start(level), Vec::new());
    for direction in win.moves() {
        events.clear();
        assert_eq!(Planet::apply(&mut state, direction, &mut events), Ok(()), "\n{level}");
    }
    let player = Planet::view(&state).player();
    let end = (Planet::status(&state), player.hp, player.oxygen);
    assert_eq!(end, (Status::Won, win.hp() as i32, win.oxygen() as i32), "\n{level}");
    (win.hp(), win.oxygen())
}

/// The HP and oxygen of the best win, which `solver` must be sure of.
#[track_caller]
fn proved(solver: Solver, level: &Level) -> Option<(u32, u32)> {
    match solver.solve(level) {
        Solution::Win(win) if win.is_optimal() => Some(replayed(level, &win)),
        Solution::NoWin => None,
        unsure => panic!("{unsure:?}\n{level}"),
    }
}

/// The best win on a small map, by both searches.
#[track_caller]
fn best(map: &str) -> Option<(u32, u32)> {
    let level = level(map);
    let best = proved(Solver::new(), &level);
    assert_eq!(best, best_win(&level));
    best
}

/// Checks every claim in `solution` against the true `best`.
#[track_caller]
fn assert_truthful(level: &Level, solution: &Solution, best: Option<(u32, u32)>) {
    match solution {
        Solution::Win(win) if win.is_optimal() => assert_eq!(Some(replayed(level, win)), best, "\n{level}"),
        Solution::Win(win) => assert!(Some(replayed(level, win)) <= best, "\n{level}"),
        Solution::NoWin => assert_eq!(best, None, "\n{level}"),
        Solution::Undecided => {}
    }
}

/// Compares both modes with the plain search, and counts the levels lost, won with a hit and won without.
fn compare(levels: impl Iterator<Item = Level>) -> [usize; 3] {
    let mut tally = [0; 3];
    for level in levels {
        let best = best_win(&level);
        assert_eq!(proved(Solver::new(), &level), best, "\n{level}");
        let first = Solver::new().stop_at_first_win().solve(&level);
        assert_ne!(first, Solution::Undecided, "\n{level}");
        assert_truthful(&level, &first, best);
        tally[best.map_or(0, |(hp, _)| 1 + usize::from(hp == level.map().hp()))] += 1;
    }
    tally
}

/// A square plain with `things` after its rows.
fn open_plain(side: usize, header_end: &str, things: &str) -> Level {
    level(&format!("{side} {side} {header_end}\n{}{things}", format!("{}\n", "P".repeat(side)).repeat(side)))
}

#[test]
fn it_agrees_with_the_plain_search_on_unruly_maps() {
    let mut rng = Rng::new(1);
    let levels = std::iter::repeat_with(|| unruly(&mut rng));
    // The plain search takes long over the few that have much of everything.
    let levels = levels.filter(|level| level.map().oxygen() * level.map().hp() <= 80);
    let tally = compare(levels.take(3000));
    assert!(tally.iter().all(|&levels| levels > 200), "{tally:?}");
}

#[test]
fn it_agrees_with_the_plain_search_in_crowded_corridors() {
    let mut rng = Rng::new(2);
    let recipe = Recipe { rows: 2, cols: 6, oxygen: 16, hp: 4, goblins: 3, traps: 2, volcanoes: 0 };
    let tally = compare((0..1000).map(|_| recipe.level(&mut rng)));
    assert!(tally.iter().all(|&levels| levels > 20), "{tally:?}");
}

#[test]
fn it_agrees_with_the_plain_search_on_roomier_maps() {
    let mut rng = Rng::new(3);
    let recipe = Recipe { rows: 7, cols: 8, oxygen: 19, hp: 2, goblins: 6, traps: 6, volcanoes: 2 };
    let tally = compare((0..200).map(|_| recipe.level(&mut rng)));
    assert!(tally.iter().all(|&levels| levels > 20), "{tally:?}");
}

#[test]
fn a_tiny_limit_never_gives_a_wrong_claim() {
    let mut rng = Rng::new(4);
    let (mut undecided, mut unproved) = (0, 0);
    for _ in 0..1500 {
        let level = unruly(&mut rng);
        let best = proved(Solver::new(), &level);
        for limit in (0..20).map(|root| root * root) {
            let solver = Solver::new().max_states(limit);
            assert_truthful(&level, &solver.stop_at_first_win().solve(&level), best);
            let solution = solver.solve(&level);
            assert_truthful(&level, &solution, best);
            undecided += usize::from(solution == Solution::Undecided);
            unproved += usize::from(matches!(solution, Solution::Win(win) if !win.is_optimal()));
        }
    }
    assert!(undecided > 20 && unproved > 20, "{undecided}, {unproved}");
}

#[test]
fn the_test_before_the_first_round_counts() {
    assert_eq!(best("1 1 5 2 0/P"), Some((2, 5)));
    assert_eq!(best("1 1 0 2 0/P"), None);
    assert_eq!(best("1 2 5 0 0/PP"), None);
}

#[test]
fn a_spaceship_out_of_reach_needs_no_search() {
    for map in ["1 3 1000000 5 0/PPM", "1 4 1000000 5 0/PPMP", "1 3 1000000 5 0 0 1/PPP/0 2 3"] {
        assert_eq!(proved(Solver::new().max_states(0), &level(map)), None);
    }
}

#[test]
fn the_last_breath_or_hp_loses_even_at_the_spaceship() {
    assert_eq!(best("1 3 4 1 0/PSP"), Some((1, 1)));
    assert_eq!(best("1 3 3 1 0/PSP"), None);
    assert_eq!(best("1 3 9 1 0 1 0/PPP/0 2"), None);
}

#[test]
fn hp_comes_before_oxygen_unless_the_oxygen_is_short() {
    let map = |oxygen| format!("2 3 {oxygen} 2 0 1 0/PPP/PSS/0 1");
    assert_eq!(best(&map(6)), Some((2, 1)));
    assert_eq!(best(&map(5)), Some((1, 1)));
}

#[test]
fn a_hit_may_be_the_only_way() {
    assert_eq!(best("1 4 20 2 1/PPPP/0 2 U"), Some((1, 17)));
    assert_eq!(best("1 4 20 1 1/PPPP/0 2 U"), None);
}

#[test]
fn a_dead_goblin_stays_dead() {
    // It would run ahead of the player, and be met in every round.
    assert_eq!(best("1 5 20 2 1/PPPPP/0 1 R"), Some((1, 16)));
}

#[test]
fn a_goblin_may_clear_a_trap() {
    // The player paces until the goblin has walked into it.
    assert_eq!(best("1 7 20 1 1 1 0/PPPPPPP/0 6 L/0 2"), Some((1, 10)));
}

#[test]
fn a_sprung_trap_spares_a_goblin() {
    // Left alone, the goblin dies on the trap in round 4. With no oxygen to wait, the player meets both.
    assert_eq!(best("1 7 8 3 1 1 0/PPPPPPP/0 6 L/0 2"), Some((1, 1)));
    assert_eq!(best("1 7 8 2 1 1 0/PPPPPPP/0 6 L/0 2"), None);
}

#[test]
fn a_sprung_trap_can_be_crossed_again() {
    // The player paces over the first trap until the goblin walks into the second, in round 5.
    assert_eq!(best("1 5 20 2 1 2 0/PPPPP/0 2 UUUUR/0 1/0 3"), Some((1, 11)));
}

#[test]
fn patrols_block_each_other() {
    // The goblin that stands still keeps the other out of the corridor.
    assert_eq!(best("3 3 20 1 2/PPP/PMP/PMP/2 2 U/1 2 R"), Some((1, 16)));
    assert_eq!(best("3 3 20 1 1/PPP/PMP/PMP/2 2 U"), None);
}

#[test]
fn killing_a_goblin_frees_the_one_it_blocked() {
    // The second follows the first onto its cell, so the fight costs 2 HP.
    assert_eq!(best("2 3 20 3 2/PPP/PMM/0 1 U/0 2 L"), Some((1, 17)));
    assert_eq!(best("2 3 20 2 2/PPP/PMM/0 1 U/0 2 L"), None);
}

#[test]
fn a_drifting_goblin_can_be_waited_out() {
    // It leaves the spaceship for good in round 6.
    assert_eq!(best("2 4 20 1 1/PPPP/PMMP/0 3 RRRRRD"), Some((1, 12)));
}

#[test]
fn eruptions_are_timed_and_add_up() {
    assert_eq!(best("2 4 20 1 0 0 1/PPPP/PMMM/1 3 4"), Some((1, 14)));
    assert_eq!(best("3 3 20 9 0 0 2/PPP/PMM/PMM/1 1 1/1 2 1"), Some((3, 16)));
}

#[test]
fn a_planet_that_repeats_is_settled_whatever_the_oxygen() {
    let level = level("2 6 1000000 1 2 0 1/PPPPPP/PPMMMM/0 4 RL/0 0 DUU/1 2 7");
    assert_eq!(proved(Solver::new().max_states(2000), &level), None);
}

#[test]
fn what_never_moves_needs_few_states() {
    let solver = Solver::new().max_states(5000);
    let wall = (0..100).fold(String::new(), |traps, col| traps + &format!("50 {col}\n"));
    let things = format!("10 10 RRRDLLLU\n{wall}90 90 997");
    assert_eq!(proved(solver, &open_plain(100, "1000000 2 1 100 1", &things)), Some((1, 999_801)));
    assert_eq!(proved(solver, &open_plain(100, "1000000 1 1 100 1", &things)), None);
    assert_eq!(proved(solver, &open_plain(100, "198 9 1 100 1", &things)), None);
}

#[test]
fn a_win_is_given_when_the_proof_is_out_of_reach() {
    // A goblin never leaves the spaceship, and the volcano keeps the planet from repeating.
    let level = open_plain(40, "1000000 2 1 0 1", "0 39 U\n5 5 999983");
    let Solution::Win(win) = Solver::new().max_states(50_000).solve(&level) else { panic!("no win") };
    assert_eq!((replayed(&level, &win), win.is_optimal()), ((1, 1_000_000 - 78), false));
}

#[test]
fn a_thousand_goblins_take_little_memory() {
    let recipe =
        Recipe { rows: 256, cols: 256, oxygen: 2000, hp: 5, goblins: 1000, traps: 50, volcanoes: 20 };
    let level = recipe.level(&mut Rng::new(1));
    let used = measure(|| assert_eq!(proved(Solver::new(), &level).map(|(hp, _)| hp), Some(5)));
    assert!(used.bytes_max < 50 << 20, "{}", used.bytes_max);
}

#[test]
fn the_limit_bounds_memory_however_many_goblins_there_are() {
    for goblins in [0, 30, 3000] {
        let mut things = "0 127 U\n".to_owned();
        for goblin in 0..goblins {
            writeln!(things, "{} {} RRDLLU", 2 + goblin / 30, goblin % 30 * 4).unwrap();
        }
        let level = open_plain(128, &format!("1000000 1 {} 0 1", goblins + 1), &(things + "120 120 999983"));
        let used =
            measure(|| assert_eq!(Solver::new().max_states(200_000).solve(&level), Solution::Undecided));
        assert!(used.bytes_max < 200_000 * Solver::BYTES_PER_STATE, "{goblins} goblins: {}", used.bytes_max);
    }
}
