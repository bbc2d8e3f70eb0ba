//! A save as rows of the tables, and back.

use fogbound_app::{Listing, Marks, NewSave, Progress, StoreError, StoredSave};
use fogbound_engine::{Record, text};
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::error::Fault;

/// Version 1 kept no origins. Of its single games with an ID, only an import did not rank.
pub(crate) const LISTING: &str = "
    SELECT save, game, preset, id, name, name_key, status, moves, assisted, started, score, ranks, merit, revision,
           opponent, terms, terms NOT NULL AS is_match,
           COALESCE(imported, id NOT NULL AND NOT ranks) AS imported, COALESCE(drawn, ranks) AS drawn
    FROM saves LEFT JOIN origins USING (save) LEFT JOIN duels USING (save)";

/// A save's number as SQLite has it. One too large to hold becomes one that no save has.
pub(crate) fn key(save: u64) -> i64 {
    save.try_into().unwrap_or(-1)
}

fn shown(row: &Row<'_>, column: &str) -> rusqlite::Result<Option<String>> {
    let bytes = row.get_ref(column)?.as_bytes_or_null()?;
    Ok(bytes.map(|bytes| text::excerpt(&String::from_utf8_lossy(bytes), 200)))
}

pub(crate) fn listing(row: &Row<'_>) -> rusqlite::Result<Listing> {
    let mut listing = Listing::default();
    // A figure that damage has made negative must not hide the other saves.
    [listing.save, listing.moves] = ["save", "moves"].map(|column| row.get(column).unwrap_or(0));
    listing.game = shown(row, "game")?.unwrap_or_default();
    listing.preset = shown(row, "preset")?;
    listing.id = shown(row, "id")?;
    listing.name = shown(row, "name")?.unwrap_or_default();
    listing.name_key = shown(row, "name_key")?.unwrap_or_default();
    listing.opponent = shown(row, "opponent")?;
    listing.status = shown(row, "status")?.unwrap_or_default();
    listing.score = shown(row, "score")?;
    listing.assisted = row.get("assisted")?;
    listing.is_match = row.get("is_match")?;
    listing.started = row.get("started")?;
    listing.imported = row.get("imported")?;
    listing.is_drawn = row.get("drawn")?;
    listing.ranks = row.get("ranks")?;
    listing.merit = row.get("merit")?;
    Ok(listing)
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
    stored.marks = marks(db, save).unwrap_or_default();
    stored.challenge = challenge(db, save).ok();
    Ok(stored)
}

pub(crate) fn records(db: &Connection, save: u64) -> Result<Vec<Record>, Fault> {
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

fn challenge(db: &Connection, save: u64) -> rusqlite::Result<String> {
    db.prepare_cached("SELECT challenge FROM challenges WHERE save = ?")?
        .query_row([key(save)], |row| row.get(0))
}

fn marks(db: &Connection, save: u64) -> Result<Marks, Fault> {
    let mut query = db.prepare_cached("SELECT row, col FROM marks WHERE save = ?")?;
    Ok(query.query_map([key(save)], |row| row.try_into())?.collect::<Result<_, _>>()?)
}

pub(crate) fn insert(db: &Connection, new: &NewSave, progress: &Progress) -> Result<u64, Fault> {
    let Listing { game, preset, id, name, name_key, started, ranks, imported, is_drawn, .. } = &new.listing;
    db.prepare_cached(
        "INSERT INTO saves (game, preset, id, name, name_key, started, terms, ranks,
                            revision, touched, status, moves, assisted)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, 0, '', 0, 0)",
    )?
    .execute(params![game, preset, id, name, name_key, started, new.terms, ranks])?;
    let save = db.last_insert_rowid().cast_unsigned();
    db.prepare_cached("INSERT INTO origins VALUES (?, ?, ?)")?.execute((save, imported, is_drawn))?;
    for (slot, record) in new.records.iter().enumerate() {
        db.prepare_cached("INSERT INTO records VALUES (?, ?, ?)")?.execute((save, slot, record.to_json()))?;
    }
    new.marks.iter().try_for_each(|&cell| mark(db, save, cell, true))?;
    update(db, save, progress)?;
    Ok(save)
}

pub(crate) fn update(db: &Connection, save: u64, progress: &Progress) -> Result<(), Fault> {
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
    if let Some(opponent) = &progress.opponent {
        db.prepare_cached("REPLACE INTO duels VALUES (?, ?)")?.execute((save, opponent))?;
    }
    let (merit, score) = progress.score.as_ref().map(|score| (score.merit(), score.to_string())).unzip();
    let mut query = db.prepare_cached(
        "UPDATE saves SET revision = revision + 1, touched = (SELECT MAX(touched) + 1 FROM saves),
                          status = ?, moves = ?, assisted = ?, merit = ?, score = ?
         WHERE save = ?",
    )?;
    query.execute((
        progress.status.to_string(),
        progress.moves(),
        progress.is_assisted(),
        merit,
        score,
        save,
    ))?;
    Ok(())
}

pub(crate) fn mark(db: &Connection, save: u64, (row, col): (u16, u16), is_marked: bool) -> Result<(), Fault> {
    let statement = if is_marked {
        "INSERT OR IGNORE INTO marks SELECT save, ?2, ?3 FROM saves WHERE save = ?1"
    } else {
        "DELETE FROM marks WHERE save = ?1 AND row = ?2 AND col = ?3"
    };
    db.prepare_cached(statement)?.execute((save, row, col))?;
    Ok(())
}
