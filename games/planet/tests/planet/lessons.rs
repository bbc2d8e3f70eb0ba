use fogbound_engine::{Game, Session, Status};
use fogbound_planet::{Planet, oxygen_for_fair_play};

use crate::maps::level;

const WINNING_LINES: [&str; 8] = [
    "UUUURRDRRUR",
    "URRDRRRRUUUU",
    "URRUUURRRR",
    "UUDUDUDURURRRRURUR",
    "UDURURRRRRUUR",
    "UUURUURRRRR",
    "URRRRUUURR",
    "URRRDRRUURURURRUUU",
];

/// The way that a player who missed each lesson's idea would go.
const TEMPTING_LINES: [(usize, &str); 6] = [
    (2, "UUURRRRURR"),
    (3, "URRURRRUUR"),
    (4, "UURURRRRRUUR"),
    (5, "URURRRRRUUR"),
    (6, "UUUUURRRRRR"),
    (7, "URRUUURRRR"),
];

fn play(lesson: usize, line: &str) -> Session<Planet> {
    let mut game = Session::<Planet>::generate(&format!("lesson-{lesson}"), 0).unwrap();
    for letter in line.chars() {
        if game.status() == Status::Playing {
            game.play(&letter.to_string()).unwrap();
        }
    }
    game
}

#[test]
fn each_lesson_has_a_harmless_win() {
    for (line, lesson) in WINNING_LINES.iter().zip(1..) {
        let game = play(lesson, line);
        assert_eq!((game.status(), game.view().player().hp), (Status::Won, game.view().map().hp() as i32));
    }
}

#[test]
fn ignoring_a_lessons_idea_loses_it() {
    for (lesson, line) in TEMPTING_LINES {
        assert_eq!(play(lesson, line).status(), Status::Lost, "lesson {lesson}");
    }
}

#[test]
fn each_lesson_is_fair_and_has_no_oddities() {
    for lesson in 1..=8 {
        let level = Planet::generate(&format!("lesson-{lesson}"), 0).unwrap();
        assert!(oxygen_for_fair_play(&level).unwrap() <= level.map().oxygen(), "lesson {lesson}");
        assert_eq!(level.warnings(), []);
    }
}

#[test]
fn a_forced_guess_or_hit_is_not_fair() {
    assert_eq!(oxygen_for_fair_play(&level("3 3 9 9 0/PPP/PPP/PPP")), Some(5));
    assert_eq!(oxygen_for_fair_play(&level("3 3 9 9 0 1 0/PPP/PPP/PPP/1 1")), None);
    assert_eq!(oxygen_for_fair_play(&level("1 5 9 9 1/PPPPP/0 2 RL")), None);
    assert_eq!(oxygen_for_fair_play(&level("1 3 9 9 0 1 0/PPP/0 2")), None);
}
