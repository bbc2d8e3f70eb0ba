//! The duel's computer opponent.

use std::collections::HashSet;

use fogbound_battleship::{
    Announce, Battleship, Chart, DuelSkill, Level, Meeting, Ocean, OceanError, Odds, Orientation, Outcome,
    Ship, Square,
};
use fogbound_engine::{Advisor, Game, Rng, Skill};

use crate::oceans::{any_level, charts, ocean, tight_level};

const SKILLS: [Skill; 3] = [Skill::Easy, Skill::Normal, Skill::Hard];

fn standard() -> Ocean {
    Ocean::preset("standard").unwrap()
}

fn uniform(seed: u64) -> Level {
    Battleship::generate("standard", seed).unwrap()
}

/// The last chart, and the turns taken.
fn play(fleet: &Level, mut turn: impl FnMut(&Chart) -> Vec<Square>) -> (Chart, usize) {
    let (mut state, mut turns) = (Battleship::start(fleet), 0);
    while !Battleship::status(&state).is_over() {
        for square in turn(Battleship::view(&state)) {
            if !Battleship::status(&state).is_over() {
                Battleship::apply(&mut state, &square, &mut Vec::new()).unwrap();
            }
        }
        turns += 1;
    }
    (Battleship::view(&state).clone(), turns)
}

fn attacks(skill: Skill, fleet: &Level, earlier: &[Meeting], seed: u64) -> usize {
    play(fleet, |chart| skill.attacks(chart, 1, earlier, seed)).1
}

fn mean(games: u64, game: impl FnMut(u64) -> usize) -> f64 {
    (0..games).map(game).sum::<usize>() as f64 / games as f64
}

fn unfought(fleet: Level) -> Meeting {
    let chart = Chart::new(fleet.ocean().clone());
    Meeting::new(fleet, chart)
}

fn squares(fleet: &Level) -> impl Iterator<Item = Square> {
    fleet.ships().iter().flat_map(Ship::squares)
}

fn check_turn(skill: Skill, chart: &Chart, count: usize, earlier: &[Meeting]) {
    let chosen = skill.attacks(chart, count, earlier, 7);
    let open: HashSet<_> = chart.open_squares().collect();
    assert_eq!(chosen.len(), count.min(open.len()), "{skill:?} on {chart:?}");
    assert_eq!(
        chosen.iter().filter(|square| open.contains(square)).collect::<HashSet<_>>().len(),
        chosen.len()
    );
}

fn check_fleet(skill: Skill, ocean: &Ocean, earlier: &[Meeting]) {
    let fleet = skill.place(ocean, earlier, 7).unwrap();
    let checked = Level::new(ocean.rows().into(), ocean.cols().into(), ocean.touching(), fleet.ships());
    assert_eq!(checked.unwrap().announcing(ocean.announce()), fleet);
    assert_eq!(fleet.ocean(), ocean);
}

#[test]
fn every_skill_plays_legally_on_any_ocean() {
    let rng = &mut Rng::new(1);
    for (round, &announce) in Announce::ALL.iter().cycle().take(60).enumerate() {
        let level = match round {
            0 => Level::random(ocean(1, 1, true, &[1]), rng).unwrap(),
            _ if round % 5 == 0 => any_level(9, 5, rng),
            _ => tight_level(30, rng),
        };
        let level = level.announcing(announce);
        let charts = charts(&level, rng);
        let met = Meeting::new(level.clone(), charts[charts.len() - 1].clone());
        let earlier = vec![met; round % 4 * 10];
        for skill in SKILLS {
            check_fleet(skill, level.ocean(), &earlier);
            charts.iter().for_each(|chart| check_turn(skill, chart, rng.below(7) as usize, &earlier));
            check_turn(skill, &charts[0], usize::MAX, &earlier);
        }
    }
}

#[test]
fn every_skill_plays_legally_where_the_odds_are_estimated() {
    let rng = &mut Rng::new(2);
    let largest = ocean(26, 26, false, &[5, 4, 3, 2, 1].repeat(4));
    for ocean in [largest, ocean(26, 26, true, &[26]), ocean(9, 9, true, &[2; 8])] {
        let level = Skill::Easy.place(&ocean, &[], 0).unwrap();
        let (charts, earlier) = (charts(&level, rng), vec![unfought(level); 30]);
        for skill in SKILLS {
            check_fleet(skill, &ocean, &earlier);
            check_turn(skill, &charts[charts.len() / 3], 20, &earlier);
        }
    }
}

#[test]
fn a_fleet_that_cannot_fit_is_refused() {
    assert_eq!(Skill::Hard.place(&ocean(2, 2, false, &[2, 2]), &[], 0), Err(OceanError::Crowded));
}

#[test]
fn no_skill_attacks_where_no_ship_can_lie() {
    for (seed, &announce) in (0..).zip(Announce::ALL) {
        for skill in SKILLS {
            play(&uniform(seed).announcing(announce), |chart| {
                let chosen = skill.attacks(chart, 1, &[], seed);
                assert!(Odds::of(chart).unwrap().count(chosen[0]) > 0, "{skill:?} on {chart:?}");
                chosen
            });
        }
    }
}

