//! Records, matches and duels, which are replayed as they open.

#![no_main]

use fogbound_catalog::Item;
use fogbound_engine::text;
use fogbound_fuzz::{check_item, check_message};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match Item::from_json(&text::decode(bytes)) {
    Err(error) => check_message(error),
    Ok(item) => check_item(&item),
});
