//! Game IDs.

#![no_main]

use fogbound_catalog::Source;
use fogbound_engine::GameId;
use fogbound_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|typed: &str| match typed.parse::<GameId>() {
    Err(error) => check_message(error),
    Ok(id) => {
        assert_eq!(id.to_string().parse().as_ref(), Ok(&id));
        match Source::of_id(&id) {
            Err(error) => check_message(error),
            Ok(source) => assert_eq!(source.start(id.seed()).unwrap().id(), Some(&id)),
        }
    }
});
