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
mod entry;
mod entry_for_two;
mod host;
mod position;
mod side;
mod source;
#[cfg(feature = "system")]
mod system;
mod table;

use std::sync::{PoisonError, RwLock};

use fogbound_engine::{Record, RecordError, text};

pub use any_session::{AnySession, Part};
#[cfg(feature = "system")]
pub use bot::Bot;
pub use built_in::BuiltIn;
pub use entry::Entry;
pub use entry_for_two::EntryForTwo;
pub use host::Host;
pub use position::{Position, Rulebook};
pub use side::SidePosition;
pub use source::{Source, StartError};
#[cfg(feature = "system")]
pub use system::{System, draw_seed, local_time, now, read_text, read_text_from};
pub use table::file::{open_table, read_table, write_table};
pub use table::scene::{Scene, Standing, Standings};
pub use table::solo::Solo;
pub use table::versus::VersusTable;
pub use table::{Allows, GameProgress, Occupant, Order, Seat, Table};

macro_rules! games {
    ($($name:ident: $package:ident::$game:ident),*; $($game_for_two:ty),*;) => {
        /// Every game for one, in the order to offer them.
        pub static GAMES: &[Entry] = &[$(Entry::of::<$package::$game>()),*];
        static GAMES_FOR_TWO: &[EntryForTwo] = &[$(EntryForTwo::of::<$game_for_two>()),*];

        /// Each game's crate, for an app that draws it.
        pub mod games {
            $(pub use $package as $name;)*
        }
    };
}

games! {
    planet: fogbound_planet::Planet,
    battleship: fogbound_battleship::Battleship,
    encounter: fogbound_encounter::Encounter;
    // The games for two.
    fogbound_battleship::BattleshipDuel;
}

static REGISTERED: RwLock<Vec<EntryForTwo>> = RwLock::new(Vec::new());

/// Adds a game for two that lies outside this crate, for as long as the program runs. Its saves then open.
pub fn register(game: EntryForTwo) {
    if find_for_two(game.rulebook.name).is_none() {
        REGISTERED.write().unwrap_or_else(PoisonError::into_inner).push(game);
    }
}

/// Every game for two.
pub fn games_for_two() -> Vec<EntryForTwo> {
    [GAMES_FOR_TWO, &REGISTERED.read().unwrap_or_else(PoisonError::into_inner)].concat()
}

/// The game for two that is called `name`, in any letter case.
pub fn find_for_two(name: &str) -> Option<EntryForTwo> {
    games_for_two().into_iter().find(|game| game.rulebook.name.eq_ignore_ascii_case(name))
}

/// Each game's name, and the TypeScript declarations of its JSON.
pub fn typescript() -> Vec<(&'static str, Vec<String>)> {
    let for_two = GAMES_FOR_TWO.iter().map(|game| (game.rulebook.name, (game.typescript)()));
    GAMES.iter().map(|game| (game.name(), (game.typescript)())).chain(for_two).collect()
}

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

/// Opens a record of any game for one by replaying it.
///
/// # Errors
/// If its game is unknown, or it breaks that game's rules.
pub fn open(record: &Record) -> Result<Box<dyn AnySession>, RecordError> {
    find(&record.game).map_err(|UnknownGame(name)| RecordError::OtherGame(name))?.open(record)
}
