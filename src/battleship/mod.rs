//! `fogbound battleship`

mod heat_map;
mod odds;

use fogbound_grader::Suite;

use crate::failure::Outcome;
use crate::play::Look;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Show the chance of a ship on each square, and the best square to attack
    Odds(odds::Args),
    /// Enter the shots of a game played elsewhere on a full-screen board, and see the odds as you go
    Assistant {
        /// A link to a board; without it, your own board opens
        link: Option<String>,
        #[command(flatten)]
        look: Look,
    },
    /// Give marks and feedback on students' Ship.java and GameStats.java
    Grade(Box<crate::grade::Options>),
}

pub(crate) fn run(command: &Command, outer_look: Look) -> Outcome {
    match command {
        Command::Odds(args) => odds::run(args),
        Command::Assistant { link, look } => crate::play::assistant(link.clone(), outer_look.or(*look)),
        Command::Grade(options) => {
            options.run(&["battleship", "grade"], &[], 10, Suite::battleship, |grader| grader)
        }
    }
}
