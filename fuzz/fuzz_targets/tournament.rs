//! Tournament files. They are only read: nothing that they name is opened or run.

#![no_main]

use fogbound_arena::Settings;
use fogbound_engine::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Settings::read(&text::decode(bytes), "tournament.toml".as_ref())
        .map_or_else(fogbound_fuzz::check_message, drop);
});
