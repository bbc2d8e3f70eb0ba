//! A tournament: every contestant plays the same solo games, or duels the others.

mod csv_files;
mod folder;
mod page;
mod ratings;
mod schedule;
mod secret_seed;
mod settings;
mod standings;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};

use fogbound_catalog::read_text;
use fogbound_engine::{Name, text};
use fogbound_grader::{Class, Fingerprint, Grader, Sandbox, parallel};

use self::folder::{Folder, Played};
use self::schedule::Game;
use self::settings::ListedContestant;
pub use self::settings::Settings;
pub use self::standings::Standings;
use crate::duel::Deal;
use crate::seat::Seat;
use crate::{ArenaError, Contestant, Limits, Rules};

const SOLO_GAMES: u32 = 100;
const DUELS_OF_A_PAIR: u32 = 20;
/// A student's program is in a file of this name, unless there is a command.
const STUDENTS_FILE: &str = "bot";

/// One of several equal parts of a tournament, written as `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    of: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let numbers = typed
            .split_once('/')
            .and_then(|(number, of)| number.trim().parse().ok().zip(of.trim().parse().ok()));
        let shard =
            numbers.map(|(number, of)| Self { number, of }).filter(|own| (1..=own.of).contains(&own.number));
        shard.ok_or("give the shard and the number of shards, from 1/8 to 8/8 for eight")
    }
}

/// Where and how a tournament is run. The default plays all of it, with no sandbox, and keeps nothing.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Arrangements {
    /// Where the submissions run.
    pub sandbox: Option<Sandbox>,
    /// The Python that runs the submissions, in place of `python3`.
    pub python: Option<OsString>,
    /// The folder for the results, the records and the tables. What it holds is not played again.
    pub out: Option<PathBuf>,
    /// Other runs' folders, whose games are not played again either.
    pub merged: Vec<PathBuf>,
    /// Whether to play again all the same.
    pub starts_afresh: bool,
    /// The only part to play.
    pub shard: Option<Shard>,
    /// The user's own folder, through which shards agree on a secret seed.
    pub home: Option<PathBuf>,
    /// How many games to play at once. The default is one for each core.
    pub threads: Option<usize>,
}

/// A tournament that is ready to be played.
pub struct Tournament {
    rules: Rules,
    /// In the order of their names, so that no game depends on the order of a list.
    contestants: Vec<Contestant>,
    games: Vec<Game>,
    is_gauntlet: bool,
    seed: u64,
    rounds: u32,
    limits: Limits,
    ignored: Vec<String>,
    arrangements: Arrangements,
    out: Option<Folder>,
    merged: Vec<Folder>,
    kept_games: AtomicUsize,
}

impl Tournament {
    /// Prepares the contestants, the seed and the schedule.
    ///
    /// # Errors
    /// If the settings make no tournament, or a folder cannot be used.
    pub fn new(settings: &Settings, arrangements: Arrangements) -> Result<Self, ArenaError> {
        let (rules, identity) = rules(settings)?;
        let is_secret = settings.submissions().next().is_some();
        if is_secret {
            secret_seed::check(settings.seed)?;
        }
        let (mut contestants, ignored) = contestants(settings, &rules, &arrangements)?;
        contestants.sort_by(|one, other| one.name.cmp(&other.name));
        if let Some([twin, _]) = contestants.windows(2).find(|pair| pair[0].name == pair[1].name) {
            return Err(ArenaError::Refused(format!(
                "two contestants are called {}; give each a name",
                text::quote(&twin.name)
            )));
        }
        let rounds = settings.games.unwrap_or(if rules.is_duel() { DUELS_OF_A_PAIR } else { SOLO_GAMES });
        let groups = schedule::groups(&contestants, rules.is_duel(), &settings.gauntlet, rounds)?;
        let usual = Limits::default();
        let limits = Limits {
            per_move: settings.timeout.unwrap_or(usual.per_move),
            startup: settings.startup.unwrap_or(usual.startup),
            keeps_process: settings.keep_process,
            has_memory: settings.memory,
        };
        rules.check(limits)?;

        let merged =
            arrangements.merged.iter().map(|path| Folder::open(path)).collect::<Result<Vec<_>, _>>()?;
        let out = arrangements.out.as_deref().map(Folder::create).transpose()?;
        let seed = if is_secret {
            secret_seed::settle(settings.seed, out.as_ref(), &merged, &arrangements, &contestants)?
        } else {
            settings.seed.unwrap_or(0)
        };
        // Reading every file is worth it only if there are results to keep or to find.
        let (mut common, mut fingerprints) = (Fingerprint::default(), vec![[0; 32]; contestants.len()]);
        if out.is_some() || !merged.is_empty() {
            common = Fingerprint::of_this_build().map_err(ArenaError::refused)?;
            common.add(format!("{identity} {seed} {limits:?}"));
            let unrelated: Vec<_> =
                settings.submissions().chain([&*settings.file]).map(Path::to_owned).collect();
            fingerprints = contestants.iter().map(|contestant| contestant.fingerprint(&unrelated)).collect();
        }
        let games = schedule::games(&contestants, groups, rounds, &common, &fingerprints);
        let kept_games = AtomicUsize::new(0);
        Ok(Self {
            rules,
            contestants,
            games,
            is_gauntlet: !settings.gauntlet.is_empty(),
            seed,
            rounds,
            limits,
            ignored,
            arrangements,
            out,
            merged,
            kept_games,
        })
    }

