//! Copying untrusted work into a folder, within limits.
//!
//! Only plain files and folders are ever created. With no link to follow, a path of ordinary names cannot lead
//! outside.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use fogbound_engine::text::{grouped, list, quote};
use walkdir::WalkDir;

use super::file_names::{self, file_name};
use crate::OutFolder;

mod archive;

pub(super) use archive::is_archive;

#[derive(Clone, Copy)]
struct Limits {
    bytes: u64,
    /// Files and folders.
    entries: u32,
}

/// The work is copied for every case, so a folder chosen by mistake must be refused early.
const STUDENT_LIMITS: Limits = Limits { bytes: 256 << 20, entries: 10_000 };
const DOWNLOAD_LIMITS: Limits = Limits { bytes: 4 << 30, entries: 200_000 };
/// Archives inside archives. The student's own archive is the first, and the class's download is not counted.
const MAX_NESTING: usize = 4;
/// How many notes, or names in one note, are shown before the rest is only counted.
const MAX_LISTED: usize = 5;

/// Which symbolic links in a folder are followed. The copy holds their targets, and never a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Links {
    Anywhere,
    /// Any other link could fetch a classmate's work, or the teacher's files.
    InsideOnly,
}

enum Failure {
    /// Ends all unpacking: a limit was reached, or the disk refused.
    Fatal(String),
    /// Spoils one file or archive. The text follows its name.
    Unreadable(String),
}

impl Failure {
    fn about(self, name: &str) -> String {
        match self {
            Self::Fatal(cause) => cause,
            Self::Unreadable(cause) => format!("{} {cause}", quote(name)),
        }
    }

    fn cannot_read(error: io::Error) -> Self {
        Self::Unreadable(format!("cannot be read: {error}"))
    }

    fn damaged(_: impl std::error::Error) -> Self {
        Self::Unreadable("is damaged or incomplete".into())
    }
}

/// Unpacks a class's download, but not the archives in it. Gives the names of the entries that were left out.
pub(super) fn unpack_download(path: &Path, into: &Path) -> Result<Vec<String>, String> {
    let (mut unpacker, name) = (Unpacker::new(into, DOWNLOAD_LIMITS), file_name(path));
    if !is_archive(path, &name) {
        return Err("it is not a folder, a zip archive or a tar archive".into());
    }
    unpacker.extract(path, &name, Path::new("")).map_err(|failure| failure.about(&name))?;
    Ok(unpacker.left_out.into_values().flatten().collect())
}

/// What there is to say of a student's unpacked work.
#[derive(Debug)]
pub(crate) struct Unpacked {
    pub(crate) notes: Vec<String>,
    /// Why a part of it could not be opened.
    pub(crate) unopened: Option<String>,
}

/// Fills one folder. Paths that it keeps are relative to that folder.
pub(super) struct Unpacker<'a> {
    root: &'a Path,
    limits: Limits,
    bytes: u64,
    entries: u32,
    /// Bytes read from tar archives, where even a skipped entry takes time.
    scanned: u64,
    /// How many archives lie around the files that are being written.
    nesting: usize,
    /// Files written that are not yet checked for being archives, each with its nesting.
    unopened: BTreeMap<PathBuf, usize>,
    /// Names, by the reason.
    left_out: BTreeMap<&'static str, Vec<String>>,
}

impl<'a> Unpacker<'a> {
    fn new(root: &'a Path, limits: Limits) -> Self {
        let (unopened, left_out) = Default::default();
        Self { root, limits, bytes: 0, entries: 0, scanned: 0, nesting: 0, unopened, left_out }
    }

    pub(super) fn for_student(root: &'a Path) -> Self {
        Self::new(root, STUDENT_LIMITS)
    }

    /// Puts the archive's content directly into the folder.
    pub(super) fn add_archive(&mut self, path: &Path, name: &str) -> Result<(), String> {
        self.nesting = 1;
        self.extract(path, name, Path::new("")).map_err(|failure| failure.about(name))
    }

    pub(super) fn add_file(&mut self, path: &Path, name: &str) -> Result<(), String> {
        // A download's naming scheme can leave anything as the original name, even "..".
        let target = relative_path(name).filter(|target| target.file_name().is_some());
        self.copy(path, &target.unwrap_or_else(|| file_name(path).into())).map_err(|error| error.about(name))
    }

