//! Finding and opening the database, and running transactions on it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use directories::ProjectDirs;
use fogbound_app::StoreError;
use fogbound_engine::{lock, text};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::error::Fault;
use crate::files;
use crate::migrations::{MIGRATIONS, migrate, schema_version};

/// How long to wait for another program's transaction.
const PATIENCE: Duration = Duration::from_secs(2);
/// The same once waiting has been in vain, so that play can go on.
const LITTLE_PATIENCE: Duration = Duration::from_millis(50);

/// The saved games and scores. It opens, or creates, its file on first use, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Store {
    shared: Arc<Shared>,
    /// Whether it is the one that [`Store::transact`] lends, which works within that transaction.
    is_lent: bool,
}

#[derive(Debug)]
struct Shared {
    path: Option<PathBuf>,
    /// Held for as long as a transaction lasts.
    turn: Mutex<()>,
    opened: Mutex<Option<Opened>>,
    /// Keeps the file from being replaced.
    claim: Mutex<Option<File>>,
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
        let shared =
            Shared { path, turn: Mutex::default(), opened: Mutex::default(), claim: Mutex::default() };
        Self { shared: Arc::new(shared), is_lent: false }
    }

    /// Waits for a write that is under way, leaves the file whole by itself, and ends the program. It is for a
    /// signal's handler, where the store would not be dropped.
    pub fn close_and_exit(&self, code: i32) -> ! {
        let _no_more_writes = self.close();
        std::process::exit(code)
    }

    /// The next use opens it again, once the guard is dropped.
    pub(crate) fn close(&self) -> MutexGuard<'_, ()> {
        let turn = lock(&self.shared.turn);
        drop(lock(&self.shared.opened).take());
        drop(lock(&self.shared.claim).take());
        turn
    }

    pub(crate) fn path(&self) -> Result<&Path, StoreError> {
        self.shared.path.as_deref().ok_or(StoreError::NoFolder)
    }

    pub(crate) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        self.transact(false, |lent| lent.within_transaction(work))
    }

    pub(crate) fn write<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        self.transact(true, |lent| lent.within_transaction(work))
    }

    /// If it `writes`, no other program can write between the start of `work` and its end.
    pub(crate) fn transact<T>(
        &self,
        writes: bool,
        work: impl FnOnce(&Self) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        if self.is_lent {
            return work(self);
        }
        let _turn = lock(&self.shared.turn);
        let lent = Lent(Self { is_lent: true, ..self.clone() });
        lent.0.connected(writes, |db| begin(db, writes))?;
        let result = work(&lent.0)?;
        // A read has nothing to commit, and committing fails once any damage has been met.
        if writes {
            lent.0.within_transaction(|db| run(db, "COMMIT"))?;
        }
        Ok(result)
    }

    fn within_transaction<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        // After some faults SQLite ends the transaction by itself. What follows must not be stored without the rest.
        self.connected(false, |db| if db.is_autocommit() { Err(Fault::RolledBack) } else { work(db) })
    }

    pub(crate) fn connected<T>(
        &self,
        writes: bool,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        let _turn = (!self.is_lent).then(|| lock(&self.shared.turn));
        let (path, mut slot) = (self.path()?, lock(&self.shared.opened));
        let attempt = || {
            // What is written to a file that has been moved away would be found by no later run.
            let opened = match slot.take().filter(|_| !writes || path.exists()) {
                Some(copy @ Opened { access: Access::Copy { .. }, .. }) if writes => {
                    self.open(path).inspect_err(|_| *slot = Some(copy))?
                }
                Some(opened) => opened,
                None if writes => self.open(path)?,
                None => self.open(path).or_else(|fault| open_copy(path).map_err(|_| fault))?,
            };
            let Opened { connection, access } = slot.insert(opened);
            if writes && matches!(access, Access::Unchecked) {
                *access =
                    match check(connection, "quick_check").map_err(|fault| fault.of_file(text::path(path))) {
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
        attempt().map_err(|fault: Fault| fault.of_file(text::path(path)))
    }

    fn open(&self, path: &Path) -> Result<Opened, Fault> {
        *lock(&self.shared.claim) = Some(files::lock(path, false)?);
        files::make_private(path);
        let mut connection = connect(path)?;
        if schema_version(&connection)? < MIGRATIONS.len() {
            check(&connection, "quick_check")?;
            migrate(&mut connection, MIGRATIONS)?;
        }
        Ok(Opened { connection, access: Access::Unchecked })
    }
}

/// Takes back what has not been committed, even after a panic.
struct Lent(Store);

impl Drop for Lent {
    fn drop(&mut self) {
        if let Some(opened) =
            lock(&self.0.shared.opened).as_ref().filter(|own| !own.connection.is_autocommit())
        {
            let _ = run(&opened.connection, "ROLLBACK");
        }
    }
}

fn run(db: &Connection, statement: &str) -> Result<(), Fault> {
    Ok(db.prepare_cached(statement)?.execute([]).map(drop)?)
}

fn begin(db: &Connection, writes: bool) -> Result<(), Fault> {
    let begun = run(db, if writes { "BEGIN IMMEDIATE" } else { "BEGIN" });
    if writes {
        db.busy_timeout(if begun.as_ref().is_err_and(Fault::is_busy) { LITTLE_PATIENCE } else { PATIENCE })?;
    }
    // A newer program may have upgraded the file since it was opened.
    begun.and_then(|()| schema_version(db)).map(drop)
}

pub(crate) fn connect(path: &Path) -> Result<Connection, Fault> {
    // SQLite would read a relative path that starts with "file:" as a URI.
    let connection = Connection::open(std::path::absolute(path)?)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(64);
    // With a write-ahead log, NORMAL loses nothing when the program is killed.
    connection.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")?;
    Ok(connection)
}

/// Even to read, SQLite makes files beside the database, and an old schema needs upgrading. Neither may be
/// possible in a read-only folder, or allowed on a damaged file.
fn open_copy(path: &Path) -> Result<Opened, Fault> {
    let folder = TempDir::with_prefix("fogbound-")?;
    let copy = folder.path().join("copy.db");
    files::copy_database(path, &copy)?;
    let mut connection = connect(&copy)?;
    migrate(&mut connection, MIGRATIONS)?;
    Ok(Opened { connection, access: Access::Copy { _folder: folder } })
}

/// `pragma` is `quick_check`, or `integrity_check`, which also compares each index with its table.
pub(crate) fn check(db: &Connection, pragma: &str) -> Result<(), Fault> {
    let verdict: String = db.query_row(&format!("PRAGMA {pragma}(1)"), [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Fault::Corrupt(verdict.lines().last().unwrap_or_default().to_owned()));
    }
    // SQLite does not look inside a long value, and a new roster would take this one's place. A new file has no table.
    let garbled = db.query_row(
        "SELECT 1 FROM settings WHERE key = 'players' AND NOT json_valid(value)",
        [],
        |_| Ok(()),
    );
    if garbled.is_ok() { Err(Fault::Corrupt("the players do not read".to_owned())) } else { Ok(()) }
}
