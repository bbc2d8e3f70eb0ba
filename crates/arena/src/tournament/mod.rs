//! A tournament: every contestant plays the same solo games, or duels every other.

mod folder;
mod rules;
mod settings;
mod standings;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use fogbound_engine::text;
use fogbound_grader::{Class, Grader, Sandbox};

use self::folder::{Folder, Played};
use self::rules::Rules;
use self::settings::ListedContestant;
pub use self::settings::Settings;
pub use self::standings::Standings;
use crate::seat::Seat;
use crate::{ArenaError, Contestant, Limits, parallel};

const SOLO_GAMES: u32 = 100;
const DUELS_OF_A_PAIR: u32 = 20;
/// Every result is held in memory.
const MAX_GAMES: u64 = 2_000_000;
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

/// A tournament that is ready to be played.
#[non_exhaustive]
pub struct Tournament {
    rules: Rules,
    /// In the order of their names, so that no game depends on the order of a list.
    contestants: Vec<Contestant>,
    games: Vec<Game>,
    seed: u64,
    rounds: u32,
    limits: Limits,
    ignored: Vec<String>,
    /// The folder for the results, the records and the tables. What it holds is not played again.
    pub out: Option<PathBuf>,
    /// Other runs' folders, whose games are not played again either.
    pub merged: Vec<PathBuf>,
    /// The only part to play.
    pub shard: Option<Shard>,
    /// How many games to play at once. The default is one for each core.
    pub threads: Option<usize>,
}

/// One game of the schedule.
struct Game {
    /// One, or for a duel two, by their places in the list.
    contestants: Vec<usize>,
    round: u32,
    file_name: String,
}

impl Tournament {
    /// Prepares the contestants and the schedule. Submissions run in the `sandbox`, if there is one. `out` is the
    /// folder for the results, which may lie among a class's.
    ///
    /// # Errors
    /// If the settings make no tournament.
    pub fn new(
        settings: &Settings,
        sandbox: Option<Sandbox>,
        out: Option<PathBuf>,
    ) -> Result<Self, ArenaError> {
        let (rules, identity) = Rules::new(settings)?;
        let (mut contestants, ignored) = contestants(settings, &rules, sandbox, out.as_deref())?;
        contestants.sort_by(|one, other| one.name.cmp(&other.name));
        if let Some([twin, _]) = contestants.windows(2).find(|pair| pair[0].name == pair[1].name) {
            return Err(ArenaError::Refused(format!(
                "two contestants are called {}; give each a name",
                text::quote(&twin.name)
            )));
        }
        let (count, is_duel) = (contestants.len(), rules.solo_game().is_none());
        if count <= usize::from(is_duel) {
            let needed = if is_duel { "two contestants" } else { "a contestant" };
            return Err(ArenaError::Refused(format!(
                "this tournament needs at least {needed}; add one with [[contestant]]"
            )));
        }
        let rounds = settings.games.unwrap_or(if is_duel { DUELS_OF_A_PAIR } else { SOLO_GAMES });
        let total = u64::from(rounds) * if is_duel { count * (count - 1) / 2 } else { count } as u64;
        if !(1..=MAX_GAMES).contains(&total) {
            let [total, most] = [total, MAX_GAMES].map(text::grouped);
            return Err(ArenaError::Refused(format!(
                "that makes {total} games; a tournament has from 1 to {most}"
            )));
        }

        let (usual, seed) = (Limits::default(), settings.seed.unwrap_or(0));
        let limits = Limits {
            per_move: settings.timeout.unwrap_or(usual.per_move),
            startup: settings.startup.unwrap_or(usual.startup),
            keeps_process: settings.keep_process,
        };
        let mut hasher = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), identity, seed, limits).hash(&mut hasher);
        let games = schedule(&contestants, is_duel, rounds, &hasher);
        Ok(Self {
            rules,
            contestants,
            games,
            seed,
            rounds,
            limits,
            ignored,
            out,
            merged: Vec::new(),
            shard: None,
            threads: None,
        })
    }

    /// The files of a class's download that are nobody's work.
    pub fn ignored(&self) -> &[String] {
        &self.ignored
    }

    /// How many games this run is responsible for.
    pub fn game_count(&self) -> usize {
        self.batches().iter().map(|(_, games)| games.len()).sum()
    }

    /// The games that one thread plays in a row, with the place of the first. A kept process must see the same
    /// games in the same order on any number of cores, so then a batch is all those of one contestant or pair.
    fn batches(&self) -> Vec<(usize, &[Game])> {
        let size = if self.limits.keeps_process { self.rounds as usize } else { 1 };
        let Shard { number, of } = self.shard.unwrap_or(Shard { number: 1, of: 1 });
        (0..).step_by(size).zip(self.games.chunks(size)).skip(number - 1).step_by(of).collect()
    }

    /// Plays what has not been played yet, and calls `advance` after each game, old or new.
    ///
    /// # Errors
    /// If a folder cannot be used.
    pub fn run(&self, advance: impl Fn() + Sync) -> Result<Standings, ArenaError> {
        let merged = self.merged.iter().map(|path| Folder::open(path)).collect::<Result<Vec<_>, _>>()?;
        let out = self.out.as_deref().map(Folder::create).transpose()?;
        let keep = |game: &Game, played: Played, record: &str| {
            out.as_ref().map_or(Ok(()), |out| out.keep(&game.file_name, &played, record)).map(|()| played)
        };
        let find = |game: &Game| {
            let played = |folder: &Folder| {
                folder.played(&game.file_name).filter(|own| own.results.len() == game.contestants.len())
            };
            let elsewhere =
                || merged.iter().find_map(|other| played(other).zip(other.record(&game.file_name)));
            out.as_ref()
                .and_then(played)
                .map(Ok)
                .or_else(|| elsewhere().map(|(played, record)| keep(game, played, &record)))
        };
        let play_batch = |games: &[Game]| {
            let seat = |&index: &usize| Seat::new(&self.contestants[index], self.limits);
            let mut seats: Vec<_> = games[0].contestants.iter().map(seat).collect();
            let mut found: Vec<_> = games.iter().map(find).collect();
            // A kept process may remember its earlier games, so a batch is played whole or not at all.
            if found.iter().any(Option::is_none) {
                found.fill(None);
            }
            let mut play = |game: &Game| {
                let (results, record) = self.rules.play(&mut seats, self.seed, game.round)?;
                keep(game, Played { results }, &(record + "\n"))
            };
            let played = games.iter().zip(found).map(|(game, found)| found.unwrap_or_else(|| play(game)));
            played.inspect(|_| advance()).collect::<Result<Vec<_>, _>>()
        };

        let (batches, mut all) = (self.batches(), vec![None; self.games.len()]);
        let failure = parallel::in_order(
            batches.len(),
            self.threads,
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
        if let Some(out) = out.filter(|_| standings.missing_games() == 0) {
            standings
                .csv_files(self, &all)
                .iter()
                .try_for_each(|(name, content)| out.write(name, content))?;
        }
        Ok(standings)
    }
}

