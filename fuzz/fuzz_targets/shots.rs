//! Shots files. Those that are accepted must have a layout, and advice that applies.

#![no_main]

use fogbound_battleship::{Battleship, Chart, Ocean, Odds};
use fogbound_engine::{Advisor, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Chart::read(Ocean::preset("small").unwrap(), &text::decode(bytes)) {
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
