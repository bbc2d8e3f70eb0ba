//! What the player is told agrees with what happens, and the lessons teach what they say.

use fogbound_encounter::{Encounter, Event, Side};
use fogbound_engine::{Presentation, Rng, Session, Status};

use crate::games::{game, placed};

fn lesson(number: u32) -> Session<Encounter> {
    Session::generate(&format!("lesson-{number}"), 0).unwrap()
}

fn follow_advice(mut game: Session<Encounter>) -> Session<Encounter> {
    while let Some(advice) = game.hint() {
        game.apply(advice.action).unwrap();
    }
    game
}

#[test]
fn the_advisor_wins_every_lesson() {
    let games = (1..=4).map(|number| follow_advice(lesson(number)));
    let told = games.map(|game| {
        assert_eq!(game.status(), Status::Won, "{:?}", game.story(99));
        let story = game.story(99).into_iter().map(|(_, told)| told + "\n").collect::<String>();
        format!("{}\n{story}{}\n\n", Encounter::goal(game.view()).unwrap(), game.ending().unwrap())
    });
    insta::assert_snapshot!(told.collect::<String>());
}

#[test]
fn the_log_tells_of_waiting_and_the_end_says_why() {
    let endings = (1..=4).map(|number| {
        let mut game = lesson(number);
        while game.play("wait").is_ok() {}
        assert!(game.story(1)[0].1.starts_with("You wait. "));
        format!("{}: {}\n", game.status(), game.ending().unwrap())
    });
    insta::assert_snapshot!(endings.collect::<String>());
}

#[test]
fn an_engagement_is_headed_by_the_points_that_moved() {
    let mut game = lesson(1);
    assert_eq!(
        Encounter::headline(game.play("go study").unwrap()).unwrap(),
        "You take 10 points from Freddie"
    );
}

#[test]
fn a_win_that_moves_no_points_says_why() {
    let headline = |yours, his| {
        let scenario = placed("player", "living room", yours) + &placed("foreign", "study", his);
        Encounter::headline(game(&scenario, 1).play("go study").unwrap()).unwrap()
    };
    assert_eq!(headline("100 0 0 0 0", "0 150 0 0 0"), "You win, but he has nothing here to take");
    assert_eq!(headline("0 100 0 0 0", "150 0 0 0 0"), "He wins, but you have nothing here to lose");
}

/// Plays each game with a mix of advice and random actions.
fn check_games(seeds: std::ops::Range<u64>) {
    let mut sure_wins = 0;
    for seed in seeds {
        let mut rng = Rng::new(seed);
        let mut game = Session::<Encounter>::generate(["normal", "hard"][seed as usize % 2], seed).unwrap();
        while let Some(advice) = game.hint() {
            let action =
                if rng.chance(1, 4) { rng.pick(&game.legal()).unwrap().clone() } else { advice.action };
            let verdict = game.review_action(&action).unwrap();
            let says = |words| verdict.remark.contains(words);
            let winner = game.apply(action).unwrap().iter().find_map(Event::engagement).map(|met| met.winner);
            let context = format!("seed {seed}, move {}: {}", verdict.number, verdict.remark);
            assert!(!says("defeats him") || game.status() == Status::Won && says("sure to win"), "{context}");
            assert!(!says("defeats you") || game.status() == Status::Lost && says("cannot win"), "{context}");
            assert!(!says("you win the engagement") || winner == Some(Some(Side::Player)), "{context}");
            assert!(!says("you lose the engagement") || winner == Some(Some(Side::Foreign)), "{context}");
            assert!(!says("sure to walk in") || winner.is_some(), "{context}");
            assert!(
                winner.is_none() || says("walk") || says("engagement") || says("defeats") || says("tie"),
                "{context}"
            );
            if says("sure to win") || says("cannot win") {
                let redrawn = game.resample(seed).filter(|_| !game.status().is_over());
                let is_won =
                    redrawn.map_or(game.status(), |redrawn| follow_advice(redrawn).status()) == Status::Won;
                assert_eq!(is_won, says("sure to win"), "{context}");
                sure_wins += u32::from(is_won);
            }
        }
    }
    assert!(sure_wins > 0);
}

#[test]
fn no_reason_contradicts_the_game() {
    check_games(0..20);
}

#[test]
#[ignore = "it takes minutes"]
fn nor_in_thousands_of_games() {
    check_games(20..2020);
}