    /// Puts the folder's content directly into the folder.
    pub(super) fn add_folder(&mut self, folder: &Path, links: Links) -> Result<(), String> {
        self.copy_folder(folder, links).map_err(|failure| failure.about(&file_name(folder)))
    }

    /// Unpacks each archive that was added into a folder beside it.
    pub(super) fn finish(mut self) -> Result<Unpacked, String> {
        let mut has_content = false;
        let mut failures = Vec::new();
        while let Some((file, nesting)) = self.unopened.pop_first() {
            let (path, name) = (self.root.join(&file), file_name(&file));
            if file_names::TYPED_ANSWERS.contains(&name.as_str()) {
                failures
                    .push(format!("{} is a link or typed text, and not a file of the work", quote(&name)));
                continue;
            }
            if !is_archive(&path, &name) {
                has_content = true;
                // A program is found by its name, so it must lose the ` (1)` that a browser gave it.
                if let Some(plain) =
                    file_names::without_copy_suffix(&name, false).map(|name| path.with_file_name(name))
                    && matches!(&*file_names::extension(&name), "py" | "java")
                    && !plain.exists()
                {
                    let _ = fs::rename(&path, plain);
                }
                continue;
            }
            if nesting == MAX_NESTING {
                return Err(format!(
                    "it is over the limit of {MAX_NESTING} levels of archives inside archives"
                ));
            }
            self.nesting = nesting + 1;
            let folder = self.free_name(&file.with_file_name(file_names::stem(&name)));
            match self.extract(&path, &name, &folder) {
                Ok(()) => {}
                Err(Failure::Fatal(cause)) => return Err(cause),
                Err(failure) => {
                    // Half of a program would be graded as a wrong one.
                    let _ = fs::remove_dir_all(self.root.join(&folder));
                    self.unopened.retain(|file, _| !file.starts_with(&folder));
                    failures.push(failure.about(&name));
                }
            }
        }
        if !has_content && !failures.is_empty() {
            return Err(shortened(failures).join("; "));
        }
        let left_out = self.left_out.into_iter().map(|(reason, names)| {
            let names = shortened(names.iter().map(|name| quote(name)).collect());
            format!("Left out {}: {reason}", list(&names))
        });
        let unopened = failures.first().cloned();
        Ok(Unpacked { notes: shortened(failures).into_iter().chain(left_out).collect(), unopened })
    }

    fn free_name(&self, wanted: &Path) -> PathBuf {
        let (mut free, mut number) = (wanted.to_owned(), 1);
        while self.root.join(&free).exists() {
            number += 1;
            free = wanted.with_file_name(format!("{}-{number}", file_name(wanted)));
        }
        free
    }

    fn copy_folder(&mut self, folder: &Path, links: Links) -> Result<(), Failure> {
        let folder = folder.canonicalize().map_err(Failure::cannot_read)?;
        fs::read_dir(&folder).map_err(Failure::cannot_read)?;
        // With `--dir /tmp`, the copy lies inside the original. So may the marks, with their copies of the work.
        let copy = self.root.canonicalize().ok();
        let mut walk =
            WalkDir::new(&folder).min_depth(1).follow_links(true).into_iter().filter_entry(|entry| {
                !file_names::is_clutter(&entry.file_name().to_string_lossy())
                    && Some(entry.path()) != copy.as_deref()
                    && !OutFolder::is_at(entry.path())
            });
        while let Some(entry) = walk.next() {
            let path = entry.as_ref().map_or_else(|error| error.path(), |entry| Some(entry.path()));
            let target =
                path.and_then(|path| path.strip_prefix(&folder).ok()).unwrap_or(Path::new("")).to_owned();
            let Ok(entry) = entry else {
                self.leave_out(&target, "it cannot be read")?;
                continue;
            };
            let is_inside = || entry.path().canonicalize().is_ok_and(|real| real.starts_with(&folder));
            if links == Links::InsideOnly && entry.path_is_symlink() && !is_inside() {
                self.leave_out(&target, "a link must stay inside the student's folder")?;
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
            } else if entry.file_type().is_dir() {
                self.create_folder(&target)?;
            } else {
                match self.copy(entry.path(), &target) {
                    Err(Failure::Unreadable(_)) => self.leave_out(&target, "it cannot be read")?,
                    other => other?,
                }
            }
        }
        Ok(())
    }

