//! A save as rows of the tables, and back.

use fogbound_app::{Listing, Notes, Progress, Ratings, Seen, Setting, StoreError, StoredSave};
use fogbound_engine::{Record, text};
use rusqlite::{Connection, OptionalExtension, Params, Row, params};
use serde_json::json;

use crate::error::Fault;

/// Version 1 kept no origins. Of its single games with an ID, only an import did not rank.
const LISTING: &str = "
    SELECT save, game, preset, id, name, identity, status, moves, assisted, started, score, ranks, merit, revision,
           terms, terms NOT NULL AS is_match,
           COALESCE(imported, spare_imported, id NOT NULL AND NOT ranks) AS imported,
           COALESCE(drawn, ranks) AS drawn
    FROM saves LEFT JOIN origins USING (save)";

/// A save's number as SQLite has it. One too large to hold becomes one that no save has.
pub(crate) fn key(save: u64) -> i64 {
    save.try_into().unwrap_or(-1)
}

fn shown(row: &Row<'_>, column: &str) -> rusqlite::Result<Option<String>> {
    let bytes = row.get_ref(column)?.as_bytes_or_null()?;
    Ok(bytes.map(|bytes| text::excerpt(&String::from_utf8_lossy(bytes), 200)))
}

fn listing(row: &Row<'_>) -> rusqlite::Result<Listing> {
    let mut listing = Listing::default();
    // A figure that damage has made negative must not hide the other saves.
    [listing.save, listing.moves] = ["save", "moves"].map(|column| row.get(column).unwrap_or(0));
    listing.game = shown(row, "game")?.unwrap_or_default();
    listing.preset = shown(row, "preset")?;
    listing.id = shown(row, "id")?;
    listing.name = shown(row, "name")?.unwrap_or_default();
    listing.identity = serde_json::from_slice(row.get_ref("identity")?.as_bytes()?).unwrap_or_default();
    listing.status = shown(row, "status")?.unwrap_or_default();
    listing.score = shown(row, "score")?;
    listing.assisted = row.get("assisted")?;
    listing.is_match = row.get("is_match")?;
    listing.started = row.get("started")?;
    listing.imported = row.get("imported")?;
    listing.is_drawn = row.get("drawn")?;
    listing.ranks = row.get("ranks")?;
    listing.merit = row.get("merit")?;
    listing.take_names_from_seats();
    Ok(listing)
}

/// `clauses` say which saves, and in which order.
pub(crate) fn list(db: &Connection, clauses: &str, values: impl Params) -> Result<Vec<Listing>, Fault> {
    Ok(db
        .prepare_cached(&format!("{LISTING} {clauses}"))?
        .query_map(values, listing)?
        .collect::<Result<_, _>>()?)
}

pub(crate) fn revision(db: &Connection, save: u64) -> Result<Option<u64>, Fault> {
    let mut query = db.prepare_cached("SELECT revision FROM saves WHERE save = ?")?;
    Ok(query.query_row([key(save)], |row| row.get(0)).optional()?)
}

pub(crate) fn load(db: &Connection, save: u64) -> Result<StoredSave, Fault> {
    let mut stored = StoredSave::default();
    let mut query = db.prepare_cached(&format!("{LISTING} WHERE save = ?"))?;
    let head = query
        .query_row([key(save)], |row| Ok((listing(row)?, row.get("revision")?, row.get("terms")?)))
        .optional()?;
    (stored.listing, stored.revision, stored.terms) = head.ok_or(StoreError::NoSave(save))?;
    stored.records = records(db, save)?;
    // These are only notes, so damage to them does not cost the game.
    stored.notes = notes(db, save).unwrap_or_default();
    Ok(stored)
}

fn records(db: &Connection, save: u64) -> Result<Vec<Record>, Fault> {
    let mut records = Vec::new();
    let mut query = db.prepare_cached(
        "SELECT slot, record, position, assisted FROM records JOIN progress USING (save, slot)
         WHERE save = ? ORDER BY slot",
    )?;
    let mut actions =
        db.prepare_cached("SELECT action FROM moves WHERE save = ? AND slot = ? ORDER BY number")?;
    for row in query.query_map([key(save)], |row| row.try_into())? {
        let (slot, json, position, assisted): (i64, String, _, _) = row?;
        let mut record = Record::from_json(&json).map_err(|cause| StoreError::BadSave { save, cause })?;
        record.actions = actions.query_map([key(save), slot], |row| row.get(0))?.collect::<Result<_, _>>()?;
        (record.position, record.assisted) = (position, assisted);
        records.push(record);
    }
    Ok(records)
}