/// Also gives the files of the class that are nobody's work.
fn contestants(
    settings: &Settings,
    rules: &Rules,
    sandbox: Option<Sandbox>,
    out: Option<&Path>,
) -> Result<(Vec<Contestant>, Vec<String>), ArenaError> {
    let students = |class: &Class, command: &[_]| {
        let grader = Grader::new(command.to_vec(), Limits::default().per_move).sandbox(sandbox.clone());
        grader.programs(class, STUDENTS_FILE).into_iter().map(Contestant::student)
    };
    let (mut all, mut ignored) = (Vec::new(), Vec::new());
    if let Some(path) = &settings.class {
        let mut class = Class::open(path).map_err(ArenaError::at(path))?;
        out.inspect(|out| class.leave_out(out));
        all.extend(students(&class, &settings.command));
        ignored = class.ignored().to_vec();
    } else if !settings.command.is_empty() {
        return Err(ArenaError::refused(
            "that command is for a class; put a bot's own under its [[contestant]]",
        ));
    }
    for listed in &settings.contestant {
        let ListedContestant { name, player, command, submission } = listed.get_ref();
        let contestant = match (player, submission) {
            (Some(player), _) => rules.built_in(player)?,
            (_, Some(path)) => {
                let class = Class::of_one(path).map_err(ArenaError::at(path))?;
                students(&class, command).next().expect("the class has one student")
            }
            _ => Contestant::command_in(command.clone(), Some(settings.folder.clone())),
        };
        let name = name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        all.push(Contestant {
            name: name.map_or(contestant.name, |name| text::excerpt(name, 60)),
            player: contestant.player,
        });
    }
    Ok((all, ignored))
}

/// Contestant by contestant, or pair by pair. `settings` has hashed all else that a game depends on.
fn schedule(contestants: &[Contestant], is_duel: bool, rounds: u32, settings: &DefaultHasher) -> Vec<Game> {
    let fingerprints: Vec<_> = contestants.iter().map(Contestant::fingerprint).collect();
    let groups = (0..contestants.len()).flat_map(|one| match is_duel {
        true => (one + 1..contestants.len()).map(|other| vec![one, other]).collect(),
        false => vec![vec![one]],
    });
    let game = |group: &[usize], round| {
        let mut hasher = settings.clone();
        group.iter().for_each(|&index| fingerprints[index].hash(&mut hasher));
        let names: Vec<_> = group.iter().map(|&index| contestants[index].name.as_str()).collect();
        Game {
            contestants: group.to_vec(),
            round,
            file_name: folder::file_name(&names, round, hasher.finish()),
        }
    };
    groups.flat_map(|group| (0..rounds).map(move |round| game(&group, round))).collect()
}
