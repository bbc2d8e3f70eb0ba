//! `fogbound battleship`

mod heat_map;
mod odds;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Show the chance of a ship on each square, and the best square to attack
    Odds(odds::Args),
}

pub(crate) fn run(command: &Command) -> Outcome {
    match command {
        Command::Odds(args) => odds::run(args),
    }
}
