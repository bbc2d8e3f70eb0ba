use fogbound_battleship::{Battleship, Chart, Level, Odds, Square};
use fogbound_engine::{Budget, Review, Rng, Session};

use crate::oceans::ocean;

#[test]
fn a_count_that_the_budget_cannot_pay_for_is_an_estimate_and_says_so() {
    for touching in [true, false] {
        let ocean = ocean(8, 8, touching, &[4, 3, 3, 2, 2]);
        let (chart, budget) = (Chart::new(ocean.clone()), Budget::new(200_000));
        assert!(
            Odds::quick(&chart).unwrap().is_exact() && !Odds::within(&chart, &budget).unwrap().is_exact()
        );
        assert!(budget.ran_out() && budget.spent() <= 200_000, "{}", budget.spent());
        let mut game = Session::<Battleship>::new(Level::random(ocean, &mut Rng::new(1)).unwrap());
        assert!(game.hint_within(&Budget::new(700_000)).unwrap().why.contains("estimate"));
        assert!(!game.hint().unwrap().why.contains("estimate"));
    }
}

#[test]
fn a_second_attack_from_the_same_position_is_judged_for_nothing() {
    let game = Session::<Battleship>::generate("standard", 1).unwrap();
    let judge = |game: &Session<Battleship>, col| {
        let budget = Budget::default();
        (game.review_action_within(&Square::new(0, col), &budget).unwrap(), budget.spent())
    };
    let (first, second) = (judge(&game, 0), judge(&game, 4));
    assert!(first.1 > 0 && second.1 == 0);
    assert_eq!(second.0, judge(&Session::generate("standard", 1).unwrap(), 4).0);
}

#[test]
fn a_short_review_does_not_wait_for_a_long_game_of_the_advisors() {
    let level = Level::random(ocean(26, 26, true, &[2; 8]), &mut Rng::new(1)).unwrap();
    let mut game = Session::<Battleship>::new(level);
    game.resign().unwrap();
    let budget = Budget::new(Budget::JOB + 1);
    assert_eq!(
        game.review_showing(&budget, &mut || true, &mut |_| {}).unwrap().commentary,
        [Review::ADVISOR_LEFT_OUT]
    );
    assert!(budget.spent() < Budget::JOB);
    assert_eq!(
        game.review_showing(&Budget::cancellable(u64::MAX, &|| false), &mut || true, &mut |_| {}),
        None
    );
}
