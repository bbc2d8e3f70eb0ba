//! Moving what still reads from a damaged file into a new one.

use std::collections::BTreeSet;
use std::path::Path;

use fogbound_app::{Storage, StoreError};
use rusqlite::types::Value;
use rusqlite::{Connection, ErrorCode, Params, params_from_iter};

use crate::Store;
use crate::database::connect;
use crate::error::Fault;
use crate::files;
use crate::migrations::{MIGRATIONS, migrate, schema_version};

/// The most keys to try one by one in a damaged table.
const MAX_GUESSED: i64 = 1_000_000;

const PREFERENCES: &str = "preferences and drafts";

/// The tables whose rows nothing else tells of, besides those that a save needs.
const IRREPLACEABLE: [(&str, &str); 8] = [
    ("notes", "marks, scores to beat and the keys of duels by link"),
    ("marks", "marks"),
    ("challenges", "scores to beat"),
    ("invitations", "guests' links"),
    ("seen", "the levels that were seen"),
    ("settings", PREFERENCES),
    ("pictures", "portraits"),
    ("likenesses", "portraits"),
];

/// A single game's line in the list tells how far it is. With that gone too, it is not known to have had no help.
const GUESS_PROGRESS: &str = "
    INSERT OR IGNORE INTO progress
    SELECT save, slot,
           COALESCE(IIF(terms IS NULL, moves, NULL),
                    (SELECT COUNT(*) FROM moves WHERE save = records.save AND slot = records.slot)),
           COALESCE(assisted, 1)
    FROM records LEFT JOIN saves USING (save)";

/// A game whose line and origin are both gone comes back as an import.
const GUESS_ORIGINS: &str = "
    INSERT OR IGNORE INTO origins (save, imported, drawn)
    SELECT save, 1, 0 FROM records WHERE save NOT IN (SELECT save FROM saves)";

/// Enough of a line for the save to load, and the players.
const GUESS_THE_REST: &str = "
    INSERT OR IGNORE INTO saves (save, revision, touched, game, name, identity, started, terms, ranks, status, moves, assisted)
    SELECT save, 1, 0, '', '', COALESCE(spare_identity, ''), 0, spare_terms, 0, '', SUM(position), 0
    FROM origins JOIN progress USING (save) GROUP BY save;
    INSERT OR IGNORE INTO settings SELECT * FROM spare_settings WHERE json_valid(value);
    REPLACE INTO spare_settings SELECT * FROM settings WHERE key = 'players'";

/// What could not be read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Losses {
    /// The numbers of the saves.
    pub saves: BTreeSet<u64>,
    /// Other things of which some may be missing, such as "portraits".
    pub other: BTreeSet<&'static str>,
}

