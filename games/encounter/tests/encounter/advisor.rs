use fogbound_encounter::{Action, Encounter};
use fogbound_engine::{Advisor, Game, Rng, Session, Status, conformance};

use crate::games::unruly;

fn game(scenario: &str) -> Session<Encounter> {
    Session::new(Encounter::parse(scenario, 1).unwrap())
}

#[test]
fn it_conforms() {
    for seed in 0..12 {
        let level = Encounter::parse(&unruly(&mut Rng::new(seed)), seed).unwrap();
        assert_eq!(conformance::check_advisor::<Encounter>(&level, seed), Ok(()));
    }
}

#[test]
fn it_takes_a_win_at_once() {
    let mut game =
        game("defeat_at = 140\nplayer = { area = 'living room', qualities = { concentration = 80 } }");
    let advice = game.hint().unwrap();
    assert_eq!(advice.action.to_string(), "go study");
    assert!(advice.why.starts_with("In the study you have 80 to Freddie's 30, which defeats him."));
}

#[test]
fn values_on_the_last_turn_are_exact_chances() {
    // Only his walking in wins: he walks half the time, through one of two doors.
    let game =
        game("turns = 1\ndefeat_at = 140\nplayer = { area = 'dungeon', qualities = { stamina = 99 } }");
    let value = |action: &str| Encounter::appraise(game.view(), &action.parse().unwrap()).unwrap().value;
    assert_eq!([value("wait"), value("go dressing room"), value("go study")], [0.25, 0.0, 0.0]);
}

#[test]
fn an_unlisted_allocation_is_judged_and_an_illegal_one_is_not() {
    let game = game("");
    let appraise = |action: &str| Encounter::appraise(game.view(), &action.parse::<Action>().unwrap());
    assert!(appraise("adjust intelligence 93").unwrap().loss() > 0.0);
    assert_eq!(appraise("adjust intelligence 101"), None);
}

#[test]
fn it_wins_most_games() {
    let won = |seed: &u64| {
        let mut game = Session::<Encounter>::generate("normal", *seed).unwrap();
        while let Some(advice) = game.hint() {
            game.apply(advice.action).unwrap();
        }
        game.status() == Status::Won
    };
    assert!((0..30).filter(won).count() >= 25);
}