fn notes(db: &Connection, save: u64) -> Option<Notes> {
    let mut query = db.prepare_cached("SELECT notes FROM notes WHERE save = ?").ok()?;
    serde_json::from_str(&query.query_row([key(save)], |row| row.get::<_, String>(0)).ok()?).ok()
}

pub(crate) fn ratings(db: &Connection) -> Result<Ratings, Fault> {
    let mut query = db.prepare_cached("SELECT save, notes FROM notes")?;
    let rating =
        |(save, json): (u64, String)| Some((save, serde_json::from_str::<Notes>(&json).ok()?.rating?));
    Ok(query.query_map([], |row| row.try_into())?.flatten().filter_map(rating).collect())
}

pub(crate) fn insert(db: &Connection, new: &StoredSave) -> Result<u64, Fault> {
    db.prepare_cached(
        "INSERT INTO saves (terms, revision, touched, game, name, identity, started, ranks, status, moves, assisted)
         VALUES (?, 0, 0, '', '', '', 0, 0, '', 0, 0)",
    )?
    .execute([&new.terms])?;
    let save = db.last_insert_rowid().cast_unsigned();
    for (slot, mut record) in new.records.iter().cloned().enumerate() {
        (record.actions, record.position) = (Vec::new(), 0);
        db.prepare_cached("INSERT INTO records VALUES (?, ?, ?)")?.execute((save, slot, record.to_json()))?;
    }
    update(db, save, &new.progress())?;
    Ok(save)
}

pub(crate) fn update(db: &Connection, save: u64, progress: &Progress<'_>) -> Result<(), Fault> {
    for (slot, game) in progress.games.iter().enumerate() {
        db.prepare_cached("DELETE FROM moves WHERE save = ? AND slot = ? AND number >= ?")?
            .execute((save, slot, game.kept))?;
        for (action, number) in game.added.iter().zip(game.kept..) {
            db.prepare_cached("INSERT INTO moves VALUES (?, ?, ?, ?)")?
                .execute((save, slot, number, action))?;
        }
        db.prepare_cached("INSERT OR REPLACE INTO progress VALUES (?, ?, ?, ?)")?.execute((
            save,
            slot,
            game.position,
            game.assisted,
        ))?;
    }
    let Listing { game, preset, id, started, ranks, status, moves, assisted, merit, score, .. } =
        progress.listing;
    db.prepare_cached(
        "UPDATE saves SET revision = revision + 1, touched = (SELECT MAX(touched) + 1 FROM saves),
         (game, preset, id, started, ranks, status, moves, assisted, merit, score) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         WHERE save = ?",
    )?
    .execute(params![game, preset, id, started, ranks, status, moves, assisted, merit, score, save])?;
    progress.notes.map_or(Ok(()), |notes| update_identity(db, save, progress.listing, notes))
}

/// The parts that few moves change.
pub(crate) fn update_identity(
    db: &Connection,
    save: u64,
    listing: &Listing,
    notes: &Notes,
) -> Result<(), Fault> {
    db.prepare_cached("UPDATE saves SET name = ?, identity = ?, spare_imported = ? WHERE save = ?")?
        .execute((&listing.name, json!(listing.identity).to_string(), listing.imported, save))?;
    db.prepare_cached("REPLACE INTO origins SELECT save, ?, ?, identity, terms FROM saves WHERE save = ?")?
        .execute((listing.imported, listing.is_drawn, save))?;
    if *notes != Notes::default() {
        db.prepare_cached("REPLACE INTO notes VALUES (?, ?)")?.execute((save, json!(notes).to_string()))?;
    }
    Ok(())
}

pub(crate) fn note_seen(db: &Connection, seen: &[Seen]) -> Result<(), Fault> {
    let mut statement = db.prepare_cached("INSERT OR IGNORE INTO seen VALUES (?, ?)")?;
    Ok(seen.iter().try_for_each(|(player, what)| statement.execute([&player.to_string(), what]).map(drop))?)
}

pub(crate) fn set_setting(db: &Connection, setting: Setting, json: &str) -> Result<(), Fault> {
    db.execute("REPLACE INTO settings VALUES (?, ?)", [&setting.key(), json])?;
    if setting == Setting::Players {
        db.execute("REPLACE INTO spare_settings VALUES (?, ?)", [&setting.key(), json])?;
    }
    Ok(())
}
