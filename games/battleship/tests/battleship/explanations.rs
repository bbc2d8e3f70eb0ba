//! What the player is told agrees with what happens.

use fogbound_battleship::{Battleship, Event, Match};
use fogbound_engine::{Game, Rng, Session};

/// Plays each game with a mix of advice and random attacks.
fn check_games(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let (mut rng, mut game) = (Rng::new(seed), Session::<Battleship>::generate("small", seed).unwrap());
        while let Some(advice) = game.hint() {
            let is_hit = |square| !matches!(game.clone().apply(square).unwrap(), [Event::Miss(_)]);
            let square = if rng.chance(1, 3) { *rng.pick(&game.legal()).unwrap() } else { advice.action };
            let (verdict, chart) = (game.review_action(&square).unwrap(), game.view());
            let context = format!("seed {seed}, move {}: {} {}", verdict.number, verdict.remark, advice.why);
            assert!(!advice.why.contains("sure hit") || is_hit(advice.action), "{context}");
            assert!(
                !verdict.remark.contains("sure hit") || is_hit(square) && verdict.loss == 0.0,
                "{context}"
            );
            assert!(!verdict.remark.contains("No ship") || !is_hit(square), "{context}");
            let afloat: usize = chart.afloat().map(|ship| usize::from(ship.size())).sum();
            let is_damaged = chart.stats().hits() + afloat > 9;
            assert_eq!(advice.why.contains("A damaged ship"), is_damaged, "{context}");
            let lit = advice
                .evidence
                .iter()
                .map(|&(row, col)| fogbound_battleship::Square::new(row as u8, col as u8));
            assert!(
                lit.len() > 0 && lit.clone().all(|square| chart.is_attacked(square) == is_damaged),
                "{context}"
            );
            game.apply(square).unwrap();
        }
    }
}

#[test]
fn no_reason_contradicts_the_game() {
    check_games(0..40);
}

#[test]
#[ignore = "it takes minutes"]
fn nor_in_thousands_of_games() {
    check_games(40..2040);
}

#[test]
fn the_review_tells_of_luck_and_of_the_advisor_on_the_same_fleet() {
    let mut by_advice = Session::<Battleship>::generate("lesson-3", 0).unwrap();
    let mut by_sight = by_advice.clone();
    while let Some(advice) = by_advice.hint() {
        by_advice.apply(advice.action).unwrap();
    }
    by_advice.secrets().unwrap().ships[0].squares().for_each(|square| drop(by_sight.apply(square)));
    let commentary = by_sight.review(|| true).unwrap().commentary;
    assert!(commentary[0].starts_with("Good luck saved you about"), "{commentary:?}");
    assert_eq!(
        commentary[1],
        format!("The advisor sinks this same fleet in {}.", by_advice.score().unwrap())
    );
}

#[test]
fn a_lesson_is_one_level_and_is_not_for_matches() {
    assert_eq!(Battleship::generate("lesson-1", 1), Battleship::generate("lesson-1", 2));
    assert_eq!(
        Match::presets().iter().map(|preset| preset.name()).collect::<Vec<_>>(),
        ["standard", "small", "flotilla", "apart"]
    );
}
