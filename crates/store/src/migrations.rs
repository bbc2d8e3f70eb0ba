//! The schema's versions, and the way from each to the next.

use fogbound_app::{ByName, Likeness, Notes, Setting, StoredSave, Upgrade, level_key};
use fogbound_engine::{GameId, Name};
use rusqlite::types::{FromSql, Value};
use rusqlite::{Connection, Params, TransactionBehavior};

use crate::error::Fault;
use crate::rows;

/// A change to the schema, and then to the rows.
type Migration = (&'static str, fn(&Connection) -> Result<(), Fault>);

/// The schema's version is the number of these that have run. A released one never changes.
pub(crate) const MIGRATIONS: &[Migration] = &[
    (include_str!("../migrations/1.sql"), |_| Ok(())),
    (include_str!("../migrations/2.sql"), fill_version_2),
    (include_str!("../migrations/3.sql"), |_| Ok(())),
    (include_str!("../migrations/4.sql"), fill_version_4),
    (include_str!("../migrations/5.sql"), |_| Ok(())),
];
/// "Fogb", in SQLite's header.
const APPLICATION_ID: i64 = 0x466F_6762;

pub(crate) fn migrate(connection: &mut Connection, migrations: &[Migration]) -> Result<(), Fault> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let due = &migrations[schema_version(&transaction)?.min(migrations.len())..];
    for (schema, rows) in due {
        transaction.execute_batch(schema)?;
        rows(&transaction)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", migrations.len() as i64)?;
    Ok(transaction.commit()?)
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

/// The rows of two columns that have the right types.
fn pairs<A: FromSql, B: FromSql>(
    db: &Connection,
    query: &str,
    values: impl Params,
) -> Result<Vec<(A, B)>, Fault> {
    Ok(db.prepare_cached(query)?.query_map(values, |row| row.try_into())?.flatten().collect())
}

/// Saves and players get their IDs.
fn fill_version_4(db: &Connection) -> Result<(), Fault> {
    let mut upgrade = Upgrade::default();
    for mut listing in rows::list(db, "ORDER BY save", [])? {
        let save = listing.save;
        let text = |query: &str| {
            db.prepare_cached(query).ok()?.query_row([save], |row| row.get::<_, String>(0)).ok()
        };
        listing.opponent = text("SELECT opponent FROM duels WHERE save = ?");
        let marks = pairs(db, "SELECT row, col FROM marks WHERE save = ?", [save])?.into_iter().collect();
        let notes = Notes::new(&marks, text("SELECT challenge FROM challenges WHERE save = ?").as_deref());
        let mut stored = StoredSave { listing, notes, ..rows::load(db, save).unwrap_or_default() };
        upgrade.identify(&mut stored);
        rows::update_identity(db, save, &stored.listing, &stored.notes)?;
    }
    let likeness = |(name_key, value)| match value {
        Value::Text(named) => Some((name_key, Likeness::Named(named))),
        Value::Integer(picture) => Some((name_key, Likeness::Picture(picture.unsigned_abs()))),
        _ => None,
    };
    let chosen: Vec<(String, String)> = pairs(db, "SELECT * FROM settings WHERE key = 'name'", [])?;
    let (players, seen) = upgrade.finish(ByName {
        chosen: chosen.first().and_then(|(_, name)| Name::from_stored(name).ok()),
        likenesses: pairs(db, "SELECT * FROM likenesses", [])?.into_iter().filter_map(likeness).collect(),
        started: pairs(db, "SELECT * FROM seen_by_name", [])?,
    });
    rows::set_setting(db, Setting::Players, &players)?;
    rows::note_seen(db, &seen)?;
    Ok(db.execute_batch(
        "DELETE FROM settings WHERE key = 'name';
         DROP TABLE marks; DROP TABLE challenges; DROP TABLE duels; DROP TABLE likenesses; DROP TABLE seen_by_name",
    )?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upgrade_runs_only_the_new_steps_and_all_or_none() {
        let mut connection = Connection::open_in_memory().unwrap();
        migrate(&mut connection, MIGRATIONS).unwrap();
        connection.execute("INSERT INTO settings VALUES ('name', 'Ann')", []).unwrap();
        let name = |db: &Connection| {
            db.query_row("SELECT value FROM settings WHERE key = 'name'", [], |row| row.get::<_, String>(0))
        };
        let [step, nonsense]: [Migration; 2] =
            [("UPDATE settings SET value = value || '!'", |_| Ok(())), ("nonsense", |_| Ok(()))];

        assert!(migrate(&mut connection, &[MIGRATIONS, &[step, nonsense]].concat()).is_err());
        assert_eq!(name(&connection).unwrap(), "Ann");
        migrate(&mut connection, &[MIGRATIONS, &[step]].concat()).unwrap();
        assert_eq!(name(&connection).unwrap(), "Ann!");
        assert!(matches!(schema_version(&connection), Err(Fault::Newer(_))));
    }

    #[test]
    fn version_2_joins_names_that_look_alike_and_the_seeds_of_a_lesson() {
        let mut db = Connection::open_in_memory().unwrap();
        migrate(&mut db, &MIGRATIONS[..1]).unwrap();
        let seen = "INSERT INTO seen VALUES ('zoe\u{308}', 'planet:lesson-6:1'), ('zoë', 'planet:hard:1')";
        db.execute(seen, []).unwrap();
        migrate(&mut db, &MIGRATIONS[..2]).unwrap();
        let query = "SELECT group_concat(id, ' ') FROM seen WHERE name_key = 'zoë'";
        assert_eq!(
            db.query_row(query, [], |row| row.get::<_, String>(0)).unwrap(),
            "planet:hard:1 planet:lesson-6:0"
        );
    }
}