    /// How many of this run's games were taken from earlier ones.
    pub fn kept_games(&self) -> usize {
        self.kept_games.load(Ordering::Relaxed)
    }

    /// Each table that a person had edited and that was left as it is, and where its new version went.
    pub fn spared(&self) -> BTreeMap<PathBuf, PathBuf> {
        self.out.as_ref().map(|out| out.0.spared()).unwrap_or_default()
    }

    /// The files of a class's download that are nobody's work.
    pub fn ignored(&self) -> &[String] {
        &self.ignored
    }

    /// How many games this run is responsible for.
    pub fn game_count(&self) -> usize {
        self.batches().iter().map(|(_, games)| games.len()).sum()
    }

    /// The games that one thread plays in a row, with the place of the first. A player who can remember must see the
    /// same games in the same order on any number of cores, so then a batch is all those of one contestant or pair.
    fn batches(&self) -> Vec<(usize, &[Game])> {
        let size = if self.limits.keeps_process || self.limits.has_memory { self.rounds as usize } else { 1 };
        let Shard { number, of } = self.arrangements.shard.unwrap_or(Shard { number: 1, of: 1 });
        (0..).step_by(size).zip(self.games.chunks(size)).skip(number - 1).step_by(of).collect()
    }

    /// Plays what has not been played yet, and calls `advance` after each game, old or new.
    ///
    /// # Errors
    /// If a folder cannot be used.
    pub fn run(&self, advance: impl Fn() + Sync) -> Result<Standings, ArenaError> {
        let (out, merged) = (&self.out, &self.merged);
        let keep = |game: &Game, mut played: Played, record: &str| {
            out.as_ref().map_or(Ok(()), |out| out.keep(&game.file_name, &mut played, record)).map(|()| played)
        };
        let find = |game: &Game| {
            let is_sound = |played: &Played| played.seats.len() == game.contestants.len();
            if let Some(played) = out.as_ref().and_then(|out| out.played(&game.file_name)).filter(is_sound) {
                return Some(Ok(played));
            }
            let mut elsewhere = merged.iter().filter_map(|other| other.whole(&game.file_name));
            let (played, record) = elsewhere.find(|(played, _)| is_sound(played))?;
            Some(keep(game, played, &record))
        };
        let play_batch = |games: &[Game]| {
            let seat = |&index: &usize| Seat::new(&self.contestants[index], self.limits, out.is_some());
            let mut seats: Vec<_> = games[0].contestants.iter().map(seat).collect();
            let is_fresh = self.arrangements.starts_afresh;
            let mut found: Vec<_> =
                games.iter().map(|game| if is_fresh { None } else { find(game) }).collect();
            // A player may remember its earlier games, so a batch is played whole or not at all.
            if found.iter().any(Option::is_none) {
                found.fill(None);
            }
            self.kept_games.fetch_add(found.iter().flatten().count(), Ordering::Relaxed);
            let mut play = |game: &Game| {
                let seed = game.seed(self.seed, &self.contestants);
                let deal = Deal { seed, first: game.round as usize % 2, is_return: false };
                let finished = self.rules.play(&mut seats, deal, game.round + 1 == self.rounds)?;
                keep(game, Played { seats: finished.seats }, &(finished.table.to_json() + "\n"))
            };
            let played = games.iter().zip(found).map(|(game, found)| found.unwrap_or_else(|| play(game)));
            played.inspect(|_| advance()).collect::<Result<Vec<_>, _>>()
        };

        let (batches, mut all) = (self.batches(), vec![None; self.games.len()]);
        let failure = parallel::in_order(
            batches.len(),
            self.arrangements.threads,
            || (),
            |(), index| play_batch(batches[index].1).map(|played| (batches[index].0, played)),
            |batch| match batch {
                Ok((first, played)) => {
                    all[first..].iter_mut().zip(played).for_each(|(place, played)| *place = Some(played));
                    ControlFlow::Continue(())
                }
                Err(error) => ControlFlow::Break(error),
            },
        );
        failure.map_or(Ok(()), Err)?;
        // Other shards may have finished too.
        for (game, place) in self.games.iter().zip(&mut all).filter(|(_, place)| place.is_none()) {
            *place = find(game).transpose()?;
        }
        let standings = Standings::new(self, &all);
        if let Some(out) = out
            && standings.missing_games() == 0
        {
            let page = ("standings.html", page::html(self, &standings, &all, out).into_bytes());
            for (name, content) in csv_files::all(self, &standings, &all, out).into_iter().chain([page]) {
                out.0.write(name, &content).map_err(ArenaError::at(&out.path().join(name)))?;
            }
        }
        Ok(standings)
    }
}

