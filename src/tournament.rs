//! `fogbound tournament`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fogbound_arena::{ArenaError, Arrangements, Settings, Shard, Standings, Tournament};
use fogbound_engine::text;
use fogbound_grader::Class;
use fogbound_store::Store;

use crate::bot_args::BotArgs;
use crate::duel::RuleArgs;
use crate::failure::{Failure, Outcome};
use crate::input::TextFile;
use crate::submissions::{self, SubmissionArgs};
use crate::{output, progress};

/// With more contestants, the cross table is too wide for a terminal.
const MAX_CROSS_TABLE: usize = 16;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML list of contestants, or a class's folder or download. An option overrides the file
    file: PathBuf,
    /// The game to play: planet, battleship, encounter or duel
    #[arg(long)]
    game: Option<String>,
    /// The kind of level [default: the game's own]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// A map, ocean or scenario file
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    level: Option<PathBuf>,
    /// Play only the duels of this contestant. It can be given for several
    #[arg(long, value_name = "NAME")]
    gauntlet: Vec<String>,
    /// The games of each contestant, or the duels of each pair [default: 100 or 20]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Settles every game [default: with submissions, a secret one that is kept in --out; otherwise 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the tables and every record to DIR. Run it again to go on after an interruption
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only one part, from 1/N to N/N
    #[arg(long, value_name = "K/N", requires = "out")]
    shard: Option<Shard>,
    /// Take over the games in other runs' --out folders
    #[arg(long, value_name = "DIR", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// What starts a student's bot, in their folder [default: their bot.py or Bot.java]
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    #[command(flatten)]
    duel: RuleArgs,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    submissions: SubmissionArgs,
}

impl Args {
    fn settings(&self) -> Outcome<Settings> {
        let mut settings = Settings::default();
        if Class::is_at(&self.file) {
            settings.class = Some(self.file.clone());
        } else {
            let (file, path) = (TextFile::read(&self.file)?, std::path::absolute(&self.file)?);
            settings = Settings::read(&file.text, &path).map_err(|error| file.blame(&error))?;
        }
        if self.preset.is_some() || self.level.is_some() {
            (settings.preset, settings.level) = (self.preset.clone(), self.level.clone());
        }
        if !self.command.is_empty() {
            settings.command.clone_from(&self.command);
        }
        settings.game = self.game.clone().or(settings.game);
        settings.turns = self.duel.turns.or(settings.turns);
        settings.announce = self.duel.announce.or(settings.announce);
        if !self.gauntlet.is_empty() {
            settings.gauntlet.clone_from(&self.gauntlet);
        }
        (settings.games, settings.seed) = (self.games.or(settings.games), self.seed.or(settings.seed));
        settings.timeout = self.bots.timeout.or(settings.timeout);
        settings.startup = self.bots.startup.or(settings.startup);
        settings.keep_process |= self.bots.keep_process;
        settings.memory |= self.bots.memory;
        Ok(settings)
    }
}

pub(crate) fn run(args: &Args) -> Outcome {
    let settings = args.settings()?;
    let explain = |error| match (error, &settings.level) {
        (ArenaError::Level(error), Some(path)) => {
            TextFile::read(path).map_or_else(|gone| gone, |file| file.blame(&error))
        }
        (error, _) => Failure::refused(error),
    };
    fogbound_subprocess::supervise();
    let mut arrangements = Arrangements::default();
    if settings.submissions().next().is_some() {
        // The sandbox can only hide what is there. If this fails, the run says so.
        let _ = args.out.as_ref().map(std::fs::create_dir_all);
        let secrets = [&args.file].into_iter().chain(&args.out).chain(&args.merge).chain(&settings.level);
        arrangements.sandbox =
            args.submissions.sandbox(secrets.map(PathBuf::as_path).chain(settings.submissions()))?;
    }
    arrangements.python.clone_from(&args.submissions.python);
    arrangements.out.clone_from(&args.out);
    arrangements.merged.clone_from(&args.merge);
    arrangements.starts_afresh = args.submissions.fresh;
    arrangements.shard = args.shard;
    arrangements.home = Store::home();
    arrangements.threads = args.bots.threads.map(usize::from);
    let tournament = Tournament::new(&settings, arrangements).map_err(explain)?;
    submissions::warn_of_ignored(tournament.ignored());

    let bar = progress::bar(tournament.game_count() as u64, "games");
    let standings = tournament.run(move || bar.inc(1)).map_err(explain)?;
    submissions::tell_of_earlier_work(tournament.kept_games(), tournament.game_count(), &tournament.spared());
    if args.json { output::json(&standings) } else { print(&standings, args.out.as_deref()) }
}

fn print(standings: &Standings, out: Option<&Path>) -> Outcome {
    let (mut stdout, cross_table) = (io::stdout(), standings.cross_table());
    writeln!(stdout, "{}", standings.heading())?;
    if let Some(conditions) = standings.conditions() {
        writeln!(stdout, "{conditions}")?;
    }
    writeln!(stdout)?;
    output::table(&standings.table())?;
    if (2..=MAX_CROSS_TABLE).contains(&(cross_table.len() - 1)) {
        writeln!(stdout, "\nHow often each row beat each column:\n")?;
        output::table(&cross_table)?;
    }
    writeln!(stdout)?;
    standings.forfeits().try_for_each(|forfeit| writeln!(stdout, "{forfeit}"))?;
    let next_step = match (out.map(text::path), standings.missing_games()) {
        (None, _) => {
            "Add --out DIR to get the standings as a page and as CSV, and every game's record.".to_owned()
        }
        (Some(out), 0) => format!(
            "The tables and every game's record are in {out}. Open standings.html there to see the games."
        ),
        (_, missing) => format!("These standings are not final. Other shards have {missing} of the games."),
    };
    Ok(writeln!(stdout, "{next_step}")?)
}
