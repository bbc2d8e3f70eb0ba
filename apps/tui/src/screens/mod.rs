//! Everything that fills the window.

mod assistant;
mod daily;
mod duel_setup;
mod guard;
mod help;
mod home;
mod live_table;
mod match_setup;
mod menu;
mod new_game;
mod ocean_rules;
mod play;
mod players;
pub(crate) mod prompt;
mod puzzle;
mod question;
mod quitting;
mod replay;
mod retry;
mod saves;
mod scores;
mod side_panel;
mod statistics;

use fogbound_store::LocalService;

pub(crate) use self::assistant::assistant;
pub(crate) use self::help::help;
pub(crate) use self::home::home;
pub(crate) use self::play::play;
pub(crate) use self::puzzle::puzzle;
pub(crate) use self::quitting::before_quitting;
pub(crate) use self::replay::replay;
use crate::app::Screen;

fn resume(save: u64, service: &LocalService) -> Result<Box<dyn Screen>, String> {
    Ok(play(service.table(&save.to_string()).show(None)?, service))
}

fn replay_save(save: impl ToString, service: &LocalService) -> Result<Box<dyn Screen>, String> {
    Ok(replay(service.table(&save.to_string()).replays()?))
}
