//! Everything that fills the window.

mod contest;
mod game;
mod help;
mod home;
mod match_setup;
mod menu;
mod new_game;
mod prompt;
mod replay;
mod saves;
mod scores;
mod table;

use fogbound_catalog::Item;
use fogbound_store::Save;

pub(crate) use self::help::help;
pub(crate) use self::home::home;
pub(crate) use self::replay::replay;
use crate::app::Screen;

/// The screen for playing a game or a match.
pub(crate) fn play(save: Save) -> Box<dyn Screen> {
    match save.item() {
        Item::Match(_) => Box::new(contest::Contest::new(save)),
        _ => Box::new(game::Game::new(save)),
    }
}