/// Also gives words that differ whenever the rules do.
fn rules(settings: &Settings) -> Result<(Rules, String), ArenaError> {
    let Settings { game, preset, level, turns, announce, .. } = settings;
    let game = game.as_deref().ok_or_else(|| {
        ArenaError::refused(
            "say which game to play, with --game or in the file: planet, battleship, encounter or duel",
        )
    })?;
    if preset.is_some() && level.is_some() {
        return Err(ArenaError::refused("give a preset or a level file, but not both"));
    }
    let file =
        level.as_deref().map(|path| read_text(path, text::MAX_FILE_BYTES).map_err(ArenaError::at(path)));
    let file = file.transpose()?;
    let rules = Rules::choose(game, preset.as_deref(), file.as_deref(), *turns, *announce)?;
    let identity = match &rules {
        Rules::Solo(source) => serde_json::json!([source.game().name(), source.preset_name(), file]),
        Rules::Duel(rules) => serde_json::json!(rules),
    };
    Ok((rules, identity.to_string()))
}

/// Also gives the files of the class that are nobody's work.
fn contestants(
    settings: &Settings,
    rules: &Rules,
    arrangements: &Arrangements,
) -> Result<(Vec<Contestant>, Vec<String>), ArenaError> {
    let students = |class: &Class, command: &[_]| {
        let grader =
            Grader::new(command.to_vec(), Limits::default().per_move).sandbox(arrangements.sandbox.clone());
        let grader = grader.python(arrangements.python.as_deref()).map_err(ArenaError::refused)?;
        Ok::<_, ArenaError>(grader.programs(class, STUDENTS_FILE).into_iter().map(Contestant::student))
    };
    let (mut all, mut ignored) = (Vec::new(), Vec::new());
    if let Some(path) = &settings.class {
        let mut class = Class::open(path).map_err(ArenaError::at(path))?;
        arrangements.out.iter().chain(&arrangements.merged).for_each(|out| class.leave_out(out));
        all.extend(students(&class, &settings.command)?);
        ignored = class.ignored().to_vec();
    } else if !settings.command.is_empty() {
        return Err(ArenaError::refused(
            "that command is for a class; put a bot's own under its [[contestant]]",
        ));
    }
    for listed in &settings.contestant {
        let ListedContestant { name, player, command, submission } = listed.get_ref();
        let contestant = match (player, submission) {
            (Some(player), _) => Contestant::built_in(rules, player)?,
            (_, Some(path)) => {
                let class = Class::of_one(path).map_err(ArenaError::at(path))?;
                students(&class, command)?.next().expect("the class has one student")
            }
            _ => Contestant::command_in(command.clone(), Some(settings.folder.clone())),
        };
        let name = name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        all.push(Contestant {
            name: name.map_or(contestant.name, |name| {
                name.parse::<Name<60>>().map_or_else(|_| text::excerpt(name, 60), |tidy| tidy.to_string())
            }),
            player: contestant.player,
        });
    }
    Ok((all, ignored))
}
