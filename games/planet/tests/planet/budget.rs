use fogbound_engine::{Advisor, Budget, Game, Grade, Rng, Session, Status};
use fogbound_planet::Direction::{Right, Up};
use fogbound_planet::{Check, Level, Planet, Solution, Solver, Survey, oxygen_for_fair_play_within};

use crate::maps::{level, played, unruly};

fn plain(side: usize, supplies: &str, things: &str) -> Level {
    level(&format!("{side} {side} {supplies}/{}{things}", format!("{}/", "P".repeat(side)).repeat(side)))
}

/// Neither lets the player reach the spaceship unharmed, and neither repeats itself within the forecast.
fn never_open() -> [Level; 2] {
    [plain(6, "9999 5 0 0 2", "1 4 1/3 2 701"), plain(6, "9999 3 1 0 1", "0 5 U/3 2 701")]
}

#[test]
fn nobody_waits_for_an_opening_that_never_comes() {
    for level in never_open() {
        let budget = Budget::new(Budget::JOB / 20);
        assert_eq!((oxygen_for_fair_play_within(&level, &budget), budget.ran_out()), (None, false));
        let mut game = Session::<Planet>::new(level);
        while let Some(advice) = game.hint().filter(|_| game.position() < 12) {
            game.apply(advice.action).unwrap();
        }
        assert_eq!(game.status(), Status::Won);
    }
}

#[test]
fn a_trip_longer_than_the_forecast_is_still_planned() {
    let level = level(&format!("2 700 9999 1 0 0 1/{0}/{0}/1 300 701", "P".repeat(700)));
    let why = Session::<Planet>::new(level).hint().unwrap().why;
    assert!(why.contains("is safe") && !why.contains("limit of work"), "{why}");
}

#[test]
fn the_cache_changes_no_advice() {
    let mut rng = Rng::new(1);
    for case in 0..150 {
        let level = if case % 10 == 0 { Planet::generate("hard", case).unwrap() } else { unruly(&mut rng) };
        let mut game = Session::<Planet>::new(level);
        for _ in 0..25 {
            let Some(advice) = game.hint() else { break };
            assert_eq!(Planet::advise(game.view()).as_ref(), Some(&advice), "case {case}");
            match rng.below(8) {
                0 if game.position() > 0 => game.undo().unwrap(),
                1 => drop(game.apply(*rng.pick(&game.legal()).unwrap()).unwrap()),
                _ => drop(game.apply(advice.action).unwrap()),
            }
        }
    }
}

#[test]
fn a_move_reuses_the_routes_of_the_one_before() {
    let mut game = Session::<Planet>::new(plain(400, "9999 1 0", ""));
    let work = [Up, Right, Up, Right].map(|step| {
        let budget = Budget::default();
        assert_eq!(game.clone().review_action_within(&step, &budget).unwrap().grade, Grade::Good);
        game.apply(step).unwrap();
        budget.spent()
    });
    assert!(work[1..].iter().all(|later| 2 * later < work[0]), "{work:?}");
}

#[test]
fn advice_admits_that_it_ran_out_and_blames_only_the_step_itself() {
    let mut game = played("3 4 20 2 1/PPPP/PPPP/PPPP/1 1 LR", "");
    assert!(!game.hint().unwrap().why.contains("limit of work"));
    let advice = game.hint_within(&Budget::new(300)).unwrap();
    assert!(advice.action == Right && advice.why.contains("limit of work"), "{advice:?}");
    for (step, grade) in [(Up, Grade::Mistake), (Right, Grade::Good)] {
        let reviewed = game.review_action_within(&step, &Budget::new(300)).unwrap();
        assert!(reviewed.grade == grade && reviewed.remark.contains("not fully judged"), "{reviewed:?}");
    }
    assert!(Survey::within(game.view(), &Budget::new(0)).caveat().is_some());
    assert_eq!(Survey::new(game.view()).caveat(), None);
}

#[test]
fn a_check_admits_that_it_ran_out() {
    let level = plain(30, "999999 1 2", &format!("0 29 U/5 5 {}RL", "U".repeat(996)));
    let short = Check::new(&level, Solver::new(), &Budget::new(200_000));
    assert!(short.caveat.is_some() && short.solution == Solution::Undecided);
    assert_eq!(Check::new(&plain(3, "9 1 0", ""), Solver::new(), &Budget::default()).caveat, None);
}

#[test]
fn a_review_is_bounded_as_a_whole_and_praises_no_move_that_it_did_not_judge() {
    let mut game = Session::<Planet>::new(plain(16, "999999 1 1 0 1", "0 15 U/8 8 997"));
    for step in "RL".repeat(20).chars().map(String::from).chain(["resign".to_owned()]) {
        game.play(&step).unwrap();
    }
    let (budget, mut spent_when_shown) = (Budget::unlimited(), Vec::new());
    let review =
        game.review_showing(&budget, &mut || true, &mut |_| spent_when_shown.push(budget.spent())).unwrap();
    assert!(budget.spent() < 3 * Budget::JOB && spent_when_shown[0] <= Budget::JOB, "{spent_when_shown:?}");
    assert_eq!((spent_when_shown.len(), review.accuracy), (40, None));
}
