//! The preset `houses`, and the player that it is meant to beat.

use std::collections::HashSet;
use std::ops::Range;

use fogbound_encounter::{Encounter, Points};
use fogbound_engine::{BuiltInPlayer, Game, Presentation, Rng, Status};

use crate::games::Duel;

/// A sample this small catches only a gross change. docs/benchmarks.md has the rates.
const ONE_OF_EACH: Range<u64> = 1_000_000..1_000_032;

fn house(seed: u64) -> Duel {
    Duel::generate("houses", seed).unwrap()
}

/// What is left of a level without its names, its start and the order of the qualities.
fn blueprint(seed: u64) -> String {
    let game = house(seed);
    let view = game.view();
    let areas = view
        .house()
        .areas()
        .map(|area| (area.favours().len(), area.doors().map(|door| door.index()).collect::<Vec<_>>()));
    format!("{:?} {} {}", areas.collect::<Vec<_>>(), view.foreign().qualities().sum(), view.turn_limit())
}

fn wins(player: &str, preset: &str, seeds: Range<u64>) -> usize {
    let strategy = BuiltInPlayer::<Encounter>::strategy(player).unwrap();
    let is_won = |&seed: &u64| {
        let mut game = Duel::generate(preset, seed).unwrap();
        while let Some(action) = strategy(game.view(), &mut Rng::new(0)) {
            game.apply(action).unwrap();
        }
        game.status() == Status::Won
    };
    seeds.filter(is_won).count()
}

#[test]
fn no_day_has_the_house_of_the_day_before() {
    let months = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31].into_iter().zip(1..);
    let leap_year =
        months.flat_map(|(days, month)| (1..=days).map(move |day| 20_280_000 + month * 100 + day));
    let dates: Vec<u64> = leap_year.chain([20_290_101]).collect();
    for pair in dates.windows(2).chain([&[20_270_228, 20_270_301][..]]) {
        assert_ne!(blueprint(pair[0]), blueprint(pair[1]), "{pair:?}");
    }
}

#[test]
fn a_house_that_comes_round_again_is_another_level() {
    let levels = (0..500).map(|seed| serde_json::to_string(&Encounter::setting(house(seed).view())).unwrap());
    assert_eq!(levels.collect::<HashSet<_>>().len(), 500);
}

#[test]
fn games_are_short_and_never_begin_with_an_ambush() {
    for seed in 0..500 {
        let game = house(seed);
        let view = game.view();
        assert!((15..=25).contains(&view.turn_limit()));
        assert!(view.foreign().qualities().sum() <= Points::whole(190));
        let here = view.player().area();
        let [yours, his] =
            [view.player(), view.foreign()].map(|figure| figure.qualities().sum_of(here.favours()));
        assert!(yours >= his || here.doors().all(|door| door != view.foreign().area()), "seed {seed}");
    }
}

#[test]
fn the_rules_name_no_opponent() {
    assert!(Encounter::RULES.iter().all(|paragraph| !paragraph.contains("Freddie")));
}

#[test]
fn one_quality_is_enough_in_normal_but_not_in_houses() {
    assert!(wins("one-quality", "normal", 0..30) >= 18);
    assert!(wins("one-quality", "houses", ONE_OF_EACH) <= 13);
}

#[test]
fn the_advisor_wins_most() {
    assert!(wins("advisor", "houses", ONE_OF_EACH) >= 19);
}
