//! Everything that fills the window.

mod assistant;
mod daily;
pub(crate) mod duel;
mod game;
mod help;
mod home;
mod match_play;
mod match_setup;
mod menu;
mod new_game;
mod ocean_rules;
mod prompt;
mod question;
mod replay;
mod retry;
mod saves;
mod scores;
mod shown_save;
mod side_panel;

use fogbound_app::{Reply, Request, SaveView};

pub(crate) use self::assistant::assistant;
pub(crate) use self::help::{HelpPage, help};
pub(crate) use self::home::home;
pub(crate) use self::replay::replay;
use crate::app::{Context, Screen};

/// The screen for playing a game or a match.
fn play(shown: SaveView, context: &Context) -> Box<dyn Screen> {
    match shown.match_view {
        Some(_) => Box::new(match_play::MatchPlay::new(shown, context)),
        None => Box::new(game::Game::new(shown)),
    }
}

/// The screen for the game, match or duel that `request` starts or shows.
pub(crate) fn open(request: Request, context: &Context) -> Result<Box<dyn Screen>, String> {
    match context.service.handle(&context.viewer, request).map_err(|error| error.to_string())? {
        Reply::Duel(view) => Ok(duel::play(view, None, context)),
        other => Ok(play(other.try_into()?, context)),
    }
}

pub(crate) fn resume(save: impl ToString, context: &Context) -> Result<Box<dyn Screen>, String> {
    open(Request::Show { save: save.to_string() }, context)
}

fn replay_save(save: impl ToString, context: &Context) -> Result<Box<dyn Screen>, String> {
    context.ask(Request::Replays { save: save.to_string() }).map(replay)
}
