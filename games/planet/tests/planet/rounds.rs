use fogbound_engine::{PlayError, Status};
use fogbound_planet::{Direction, Event, Illegal, Obstacle, Pos};

use crate::maps::played;

fn outcome(map: &str, moves: &str) -> (Status, i32, i32) {
    let game = played(map, moves);
    (game.status(), game.view().player().oxygen, game.view().player().hp)
}

#[test]
fn oxygen_is_paid_for_the_cell_left() {
    assert_eq!(outcome("1 4 9 1 0/PSPP", "R"), (Status::Playing, 8, 1));
    assert_eq!(outcome("1 4 9 1 0/PSPP", "RR"), (Status::Playing, 6, 1));
}

#[test]
fn a_refused_move_says_why_and_costs_nothing() {
    let mut game = played("2 3 9 1 0 0 1/MPP/PPP/1 2 9", "");
    assert_eq!(game.apply(Direction::Left), Err(PlayError::Illegal(Illegal::OffMap)));
    assert_eq!(game.apply(Direction::Up), Err(PlayError::Illegal(Illegal::Mountain(Pos::new(0, 0)))));
    game.apply(Direction::Right).unwrap();
    assert_eq!(game.apply(Direction::Right), Err(PlayError::Illegal(Illegal::Volcano(Pos::new(1, 2)))));
    assert_eq!((game.view().round(), game.view().player().oxygen), (1, 8));
}

#[test]
fn running_out_loses_even_at_the_spaceship_or_the_start() {
    assert_eq!(outcome("1 2 1 1 0/PP", "R"), (Status::Lost, 0, 1));
    assert_eq!(outcome("1 2 2 1 0/PP", "R"), (Status::Won, 1, 1));
    assert_eq!(outcome("1 2 1 1 0 1 0/SP/0 1", "R"), (Status::Lost, -2, 0));
    assert_eq!(outcome("1 2 5 0 0/PP", ""), (Status::Lost, 5, 0));
    assert_eq!(outcome("1 1 1 1 0/P", ""), (Status::Won, 1, 1));
}

#[test]
fn a_blocked_goblin_still_advances_its_route() {
    let mut game = played("2 4 9 1 2/PPPP/PPPP/0 0 RL/0 1 RU", "R");
    assert_eq!(
        game.events()[1],
        Event::GoblinBlocked { goblin: 0, at: Pos::new(0, 0), by: Obstacle::Goblin }
    );
    let events = game.play("R").unwrap();
    assert_eq!(events[1], Event::GoblinBlocked { goblin: 0, at: Pos::new(0, 0), by: Obstacle::Edge });
}

#[test]
fn lava_kills_goblins_and_spares_traps() {
    let game = played("3 3 9 5 1 1 1/PPP/PMP/PPP/0 1 L/1 2/1 1 1", "R");
    assert_eq!((game.view().goblins().len(), game.view().traps_near(), game.view().player().hp), (0, 1, 4));
}

#[test]
fn old_clues_forget_a_trap_that_a_goblin_springs() {
    let mut game = played("2 5 9 1 1 1 0/PPPPP/PPPPP/0 3 L/0 1", "R");
    let counts = |game: &fogbound_engine::Session<fogbound_planet::Planet>| {
        game.view().clues().iter().map(|clue| clue.traps_near).collect::<Vec<_>>()
    };
    assert_eq!(counts(&game), [1, 1]);
    game.play("R").unwrap();
    assert_eq!(counts(&game), [0, 0, 0]);
    game.resign().unwrap();
    assert_eq!(game.secrets().unwrap().traps, game.view().sprung());
}

#[test]
fn a_distant_trap_leaves_no_trace_in_the_view() {
    let (with, without) = (played("1 5 9 1 0 1 0/PPPPP/0 3", "R"), played("1 5 9 1 0/PPPPP", "R"));
    assert_eq!(with.view(), without.view());
}

#[test]
fn hp_outranks_any_oxygen() {
    let merit = |map| played(map, "R").score().unwrap().merit();
    assert!(merit("1 2 2 2 0/PP") > merit("1 2 1000000 1 0/PP"));
    assert!(merit("1 2 3 1 0/PP") > merit("1 2 2 1 0/PP"));
}
