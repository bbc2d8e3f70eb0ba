//! The store's files. They hold guests' tokens, so only their owner may read them.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::error::Fault;

pub(crate) fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// For writing. On Windows a file takes the rights of its folder, and the data folder is the user's own.
pub(crate) fn private() -> fs::OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

/// Creates a database's file unless it is there. SQLite gives the files beside it the same rights.
pub(crate) fn make_private(database: &Path) {
    // Closing a file drops all of this program's locks on it, so one that is there is never opened.
    let _ = private().create_new(true).open(database);
    #[cfg(unix)]
    for file in ["", "-wal", "-shm"].map(|ending| with_ending(database, ending)) {
        use std::os::unix::fs::PermissionsExt;
        if let Some(mode) =
            fs::metadata(&file).ok().filter(fs::Metadata::is_file).map(|own| own.permissions().mode())
        {
            let _ = fs::set_permissions(&file, fs::Permissions::from_mode(mode & 0o700));
        }
    }
}

/// Its latest changes may be in the write-ahead log, so that goes along.
pub(crate) fn copy_database(from: &Path, to: &Path) -> io::Result<()> {
    let copy = |from: &Path, to: &Path| {
        let (mut source, mut target) = (File::open(from)?, private().create_new(true).open(to)?);
        io::copy(&mut source, &mut target)?;
        target.sync_all()
    };
    copy(from, to)?;
    let log = with_ending(from, "-wal");
    if log.exists() { copy(&log, &with_ending(to, "-wal")) } else { Ok(()) }
}

/// Every program that uses a database shares this lock. One that replaces the file needs it `alone`.
pub(crate) fn lock(database: &Path, alone: bool) -> Result<File, Fault> {
    let mut folder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    database.parent().map(|parent| folder.recursive(true).create(parent)).transpose()?;
    let file = private().read(true).create(true).open(database.with_extension("lock"))?;
    match if alone { file.try_lock() } else { file.try_lock_shared() } {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) if alone => Err(Fault::InUse),
        Err(TryLockError::WouldBlock) => Err(Fault::BeingReplaced),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}
