//! The folder that gets one player's records. No record in it is ever overwritten.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fogbound_engine::Record;
use serde::{Deserialize, Serialize};

use super::Evaluation;
use crate::contestant::{Player, Program};
use crate::play::{Finished, GameResult};
use crate::{ArenaError, Contestant, Rules};

/// Has a line for each run. A record cannot say whose it is, as it holds only the start of a name.
const RUNS: &str = ".runs";
/// The endings of the files that hold the standard error of the player, and of its opponent.
const LOGS: [&str; 2] = ["stderr.log", "opponent.log"];

#[derive(Serialize, Deserialize)]
struct Run {
    owner: Owner,
    #[serde(with = "fogbound_engine::seed_as_string")]
    first_seed: u64,
    /// Its seeds, which in duels are half its games.
    games: u32,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Owner {
    game: String,
    preset: Option<String>,
    /// The level of seed 0, which tells level files apart, or the rules of a duel.
    level: String,
    /// A built-in player's name, or the words of a command.
    player: Vec<String>,
    opponent: Option<Vec<String>>,
}

impl Run {
    fn has(&self, seed: u64) -> bool {
        seed.wrapping_sub(self.first_seed) < self.games.into()
    }
}

pub(super) struct RecordFolder {
    path: PathBuf,
    run: Run,
}

impl RecordFolder {
    /// Refuses a folder where a name that the run needs is taken, unless by the same player on the same level.
    pub(super) fn check(
        path: PathBuf,
        evaluation: &Evaluation,
        contestant: &Contestant,
    ) -> Result<Self, ArenaError> {
        let rules = &evaluation.rules;
        let owner = Owner {
            game: rules.game_name().to_owned(),
            preset: rules.preset_name().map(str::to_owned),
            level: match rules {
                Rules::Solo(source) => source.start(0)?.record().level.to_string(),
                Rules::Duel(rules) => serde_json::json!(rules).to_string(),
            },
            player: words_of(contestant),
            opponent: evaluation.opponent.as_ref().map(words_of),
        };
        let seeds = evaluation.games.div_ceil(evaluation.games_of_a_seed() as u32);
        let folder = Self { path, run: Run { owner, first_seed: evaluation.first_seed, games: seeds } };
        match folder.first_foreign_record().map_err(ArenaError::at(&folder.path))? {
            None => Ok(folder),
            Some(path) => Err(ArenaError::at(&path)(
                "this file is not from the same player on the same level; give --record another folder",
            )),
        }
    }

    fn first_foreign_record(&self) -> io::Result<Option<PathBuf>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let lines = fs::read_to_string(self.path.join(RUNS)).unwrap_or_default();
        let earlier: Vec<Run> = lines.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let mut foreign = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            let path = entry?.path();
            let Some(seed) = seed_of(&path) else { continue };
            // A run may stop before it has used all its seeds, and then a later one can take them.
            let writer = earlier.iter().rfind(|run| run.has(seed));
            if self.run.has(seed) && writer.is_none_or(|run| run.owner != self.run.owner) {
                foreign.push((seed, path));
            }
        }
        Ok(foreign.into_iter().min().map(|(_, path)| path))
    }

    /// Makes the folder, and notes whose records these will be.
    pub(super) fn claim(&self) -> Result<(), ArenaError> {
        let line = serde_json::to_string(&self.run).expect("a run is plain data") + "\n";
        let append = || {
            fs::create_dir_all(&self.path)?;
            File::options().create(true).append(true).open(self.path.join(RUNS))?.write_all(line.as_bytes())
        };
        append().map_err(ArenaError::at(&self.path))
    }

    /// A bot that was changed plays another game under the same command. Its earlier record becomes `SEED.1.json`.
    pub(super) fn write(&self, game: &Finished) -> Result<(), ArenaError> {
        let path = self.path.join(file_name(&game.seats[0].result));
        let record = game.table.first_position().record();
        let write = || {
            if !holds_same_game(&path, &record) {
                set_aside(&path)?;
                File::create_new(&path)?.write_all((record.to_json() + "\n").as_bytes())?;
            }
            for (seat, ending) in game.seats.iter().zip(LOGS).filter(|(seat, _)| !seat.errors.is_empty()) {
                fs::write(path.with_extension(ending), &seat.errors)?;
            }
            io::Result::Ok(())
        };
        write().map_err(ArenaError::at(&path))
    }
}

fn words_of(contestant: &Contestant) -> Vec<String> {
    match &contestant.player {
        Player::Program(Program::Command { words, .. }) => {
            words.iter().map(|word| word.to_string_lossy().into_owned()).collect()
        }
        _ => vec![contestant.name.clone()],
    }
}

pub(super) fn file_name(result: &GameResult) -> String {
    match result.duel {
        None => format!("{}.json", result.seed),
        Some(duel) => format!("{}-{}.json", result.seed, if duel.first { "first" } else { "second" }),
    }
}

fn seed_of(path: &Path) -> Option<u64> {
    let name = path.file_name()?.to_str()?.strip_suffix(".json")?;
    name.trim_end_matches("-first").trim_end_matches("-second").parse().ok()
}

/// Gives the record at `path`, and its logs, the next free number.
fn set_aside(path: &Path) -> io::Result<()> {
    let is_free = |number: &u64| !path.with_extension(format!("{number}.json")).exists();
    let number = (1..).find(is_free).expect("some number is free");
    for ending in ["json"].into_iter().chain(LOGS).filter(|ending| path.with_extension(ending).exists()) {
        fs::rename(path.with_extension(ending), path.with_extension(format!("{number}.{ending}")))?;
    }
    Ok(())
}

fn holds_same_game(path: &Path, record: &Record) -> bool {
    let Ok(json) = fs::read_to_string(path) else { return false };
    let Ok(mut earlier) = Record::from_json(&json) else { return false };
    earlier.started = record.started;
    earlier == *record
}