#[test]
fn easy_and_normal_follow_up_a_first_hit() {
    for (seed, skill) in (0..20).zip([Skill::Easy, Skill::Normal].into_iter().cycle()) {
        let (chart, _) = play(&uniform(seed), |chart| skill.attacks(chart, 1, &[], seed));
        let is_hit = |square| chart.outcome_at(square) != Some(Outcome::Miss);
        let mut fired = chart.shots().iter().map(|shot| shot.square).skip_while(|&square| !is_hit(square));
        let (hit, next) = (fired.next().unwrap(), fired.next().unwrap());
        assert_eq!(hit.row.abs_diff(next.row) + hit.col.abs_diff(next.col), 1);
    }
}

#[test]
fn each_skill_is_clearly_stronger_than_the_one_before() {
    let [easy, normal, hard] = SKILLS.map(|skill| mean(60, |seed| attacks(skill, &uniform(seed), &[], seed)));
    assert!(easy > normal + 6.0 && normal > hard + 3.0 && hard < 47.5, "{easy}, {normal}, {hard}");
}

#[test]
fn play_follows_from_the_seed_and_varies_with_it() {
    let opening = |skill: Skill, seed| skill.attacks(&Chart::new(standard()), 5, &[], seed);
    for skill in SKILLS {
        assert_eq!(opening(skill, 3), opening(skill, 3));
        assert_eq!(skill.place(&standard(), &[], 3), skill.place(&standard(), &[], 3));
        assert!((0..20).map(|seed| opening(skill, seed)).collect::<HashSet<_>>().len() >= 15, "{skill:?}");
    }
}

#[test]
fn hard_sinks_a_repeated_fleet_at_once() {
    let attacks = mean(5, |seed| attacks(Skill::Hard, &uniform(seed), &[unfought(uniform(seed))], seed));
    assert!(attacks < 20.0, "{attacks}");
}

#[test]
fn hard_learns_a_habit_of_placing() {
    let is_in_the_top_half = |fleet: &Level| squares(fleet).all(|square| square.row < 5);
    let fleets: Vec<_> = (0..).map(uniform).filter(is_in_the_top_half).take(20).collect();
    let earlier: Vec<_> = fleets[10..].iter().cloned().map(unfought).collect();
    let [stranger, known] = [&[][..], &earlier]
        .map(|earlier| mean(10, |seed| attacks(Skill::Hard, &fleets[seed as usize], earlier, seed)));
    assert!(known < stranger - 4.0, "{known} against {stranger}");
}

#[test]
fn hard_learns_that_ships_never_touch() {
    let apart =
        |seed| Level::new(10, 10, true, Battleship::generate("apart", seed).unwrap().ships()).unwrap();
    let earlier: Vec<_> = (100..130).map(|seed| unfought(apart(seed))).collect();
    let attacks = mean(40, |seed| attacks(Skill::Hard, &apart(seed), &earlier, seed));
    assert!(attacks < 41.5, "{attacks}");
}

#[test]
fn hard_keeps_out_of_the_way_of_a_habit_of_attacking() {
    let (from_the_top, _) = play(&uniform(0), |chart| chart.open_squares().take(1).collect());
    let earlier = vec![Meeting::new(uniform(0), from_the_top); 2];
    let in_the_top_rows = |earlier: &[Meeting]| {
        let fleet = |seed| Skill::Hard.place(&standard(), earlier, seed).unwrap();
        mean(50, |seed| squares(&fleet(seed)).filter(|square| square.row < 2).count())
    };
    assert!(in_the_top_rows(&earlier) < in_the_top_rows(&[]) / 2.0);
}

#[test]
fn meetings_on_other_oceans_and_long_ago_are_ignored() {
    let boat = Ship::new("Boat", Orientation::Horizontal, 1, 20, 20).unwrap();
    let elsewhere = unfought(Level::new(26, 26, true, &[boat]).unwrap());
    let recent: Vec<_> = (0..Meeting::REMEMBERED as u64).map(|seed| unfought(uniform(seed))).collect();
    let all = [vec![unfought(uniform(99)); 30], recent.clone(), vec![elsewhere; 30]].concat();
    let game = |earlier| play(&uniform(99), |chart| Skill::Hard.attacks(chart, 1, earlier, 1));
    assert_eq!(game(&all), game(&recent));
}

#[test]
fn hards_fleets_are_varied_and_slow_the_advisor_down() {
    let fleets: Vec<_> = (0..1000).map(|seed| Skill::Hard.place(&standard(), &[], seed).unwrap()).collect();
    for square in standard().squares() {
        let uses = fleets.iter().filter(|fleet| squares(fleet).any(|own| own == square)).count();
        assert!(uses <= 350, "{square} is used {uses} times");
    }
    let advised = |chart: &Chart| vec![Battleship::advise(chart).unwrap().action];
    let attacks = mean(40, |seed| play(&fleets[seed as usize], advised).1);
    assert!(attacks > 46.0, "{attacks}");
}

#[test]
fn a_salvo_at_open_water_is_spread_out() {
    for seed in 0..10 {
        let salvo = Skill::Hard.attacks(&Chart::new(standard()), 5, &[], seed);
        let are_neighbours =
            |one: &Square, other: &Square| one.row.abs_diff(other.row) + one.col.abs_diff(other.col) == 1;
        assert!(!salvo.iter().any(|one| salvo.iter().any(|other| are_neighbours(one, other))), "{salvo:?}");
    }
}
