//! Play, odds and advice under each rule of announcing, against playing the same attacks on every layout.

use fogbound_battleship::{
    Announce, Battleship, Chart, Level, Ocean, Odds, Outcome, Ship, ShipClass, ShotsFile, ShotsOptions,
    Square,
};
use fogbound_engine::{Advisor, Game, Rng, conformance};

use crate::brute_force;
use crate::oceans::{charts, tight_level};

/// What is told of an attack, as a shots file has it.
fn told(announce: Announce, layout: &mut [Ship], square: Square) -> String {
    let Some(ship) = layout.iter_mut().find(|ship| ship.squares().any(|own| own == square)) else {
        return "miss".to_owned();
    };
    let sinks = ship.attack(square.row.into(), square.col.into()) == Outcome::Sunk;
    let squares: Vec<_> = ship.squares().collect();
    match (announce, sinks) {
        (Announce::HitName, false) => format!("hit {}", ship.name()),
        (Announce::None, _) | (_, false) => "hit".to_owned(),
        (Announce::HitName | Announce::SunkName, _) => format!("sunk {}", ship.name()),
        (Announce::SunkOutline, _) => format!("sunk {} {}", squares[0], squares[squares.len() - 1]),
        (Announce::SunkSize, _) => format!("sunk {}", squares.len()),
        _ => "sunk".to_owned(),
    }
}

/// A small level, in which ships often share a name.
fn level(announce: Announce, rng: &mut Rng) -> Level {
    loop {
        let own = tight_level(15, rng).ocean().clone();
        let ships = own
            .ships()
            .iter()
            .map(|ship| ShipClass::new(["A", "B", "C"][rng.below(3) as usize], ship.size().into()).unwrap());
        let ocean = Ocean::new(own.rows().into(), own.cols().into(), own.touching(), ships.collect());
        if let Ok(ocean) = ocean
            && Odds::of(&Chart::new(ocean.clone())).unwrap().layouts() < 5_000
        {
            return Level::random(ocean.announcing(announce), rng).unwrap();
        }
    }
}

fn assert_counts(chart: &Chart, layouts: &[Vec<Ship>], shots: &str) {
    let odds = Odds::of(chart).unwrap();
    let counted = (odds.layouts(), odds.rows().map(<[u64]>::to_vec).collect());
    assert_eq!(
        counted,
        (layouts.len() as u64, brute_force::counts(chart.ocean(), layouts)),
        "{:?}\n{shots}",
        chart.ocean()
    );
}

#[test]
fn a_game_and_its_shots_file_give_the_counts_of_brute_force() {
    for (seed, &announce) in (0..360).zip(Announce::ALL.iter().cycle()) {
        let rng = &mut Rng::new(seed);
        let level = level(announce, rng);
        let (mut layouts, mut truth, mut shots) =
            (brute_force::layouts(level.ocean()), level.ships().to_vec(), String::new());
        for chart in &charts(&level, rng)[1..] {
            let square = chart.shots().last().unwrap().square;
            let answer = told(announce, &mut truth, square);
            layouts.retain_mut(|layout| told(announce, layout, square) == answer);
            shots += &format!("{square} {answer}\n");
            assert_counts(chart, &layouts, &shots);
            assert_counts(&Chart::read(level.ocean().clone(), &shots).unwrap(), &layouts, &shots);
        }
    }
}

/// Whether some order of `shots` gives their answers.
fn fits_some_order(announce: Announce, layout: &[Ship], shots: &[(Square, String)]) -> bool {
    shots.is_empty()
        || (0..shots.len()).any(|first| {
            let (mut layout, mut rest) = (layout.to_vec(), shots.to_vec());
            let (square, answer) = rest.remove(first);
            told(announce, &mut layout, square) == answer && fits_some_order(announce, &layout, &rest)
        })
}

#[test]
fn shots_without_an_order_count_the_layouts_that_fit_some_order() {
    let mut options = ShotsOptions::default();
    options.any_order = true;
    for (seed, &announce) in (0..180).zip(Announce::ALL.iter().cycle()) {
        let rng = &mut Rng::new(seed);
        let level = level(announce, rng);
        let (mut truth, game) = (level.ships().to_vec(), charts(&level, rng));
        let fired = game[game.len() - 1].shots().iter().take(5);
        let mut shots: Vec<_> =
            fired.map(|shot| (shot.square, told(announce, &mut truth, shot.square))).collect();
        rng.shuffle(&mut shots);
        let mut layouts = brute_force::layouts(level.ocean());
        layouts.retain(|layout| fits_some_order(announce, layout, &shots));
        let file: String = shots.iter().map(|(square, answer)| format!("{square} {answer}\n")).collect();
        assert_counts(
            &ShotsFile::read(level.ocean().clone(), &file, options).unwrap().chart,
            &layouts,
            &file,
        );
    }
}

#[test]
fn the_game_and_the_advisor_conform_under_every_rule() {
    for (seed, &announce) in (0..24).zip(Announce::ALL.iter().cycle()) {
        let level = level(announce, &mut Rng::new(seed));
        assert_eq!(conformance::check_level::<Battleship>(&level, seed), Ok(()), "{announce}");
        assert_eq!(conformance::check_advisor::<Battleship>(&level, seed), Ok(()), "{announce}");
    }
}

#[test]
fn the_advisor_sinks_the_standard_fleet_sooner_the_more_it_is_told() {
    let [most, usual, least] = ["hit-name", "sunk-name", "none"].map(|announce| {
        let file = format!("rows = 8\ncols = 8\nships = [4, 3, 3, 2]\nannounce = '{announce}'");
        let attacks = |seed| {
            let mut state = Battleship::start(&Battleship::parse(&file, seed).unwrap());
            while let Some(advice) = Battleship::advise(Battleship::view(&state)) {
                Battleship::apply(&mut state, &advice.action, &mut Vec::new()).unwrap();
            }
            assert!(Battleship::status(&state).is_over());
            Battleship::view(&state).shots().len()
        };
        (0..150).map(attacks).sum::<usize>()
    });
    assert!(most < usual && usual < least, "{most} {usual} {least}");
}

#[test]
fn squares_around_a_wreck_must_be_water_only_where_ships_never_touch() {
    let water = |preset, shots| Chart::read(Ocean::preset(preset).unwrap(), shots).unwrap().sure_water();
    let squares =
        |list: &[(u8, u8)]| list.iter().map(|&(row, col)| Square::new(row, col)).collect::<Vec<_>>();
    assert_eq!(water("apart", "A1 hit"), squares(&[(1, 1)]));
    assert_eq!(water("apart", "A1 hit\nA2 sunk\nB1 miss"), squares(&[(0, 2), (1, 1), (1, 2)]));
    assert_eq!(water("standard", "A1 hit\nA2 sunk"), []);
}
