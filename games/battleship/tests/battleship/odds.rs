use fogbound_battleship::{Battleship, Chart, Counter, Level, NoLayout, Ocean, Odds, Square};
use fogbound_engine::{Game, Rng};

use crate::brute_force;
use crate::oceans::{charts, ocean, tight_level};

const TEN_MISSES: &str =
    "4 4 miss\n5 5 miss\n3 3 miss\n6 6 miss\n2 6 miss\n6 2 miss\n3 7 miss\n7 3 miss\n1 5 miss\n5 1 miss\n";

fn rows(odds: &Odds) -> Vec<Vec<u64>> {
    odds.rows().map(<[u64]>::to_vec).collect()
}

#[test]
fn counts_match_replaying_the_shots_on_every_layout() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let level = tight_level(if seed % 10 == 0 { 20 } else { 15 }, rng);
        if Odds::of(&Chart::new(level.ocean().clone())).unwrap().layouts() > 20_000 {
            continue;
        }
        let mut layouts = brute_force::layouts(level.ocean());
        for chart in charts(&level, rng) {
            chart.shots().last().into_iter().for_each(|&shot| brute_force::replay(&mut layouts, shot));
            let (odds, counts) = (Odds::of(&chart).unwrap(), brute_force::counts(level.ocean(), &layouts));
            assert_eq!((odds.layouts(), rows(&odds)), (layouts.len() as u64, counts), "{chart:?}");
        }
    }
}

const BY_LINES: [Counter; 2] = [Counter::Lines, Counter::PortableLines];

#[test]
fn each_quick_counter_matches_the_plain_one() {
    let mut served_by_lines = 0;
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        for chart in charts(&tight_level(24, rng), rng) {
            let plain = Odds::counted_by(Counter::Plain, &chart).unwrap();
            assert_eq!(Odds::counted_by(Counter::Bitsets, &chart).unwrap(), plain, "{chart:?}");
            for by_lines in BY_LINES.iter().filter_map(|&counter| Odds::counted_by(counter, &chart)) {
                assert_eq!(by_lines, plain, "{chart:?}");
                served_by_lines += 1;
            }
        }
    }
    assert!(served_by_lines > 1500, "{served_by_lines}");
}

#[test]
fn the_quick_counters_agree_on_the_largest_oceans() {
    let oceans = [(10, 10, [5, 4, 3, 3, 2]), (8, 16, [9, 7, 6, 2, 1]), (25, 5, [12, 5, 5, 4, 4])];
    let rng = &mut Rng::new(1);
    for (rows, cols, sizes) in oceans {
        let level = Level::random(ocean(rows, cols, true, &sizes), rng).unwrap();
        for chart in charts(&level, rng).iter().step_by(7) {
            let by_bitsets = Odds::counted_by(Counter::Bitsets, chart).unwrap();
            assert!(
                Odds::counted_by(Counter::Lines, chart).is_none_or(|odds| odds == by_bitsets),
                "{chart:?}"
            );
        }
    }
}

#[test]
fn the_line_counter_takes_no_position_that_would_overflow_it() {
    let (mut served, mut declined) = (0, 0);
    for sizes in [[2, 2, 2, 2, 2], [6, 2, 2, 2, 1], [12, 3, 2, 1, 1], [5, 4, 3, 3, 2]] {
        for hits in 1..=9 {
            let shots: String = (0..hits).map(|hit| format!("4 {} hit\n", 3 + hit)).collect();
            let Ok(chart) = Chart::read(ocean(8, 16, true, &sizes), &shots) else { continue };
            if let Some(by_lines) = Odds::counted_by(Counter::Lines, &chart) {
                assert_eq!(Some(by_lines), Odds::counted_by(Counter::Bitsets, &chart), "{chart:?}");
                served += 1;
            } else {
                declined += 1;
            }
        }
    }
    assert!(served > 5 && declined > 5, "{served} {declined}");
}

