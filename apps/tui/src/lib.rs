//! The terminal app: a stack of screens, and a board for each game.

mod app;
mod boards;
mod canvas;
mod input;
mod job;
mod look;
mod screens;
mod statistics_text;
mod terminal;

use std::io::{self, IsTerminal};

use fogbound_app::games::battleship::AssistantOrder;
use fogbound_app::{Replays, SaveView};
use fogbound_store::{LocalService, Store};

use crate::app::App;
use crate::look::Look;
pub use crate::statistics_text::{calendar_lines, preset_lines};

/// What the app opens with.
#[derive(Debug)]
pub enum Start {
    /// The home screen.
    Home,
    /// A table of the service that the app is given.
    Table(Box<SaveView>),
    /// A table's replays.
    Replays(Replays),
    /// Battleship's assistant, with its own board or that of a link.
    Assistant(Option<String>),
    /// A puzzle, as [`fogbound_app::Service::puzzle`] takes it.
    Puzzle(String),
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
    /// What it was to open with does not open, for the reason given.
    #[error("{0}")]
    Start(String),
}

/// Whether standard input and output are a terminal that can show the app.
pub fn has_terminal() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// Runs the app until the player quits. `service` is that of `store`. With `ascii`,
/// it draws with ASCII characters alone; with `NO_COLOR` set, without colour.
///
/// # Errors
/// If there is no terminal, or it fails.
pub fn run(store: &Store, service: &LocalService, start: Start, ascii: bool) -> Result<(), Error> {
    if !has_terminal() {
        return Err(Error::NoTerminal);
    }
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let first = match start {
        Start::Home => None,
        Start::Table(view) => Some(screens::play(*view, service)),
        Start::Replays(replays) => Some(screens::replay(replays)),
        Start::Puzzle(wanted) => Some(screens::puzzle(&wanted, service).map_err(Error::Start)?),
        Start::Assistant(link) => Some(
            screens::assistant(link.map(|link| AssistantOrder::Open { link }), service)
                .map_err(Error::Start)?,
        ),
    };
    Ok(terminal::drive(App::new(service.clone(), Look { colour, ascii }, first), store, service)?)
}
