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

use fogbound_app::{AssistantOrder, DuelSetup, Item, Replays, Request, Start as NewGame};
use fogbound_catalog::games::battleship::OceanDraft;
use fogbound_engine::Name;
use fogbound_store::{Save, Store};

use crate::app::{App, Context};
use crate::look::Look;

/// What the app opens with.
#[derive(Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "one is made in a run, and its variants are promised")]
pub enum Start {
    /// The home screen.
    Home,
    /// A game that has not been stored yet. If its player has that level unfinished, that game goes on instead.
    New(Item),
    /// A stored game or match.
    Resume(Save),
    /// The replay of a game, or of a match's games.
    Replay(Item),
    /// As `New`, where the player did not choose the seed.
    Drawn(Item),
    /// As `Replay`, from the application layer.
    Replays(Replays),
    /// The level of a link.
    Link(String),
    /// Battleship's assistant, with its own board or that of a link.
    Assistant(Option<String>),
    /// A new duel.
    Duel {
        /// Its rules and its opponent.
        setup: DuelSetup,
        /// The first player's ships, to start placing from.
        fleet: Option<OceanDraft>,
    },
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
    let context = Context::new(store.service(), name);
    let begin = |start| screens::open(Request::Start(start), &context);
    let first = match start {
        Start::Home => None,
        Start::New(item) => Some(begin(NewGame::Item(item))),
        Start::Drawn(item) => Some(begin(NewGame::Drawn(item))),
        Start::Link(link) => Some(begin(NewGame::Link(link))),
        Start::Assistant(link) => {
            Some(screens::assistant(link.map(|link| AssistantOrder::Open { link }), &context))
        }
        Start::Duel { setup, fleet } => Some(screens::duel::start(setup, fleet, &context)),
        Start::Resume(save) => Some(screens::resume(context.service.adopt(save), &context)),
        Start::Replay(item) => Some(context.ask(Request::ReplaysOf(item)).map(screens::replay)),
        Start::Replays(replays) => Some(Ok(screens::replay(replays))),
    };
    let first = first.transpose().map_err(Error::Start)?;
    Ok(terminal::drive(App::new(context, Look { colour, ascii }, first), store)?)
}
