//! Temporary folders that also go when this process is interrupted.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use tempfile::TempDir;

/// Held for reading while a folder is written to, so that none grows back once it has been removed.
static WRITING: RwLock<()> = RwLock::new(());

fn folders() -> MutexGuard<'static, Vec<PathBuf>> {
    static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A folder for a program to work in. It is removed when it is dropped or, under [`crate::supervise`], at Ctrl-C.
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    /// Makes an empty one, which only this user can open.
    ///
    /// # Errors
    /// If the system's temporary folder cannot be written to.
    pub fn new() -> io::Result<Self> {
        let mut folders = folders();
        let path = TempDir::with_prefix("fogbound-grade-")?.keep();
        folders.push(path.clone());
        #[cfg(unix)]
        let _ = std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(Self(path))
    }

    /// Where it is. Write to it through [`Scratch::fill`].
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Calls `write` with the path. An interruption waits for it to return.
    pub fn fill<T>(&self, write: impl FnOnce(&Path) -> T) -> T {
        let _writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
        write(&self.0)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.fill(remove);
        folders().retain(|folder| *folder != self.0);
    }
}

fn remove(folder: &Path) {
    // A program can take away its own right to change a folder.
    #[cfg(unix)]
    if std::fs::remove_dir_all(folder).is_err() {
        let _ = std::fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let inside = std::fs::read_dir(folder).into_iter().flatten().flatten();
        inside
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
            .for_each(|entry| remove(&entry.path()));
    }
    let _ = std::fs::remove_dir_all(folder);
}

pub(crate) fn remove_all_and_exit(code: i32) -> ! {
    let (_nobody_writes, folders) = (WRITING.write(), folders());
    folders.iter().for_each(|folder| remove(folder));
    std::process::exit(code)
}
