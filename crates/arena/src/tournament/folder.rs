//! The folder that keeps a tournament. Each game has files of its own, so many runs can write to it at once.

use std::fs;
use std::path::Path;

use fogbound_grader::OutFolder;
use serde::{Deserialize, Serialize};

use crate::ArenaError;
use crate::play::SeatResult;

const RESULTS: &str = "results";
const RECORDS: &str = "records";

/// One game that has been played. Only the build that wrote it reads it, as that is part of the key.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Played {
    /// One for each contestant in it.
    pub(super) seats: Vec<SeatResult>,
}

/// The name of a game's files. Its `key` changes with all that the game depends on.
pub(super) fn file_name(contestants: &[&str], round: u32, key: &str) -> String {
    let short = |name: &&str| {
        name.chars().take(24).map(|own| if own.is_whitespace() { '_' } else { own }).collect::<String>()
    };
    let label = sanitize_filename::sanitize(contestants.iter().map(short).collect::<Vec<_>>().join("-vs-"));
    format!("{}-{}-{key}.json", label.trim_start_matches(['-', '.']), round + 1)
}

pub(super) fn record_path(name: &str) -> String {
    format!("{RECORDS}/{name}")
}

/// Where the standard error of the game's first or second contestant goes.
pub(super) fn log_path(name: &str, side: usize) -> String {
    format!("{RECORDS}/{}.{}.log", name.trim_end_matches(".json"), side + 1)
}

pub(super) struct Folder(pub(super) OutFolder);

impl Folder {
    pub(super) fn create(path: &Path) -> Result<Self, ArenaError> {
        fs::create_dir_all(path.join(RESULTS)).map_err(ArenaError::at(path))?;
        OutFolder::create(path).map(Self).map_err(ArenaError::at(path))
    }

    pub(super) fn open(path: &Path) -> Result<Self, ArenaError> {
        let folder = path.join(RESULTS).is_dir().then(|| Self(OutFolder::at(path)));
        folder.ok_or_else(|| ArenaError::at(path)("no tournament has been written here"))
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    /// A game that is missing or damaged is simply played again.
    pub(super) fn played(&self, name: &str) -> Option<Played> {
        let json = self
            .path()
            .join(record_path(name))
            .is_file()
            .then(|| fs::read(self.path().join(RESULTS).join(name)))?;
        serde_json::from_slice(&json.ok()?).ok()
    }

    pub(super) fn record(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path().join(record_path(name))).ok()
    }

    /// A game with all that [`Folder::keep`] needs to take it over.
    pub(super) fn whole(&self, name: &str) -> Option<(Played, String)> {
        let mut played = self.played(name)?;
        for (side, seat) in played.seats.iter_mut().enumerate() {
            seat.errors = fs::read_to_string(self.path().join(log_path(name, side))).unwrap_or_default();
        }
        Some((played, self.record(name)?))
    }

    /// A bot that did not start gets another try in the next run, as the machine may have been at fault.
    pub(super) fn keep(&self, name: &str, played: &mut Played, record: &str) -> Result<(), ArenaError> {
        self.0.replace(record_path(name), record.as_bytes()).map_err(ArenaError::at(self.path()))?;
        for (side, seat) in played.seats.iter_mut().enumerate() {
            let (path, errors) = (log_path(name, side), std::mem::take(&mut seat.errors));
            if errors.is_empty() {
                // There may be one from an earlier try.
                let _ = fs::remove_file(self.path().join(path));
            } else {
                self.0.replace(path, errors.as_bytes()).map_err(ArenaError::at(self.path()))?;
            }
        }
        if played.seats.iter().any(|seat| seat.result.did_not_start) {
            return Ok(());
        }
        let json = serde_json::to_vec(played).expect("a result is plain data");
        self.0.replace(Path::new(RESULTS).join(name), &json).map_err(ArenaError::at(self.path()))
    }
}
