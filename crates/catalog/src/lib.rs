//! The one list of Fogbound's games, and a way to play any of them through text and JSON.
//!
//! ```
//! let planet = fogbound_catalog::find("planet")?;
//! let mut game = planet.generate("lesson-1", 0)?;
//! game.play("U")?;
//! assert!(game.snapshot(false).get().starts_with(r#"{"status":"playing""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any_session;
mod bot;
mod built_in;
mod clock;
mod entry;
mod files;
mod item;
mod source;

use fogbound_engine::{Record, RecordError, text};

pub use any_session::{AnySession, Refusal};
pub use bot::Bot;
pub use built_in::BuiltIn;
pub use clock::{local_time, now};
pub use entry::Entry;
pub use files::read_text;
pub use item::{Item, Order};
pub use source::{Source, StartError, draw_seed};

/// Every game, in the order to offer them.
pub static GAMES: &[Entry] = &[
    Entry::of::<fogbound_planet::Planet>(),
    Entry::of::<fogbound_battleship::Battleship>(),
    Entry::of::<fogbound_encounter::Encounter>(),
];

/// There is no game of that name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no game {}; choose from {}", text::quote(.0), GAMES.iter().map(Entry::name).collect::<Vec<_>>().join(", "))]
pub struct UnknownGame(String);

/// The game called `name`, in any letter case.
///
/// # Errors
/// If there is none.
pub fn find(name: &str) -> Result<&'static Entry, UnknownGame> {
    GAMES
        .iter()
        .find(|game| game.name().eq_ignore_ascii_case(name))
        .ok_or_else(|| UnknownGame(name.to_owned()))
}

/// Opens a record of any game by replaying it.
///
/// # Errors
/// If its game is unknown, or it breaks that game's rules.
pub fn open(record: &Record) -> Result<Box<dyn AnySession>, RecordError> {
    find(&record.game).map_err(|UnknownGame(name)| RecordError::OtherGame(name))?.open(record)
}
