//! `fogbound eval`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use fogbound_arena::{ArenaError, Contestant, Evaluation};
use fogbound_catalog::{Entry, Source};
use fogbound_grader::seed;

use crate::bot_args::BotArgs;
use crate::failure::{Failure, Outcome};
use crate::input::TextFile;
use crate::level_args::game_parser;
use crate::{output, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to play. To measure a bot in duels, use tournament
    #[arg(value_parser = game_parser(), ignore_case = true)]
    game: &'static Entry,
    /// The kind of level [default: the game's own]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// A map, ocean or scenario file. Each seed settles what it leaves to chance
    #[arg(long, conflicts_with = "preset")]
    file: Option<PathBuf>,
    /// A built-in player, such as advisor or random
    #[arg(long, value_name = "NAME", default_value = "advisor", conflicts_with = "command")]
    player: String,
    /// How many games to play [default: 100, or up to 10000 with --stop-early]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The first game's seed; each next game adds 1 [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Compare with a built-in player, or a command in quotes, on the same seeds
    #[arg(long, value_name = "PLAYER")]
    versus: Option<String>,
    /// Stop as soon as a sequential test of that comparison decides
    #[arg(long, requires = "versus")]
    stop_early: bool,
    /// The difference in attacks, turns or oxygen that is too small to matter
    #[arg(long, value_name = "N", requires = "versus", default_value_t = Evaluation::MARGIN, value_parser = margin)]
    margin: f64,
    /// Write each game's record to DIR, as SEED.json
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// List every game
    #[arg(long)]
    per_game: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Your own bot
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    #[command(flatten)]
    bots: BotArgs,
}

fn margin(typed: &str) -> Result<f64, &'static str> {
    typed.parse().ok().filter(|&margin: &f64| margin >= 0.0).ok_or("give a number from 0 up, such as 0.5")
}

pub(crate) fn run(args: &Args) -> Outcome {
    let file = args.file.as_deref().map(TextFile::read).transpose()?;
    let source = match &file {
        Some(file) => Source::file(args.game, file.text.clone()),
        None => Source::preset(args.game, args.preset.as_deref()).map_err(Failure::refused)?,
    };
    let contestant = match args.command.is_empty() {
        true => Contestant::built_in(args.game, &args.player).map_err(Failure::refused)?,
        false => Contestant::command(args.command.clone()),
    };
    let games = args.games.unwrap_or(if args.stop_early { 10_000 } else { 100 });
    let seed = match args.seed {
        Some(seed) => seed,
        None if source.is_fixed() => 0,
        // A bot could find a shorter seed by trying them all against its first level.
        None => seed::draw(),
    };
    let mut evaluation = Evaluation::new(source, contestant, games, seed);
    let versus = args.versus.as_deref().map(|typed| Contestant::parse(args.game, typed));
    evaluation.versus = versus.transpose().map_err(Failure::refused)?;
    (evaluation.stops_early, evaluation.margin) = (args.stop_early, args.margin);
    (evaluation.records, evaluation.lists_games) = (args.record.clone(), args.per_game);
    evaluation.threads = args.bots.threads.map(usize::from);
    let limits = &mut evaluation.limits;
    limits.per_move = args.bots.timeout.unwrap_or(limits.per_move);
    limits.startup = args.bots.startup.unwrap_or(limits.startup);
    limits.keeps_process = args.bots.keep_process;

    fogbound_subprocess::supervise();
    let bar = progress::bar(games.into(), "games");
    let report = evaluation.run(move || bar.inc(1)).map_err(|error| match (error, &file) {
        (ArenaError::Level(error), Some(file)) => file.blame(&error),
        (error, _) => Failure::refused(error),
    })?;
    if args.json { output::json(&report) } else { Ok(write!(io::stdout(), "{report}")?) }
}
