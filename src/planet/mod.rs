//! `fogbound planet`

mod check;
mod classic;
mod generate;
mod solve;

use fogbound_planet::MapFile;

use crate::failure::Outcome;
use crate::input::TextFile;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play the text game of the original exercise, byte for byte
    Classic(classic::Args),
    /// Report a map's errors and warnings
    Check(check::Args),
    /// Find a map's best win, knowing the traps, or prove that there is none
    Solve(solve::Args),
    /// Print a fair level as a map file
    Generate(generate::Args),
}

pub(crate) fn run(command: &Command) -> Outcome {
    match command {
        Command::Classic(args) => classic::run(args),
        Command::Check(args) => check::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Generate(args) => generate::run(args),
    }
}

fn read_map(file: &TextFile) -> Outcome<MapFile> {
    MapFile::read(&file.text).map_err(|error| file.blame(&error))
}
