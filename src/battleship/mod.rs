//! `fogbound battleship`

mod heat_map;
mod odds;

use fogbound_grader::Suite;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Show the chance of a ship on each square, and the best square to attack
    Odds(odds::Args),
    /// Give marks and feedback on students' Ship.java and GameStats.java
    Grade(crate::grade::Options),
}

pub(crate) fn run(command: &Command) -> Outcome {
    match command {
        Command::Odds(args) => odds::run(args),
        Command::Grade(options) => {
            options.run(&["battleship", "grade"], &[], 10, Suite::battleship, |grader| grader)
        }
    }
}
