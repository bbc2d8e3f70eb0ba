//! `fogbound eval`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use fogbound_arena::{Contestant, Evaluation};
use fogbound_engine::Skill;
use fogbound_grader::seed;

use crate::bot_args::BotArgs;
use crate::duel::RuleArgs;
use crate::failure::{Failure, Outcome};
use crate::level_args::bot_game_parser;
use crate::{output, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to play
    #[arg(value_parser = bot_game_parser(), ignore_case = true)]
    game: String,
    /// The kind of level [default: the game's own]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// A map, ocean or scenario file. Each seed settles what it leaves to chance
    #[arg(long, conflicts_with = "preset")]
    file: Option<PathBuf>,
    /// A built-in player, such as random [default: advisor, or hard in a duel]
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    player: Option<String>,
    /// How many games to play [default: 100, or up to 10000 with --stop-early]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The first game's seed; each next game, or pair of duels, adds 1 [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Compare with a built-in player, or a command in quotes, on the same seeds
    #[arg(long, value_name = "PLAYER")]
    versus: Option<String>,
    /// Stop as soon as a sequential test of that comparison decides. In a duel it can also compare with the opponent
    #[arg(long)]
    stop_early: bool,
    /// The difference in attacks, turns or oxygen that is too small to matter
    #[arg(long, value_name = "N", requires = "versus", default_value_t = Evaluation::MARGIN, value_parser = margin)]
    margin: f64,
    /// Write each game's record, and the bot's standard error, to DIR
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
    duel: RuleArgs,
    /// Whom to duel: easy, normal, hard, random, or a command in quotes [default: normal]
    #[arg(long, value_name = "PLAYER")]
    opponent: Option<String>,
    #[command(flatten)]
    bots: BotArgs,
}

fn margin(typed: &str) -> Result<f64, &'static str> {
    typed.parse().ok().filter(|&margin: &f64| margin >= 0.0).ok_or("give a number from 0 up, such as 0.5")
}

pub(crate) fn run(args: &Args) -> Outcome {
    let rules = args.duel.choose(&args.game, args.preset.as_deref(), args.file.as_deref())?;
    let is_duel = rules.is_duel();
    if args.stop_early && args.versus.is_none() && !is_duel {
        return Err(Failure::refused("--stop-early needs --versus, a player to compare with"));
    }
    let contestant = if args.command.is_empty() {
        let usual = if is_duel { Skill::Hard.name() } else { "advisor" };
        Contestant::built_in(&rules, args.player.as_deref().unwrap_or(usual)).map_err(Failure::refused)?
    } else {
        Contestant::command(args.command.clone())
    };
    let other = |typed: Option<&str>| {
        typed.map(|typed| Contestant::parse(&rules, typed)).transpose().map_err(Failure::refused)
    };
    let opponent = other(args.opponent.as_deref().or(is_duel.then(|| Skill::default().name())))?;
    let versus = other(args.versus.as_deref())?;
    let games = args.games.unwrap_or(if args.stop_early { 10_000 } else { 100 });
    let seed = match args.seed {
        Some(seed) => seed,
        None if rules.is_fixed() => 0,
        // A bot could find a shorter seed by trying them all against its first level.
        None => seed::draw(),
    };
    let mut evaluation = Evaluation::new(rules, contestant, games, seed);
    evaluation.opponent = opponent;
    evaluation.versus = versus;
    (evaluation.stops_early, evaluation.margin) = (args.stop_early, args.margin);
    (evaluation.records, evaluation.lists_games) = (args.record.clone(), args.per_game);
    evaluation.threads = args.bots.threads.map(usize::from);
    let limits = &mut evaluation.limits;
    limits.per_move = args.bots.timeout.unwrap_or(limits.per_move);
    limits.startup = args.bots.startup.unwrap_or(limits.startup);
    limits.keeps_process = args.bots.keep_process;
    limits.has_memory = args.bots.memory;

    fogbound_subprocess::supervise();
    let bar = progress::bar(games.into(), "games");
    let report = evaluation.run(move || bar.inc(1)).map_err(Failure::refused)?;
    if args.json { output::json(&report) } else { Ok(write!(io::stdout(), "{report}")?) }
}
