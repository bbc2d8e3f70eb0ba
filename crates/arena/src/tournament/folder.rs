//! The folder that keeps a tournament. Each game has files of its own, so many runs can write to it at once.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::ArenaError;
use crate::play::GameResult;

const RESULTS: &str = "results";
const RECORDS: &str = "records";

/// One game that has been played. **This is a stored format.**
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Played {
    /// One for each contestant in it.
    pub(super) results: Vec<GameResult>,
}

/// The name of a game's files. Its `key` changes with all that the game depends on.
pub(super) fn file_name(contestants: &[&str], round: u32, key: u64) -> String {
    let short = |name: &&str| {
        name.chars().take(24).map(|own| if own.is_whitespace() { '_' } else { own }).collect::<String>()
    };
    let label = sanitize_filename::sanitize(contestants.iter().map(short).collect::<Vec<_>>().join("-vs-"));
    format!("{}-{}-{key:016x}.json", label.trim_start_matches(['-', '.']), round + 1)
}

pub(super) fn record_path(name: &str) -> String {
    format!("{RECORDS}/{name}")
}

pub(super) struct Folder(PathBuf);

impl Folder {
    pub(super) fn create(path: &Path) -> Result<Self, ArenaError> {
        for inner in [RESULTS, RECORDS] {
            fs::create_dir_all(path.join(inner)).map_err(ArenaError::at(path))?;
        }
        Ok(Self(path.to_owned()))
    }

    pub(super) fn open(path: &Path) -> Result<Self, ArenaError> {
        let folder = path.join(RESULTS).is_dir().then(|| Self(path.to_owned()));
        folder.ok_or_else(|| ArenaError::at(path)("no tournament has been written here"))
    }

    /// A game that is missing or damaged is simply played again.
    pub(super) fn played(&self, name: &str) -> Option<Played> {
        let json =
            self.0.join(record_path(name)).is_file().then(|| fs::read(self.0.join(RESULTS).join(name)))?;
        serde_json::from_slice(&json.ok()?).ok()
    }

    pub(super) fn record(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.join(record_path(name))).ok()
    }

    /// A bot that did not start gets another try in the next run, as the machine may have been at fault.
    pub(super) fn keep(&self, name: &str, played: &Played, record: &str) -> Result<(), ArenaError> {
        self.write(&record_path(name), record.as_bytes())?;
        if played.results.iter().any(|result| result.did_not_start) {
            return Ok(());
        }
        self.write(&format!("{RESULTS}/{name}"), &serde_json::to_vec(played).expect("a result is plain data"))
    }

    /// The file appears whole or not at all.
    pub(super) fn write(&self, name: &str, content: &[u8]) -> Result<(), ArenaError> {
        let path = self.0.join(name);
        let write = || {
            let create = |draft: &Path| fs::File::create_new(draft);
            let mut draft = tempfile::Builder::new().make_in(self.0.join(RESULTS), create)?;
            draft.write_all(content)?;
            std::io::Result::Ok(draft.persist(&path).map(drop)?)
        };
        write().map_err(ArenaError::at(&path))
    }
}
