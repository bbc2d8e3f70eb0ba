use fogbound_battleship::{Battleship, Chart, Level, Ocean, Square};
use fogbound_engine::{Advisor, BuiltInPlayer, Game, Rng, Strategy, conformance};

use crate::oceans::{any_level, ocean};

fn attacks(level: &Level, strategy: &Strategy<Battleship>, rng: &mut Rng) -> Vec<Square> {
    let (mut state, mut attacks) = (Battleship::start(level), Vec::new());
    while let Some(square) = strategy(Battleship::view(&state), rng) {
        Battleship::apply(&mut state, &square, &mut Vec::new()).unwrap();
        attacks.push(square);
    }
    assert!(Battleship::status(&state).is_over());
    attacks
}

#[test]
fn the_advisor_conforms() {
    let presets = ["standard", "small"].map(|preset| Battleship::generate(preset, 1).unwrap());
    let odd = (0..30).map(|seed| any_level(8, 5, &mut Rng::new(seed)));
    let estimated = Level::random(ocean(3, 4, true, &[3, 2, 2, 1, 1, 1]), &mut Rng::new(1)).unwrap();
    for (level, seed) in presets.into_iter().chain(odd).chain([estimated]).zip(0..) {
        assert_eq!(conformance::check_advisor::<Battleship>(&level, seed), Ok(()));
    }
}

#[test]
fn a_reason_gives_the_chance_and_the_layouts() {
    let why = |ocean: Ocean, shots| Battleship::advise(&Chart::read(ocean, shots).unwrap()).unwrap().why;
    let row = || ocean(1, 5, true, &[2]);
    assert_eq!(
        why(row(), ""),
        "No square is likelier than (0, 1): a ship lies there in 50.0% of the 4 possible layouts."
    );
    assert_eq!(
        why(row(), "0 0 hit"),
        "A damaged ship is still afloat. (0, 1) is a sure hit: only one layout fits the shots."
    );
    assert_eq!(
        why(row(), "0 1 miss"),
        "(0, 3) is a sure hit: a ship lies there in all 2 layouts that fit the shots."
    );
    let estimated = why(Ocean::preset("flotilla").unwrap(), "0 0 hit\n0 1 miss");
    assert!(
        estimated.contains("(1, 0) looks likeliest, by an estimate: a ship lies there in 100% of "),
        "{estimated}"
    );
}

#[test]
fn a_reason_never_sets_a_chance_against_the_same_figure() {
    let (mut apart, mut close) = (0, 0);
    for seed in 0..30 {
        let mut state = Battleship::start(&Battleship::generate("standard", seed).unwrap());
        while let Some(advice) = Battleship::advise(Battleship::view(&state)) {
            let figures: Vec<_> = advice.why.split([' ', ',']).filter(|word| word.contains('%')).collect();
            if let [own, best] = figures[..] {
                assert_ne!(own.trim_end_matches('.'), best, "{}", advice.why);
                apart += 1;
            }
            close += usize::from(advice.why.contains("has barely more"));
            Battleship::apply(&mut state, &advice.action, &mut Vec::new()).unwrap();
        }
    }
    assert!(apart > 0 && close > 0, "{apart} {close}");
}

#[test]
fn an_attack_is_worth_its_chance_of_a_hit() {
    let chart = Chart::read(ocean(1, 5, true, &[2]), "0 1 miss").unwrap();
    let appraise =
        |col| Battleship::appraise(&chart, &Square::new(0, col)).map(|it| (it.value, it.loss(), it.remark));
    assert_eq!(appraise(0), Some((0.0, 1.0, "No ship could lie on (0, 0).".to_owned())));
    assert_eq!(appraise(2), Some((0.5, 0.5, "The chance of a hit at (0, 2) was 50.0%.".to_owned())));
    assert_eq!((appraise(1), appraise(5)), (None, None));
}

#[test]
fn with_no_layout_in_sight_it_says_that_it_guesses() {
    let chart = Chart::new(ocean(3, 3, false, &[1; 6]));
    let appraisal = Battleship::appraise(&chart, &Square::new(0, 1)).unwrap();
    assert!(appraisal.advice.why.contains("is a guess"), "{}", appraisal.advice.why);
    assert_eq!(appraisal.loss(), 0.0);
}

#[test]
fn greedy_beats_hunt_which_beats_random() {
    assert_eq!(BuiltInPlayer::<Battleship>::names(), ["advisor", "greedy", "hunt", "random"]);
    let [greedy, hunt, random] = ["greedy", "hunt", "random"].map(|name| {
        let strategy = BuiltInPlayer::<Battleship>::strategy(name).unwrap();
        let game =
            |seed| attacks(&Battleship::generate("small", seed).unwrap(), &strategy, &mut Rng::new(seed));
        (0..200).map(|seed| game(seed).len()).sum::<usize>() / 200
    });
    assert!(greedy + 2 <= hunt && hunt + 20 <= random, "{greedy} {hunt} {random}");
}

#[test]
fn what_the_advisor_remembers_changes_no_move() {
    let advisor = BuiltInPlayer::<Battleship>::strategy("advisor").unwrap();
    let afresh: Strategy<Battleship> =
        Box::new(|chart, _| Battleship::advise(chart).map(|advice| advice.action));
    let rng = &mut Rng::new(1);
    for seed in 0..40 {
        let level =
            if seed % 2 == 0 { any_level(6, 3, rng) } else { Battleship::generate("small", seed).unwrap() };
        assert_eq!(attacks(&level, &advisor, rng), attacks(&level, &afresh, rng));
    }
}

/// Over every fleet there is, so that no luck is in it.
#[test]
fn the_advisor_needs_fewer_attacks_than_greedy() {
    let places = |name: &str, size: usize| -> Vec<_> {
        let across = (0..6).flat_map(|line| (0..=6 - size).map(move |offset| (line, offset)));
        let ways =
            across.flat_map(|(line, offset)| [("horizontal", line, offset), ("vertical", offset, line)]);
        ways.map(|(way, row, col)| {
            format!("{{ name = '{name}', size = {size}, orientation = '{way}', row = {row}, col = {col} }}")
        })
        .collect()
    };
    let fleets = places("A", 4)
        .into_iter()
        .flat_map(|one| places("B", 2).into_iter().map(move |other| format!("{one}, {other}")));
    let levels: Vec<_> = fleets
        .filter_map(|fleet| Battleship::parse(&format!("rows = 6\ncols = 6\nship = [{fleet}]"), 0).ok())
        .collect();
    let [advisor, greedy] = ["advisor", "greedy"].map(|name| {
        let strategy = BuiltInPlayer::<Battleship>::strategy(name).unwrap();
        levels.iter().map(|level| attacks(level, &strategy, &mut Rng::new(0)).len()).sum::<usize>()
    });
    assert!(advisor < greedy, "{advisor} {greedy}");
}

#[test]
fn the_advisor_is_optimal_on_four_by_four() {
    let layouts = crate::brute_force::layouts(&ocean(4, 4, true, &[3, 2]));
    let advisor = BuiltInPlayer::<Battleship>::strategy("advisor").unwrap();
    let game =
        |ships: &Vec<_>| attacks(&Level::new(4, 4, true, ships).unwrap(), &advisor, &mut Rng::new(0)).len();
    assert_eq!((layouts.len(), layouts.iter().map(game).sum()), (264, 2311));
}