#[test]
fn known_counts() {
    let count = |ocean, shots: &str| {
        let odds = Odds::of(&Chart::read(ocean, shots).unwrap()).unwrap();
        assert!(odds.is_exact());
        (odds.layouts(), odds.count(Square::new(0, 0)))
    };
    let standard = |shots: &str| count(Ocean::preset("standard").unwrap(), shots);
    assert_eq!(standard(""), (30_093_975_536, 2_407_483_864));
    assert_eq!(standard(TEN_MISSES), (1_724_663_412, 226_416_792));
    assert_eq!(standard(&format!("{TEN_MISSES}4 8 hit")), (538_647_276, 59_890_866));
    assert_eq!(standard(&format!("{TEN_MISSES}4 7 hit\n4 8 sunk Destroyer\n8 4 hit")), (3_421_810, 351_588));
    assert_eq!(count(ocean(10, 10, false, &[5, 4, 3, 3, 2]), "").0, 3_851_502_784);
    assert_eq!(count(Ocean::preset("small").unwrap(), ""), (604_584, 42_594));
}

#[test]
fn the_order_of_the_shots_matters() {
    let layouts =
        |shots| Odds::of(&Chart::read(ocean(1, 7, true, &[2, 3]), shots).unwrap()).unwrap().layouts();
    // A sinks on the middle square: on either side if both were hit by then, and else on the side that was.
    assert_eq!(layouts("0 2 hit\n0 4 hit\n0 3 sunk A"), 2);
    assert_eq!(layouts("0 2 hit\n0 3 sunk A\n0 4 hit"), 1);
}

#[test]
fn the_best_square_is_open_and_the_end_has_none() {
    let rng = &mut Rng::new(1);
    for chart in charts(&Battleship::generate("small", 1).unwrap(), rng) {
        let odds = Odds::of(&chart).unwrap();
        let most = chart.open_squares().map(|square| odds.count(square)).max().filter(|&most| most > 0);
        assert_eq!(odds.best(), chart.open_squares().find(|&square| Some(odds.count(square)) == most));
        assert_eq!((odds.count(Square::new(0, 8)), odds.chance(Square::new(8, 0))), (0, 0.0));
    }
}

#[test]
fn where_ships_may_touch_exactness_ends_at_five_ships_and_128_squares() {
    let is_exact =
        |rows, cols, sizes| Odds::quick(&Chart::new(ocean(rows, cols, true, sizes))).unwrap().is_exact();
    assert!(is_exact(8, 16, &[2; 5]));
    assert!(!is_exact(10, 13, &[2]));
    assert!(!is_exact(4, 4, &[1; 6]));
}

#[test]
fn only_an_exact_count_says_that_there_is_no_layout() {
    assert_eq!(Odds::quick(&Chart::new(ocean(3, 3, false, &[1; 5]))), Err(NoLayout::Exists));
    assert_eq!(Odds::quick(&Chart::new(ocean(3, 3, true, &[2, 2, 2, 2, 1, 1]))), Err(NoLayout::Found));
}

#[test]
fn an_estimate_is_close_to_the_exact_count() {
    // Three more columns, all of them misses, change no chance but put the ocean beyond the exact limit.
    let margin: String = (0..30).map(|miss| format!("{} {} miss\n", miss / 3, 10 + miss % 3)).collect();
    let later = format!("{TEN_MISSES}4 7 hit\n4 8 sunk E\n8 4 hit");
    for (touching, shots) in
        [(true, ""), (true, "4 4 hit\n4 5 hit\n7 1 hit"), (true, &later), (false, &later)]
    {
        let chart = |cols, margin| {
            Chart::read(ocean(10, cols, touching, &[5, 4, 3, 3, 2]), &format!("{margin}{shots}"))
        };
        let (narrow, wide) = (chart(10, "").unwrap(), chart(13, &margin).unwrap());
        let (exact, estimate) = (Odds::of(&narrow).unwrap(), Odds::quick(&wide).unwrap());
        let errors =
            wide.ocean().squares().map(|square| (exact.chance(square) - estimate.chance(square)).abs());
        let worst = errors.fold(0.0, f64::max);
        assert!(!estimate.is_exact() && worst < 0.02, "{worst} after {shots}");
        assert_eq!(Odds::quick(&wide), Ok(estimate));
    }
}
