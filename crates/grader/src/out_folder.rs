//! A folder of results, in which nothing is overwritten that we did not write.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use fogbound_engine::{lock, text};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::{Fingerprint, seed};

/// For each file that a person may edit, the fingerprints of what we wrote to it last and before that.
const WRITTEN: &str = ".written";
/// Gets the new version of a file that a person has edited.
const NEW: &str = "new";
const SEED: &str = "seed.txt";

/// The output folder of a grading or a tournament. Many runs can write to it at once.
#[derive(Debug)]
pub struct OutFolder {
    path: PathBuf,
    spared: Mutex<BTreeMap<PathBuf, PathBuf>>,
}

impl OutFolder {
    /// Makes the folder, or opens one from an earlier run.
    ///
    /// # Errors
    /// If it cannot be written to.
    pub fn create(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path.join(WRITTEN))?;
        tempfile::tempfile_in(path)?;
        Ok(Self::at(path))
    }

    /// A folder to read from.
    pub fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), spared: Mutex::default() }
    }

    /// Whether a run has written its results to `path`.
    pub(crate) fn is_at(path: &Path) -> bool {
        path.join(WRITTEN).is_dir()
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a file that is only ours to change. It appears whole or not at all.
    ///
    /// # Errors
    /// Those of the disk.
    pub fn replace(&self, name: impl AsRef<Path>, content: &[u8]) -> io::Result<()> {
        let path = self.path.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
        self.draft(content)?.persist(path)?;
        Ok(())
    }

    fn draft(&self, content: &[u8]) -> io::Result<NamedTempFile> {
        // The usual temporary file could be read by its owner alone.
        let create = |path: &Path| fs::File::create_new(path);
        let mut draft = tempfile::Builder::new().make_in(self.path.join(WRITTEN), create)?;
        draft.write_all(content)?;
        Ok(draft)
    }

    /// Writes a file that a person may edit. One that has been edited stays, and the content goes into `new/`.
    ///
    /// # Errors
    /// Those of the disk.
    pub fn write(&self, name: &str, content: &[u8]) -> io::Result<()> {
        let (mut place, key) = (PathBuf::from(name), key_of(content));
        while self.is_edited(&place)? {
            let next = Path::new(NEW).join(&place);
            let has_no_news = self.written(&place).first() == Some(&key) && !self.path.join(&next).exists();
            if has_no_news {
                return Ok(());
            }
            place = next;
            lock(&self.spared).insert(self.path.join(name), self.path.join(&place));
        }
        // An interruption between these two steps leaves either content, so both count as ours.
        let present = fs::read(self.path.join(&place)).unwrap_or_default();
        self.replace(note_on(&place), format!("{key} {}", key_of(&present)).as_bytes())?;
        self.replace(place, content)
    }

    /// Removes what we wrote in and below `folder`, but for the `wanted` files and those that were edited.
    pub(crate) fn remove_others(&self, folder: &str, wanted: &HashSet<PathBuf>) -> io::Result<()> {
        for entry in WalkDir::new(self.path.join(folder)).contents_first(true).into_iter().flatten() {
            let name = entry.path().strip_prefix(&self.path).unwrap_or(entry.path());
            if entry.file_type().is_dir() {
                // It stays if it has anything in it.
                let _ = fs::remove_dir(entry.path());
            } else if entry.file_type().is_file() && !wanted.contains(name) && !self.is_edited(name)? {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    /// The file, or its new version if a person has edited it and it has one.
    pub(crate) fn read_latest(&self, name: &str) -> io::Result<Vec<u8>> {
        let mut place = PathBuf::from(name);
        while self.is_edited(&place)? && self.path.join(NEW).join(&place).exists() {
            place = Path::new(NEW).join(place);
        }
        fs::read(self.path.join(place))
    }

    /// Whether the file holds something that we did not write.
    pub(crate) fn is_edited(&self, name: &Path) -> io::Result<bool> {
        match fs::read(self.path.join(name)) {
            Ok(present) => Ok(!self.written(name).contains(&key_of(&present))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            Err(error) => Err(error),
        }
    }

    fn written(&self, name: &Path) -> Vec<String> {
        let note = fs::read_to_string(self.path.join(note_on(name))).unwrap_or_default();
        note.split(' ').map(String::from).collect()
    }

    /// Each edited file that was left as it is, and where its new version went.
    pub fn spared(&self) -> BTreeMap<PathBuf, PathBuf> {
        lock(&self.spared).clone()
    }

    /// The seeds that have been used here, with the last run's last.
    ///
    /// # Errors
    /// If their file holds something else.
    pub fn kept_seeds(&self) -> io::Result<Vec<u64>> {
        let bytes = match fs::read(self.path.join(SEED)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        let refusal =
            |word| io::Error::other(format!("{SEED} has {}, which is not a seed", text::quote(word)));
        let seeds = text::decode(&bytes);
        seeds.split_whitespace().map(|word| word.parse().map_err(|_| refusal(word))).collect()
    }

    /// The `given` seed, or else the last long one used here, or else the `new` one. It is kept for the next run.
    ///
    /// # Errors
    /// If the seed's file cannot be read or written.
    pub fn settle_seed(&self, given: Option<u64>, new: u64) -> io::Result<u64> {
        // Of the runs that start together, the first to make the file decides for all.
        let first = self.draft(format!("{}\n", given.unwrap_or(new)).as_bytes())?;
        let _ = first.persist_noclobber(self.path.join(SEED));
        let kept = self.kept_seeds()?;
        let seed = given.or(kept.iter().copied().rfind(|&kept| seed::is_long(kept))).unwrap_or(new);
        if kept.last() != Some(&seed) {
            let lines: String = kept.iter().chain([&seed]).map(|seed| format!("{seed}\n")).collect();
            self.replace(SEED, lines.as_bytes())?;
        }
        Ok(seed)
    }
}

fn key_of(bytes: &[u8]) -> String {
    Fingerprint::default().add(bytes).key()
}

fn note_on(name: &Path) -> PathBuf {
    Path::new(WRITTEN).join(key_of(name.as_os_str().as_encoded_bytes()))
}
