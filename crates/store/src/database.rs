//! Finding and opening the database, and running transactions on it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io};

use directories::ProjectDirs;
use fogbound_app::StoreError;
use fogbound_engine::text;
use rusqlite::{Connection, TransactionBehavior};
use tempfile::TempDir;

use crate::error::Fault;
use crate::migrations::{MIGRATIONS, migrate, schema_version};

/// How long to wait for another program's transaction.
const PATIENCE: Duration = Duration::from_secs(2);

/// The saved games and scores. It opens, or creates, its file on first use, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Store(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    path: Option<PathBuf>,
    opened: Mutex<Option<Opened>>,
}

#[derive(Debug)]
struct Opened {
    connection: Connection,
    access: Access,
}

impl Drop for Opened {
    fn drop(&mut self) {
        if matches!(self.access, Access::Sound) {
            // Closing moves the write-ahead log into the file too, but only if no other program has it open.
            let _ = self.connection.pragma_update(None, "wal_checkpoint", "PASSIVE");
        }
    }
}

#[derive(Debug)]
enum Access {
    /// The check for damage reads the whole file, so it waits for the first write.
    Unchecked,
    Sound,
    Damaged(StoreError),
    /// The file cannot be opened as it is, so a copy in this folder is read.
    Copy {
        _folder: TempDir,
    },
}

impl Store {
    /// The user's own folder: `FOGBOUND_HOME`, or else the platform's data folder.
    pub fn home() -> Option<PathBuf> {
        let chosen = std::env::var_os("FOGBOUND_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(ProjectDirs::from("", "", "Fogbound")?.data_dir().to_owned()))
    }

    /// The store in that folder.
    pub fn at_home() -> Self {
        Self::at(Self::home().map(|folder| folder.join("fogbound.db")))
    }

    /// The store in `folder`.
    pub fn in_folder(folder: &Path) -> Self {
        Self::at(Some(folder.join("fogbound.db")))
    }

    pub(crate) fn at(path: Option<PathBuf>) -> Self {
        Self(Arc::new(Shared { path, opened: Mutex::new(None) }))
    }

    /// Waits for a write that is under way, leaves the file whole by itself, and ends the program. It is for a
    /// signal's handler, where the store would not be dropped.
    pub fn close_and_exit(&self, code: i32) -> ! {
        let mut no_more_writes = self.opened();
        drop(no_more_writes.take());
        std::process::exit(code)
    }

    pub(crate) fn close(&self) {
        drop(self.opened().take());
    }

    /// Writes all of the store to one new file, even while other programs are using it.
    ///
    /// # Errors
    /// If the store is at fault, or `file` is there already or cannot be written.
    pub fn back_up(&self, file: &Path) -> Result<(), StoreError> {
        let unusable = |cause: io::Error| Fault::from(cause).of_file(shown(file));
        self.read(|_| Ok(()))?;
        let target = std::path::absolute(file).map_err(unusable)?;
        fs::File::create_new(&target).map_err(unusable)?;
        let copied = self
            .connected(false, |db| Ok(db.execute("VACUUM INTO ?", [target.to_string_lossy()]).map(drop)?));
        copied.inspect_err(|_| drop(fs::remove_file(&target)))
    }

    pub(crate) fn path(&self) -> Result<&Path, StoreError> {
        self.0.path.as_deref().ok_or(StoreError::NoFolder)
    }

    fn opened(&self) -> MutexGuard<'_, Option<Opened>> {
        self.0.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        self.connected(false, |db| transact(db, TransactionBehavior::Deferred, work))
    }

    /// No other program can write between the start of `work` and its end.
    pub(crate) fn write<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        self.connected(true, |db| transact(db, TransactionBehavior::Immediate, work))
    }

    fn connected<T>(
        &self,
        writes: bool,
        work: impl FnOnce(&mut Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        let (path, mut slot) = (self.path()?, self.opened());
        let attempt = || {
            let opened = match slot.take() {
                Some(Opened { access: Access::Copy { .. }, .. }) | None if writes => open(path)?,
                Some(opened) => opened,
                None => open(path).or_else(|fault| open_copy(path).map_err(|_| fault))?,
            };
            let Opened { connection, access } = slot.insert(opened);
            if writes && matches!(access, Access::Unchecked) {
                *access = match check(connection).map_err(|fault| fault.of_file(shown(path))) {
                    Ok(()) => Access::Sound,
                    Err(error @ StoreError::Damaged { .. }) => Access::Damaged(error),
                    Err(error) => return Err(error.into()),
                };
                if matches!(access, Access::Sound) {
                    // This fails at once if another program is switching too, and then that one's switch holds for both.
                    let _ = connection.pragma_update(None, "journal_mode", "WAL");
                }
            }
            match access {
                Access::Damaged(error) if writes => Err(error.clone().into()),
                _ => work(connection),
            }
        };
        attempt().map_err(|fault: Fault| fault.of_file(shown(path)))
    }
}

pub(crate) fn shown(path: &Path) -> String {
    text::printable(&path.to_string_lossy())
}

fn transact<T>(
    db: &mut Connection,
    behavior: TransactionBehavior,
    work: impl FnOnce(&Connection) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let transaction = db.transaction_with_behavior(behavior)?;
    // A newer program may have upgraded the file since it was opened.
    schema_version(&transaction)?;
    let result = work(&transaction)?;
    // A read has nothing to commit, and committing fails once any damage has been met.
    if matches!(behavior, TransactionBehavior::Immediate) {
        transaction.commit()?;
    }
    Ok(result)
}

fn connect(path: &Path) -> Result<Connection, Fault> {
    // SQLite would read a relative path that starts with "file:" as a URI.
    let connection = Connection::open(std::path::absolute(path)?)?;
    connection.busy_timeout(PATIENCE)?;
    // With a write-ahead log, NORMAL loses nothing when the program is killed.
    connection.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")?;
    Ok(connection)
}

fn open(path: &Path) -> Result<Opened, Fault> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut connection = connect(path)?;
    if schema_version(&connection)? < MIGRATIONS.len() {
        check(&connection)?;
        migrate(&mut connection, MIGRATIONS, false)?;
    }
    Ok(Opened { connection, access: Access::Unchecked })
}

/// Even to read, SQLite makes files beside the database, and an old schema needs upgrading. Neither may be
/// possible in a read-only folder, or allowed on a damaged file.
fn open_copy(path: &Path) -> Result<Opened, Fault> {
    let folder = TempDir::with_prefix("fogbound-")?;
    let copy = folder.path().join("copy.db");
    fs::write(&copy, fs::read(path)?)?;
    if let Ok(log) = fs::read(with_ending(path, "-wal")) {
        fs::write(with_ending(&copy, "-wal"), log)?;
    }
    let mut connection = connect(&copy)?;
    migrate(&mut connection, MIGRATIONS, true)?;
    Ok(Opened { connection, access: Access::Copy { _folder: folder } })
}

pub(crate) fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

fn check(db: &Connection) -> Result<(), Fault> {
    let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" {
        Ok(())
    } else {
        Err(Fault::Corrupt(verdict.lines().last().unwrap_or_default().to_owned()))
    }
}
