//! Shots files, in every notation. The last byte also chooses the options. Those that are accepted must have a layout, and advice that applies.

#![no_main]

use fogbound_battleship::{Announce, Battleship, Ocean, Odds, ShotsFile, ShotsOptions};
use fogbound_engine::{Advisor, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (choice, mut options) = (usize::from(bytes.last().copied().unwrap_or(0)), ShotsOptions::default());
    (options.from_one, options.any_order) =
        ([None, Some(true), Some(false)][choice % 3], choice / 3 % 2 == 1);
    let ocean = Ocean::preset("small").unwrap().announcing(Announce::ALL[choice / 6 % Announce::ALL.len()]);
    match ShotsFile::read(ocean, &text::decode(bytes), options).map(|file| file.chart) {
        Err(error) => fogbound_fuzz::check_message(error),
        Ok(chart) => {
            let (odds, advice) = (Odds::of(&chart).unwrap(), Battleship::advise(&chart));
            assert_eq!(advice.is_some(), chart.stats().afloat() > 0);
            assert!(
                advice
                    .is_none_or(|advice| !chart.is_attacked(advice.action) && odds.count(advice.action) > 0)
            );
        }
    }
});
