//! Everything that fills the window.

mod assistant;
mod assistant_rules;
mod daily;
mod game;
mod help;
mod home;
mod match_play;
mod match_setup;
mod menu;
mod new_game;
mod prompt;
mod question;
mod replay;
mod retry;
mod saves;
mod scores;
mod shown_save;
mod side_panel;

use fogbound_app::{Request, SaveView};

pub(crate) use self::assistant::assistant;
pub(crate) use self::help::help;
pub(crate) use self::home::home;
pub(crate) use self::replay::replay;
use crate::app::{Context, Screen};

/// The screen for playing a game or a match.
pub(crate) fn play(shown: SaveView, context: &Context) -> Box<dyn Screen> {
    match shown.match_view {
        Some(_) => Box::new(match_play::MatchPlay::new(shown, context)),
        None => Box::new(game::Game::new(shown)),
    }
}

pub(crate) fn resume(save: impl ToString, context: &Context) -> Result<Box<dyn Screen>, String> {
    Ok(play(context.ask(Request::Show { save: save.to_string() })?, context))
}

fn replay_save(save: impl ToString, context: &Context) -> Result<Box<dyn Screen>, String> {
    context.ask(Request::Replays { save: save.to_string() }).map(replay)
}
