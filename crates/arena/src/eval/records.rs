//! The folder that gets one player's records. No file in it is ever overwritten.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fogbound_engine::Record;
use serde::{Deserialize, Serialize};

use super::Evaluation;
use crate::contestant::{Player, Program};
use crate::{ArenaError, Contestant};

/// Has a line for each run. A record cannot say whose it is, as it holds only the start of a name.
const RUNS: &str = ".runs";

#[derive(Serialize, Deserialize)]
struct Run {
    owner: Owner,
    #[serde(with = "fogbound_engine::seed_as_string")]
    first_seed: u64,
    games: u32,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Owner {
    game: String,
    preset: Option<String>,
    /// The level of seed 0, which tells level files apart.
    level: String,
    /// A built-in player's name, or the words of a command.
    player: Vec<String>,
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
        let Evaluation { source, first_seed, games, .. } = evaluation;
        let player = match &contestant.player {
            Player::Program(Program::Command { words, .. }) => {
                words.iter().map(|word| word.to_string_lossy().into_owned()).collect()
            }
            _ => vec![contestant.name.clone()],
        };
        let owner = Owner {
            game: source.game().name().to_owned(),
            preset: source.preset_name().map(str::to_owned),
            level: source.start(0)?.record().level.to_string(),
            player,
        };
        let folder = Self { path, run: Run { owner, first_seed: *first_seed, games: *games } };
        match folder.first_foreign_seed().map_err(ArenaError::at(&folder.path))? {
            None => Ok(folder),
            Some(seed) => Err(ArenaError::at(&folder.path_of(seed))(
                "this file is not from the same player on the same level; give --record another folder",
            )),
        }
    }

    fn first_foreign_seed(&self) -> io::Result<Option<u64>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let lines = fs::read_to_string(self.path.join(RUNS)).unwrap_or_default();
        let earlier: Vec<Run> = lines.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let mut foreign = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            let Some(seed) = seed_of(&entry?.path()) else { continue };
            // A run may stop before it has used all its seeds, and then a later one can take them.
            let writer = earlier.iter().rfind(|run| run.has(seed));
            if self.run.has(seed) && writer.is_none_or(|run| run.owner != self.run.owner) {
                foreign.push(seed);
            }
        }
        Ok(foreign.into_iter().min())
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
    pub(super) fn write(&self, seed: u64, record: &Record) -> Result<(), ArenaError> {
        let path = self.path_of(seed);
        if holds_same_game(&path, record) {
            return Ok(());
        }
        let write = || {
            if path.exists() {
                let mut names = (1..).map(|number: u64| path.with_extension(format!("{number}.json")));
                fs::rename(&path, names.find(|name| !name.exists()).expect("some number is free"))?;
            }
            File::create_new(&path)?.write_all((record.to_json() + "\n").as_bytes())
        };
        write().map_err(ArenaError::at(&path))
    }

    fn path_of(&self, seed: u64) -> PathBuf {
        self.path.join(format!("{seed}.json"))
    }
}

fn seed_of(path: &Path) -> Option<u64> {
    path.file_name()?.to_str()?.strip_suffix(".json")?.parse().ok()
}

fn holds_same_game(path: &Path, record: &Record) -> bool {
    let Ok(json) = fs::read_to_string(path) else { return false };
    let Ok(mut earlier) = Record::from_json(&json) else { return false };
    earlier.started = record.started;
    earlier == *record
}
