//! Finding, opening and upgrading the database, and running transactions on it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use directories::ProjectDirs;
use fogbound_engine::text;
use rusqlite::{Connection, TransactionBehavior};

use crate::error::{Fault, StoreError};

/// The schema's version is the number of these that have run. A released one never changes.
const MIGRATIONS: &[&str] = &[include_str!("../migrations/1.sql")];
/// "Fogb", in SQLite's header.
const APPLICATION_ID: i64 = 0x466F_6762;
/// How long to wait for another program's transaction.
const PATIENCE: Duration = Duration::from_secs(2);

/// The saved games and scores. It opens, or creates, its file on first use, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Store(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    path: Option<PathBuf>,
    connection: Mutex<Option<Connection>>,
}

impl Store {
    /// The store in `FOGBOUND_HOME`, or else in the platform's data folder.
    pub fn at_home() -> Self {
        let chosen = std::env::var_os("FOGBOUND_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        Self::new(
            chosen.or_else(|| Some(ProjectDirs::from("", "", "Fogbound")?.data_dir().to_owned())).as_deref(),
        )
    }

    /// The store in `folder`.
    pub fn in_folder(folder: &Path) -> Self {
        Self::new(Some(folder))
    }

    fn new(folder: Option<&Path>) -> Self {
        let path = folder.map(|folder| folder.join("fogbound.db"));
        Self(Arc::new(Shared { path, connection: Mutex::new(None) }))
    }

    pub(crate) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    /// No other program can write between the start of `work` and its end.
    pub(crate) fn write<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        self.transact(TransactionBehavior::Immediate, work)
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        let path = self.0.path.as_deref().ok_or(StoreError::NoFolder)?;
        let mut slot = self.0.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let attempt = || {
            let connection = match &mut *slot {
                Some(connection) => connection,
                closed => closed.insert(connect(path)?),
            };
            let transaction = connection.transaction_with_behavior(behavior)?;
            // A newer program may have upgraded the file since it was opened.
            schema_version(&transaction)?;
            let result = work(&transaction)?;
            transaction.commit()?;
            Ok(result)
        };
        attempt().map_err(|fault: Fault| fault.of_file(text::printable(&path.to_string_lossy())))
    }
}

fn connect(path: &Path) -> Result<Connection, Fault> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    // SQLite would read a relative path that starts with "file:" as a URI.
    let mut connection = Connection::open(std::path::absolute(path)?)?;
    connection.busy_timeout(PATIENCE)?;
    if schema_version(&connection)? < MIGRATIONS.len() {
        migrate(&mut connection, MIGRATIONS)?;
    }
    // This fails at once if another program is switching too, and then that one's switch holds for both.
    let _ = connection.pragma_update(None, "journal_mode", "WAL");
    // With a write-ahead log, NORMAL loses nothing when the program is killed.
    connection.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")?;
    Ok(connection)
}

fn migrate(connection: &mut Connection, migrations: &[&str]) -> Result<(), Fault> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for migration in migrations.iter().skip(schema_version(&transaction)?) {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", migrations.len() as i64)?;
    Ok(transaction.commit()?)
}

fn schema_version(connection: &Connection) -> Result<usize, Fault> {
    let query = "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let header = connection.prepare_cached(query)?.query_row([], |row| row.try_into())?;
    match header {
        (0, 0, false) => Ok(0),
        (APPLICATION_ID, version, _) if version > MIGRATIONS.len() as i64 => Err(Fault::Newer(version)),
        (APPLICATION_ID, version @ 1.., _) => Ok(version as usize),
        _ => Err(Fault::Foreign),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upgrade_runs_only_the_new_steps_and_all_or_none() {
        let mut connection = Connection::open_in_memory().unwrap();
        migrate(&mut connection, MIGRATIONS).unwrap();
        connection.execute("INSERT INTO settings VALUES ('name', 'Ann')", []).unwrap();
        let name =
            |db: &Connection| db.query_row("SELECT value FROM settings", [], |row| row.get::<_, String>(0));
        let step = "UPDATE settings SET value = value || '!'";

        assert!(migrate(&mut connection, &[MIGRATIONS, &[step, "nonsense"]].concat()).is_err());
        assert_eq!(name(&connection).unwrap(), "Ann");
        migrate(&mut connection, &[MIGRATIONS, &[step]].concat()).unwrap();
        assert_eq!(name(&connection).unwrap(), "Ann!");
        assert!(matches!(schema_version(&connection), Err(Fault::Newer(_))));
    }
}
