//! Copying the whole store, and putting another file in its place.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use fogbound_app::StoreError;
use fogbound_engine::text;

use crate::Store;
use crate::database::{check, connect};
use crate::error::Fault;
use crate::files::{self, with_ending};
use crate::migrations::{MIGRATIONS, migrate, schema_version};
use crate::salvage::{Losses, salvage};

/// What [`Store::restore`] or [`Store::rescue`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replaced {
    /// How many saves the store has now.
    pub saves: usize,
    /// What a rescue could not read.
    pub losses: Losses,
    /// Where the file that was the store is now, if there was one.
    pub kept: Option<PathBuf>,
}

impl Store {
    /// Writes all of the store to one new file, even while other programs are using it.
    ///
    /// # Errors
    /// If there is no store or it is at fault, or `file` is there already or cannot be written.
    pub fn back_up(&self, file: &Path) -> Result<(), StoreError> {
        self.check_exists()?;
        self.read(|db| check(db, "quick_check"))?;
        let unusable = |cause| Fault::Io(cause).of_file(text::path(file));
        let target = std::path::absolute(file).map_err(unusable)?;
        files::private().create_new(true).open(&target).map_err(unusable)?;
        let copied = self
            .connected(false, |db| Ok(db.execute("VACUUM INTO ?", [target.to_string_lossy()]).map(drop)?));
        copied.inspect_err(|_| drop(fs::remove_file(&target)))
    }

    /// Goes back to a `backup`, which stays as it is. The present file is kept beside the store.
    ///
    /// # Errors
    /// If the backup is not a whole store, or another program has the store open. Nothing changes then.
    pub fn restore(&self, backup: &Path) -> Result<Replaced, StoreError> {
        self.replace("replaced", |new| {
            let checked =
                checked_copy(backup, new).map_err(|fault| match fault.of_file(text::path(backup)) {
                    StoreError::Damaged { path, cause } => StoreError::Unusable {
                        path,
                        cause: format!("it is damaged, or not a backup ({cause})"),
                    },
                    error => error,
                });
            Ok(checked.map(|()| Losses::default())?)
        })
    }

    /// If the file is damaged, puts a new one in its place with all that still reads, and keeps it beside that.
    ///
    /// # Errors
    /// If nothing in the file reads, another program has the store open, or its folder cannot be written to.
    pub fn rescue(&self) -> Result<Option<Replaced>, StoreError> {
        self.check_exists()?;
        match self.write(|db| check(db, "integrity_check")) {
            Err(StoreError::Damaged { .. }) => {}
            sound => return sound.map(|()| None),
        }
        let path = self.path()?;
        self.replace("damaged", |new| salvage(path, new)).map(Some).map_err(|error| match error {
            StoreError::Damaged { path, cause } => StoreError::Unusable {
                path,
                cause: format!(
                    "nothing in it reads ({cause}); go back to a backup with `fogbound restore FILE`, or move it away \
                     to start a new one"
                ),
            },
            error => error,
        })
    }

    fn check_exists(&self) -> Result<(), StoreError> {
        let path = self.path()?;
        if path.exists() { Ok(()) } else { Err(Fault::Missing.of_file(text::path(path))) }
    }

    /// Lets `build` make the new file. A crash at any point leaves the old one whole, in its place or beside it.
    fn replace(
        &self,
        label: &str,
        build: impl FnOnce(&Path) -> Result<Losses, Fault>,
    ) -> Result<Replaced, StoreError> {
        let path = self.path()?;
        drop(self.close());
        let attempt = || {
            let _alone = files::lock(path, true)?;
            let workshop = tempfile::tempdir_in(path.parent().unwrap_or(path))?;
            let new = workshop.path().join("new.db");
            let losses = build(&new)?;
            let saves = connect(&new)?.query_row("SELECT COUNT(*) FROM saves", [], |row| row.get(0))?;
            let mut kept = None;
            if path.exists() {
                check_is_closed(path)?;
                kept = (1..)
                    .map(|number| with_ending(path, &format!(".{label}-{number}")))
                    .find(|name| !name.exists());
            }
            kept.iter().try_for_each(|kept| files::copy_database(path, kept))?;
            // SQLite would apply the old file's log to the new one.
            for stale in
                ["-wal", "-shm"].map(|ending| with_ending(path, ending)).iter().filter(|own| own.exists())
            {
                fs::remove_file(stale)?;
            }
            fs::rename(&new, path)?;
            Ok(Replaced { saves, losses, kept })
        };
        attempt().map_err(|fault: Fault| fault.of_file(text::path(path)))
    }
}

/// Finds programs that know nothing of our lock file. Closing also moves the write-ahead log into the file.
fn check_is_closed(path: &Path) -> Result<(), Fault> {
    let probe = || Ok(connect(path)?.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")?);
    if probe().is_err_and(|fault: Fault| fault.is_busy()) { Err(Fault::InUse) } else { Ok(()) }
}

/// Whether `file` starts as a backup does.
///
/// # Errors
/// If it cannot be read.
pub fn is_database(file: &Path) -> std::io::Result<bool> {
    let mut start = Vec::new();
    fs::File::open(file)?.take(16).read_to_end(&mut start)?;
    Ok(start == b"SQLite format 3\0")
}

fn checked_copy(backup: &Path, copy: &Path) -> Result<(), Fault> {
    if !is_database(backup)? {
        return Err(Fault::NoBackup);
    }
    files::copy_database(backup, copy)?;
    let mut db = connect(copy)?;
    if schema_version(&db)? == 0 {
        return Err(Fault::NoBackup);
    }
    check(&db, "integrity_check")?;
    migrate(&mut db, MIGRATIONS)
}
