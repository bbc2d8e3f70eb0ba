//! Actions, a line each, in every game. One that is refused must change nothing.

#![no_main]

use fogbound_catalog::{Order, Solo, find};
use fogbound_engine::text;
use fogbound_fuzz::{check_message, check_table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (game, preset) in [("planet", "lesson-8"), ("battleship", "small"), ("encounter", "classic")] {
        let mut game = find(game).unwrap().generate(preset, 0).unwrap();
        for line in text::decode(bytes).lines() {
            let before = game.position();
            let outcome = match line {
                "undo" => game.apply(&Order::Undo),
                "redo" => game.apply(&Order::Redo),
                action => game.play(action),
            };
            assert_eq!(outcome.is_err(), game.position() == before);
            outcome.unwrap_or_else(check_message);
        }
        check_table(&Solo(game));
    }
});
