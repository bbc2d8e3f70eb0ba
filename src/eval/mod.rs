//! `fogbound eval`

mod own_bot;
mod tally;

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use fogbound_catalog::{BuiltIn, Entry, Source};
use fogbound_engine::{Status, text};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;

use self::own_bot::OwnBot;
use self::tally::{Forfeit, Tally};
use crate::failure::{Failure, Outcome};
use crate::level_args::game_parser;
use crate::{output, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to play
    #[arg(value_parser = game_parser(), ignore_case = true)]
    game: &'static Entry,
    /// The kind of level [default: the game's own]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// A built-in player, such as advisor or random
    #[arg(long, value_name = "NAME", default_value = "advisor", conflicts_with = "command")]
    player: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The first game's seed; each next game adds 1 [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How long your bot may take over a move
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = crate::input::seconds)]
    timeout: Duration,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Your own bot, which is started afresh for each game
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

enum Contestant<'a> {
    BuiltIn(BuiltIn),
    Own(OwnBot<'a>),
}

pub(crate) fn run(args: &Args) -> Outcome {
    let source = Source::preset(args.game, args.preset.as_deref()).map_err(Failure::refused)?;
    let (name, contestant) = match args.command.split_first() {
        Some((program, arguments)) => {
            let name = text::excerpt(&args.command.join(" ".as_ref()).to_string_lossy(), 60);
            (name, Contestant::Own(OwnBot { program, arguments, timeout: args.timeout }))
        }
        None => (args.player.to_lowercase(), Contestant::BuiltIn(built_in(args.game, &args.player)?)),
    };
    let first_seed = args.seed.unwrap_or_else(|| source.fresh_seed());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build();

    let tally = pool.map_err(Failure::refused)?.install(|| {
        (0..args.games)
            .into_par_iter()
            .progress_with(progress::bar(args.games.into(), "games"))
            .map(|index| play(&source, &contestant, first_seed.wrapping_add(index.into())))
            .try_reduce(Tally::default, |all, more| Ok(all.merged(more)))
    })?;
    let preset = args.preset.as_deref().unwrap_or(args.game.default_preset()).to_lowercase();
    let report = tally.report(args.game.name(), preset, name, first_seed, cpu_seconds());
    if args.json { output::json(&report) } else { Ok(writeln!(io::stdout(), "{report}")?) }
}

fn built_in(game: &Entry, name: &str) -> Outcome<BuiltIn> {
    game.player(name).ok_or_else(|| {
        let (title, known) = (game.title(), game.players().join(", "));
        Failure::refused(format!("{title} has no player {}; choose from {known}", text::quote(name)))
    })
}

fn play(source: &Source, contestant: &Contestant<'_>, seed: u64) -> Outcome<Tally> {
    let mut session = source.start(seed).map_err(Failure::refused)?;
    let forfeit = match contestant {
        Contestant::BuiltIn(player) => {
            player.play_out(&mut *session, seed);
            None
        }
        Contestant::Own(bot) => bot.play(&mut *session)?.map(|reason| Forfeit::new(seed, reason)),
    };
    Ok(Tally::of_game(session.status() == Status::Won, session.position(), forfeit))
}

/// Of this program and the bots that it has run.
#[cfg(unix)]
fn cpu_seconds() -> Option<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let micros =
        |who| getrusage(who).ok().map(|usage| (usage.user_time() + usage.system_time()).num_microseconds());
    Some((micros(UsageWho::RUSAGE_SELF)? + micros(UsageWho::RUSAGE_CHILDREN)?) as f64 / 1e6)
}

#[cfg(not(unix))]
fn cpu_seconds() -> Option<f64> {
    None
}
