//! Exact counts for fleets that may not touch.

use fogbound_battleship::{Announce, Battleship, Chart, Counter, Level, Ocean, Odds, Square};
use fogbound_engine::{Game, Rng};

use crate::oceans::{charts, ocean};

#[test]
fn the_skyline_matches_the_plain_counter_under_every_announcement() {
    let fleets: [(usize, usize, &[usize]); 4] = [
        (5, 5, &[2, 2, 1, 1, 1, 1]),
        (3, 9, &[3, 2, 1, 1, 1, 1]),
        (8, 3, &[3, 2, 2, 1]),
        (1, 12, &[3, 2, 1]),
    ];
    for (seed, &announce) in (0..36).zip(Announce::ALL.iter().cycle()) {
        let (rng, (rows, cols, sizes)) = (&mut Rng::new(seed), fleets[seed as usize / 6 % 4]);
        let level = Level::random(ocean(rows, cols, false, sizes).announcing(announce), rng).unwrap();
        for chart in charts(&level, rng) {
            let plain = Odds::counted_by(Counter::Plain, &chart);
            assert!(plain.as_ref().is_some_and(Result::is_ok));
            for counter in [Counter::Skyline, Counter::PortableSkyline] {
                assert_eq!(Odds::counted_by(counter, &chart), plain, "{chart:?}");
            }
        }
    }
}

#[test]
fn the_skyline_matches_the_search_on_a_full_ocean() {
    let rng = &mut Rng::new(1);
    for chart in charts(&Battleship::generate("apart", 1).unwrap(), rng).iter().skip(8).step_by(3) {
        assert_eq!(
            Odds::counted_by(Counter::Skyline, chart),
            Odds::counted_by(Counter::Bitsets, chart),
            "{chart:?}"
        );
    }
}

#[test]
fn the_flotilla_has_its_known_total_and_a_miss_takes_off_its_squares_count() {
    let odds = |shots| Odds::of(&Chart::read(Ocean::preset("flotilla").unwrap(), shots).unwrap()).unwrap();
    let empty = odds("");
    assert_eq!((empty.is_exact(), empty.layouts()), (true, 288 * 1_855_545_978_831_780));
    assert_eq!(odds("2 7 miss").layouts(), empty.layouts() - empty.count(Square::new(2, 7)));
}

#[test]
fn a_whole_game_of_flotilla_is_counted_exactly() {
    let rng = &mut Rng::new(1);
    for chart in charts(&Battleship::generate("flotilla", 1).unwrap(), rng).iter().step_by(4) {
        assert!(Odds::of(chart).unwrap().is_exact(), "{chart:?}");
    }
}
