//! `fogbound planet`

mod check;
mod classic;
mod generate;
mod grade;
mod solve;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use fogbound_planet::{MapFile, Mode};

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
    /// Give marks and feedback on students' programs
    Grade(Box<grade::Args>),
}

pub(crate) fn run(command: &Command) -> Outcome {
    match command {
        Command::Classic(args) => classic::run(args),
        Command::Check(args) => check::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Grade(args) => grade::run(args),
    }
}

fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(["basic", "extension"])
        .map(|word| if word == "basic" { Mode::Basic } else { Mode::Extension })
}

fn read_map(file: &TextFile) -> Outcome<MapFile> {
    MapFile::read(&file.text).map_err(|error| file.blame(&error))
}
