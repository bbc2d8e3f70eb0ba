//! Ocean files and scenario files.

#![no_main]

use fogbound_engine::text;
use fogbound_fuzz::{check_level, check_message};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in ["battleship", "encounter"] {
        fogbound_catalog::find(game)
            .unwrap()
            .parse(&text::decode(bytes), 0)
            .map_or_else(check_message, check_level);
    }
});
