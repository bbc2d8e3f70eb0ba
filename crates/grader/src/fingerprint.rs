//! Telling whether all that a result depends on is still the same.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use crate::OutFolder;
use crate::run::{JAVA, PYTHON, Tool};

/// A folder with more, such as a home folder, is not worth reading. It counts as changed every time.
const MAX_FILES: usize = 20_000;
/// A larger file, such as a model's weights, is known by its size and date. No submission may have one.
const MAX_READ: u64 = 256 << 20;

/// A SHA-256 hash of all that has been added, in order.
#[derive(Clone, Debug, Default)]
pub struct Fingerprint(Sha256);

impl Fingerprint {
    /// Of the running program. A version's number stays the same over many builds.
    ///
    /// # Errors
    /// If the program's file cannot be read.
    pub fn of_this_build() -> io::Result<Self> {
        let mut fingerprint = Self::default();
        fingerprint.add(fs::read(env::current_exe()?)?);
        Ok(fingerprint)
    }

    /// Of a command that runs in `folder`. A program may read any file near it, so all those in `folder` count, and
    /// all those beside a file that the command names, but for the `unrelated` ones.
    pub fn of_command(words: &[OsString], folder: &Path, unrelated: &[PathBuf]) -> Self {
        let mut fingerprint = Self::default();
        let python = Tool::python("python3".as_ref(), folder).unwrap_or_else(|| PYTHON.clone());
        let program = words.first().map(|name| Tool::named(name, folder, &python));
        for tool in [&python, &JAVA].into_iter().chain(&program) {
            tool.add_to(&mut fingerprint);
        }
        let mut folders: Vec<_> = folder.canonicalize().into_iter().collect();
        for word in words {
            fingerprint.add(word.as_encoded_bytes());
            let Ok(named) = folder.join(word).canonicalize() else { continue };
            fingerprint.add_file(&named);
            let near = if named.is_dir() { &named } else { named.parent().unwrap_or(&named) };
            if !near.ends_with("bin") && !folders.iter().any(|known| near.starts_with(known)) {
                folders.push(near.to_owned());
            }
        }
        let unrelated: Vec<_> = unrelated.iter().flat_map(|path| path.canonicalize()).collect();
        for folder in folders {
            fingerprint.add_tree(&folder, |entry| {
                may_be_input(entry) && !unrelated.iter().any(|path| path == entry.path())
            });
        }
        fingerprint
    }

    /// Adds `bytes`, apart from what comes before and after.
    pub fn add(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.update((bytes.as_ref().len() as u64).to_le_bytes());
        self.0.update(bytes);
        self
    }

    /// Adds the content of a file, or that there is none.
    pub(crate) fn add_file(&mut self, path: &Path) -> &mut Self {
        match path.metadata() {
            Ok(file) if file.len() > MAX_READ => self.add(format!("{} {:?}", file.len(), file.modified())),
            Ok(file) if file.is_file() => self.add(fs::read(path).unwrap_or_default()),
            _ => self.add("no file"),
        }
    }

    /// Adds the names and contents of the wanted files and folders in and below `root`.
    pub(crate) fn add_tree(&mut self, root: &Path, is_wanted: impl Fn(&DirEntry) -> bool) -> &mut Self {
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        let entries: Vec<_> =
            walk.filter_entry(|entry| entry.depth() == 0 || is_wanted(entry)).take(MAX_FILES + 1).collect();
        if entries.len() > MAX_FILES {
            return self.add(crate::seed::draw().to_le_bytes());
        }
        for file in entries.iter().flatten() {
            let name = file.path().strip_prefix(root).unwrap_or(file.path());
            self.add(name.as_os_str().as_encoded_bytes()).add_file(file.path());
        }
        self
    }

    /// The whole hash.
    pub fn digest(&self) -> [u8; 32] {
        self.0.clone().finalize().into()
    }

    /// Its first 64 bits.
    pub(crate) fn number(&self) -> u64 {
        u64::from_le_bytes(*self.digest().first_chunk().expect("it has 32 bytes"))
    }

    /// Those as 16 letters and digits, for a file's name.
    pub fn key(&self) -> String {
        format!("{:016x}", self.number())
    }
}

/// Whether a program may depend on `entry`, which is not so for logs, results, caches and hidden folders such as `.git`.
fn may_be_input(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    if entry.file_type().is_dir() {
        let is_cache =
            matches!(&*name, "__pycache__" | "node_modules") || entry.path().join("CACHEDIR.TAG").exists();
        return !is_cache && !name.starts_with('.') && !OutFolder::is_at(entry.path());
    }
    name == "a.out" || ![".log", ".out", ".err"].iter().any(|ending| name.ends_with(ending))
}
