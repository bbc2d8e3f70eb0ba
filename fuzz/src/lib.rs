//! What every reader must do with any input, besides not panicking.

use std::fmt::Display;

use fogbound_catalog::{AnySession, Solo, Table, read_table};
use fogbound_engine::text;

/// A refusal is one short line that does nothing to a terminal.
pub fn check_message(error: impl Display) {
    let message = error.to_string();
    assert!(message.chars().count() < 4000 && text::printable(&message) == message, "{message:?}");
}

/// What was accepted can be shown, and is the same after saving and opening it.
pub fn check_table(table: &dyn Table) {
    (0..).map_while(|slot| table.position(slot)).for_each(|game| drop(game.snapshot(true)));
    table.log(usize::MAX).iter().for_each(check_message);
    let saved = table.to_json();
    assert_eq!(read_table(&saved).map(|opened| opened.to_json()), Ok(saved));
}

/// A level that was accepted can be played.
pub fn check_level(mut game: Box<dyn AnySession>) {
    for _ in 0..8 {
        let position: serde_json::Value = serde_json::from_str(game.snapshot(false).get()).unwrap();
        let Some(action) = position["legal"][0].as_str() else { break };
        game.play(action).unwrap();
    }
    check_table(&Solo(game));
}