    fn copy(&mut self, path: &Path, target: &Path) -> Result<(), Failure> {
        let metadata = fs::metadata(path).map_err(Failure::cannot_read)?;
        // Opening a named pipe would wait for ever.
        if !metadata.is_file() {
            return Err(Failure::Unreadable("is not an ordinary file".into()));
        }
        #[cfg(unix)]
        let mode = std::os::unix::fs::MetadataExt::mode(&metadata);
        #[cfg(not(unix))]
        let mode = 0;
        self.write(target, &mut File::open(path).map_err(Failure::cannot_read)?, mode)
    }

    /// A folder that cannot be made is not reported here: each file that belongs in it is.
    fn create_folder(&mut self, target: &Path) -> Result<(), Failure> {
        let mut path = self.root.to_owned();
        for part in target {
            path.push(part);
            match fs::create_dir(&path) {
                Ok(()) => self.count_entry()?,
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(_) => break,
            }
        }
        Ok(())
    }

    /// Of `mode`, only "executable" is kept, so that every copy can be read and removed.
    fn write(&mut self, target: &Path, content: &mut dyn Read, mode: u32) -> Result<(), Failure> {
        use io::ErrorKind::{InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound};
        let cannot_write = |error| Failure::Fatal(format!("the copy cannot be written: {error}"));

        self.create_folder(target.parent().unwrap_or(target))?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if mode & 0o111 == 0 { 0o644 } else { 0o755 });
        #[cfg(not(unix))]
        let _ = mode;
        let mut file = match options.write(true).create(true).truncate(true).open(self.root.join(target)) {
            Ok(file) => file,
            Err(error) => match error.kind() {
                InvalidFilename | InvalidInput | IsADirectory | NotADirectory | NotFound => {
                    return self.leave_out(target, "no file can be made with this name");
                }
                _ => return Err(cannot_write(error)),
            },
        };
        self.count_entry()?;
        // The size that an archive declares may be false, so the bytes are counted as they come.
        let mut buffer = [0; 1 << 16];
        while let length @ 1.. = content.read(&mut buffer).map_err(Failure::damaged)? {
            self.bytes += length as u64;
            if self.bytes > self.limits.bytes {
                return Err(self.too_large());
            }
            file.write_all(&buffer[..length]).map_err(cannot_write)?;
        }
        self.unopened.insert(target.into(), self.nesting);
        Ok(())
    }

    fn leave_out(&mut self, name: &Path, reason: &'static str) -> Result<(), Failure> {
        // An archive can hold a name of any length.
        self.left_out.entry(reason).or_default().push(name.to_string_lossy().chars().take(255).collect());
        self.count_entry()
    }

    fn count_entry(&mut self) -> Result<(), Failure> {
        self.entries += 1;
        if self.entries > self.limits.entries {
            return Err(Failure::Fatal(format!(
                "it is over the limit of {} files",
                grouped(self.limits.entries)
            )));
        }
        Ok(())
    }

    fn too_large(&self) -> Failure {
        let size = match self.limits.bytes >> 20 {
            mebibytes @ ..1024 => format!("{mebibytes} MiB"),
            mebibytes => format!("{} GiB", mebibytes >> 10),
        };
        Failure::Fatal(format!("it is over the limit of {size} when unpacked"))
    }
}

/// `name` as a path that stays inside a folder, if it does. Some Windows programs separate with backslashes.
fn relative_path(name: &str) -> Option<PathBuf> {
    if matches!(name.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]) {
        return None;
    }
    let parts = name.split(['/', '\\']).filter(|&part| !matches!(part, "" | "."));
    let is_ordinary = |part| matches!(Path::new(part).components().next(), Some(Component::Normal(_)));
    parts.map(|part| is_ordinary(part).then_some(part)).collect()
}

fn shortened(mut items: Vec<String>) -> Vec<String> {
    if items.len() > MAX_LISTED {
        let rest = items.split_off(MAX_LISTED);
        items.push(format!("{} more like this", rest.len()));
    }
    items
}
