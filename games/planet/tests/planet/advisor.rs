use fogbound_engine::{Game, Grade, Rng, Session, Status, conformance};
use fogbound_planet::Planet;

use crate::generator::assert_the_advisor_wins_by_care;
use crate::maps::{played, unruly};

fn hint(map: &str, moves: &str) -> String {
    let advice = played(map, moves).hint().unwrap();
    format!("{} {}", advice.action, advice.why)
}

fn grades(map: &str, moves: &str) -> Vec<(Grade, String)> {
    let mut game = played(map, moves);
    let _ = game.resign();
    game.review(|| true)
        .unwrap()
        .moves
        .into_iter()
        .map(|reviewed| (reviewed.grade, reviewed.remark))
        .collect()
}

fn follow(mut game: Session<Planet>) -> (Status, i32) {
    while let Some(advice) = game.hint() {
        game.apply(advice.action).unwrap();
    }
    (game.status(), game.view().player().hp)
}

#[test]
fn it_wins_every_lesson_by_care() {
    for lesson in 1..=8 {
        assert_the_advisor_wins_by_care(&Planet::generate(&format!("lesson-{lesson}"), 0).unwrap());
    }
}

#[test]
fn it_keeps_its_contract_on_unruly_maps() {
    for seed in 0..300 {
        assert_eq!(conformance::check_advisor::<Planet>(&unruly(&mut Rng::new(seed)), seed), Ok(()));
    }
}

#[test]
fn each_kind_of_reason() {
    let mut reasons = vec![
        hint("3 3 9 1 0/PPP/PPP/PPP", ""),
        hint("2 4 20 1 1/PPPP/PPPP/0 1 LR", ""),
        hint("3 3 20 1 0 0 1/MPP/PPP/PPP/0 0 1", ""),
        hint("3 3 9 2 0 1 0/PPP/PPP/PPP/1 1", ""),
        hint("1 5 9 2 1/PPPPP/0 2 RL", ""),
        hint("1 4 9 2 0 1 0/PPPP/0 1", ""),
        hint("1 5 3 1 0/PPPPP", ""),
    ];
    let mut lesson = Session::<Planet>::generate("lesson-7", 0).unwrap();
    while let Some(advice) = lesson.hint() {
        lesson.apply(advice.action).unwrap();
        reasons.push(format!("{} {}", advice.action, advice.why));
    }
    insta::assert_snapshot!(reasons.join("\n"));
}

#[test]
fn it_takes_a_hit_or_a_known_trap_when_there_is_no_other_way() {
    assert_eq!(follow(played("1 5 9 2 1/PPPPP/0 2 RL", "")), (Status::Won, 1));
    assert_eq!(follow(played("1 4 9 2 0 1 0/PPPP/0 1", "")), (Status::Won, 1));
}

#[test]
fn it_says_that_it_guesses_and_does_not_peek() {
    let [one, other] = ["1 0", "2 1"].map(|trap| hint(&format!("3 3 9 2 0 1 0/PPP/PPP/PPP/{trap}"), ""));
    assert!(one == other && one.contains("This is a guess"), "{one} {other}");
}

#[test]
fn an_equal_move_loses_nothing_and_a_detour_is_doubtful() {
    let graded = grades("3 3 20 1 0/PPP/PPP/PPP", "RLURRU");
    let expected = [Grade::Good, Grade::Doubtful, Grade::Good, Grade::Good, Grade::Good, Grade::Good];
    assert_eq!(graded.iter().map(|pair| pair.0).collect::<Vec<_>>(), expected);
    assert_eq!(graded[1].1, "(2, 0) was safe, but a detour of 2 oxygen.");
}

#[test]
fn luck_does_not_count_either_way() {
    assert_eq!(grades("3 3 9 2 0 1 0/PPP/PPP/PPP/1 0", "U")[0].0, Grade::Good);
    let needless_guess = grades("3 5 20 2 0 1 0/PPPPP/PPPPP/PPPPP/1 2", "RR");
    assert!(
        needless_guess[1].0 == Grade::Mistake && needless_guess[1].1.contains("guess"),
        "{needless_guess:?}"
    );
}

#[test]
fn walking_into_a_goblin_is_a_mistake() {
    let graded = grades("2 4 20 2 1/PPPP/PPPP/0 1 LR", "U");
    assert_eq!(graded, [(Grade::Mistake, "You were bound to meet a goblin at (0, 0).".to_owned())]);
}
