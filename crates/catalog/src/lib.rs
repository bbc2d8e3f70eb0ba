//! The one list of Fogbound's games, and a way to play any of them through text and JSON.
//!
//! ```
//! let planet = fogbound_catalog::find("planet")?;
//! let mut game = planet.generate("lesson-1", 0)?;
//! game.play("U")?;
//! assert!(game.snapshot(false).get().starts_with(r#"{"status":"playing""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The clock, drawn seeds and files are behind the default feature `system`.

mod any_session;
#[cfg(feature = "system")]
mod bot;
mod built_in;
#[cfg(feature = "system")]
mod duel_bot;
mod entry;
mod host;
mod item;
mod order;
mod source;
#[cfg(feature = "system")]
mod system;

use fogbound_engine::{Multiplayer, Record, RecordError, text};

pub use any_session::{AnySession, Part, Refusal};
#[cfg(feature = "system")]
pub use bot::Bot;
pub use built_in::BuiltIn;
#[cfg(feature = "system")]
pub use duel_bot::{DuelBot, duel_snapshot, play_in_duel};
pub use entry::Entry;
pub use host::Host;
pub use item::Item;
pub use order::Order;
pub use source::{Source, StartError};
#[cfg(feature = "system")]
pub use system::{System, draw_seed, local_time, now, read_text, read_text_from};

macro_rules! games {
    ($($name:ident: $package:ident::$game:ident,)*) => {
        /// Every game, in the order to offer them.
        pub static GAMES: &[Entry] = &[$(Entry::of::<$package::$game>()),*];

        /// Each game's crate, for an app that draws it.
        pub mod games {
            $(pub use $package as $name;)*
        }
    };
}

games! {
    planet: fogbound_planet::Planet,
    battleship: fogbound_battleship::Battleship,
    encounter: fogbound_encounter::Encounter,
}

/// The game that can be played as a match.
type MatchGame = fogbound_battleship::Battleship;
type AnyMatch = <MatchGame as Multiplayer>::Match;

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
