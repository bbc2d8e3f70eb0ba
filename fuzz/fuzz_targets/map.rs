//! Map files, which must also read the same once written.

#![no_main]

use fogbound_engine::{Session, text};
use fogbound_fuzz::{check_level, check_message};
use fogbound_planet::{Level, Planet, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match text::decode(bytes).parse::<Level>() {
    Err(error) => check_message(error),
    Ok(level) => {
        assert_eq!(level.to_string().parse().as_ref(), Ok(&level));
        let _ = Solver::new().max_states(200).solve(&level);
        check_level(Box::new(Session::<Planet>::new(level)));
    }
});
