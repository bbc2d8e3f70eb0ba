//! The folder under test, which is only ever read.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::case::Case;

/// It is copied for every case, so a folder chosen by mistake must be refused and not ground through.
const MAX_BYTES: u64 = 256 << 20;
const MAX_ENTRIES: usize = 10_000;

pub(crate) struct Submission {
    root: PathBuf,
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Submission {
    /// Links are followed, so that the copy has nothing through which to write to the original.
    pub(crate) fn survey(root: &Path) -> io::Result<Self> {
        fs::read_dir(root)?;
        let mut submission = Self { root: root.to_owned(), folders: Vec::new(), files: Vec::new() };
        let mut bytes = 0;
        let entries = WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
        // What cannot be read, such as a link to nowhere, is left out.
        for (entry, count) in entries.filter_entry(|entry| entry.file_name() != ".git").flatten().zip(1..) {
            let path = entry.path().strip_prefix(root).map_err(io::Error::other)?.to_owned();
            if entry.file_type().is_dir() {
                submission.folders.push(path);
            } else if entry.file_type().is_file() {
                bytes += entry.metadata()?.len();
                submission.files.push(path);
            }
            if bytes > MAX_BYTES || count > MAX_ENTRIES {
                return Err(io::Error::other(
                    "it is over the limit of 256 MiB or 10,000 files; --dir names the program's own folder",
                ));
            }
        }
        Ok(submission)
    }

    /// A fresh copy, with the case's map in both places where programs look for it.
    pub(crate) fn copy_for(&self, case: &Case) -> io::Result<TempDir> {
        let copy = TempDir::with_prefix("fogbound-grade-")?;
        let maps = [PathBuf::from(case.map_name()), Path::new("input").join(case.map_name())];
        for folder in self.folders.iter().map(PathBuf::as_path).chain([Path::new("input")]) {
            fs::create_dir_all(copy.path().join(folder))?;
        }
        for file in self.files.iter().filter(|&file| !maps.contains(file) && file != Path::new("input")) {
            fs::copy(self.root.join(file), copy.path().join(file))?;
        }
        maps.iter().try_for_each(|map| fs::write(copy.path().join(map), case.level.to_string()))?;
        Ok(copy)
    }
}
