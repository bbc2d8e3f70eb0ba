//! `fogbound planet`

mod check;
mod classic;

use fogbound_planet::MapFile;

use crate::failure::Outcome;
use crate::input::TextFile;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play the text game of the original exercise, byte for byte
    Classic(classic::Args),
    /// Report a map's errors and warnings
    Check(check::Args),
}

pub(crate) fn run(command: &Command) -> Outcome {
    match command {
        Command::Classic(args) => classic::run(args),
        Command::Check(args) => check::run(args),
    }
}

fn read_map(file: &TextFile) -> Outcome<MapFile> {
    MapFile::read(&file.text).map_err(|error| file.blame(&error))
}
