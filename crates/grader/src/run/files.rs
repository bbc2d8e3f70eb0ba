//! The files of a submission, listed once and copied often.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

#[derive(Clone, Debug)]
pub(crate) struct FileList {
    root: PathBuf,
    folders: Vec<PathBuf>,
    /// The least deeply nested come first.
    files: Vec<PathBuf>,
    has_programs: bool,
}

impl FileList {
    /// Links are left out: a build could have made one that points out of its sandbox.
    pub(crate) fn of(root: &Path) -> Self {
        let mut list =
            Self { root: root.to_owned(), folders: Vec::new(), files: Vec::new(), has_programs: false };
        for entry in WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().flatten() {
            let path = entry.path().strip_prefix(root).unwrap_or(entry.path()).to_owned();
            if entry.file_type().is_dir() {
                list.folders.push(path);
            } else if entry.file_type().is_file() {
                list.has_programs |= entry.metadata().is_ok_and(|metadata| is_executable(&metadata));
                list.files.push(path);
            }
        }
        list.files.sort_by_key(|file| file.components().count());
        list
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// The files called `name`, in any letter case.
    pub(crate) fn called<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Path> {
        self.files().filter(move |file| file.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    }

    pub(crate) fn has_programs(&self) -> bool {
        self.has_programs
    }

    pub(crate) fn copy_to(&self, copy: &Path, is_wanted: impl Fn(&Path) -> bool) -> io::Result<()> {
        self.folders.iter().try_for_each(|folder| fs::create_dir_all(copy.join(folder)))?;
        let mut wanted = self.files().filter(|file| is_wanted(file));
        wanted.try_for_each(|file| fs::copy(self.root.join(file), copy.join(file)).map(drop))
    }
}

#[cfg(unix)]
fn is_executable(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o111 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &fs::Metadata) -> bool {
    false
}
