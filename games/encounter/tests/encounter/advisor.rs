use fogbound_encounter::{Action, Encounter};
use fogbound_engine::{Advisor, Game, Grade, Rng, Session, Status, conformance};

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

#[test]
fn a_win_that_is_put_off_loses_value_though_it_is_as_sure() {
    let game = game(
        "turns = 300\ndefeat_at = 140\nplayer = { area = 'living room', qualities = { concentration = 500 } }",
    );
    let waited = game.review_action(&Action::Wait).unwrap();
    assert!(
        waited.value == 1.0 && waited.grade != Grade::Good && waited.remark.contains("It wastes"),
        "{waited:?}"
    );
}

/// The turns that the advisor takes to win after `action`, on average over `games` draws of chance.
fn turns_to_win(game: &Session<Encounter>, action: &Action, games: u64) -> f64 {
    let turns = |seed| {
        let mut game = game.resample(seed).unwrap();
        game.apply(action.clone()).unwrap();
        while let Some(advice) = game.hint() {
            game.apply(advice.action).unwrap();
        }
        f64::from(game.view().turn())
    };
    (0..games).map(turns).sum::<f64>() / games as f64
}

#[test]
#[ignore = "it takes minutes"]
fn moves_that_are_blamed_for_a_delay_do_take_longer() {
    let mut delays = [Vec::new(), Vec::new()];
    for seed in 0..1_000 {
        let (mut game, rng) = (Session::<Encounter>::generate("classic", seed).unwrap(), &mut Rng::new(seed));
        for _ in 0..rng.below(20) {
            if let Some(advice) = game.hint() {
                game.apply(advice.action).unwrap();
            }
        }
        let Some(advice) = game.hint() else { continue };
        let action = rng.pick(&game.legal()).unwrap().clone();
        let is_blamed = game.review_action(&action).unwrap().grade != Grade::Good;
        delays[usize::from(is_blamed)]
            .push(turns_to_win(&game, &action, 1) - turns_to_win(&game, &advice.action, 1));
    }
    let [good, blamed] = delays.each_ref().map(|delays| delays.iter().sum::<f64>() / delays.len() as f64);
    println!(
        "{} good moves cost {good:.2} turns, and {} blamed ones {blamed:.2}",
        delays[0].len(),
        delays[1].len()
    );
    assert!(blamed > 0.6 && blamed > good + 0.3);
}
