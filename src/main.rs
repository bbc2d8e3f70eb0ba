//! The `fogbound` program. Each command parses its arguments, calls a crate and prints.

mod battleship;
mod bot;
mod completions;
mod eval;
mod failure;
mod input;
mod level_args;
mod planet;
mod progress;
mod review;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::Failure;

/// Three turn-based games on one engine.
#[derive(Parser)]
#[command(name = "fogbound", version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game as lines of JSON over standard input and output
    Bot(bot::Args),
    /// Measure a built-in player, or your own bot, over many games
    Eval(eval::Args),
    /// Grade each move of a finished game
    Review(review::Args),
    /// Tools for Strange Planet
    #[command(subcommand)]
    Planet(planet::Command),
    /// Tools for Battleship
    #[command(subcommand)]
    Battleship(battleship::Command),
    /// Print a completion script for your shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Bot(args) => bot::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Planet(command) => planet::run(&command),
        Command::Battleship(command) => battleship::run(&command),
        Command::Completions(args) => completions::run(&args),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
