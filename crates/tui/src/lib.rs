//! The terminal app: a stack of screens, and a board for each game.

mod app;
mod boards;
mod canvas;
mod input;
mod job;
mod look;
mod screens;
mod terminal;

use std::io::{self, IsTerminal};

use fogbound_catalog::Item;
use fogbound_engine::Name;
use fogbound_store::{Origin, Save, Store};

use crate::app::{App, Context};
use crate::look::Look;

/// What the app opens with.
#[derive(Debug)]
#[non_exhaustive]
pub enum Start {
    /// The home screen.
    Home,
    /// A game that has not been stored yet.
    New(Item),
    /// A stored game or match.
    Resume(Save),
    /// The replay of a game, or of a match's games.
    Replay(Item),
}

/// Why the app did not run to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Standard input or output is not a terminal that can show it.
    #[error(
        "the full-screen app needs a terminal; without one, use `fogbound serve` for the browser, \
         `fogbound bot GAME` for JSON lines, or `fogbound planet classic` for plain text"
    )]
    NoTerminal,
    /// The terminal failed.
    #[error("the terminal failed: {0}")]
    Terminal(#[from] io::Error),
}

/// Whether standard input and output are a terminal that can show the app.
pub fn has_terminal() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// Runs the app until the player quits. New games are signed with `name`, or else the store's. With `ascii`,
/// it draws with ASCII characters alone; with `NO_COLOR` set, without colour.
///
/// # Errors
/// If there is no terminal, or it fails.
pub fn run(store: Store, name: Option<Name>, start: Start, ascii: bool) -> Result<(), Error> {
    if !has_terminal() {
        return Err(Error::NoTerminal);
    }
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let name = name.unwrap_or_else(|| store.name());
    let first = match start {
        Start::Home => None,
        Start::New(item) => Some(screens::play(Save::begin(&store, item, Origin::Fresh))),
        Start::Resume(save) => Some(screens::play(save)),
        Start::Replay(item) => Some(screens::replay(&item)),
    };
    Ok(terminal::drive(App::new(Context { store, name }, Look { colour, ascii }, first))?)
}
