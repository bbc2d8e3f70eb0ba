use fogbound_engine::{Advice, Advisor, Appraisal, BuiltInPlayer, Grade, Scale, Session};

use crate::dice::Dice;

/// Likes two dice, the more so the higher the total.
impl Advisor for Dice {
    const SCALE: Scale = Scale::new("whim", 1.0, 5.0);

    fn advise(total: u32) -> Option<Advice<u8>> {
        (total < 100).then(|| Advice::new(2, "It is faster.".to_owned()))
    }

    fn appraise(total: u32, &dice: &u8) -> Option<Appraisal<u8>> {
        let value = |dice| f64::from(total) * f64::from(dice);
        Some(Appraisal::new(Self::advise(total)?, value(2), value(dice), "A roll.".to_owned()))
    }
}

fn played(moves: &[&str]) -> Session<Dice> {
    let mut game = Session::new(1);
    for action in moves {
        game.play(action).unwrap();
    }
    game
}

#[test]
fn moves_are_graded_by_their_loss() {
    let review = played(&["1", "1", "2", "2", "1", "resign"]).review(|| true).unwrap();
    let grades: Vec<_> =
        review.moves.iter().map(|reviewed| (reviewed.grade, reviewed.better.is_some())).collect();
    let good = (Grade::Good, false);
    assert_eq!(grades, [good, (Grade::Doubtful, true), good, good, (Grade::Mistake, true)]);
    assert_eq!((review.accuracy, review.turning_point), (Some(0.6), Some(5)));
}

#[test]
fn only_a_finished_game_is_reviewed_and_a_review_can_be_abandoned() {
    assert_eq!(played(&["1"]).review(|| true), None);
    assert_eq!(played(&["1", "resign"]).review(|| false), None);
    assert_eq!(played(&["resign"]).review(|| true).unwrap().accuracy, None);
}

#[test]
fn a_hint_is_help_and_there_is_none_after_resigning() {
    let (mut playing, mut resigned) = (played(&[]), played(&["resign"]));
    assert!(playing.hint().is_some() && playing.is_assisted());
    assert!(resigned.hint().is_none() && !resigned.is_assisted());
    assert_eq!(BuiltInPlayer::<Dice>::names(), ["advisor", "random"]);
}
