//! The `fogbound` program. Each command parses its arguments, calls a crate and prints.

mod backup;
mod battleship;
mod bot;
mod bot_args;
mod completions;
mod duel;
mod eval;
mod failure;
mod grade;
mod input;
mod item_args;
mod level_args;
mod link;
mod output;
mod planet;
mod play;
mod progress;
mod review;
mod saves;
mod scores;
mod serve;
mod stats;
mod submissions;
mod tournament;
mod transcript;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::{Failure, Outcome};

/// Three turn-based games on one engine. With no command, it opens the terminal app.
#[derive(Parser)]
#[command(name = "fogbound", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    look: play::Look,
}

#[derive(Subcommand)]
enum Command {
    /// Start or continue a game in the terminal app
    Play(play::PlayArgs),
    /// Play Battleship against the computer or a friend, in the terminal app
    Duel(duel::Args),
    /// Solve puzzles in the terminal app
    Puzzle(play::PuzzleArgs),
    /// Open the games in a browser
    Serve(serve::Args),
    /// List the saved games, delete one, or rescue them from a damaged file
    Saves(saves::ListArgs),
    /// Show each player's best wins
    Scores(scores::Args),
    /// Show results over time, the commonest slips and the daily calendar
    Stats(stats::Args),
    /// Print a saved game, or all of them, as JSON
    Export(saves::ExportArgs),
    /// Print a link to a saved game's level
    Link(link::Args),
    /// Store an exported game and print its number, or store a file of all saves
    Import(saves::ImportArgs),
    /// Copy all saves and scores to one file, even while a game is open
    Backup(backup::Args),
    /// Go back to a backup. The present saves are kept in a file. Close every Fogbound first
    Restore(backup::RestoreArgs),
    /// Step through a game
    Replay(play::ReplayArgs),
    /// Play a game as lines of JSON over standard input and output
    Bot(bot::Args),
    /// Measure a built-in player, or your own bot, over many games
    Eval(eval::Args),
    /// Rank many bots, or a class's, in solo games or in duels
    Tournament(tournament::Args),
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
    let Cli { command, look } = Cli::parse();
    let outcome = command.map_or_else(|| play::home(look), |command| run(command, look));
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(command: Command, look: play::Look) -> Outcome {
    match command {
        Command::Play(args) => play::play(&args, look),
        Command::Duel(args) => duel::run(&args, look),
        Command::Puzzle(args) => play::puzzle(&args, look),
        Command::Serve(args) => serve::run(&args),
        Command::Saves(args) => saves::list(&args),
        Command::Scores(args) => scores::run(&args),
        Command::Stats(args) => stats::run(&args),
        Command::Export(args) => saves::export(&args),
        Command::Link(args) => link::run(&args),
        Command::Import(args) => saves::import(&args),
        Command::Backup(args) => backup::run(&args),
        Command::Restore(args) => backup::restore(&args),
        Command::Replay(args) => play::replay(&args, look),
        Command::Bot(args) => bot::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Tournament(args) => tournament::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Planet(command) => planet::run(&command),
        Command::Battleship(command) => battleship::run(&command, look),
        Command::Completions(args) => completions::run(&args),
    }
}
