//! The schema's versions, and the way from each to the next.

use fogbound_app::level_key;
use fogbound_engine::{GameId, Name};
use rusqlite::{Connection, TransactionBehavior};

use crate::error::Fault;

/// A change to the schema, and then to the rows.
type Migration = (&'static str, fn(&Connection) -> Result<(), Fault>);

/// The schema's version is the number of these that have run. A released one never changes.
pub(crate) const MIGRATIONS: &[Migration] = &[
    (include_str!("../migrations/1.sql"), |_| Ok(())),
    (include_str!("../migrations/2.sql"), fill_version_2),
    (include_str!("../migrations/3.sql"), |_| Ok(())),
];
/// "Fogb", in SQLite's header.
const APPLICATION_ID: i64 = 0x466F_6762;

/// With `is_copy`, rows that cannot be changed stay as they are: the copy of a damaged file should still read.
pub(crate) fn migrate(
    connection: &mut Connection,
    migrations: &[Migration],
    is_copy: bool,
) -> Result<(), Fault> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let due = &migrations[schema_version(&transaction)?.min(migrations.len())..];
    for (schema, rows) in due {
        transaction.execute_batch(schema)?;
        if !is_copy {
            rows(&transaction)?;
        }
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", migrations.len() as i64)?;
    transaction.commit()?;
    due.iter().filter(|_| is_copy).for_each(|(_, rows)| drop(rows(connection)));
    Ok(())
}

pub(crate) fn schema_version(connection: &Connection) -> Result<usize, Fault> {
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

/// Names that look alike become one player, and a lesson's seeds one level.
fn fill_version_2(db: &Connection) -> Result<(), Fault> {
    let name_key: fn(&str) -> Option<String> = |old| Some(Name::<200>::from_stored(old).ok()?.key());
    let level: fn(&str) -> Option<String> = |old| Some(level_key(&old.parse::<GameId>().ok()?));
    let columns = [
        ("saves", "name_key", name_key),
        ("seen", "name_key", name_key),
        ("likenesses", "name_key", name_key),
        ("seen", "id", level),
    ];
    for (table, column, renew) in columns {
        let mut query = db.prepare(&format!("SELECT DISTINCT {column} FROM {table}"))?;
        let values: Vec<String> = query.query_map([], |row| row.get(0))?.flatten().collect();
        for old in values {
            if let Some(new) = renew(&old).filter(|new| *new != old) {
                db.execute(
                    &format!("UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?"),
                    [new, old],
                )?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upgrade_runs_only_the_new_steps_and_all_or_none() {
        let mut connection = Connection::open_in_memory().unwrap();
        migrate(&mut connection, MIGRATIONS, false).unwrap();
        connection.execute("INSERT INTO settings VALUES ('name', 'Ann')", []).unwrap();
        let name =
            |db: &Connection| db.query_row("SELECT value FROM settings", [], |row| row.get::<_, String>(0));
        let [step, nonsense]: [Migration; 2] =
            [("UPDATE settings SET value = value || '!'", |_| Ok(())), ("nonsense", |_| Ok(()))];

        assert!(migrate(&mut connection, &[MIGRATIONS, &[step, nonsense]].concat(), false).is_err());
        assert_eq!(name(&connection).unwrap(), "Ann");
        migrate(&mut connection, &[MIGRATIONS, &[step]].concat(), false).unwrap();
        assert_eq!(name(&connection).unwrap(), "Ann!");
        assert!(matches!(schema_version(&connection), Err(Fault::Newer(_))));
    }

    #[test]
    fn version_2_joins_names_that_look_alike_and_the_seeds_of_a_lesson() {
        let mut db = Connection::open_in_memory().unwrap();
        migrate(&mut db, &MIGRATIONS[..1], false).unwrap();
        let seen = "INSERT INTO seen VALUES ('zoe\u{308}', 'planet:lesson-6:1'), ('zoë', 'planet:hard:1')";
        db.execute(seen, []).unwrap();
        migrate(&mut db, MIGRATIONS, false).unwrap();
        let query = "SELECT group_concat(id, ' ') FROM seen WHERE name_key = 'zoë'";
        assert_eq!(
            db.query_row(query, [], |row| row.get::<_, String>(0)).unwrap(),
            "planet:hard:1 planet:lesson-6:0"
        );
    }
}