/// Makes a sound store at `new`. Each save keeps its number.
pub(crate) fn salvage(damaged: &Path, new: &Path) -> Result<Losses, Fault> {
    let copy = files::with_ending(new, ".source");
    files::copy_database(damaged, &copy)?;
    let source = Connection::open(std::path::absolute(copy)?)?;
    // Otherwise SQLite reads nothing of a file that is cut short.
    source.execute_batch("PRAGMA writable_schema = ON")?;
    let version = schema_version(&source)?;

    files::make_private(new);
    let mut target = connect(new)?;
    target.execute_batch("PRAGMA foreign_keys = OFF")?;
    migrate(&mut target, &MIGRATIONS[..version.max(1)])?;
    // A new store has a row of players, which would keep the old one out.
    target.execute_batch("DELETE FROM settings")?;
    if version >= 4 {
        target.execute_batch("DELETE FROM spare_settings")?;
    }
    let mut losses = Losses::default();
    let tables = "SELECT name, wr FROM pragma_table_list WHERE schema = 'main' AND name != 'sqlite_schema'
                  ORDER BY name = 'sqlite_sequence' DESC";
    let tables: Vec<(String, bool)> =
        target.prepare(tables)?.query_map([], |row| row.try_into())?.flatten().collect();
    let transaction = target.transaction()?;
    let mut broken = Vec::new();
    for (table, has_no_rowid) in &tables {
        if !copy_table(&source, &transaction, table, *has_no_rowid)? {
            broken.push(table.as_str());
            losses.other.extend(IRREPLACEABLE.iter().filter(|(own, _)| own == table).map(|(_, what)| what));
        }
    }
    // A save that has no row left in any of these cannot be told from one that was deleted.
    if ["saves", "moves"].iter().all(|table| broken.contains(table)) {
        losses.other.insert("whole saves");
    }
    transaction.execute_batch(GUESS_PROGRESS)?;
    transaction.commit()?;
    migrate(&mut target, MIGRATIONS)?;
    // Damage inside a long value does not keep its row from being read.
    if target.execute("DELETE FROM settings WHERE NOT json_valid(value)", [])? > 0 {
        losses.other.insert(PREFERENCES);
    }
    if target.execute(GUESS_ORIGINS, [])? > 0 {
        losses.other.insert("ranks, as some games now count as imported");
    }
    target.execute_batch(GUESS_THE_REST)?;
    if !target.prepare("SELECT 1 FROM settings WHERE key = 'players'")?.exists([])? {
        losses.other.insert("changes to the players");
    }

    let known = "SELECT save FROM (SELECT save FROM saves UNION SELECT save FROM origins UNION SELECT save FROM progress
                 UNION SELECT save FROM moves) LEFT JOIN saves USING (save) ORDER BY touched, save";
    let known: Vec<u64> = target.prepare(known)?.query_map([], |row| row.get(0))?.flatten().collect();
    Store::at(Some(new.to_owned())).atomically(|store| {
        for save in known {
            match store.load(save).and_then(|stored| stored.mend(store)) {
                Err(StoreError::BadSave { .. } | StoreError::NoSave(_)) => drop(losses.saves.insert(save)),
                outcome => outcome?,
            }
        }
        Ok(())
    })?;
    let transaction = target.transaction()?;
    for table in ["saves", "origins", "records", "progress", "moves", "notes", "invitations"] {
        for save in &losses.saves {
            transaction.execute(&format!("DELETE FROM {table} WHERE save = ?"), [save])?;
        }
    }
    transaction.commit()?;
    Ok(losses)
}

/// Tells whether all of it could be read. No index is used, as that may be the damaged part.
fn copy_table(
    source: &Connection,
    target: &Connection,
    table: &str,
    has_no_rowid: bool,
) -> Result<bool, Fault> {
    let all = format!("SELECT * FROM {table} NOT INDEXED");
    if copy_rows(source, target, table, &all, [])? {
        return Ok(true);
    }
    // Reading stops at the first damage, so go on from the other end, and then ask for each key by itself.
    let query = "SELECT group_concat(name || ' DESC' ORDER BY pk), MAX(name = 'save') FROM pragma_table_info(?) WHERE pk";
    let (backwards, is_of_a_save): (Option<String>, Option<bool>) =
        target.query_row(query, [table], |row| row.try_into())?;
    let order = backwards.filter(|_| has_no_rowid).unwrap_or("rowid DESC".to_owned());
    copy_rows(source, target, table, &format!("{all} ORDER BY {order}"), [])?;
    if is_of_a_save == Some(true) {
        let last = "SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence";
        let last: i64 = target.query_row(last, [], |row| row.get(0)).unwrap_or(0);
        let one = format!("{all} WHERE {} = ?", if has_no_rowid { "save" } else { "rowid" });
        // A match has several rows in `records`.
        for key in 1..=last.saturating_mul(4).clamp(1000, MAX_GUESSED) {
            copy_rows(source, target, table, &one, [key])?;
        }
    }
    Ok(false)
}

/// Tells whether the query came to its end.
fn copy_rows(
    source: &Connection,
    target: &Connection,
    table: &str,
    query: &str,
    values: impl Params,
) -> Result<bool, Fault> {
    let Ok(mut query) = source.prepare_cached(query) else { return Ok(false) };
    let columns = query.column_count();
    let mut insert = target.prepare_cached(&format!(
        "INSERT OR IGNORE INTO {table} VALUES ({})",
        vec!["?"; columns].join(", ")
    ))?;
    let mut is_whole = true;
    for row in query.query_map(values, |row| (0..columns).map(|column| row.get(column)).collect())? {
        let inserted = row.map(|row: Vec<Value>| insert.execute(params_from_iter(row)));
        match inserted {
            Ok(Ok(_)) => {}
            Ok(Err(error))
                if matches!(
                    error.sqlite_error_code(),
                    Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure)
                ) =>
            {
                return Err(error.into());
            }
            _ => is_whole = false,
        }
    }
    Ok(is_whole)
}
