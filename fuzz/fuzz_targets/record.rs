//! Records, matches and duels, which are replayed as they open.

#![no_main]

use fogbound_catalog::read_table;
use fogbound_engine::text;
use fogbound_fuzz::{check_message, check_table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match read_table(&text::decode(bytes)) {
    Err(error) => check_message(error),
    Ok(table) => check_table(&*table),
});
