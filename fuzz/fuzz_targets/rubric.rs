//! Rubrics. One that is accepted must print as a rubric that is accepted too.

#![no_main]

use std::path::Path;

use fogbound_engine::{FileError, text};
use fogbound_grader::{Rubric, Suite};
use fogbound_planet::Mode;

fn suite(source: &str, is_planet: bool) -> Result<Suite, FileError> {
    let rubric = Rubric::read(source, Path::new(""), |_| Err("there is no such file".to_owned()))?;
    match is_planet {
        true => Suite::planet(&[Mode::Basic, Mode::Extension], 0, 0, rubric),
        false => Suite::battleship(0, 0, rubric),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for is_planet in [true, false] {
        match suite(&text::decode(bytes), is_planet) {
            Err(error) => fogbound_fuzz::check_message(error),
            Ok(read) => drop(suite(&read.rubric_file(), is_planet).unwrap()),
        }
    }
});
