//! An item as rows of the tables, and back.

use std::collections::BTreeSet;

use fogbound_catalog::Item;
use fogbound_engine::{Name, Record, RecordError, text};
use rusqlite::{Connection, OptionalExtension, params};

use crate::error::{Fault, StoreError};

/// Cells, each as its row and column.
pub(crate) type Marks = BTreeSet<(u16, u16)>;

/// What the tables hold of one save.
pub(crate) struct Stored {
    pub(crate) revision: u64,
    pub(crate) ranks: bool,
    pub(crate) marks: Marks,
    terms: Option<String>,
    records: Vec<Record>,
}

impl Stored {
    /// Replays it. That can take a while, so it is done outside the transaction.
    pub(crate) fn item(&self, save: u64) -> Result<Item, StoreError> {
        let terms = self.terms.as_deref().map(serde_json::from_str).transpose().map_err(RecordError::from);
        let item = terms.and_then(|terms| Item::open(terms, &self.records));
        item.map_err(|cause| StoreError::BadSave { save, cause })
    }
}

/// The same for names that differ only in letter case.
pub(crate) fn name_key(name: &Name) -> String {
    name.as_str().to_lowercase()
}

/// A save's number as SQLite has it. One too large to hold becomes one that no save has.
pub(crate) fn key(save: u64) -> i64 {
    save.try_into().unwrap_or(-1)
}

pub(crate) fn revision(db: &Connection, save: u64) -> Result<Option<u64>, Fault> {
    let mut query = db.prepare_cached("SELECT revision FROM saves WHERE save = ?")?;
    Ok(query.query_row([key(save)], |row| row.get(0)).optional()?)
}

pub(crate) fn load(db: &Connection, save: u64) -> Result<Stored, Fault> {
    let bad = |cause| StoreError::BadSave { save, cause };
    let mut query = db.prepare_cached("SELECT revision, ranks, terms, moves FROM saves WHERE save = ?")?;
    let head = query.query_row([key(save)], |row| row.try_into()).optional()?;
    let (revision, ranks, terms, moves): (_, _, _, usize) = head.ok_or(StoreError::NoSave(save))?;

    let mut records = Vec::new();
    let mut query = db.prepare_cached(
        "SELECT slot, record, position, assisted FROM records JOIN progress USING (save, slot)
         WHERE save = ? ORDER BY slot",
    )?;
    let mut actions =
        db.prepare_cached("SELECT action FROM moves WHERE save = ? AND slot = ? ORDER BY number")?;
    for row in query.query_map([key(save)], |row| row.try_into())? {
        let (slot, json, position, assisted): (i64, String, _, _) = row?;
        let mut record = Record::from_json(&json).map_err(bad)?;
        record.actions = actions.query_map([key(save), slot], |row| row.get(0))?.collect::<Result<_, _>>()?;
        (record.position, record.assisted) = (position, assisted);
        records.push(record);
    }
    if records.is_empty() || records.iter().map(|record| record.position).sum::<usize>() != moves {
        return Err(bad(RecordError::Damaged { line: 1, cause: "part of it is missing".to_owned() }).into());
    }
    let mut query = db.prepare_cached("SELECT row, col FROM marks WHERE save = ?")?;
    let marks = query.query_map([key(save)], |row| row.try_into())?.collect::<Result<_, _>>()?;
    Ok(Stored { revision, ranks, marks, terms, records })
}

/// Notes that the item's players have started its levels, and tells whether that is news.
pub(crate) fn see(db: &Connection, item: &Item) -> Result<bool, Fault> {
    let mut insert = db.prepare_cached("INSERT OR IGNORE INTO seen VALUES (?, ?)")?;
    let mut is_news = true;
    for game in item.games() {
        if let Some(id) = game.id() {
            is_news &= insert.execute([name_key(game.name()), id.to_string()])? == 1;
        }
    }
    Ok(is_news)
}

/// Adds a save with its levels and marks. [`update`] must follow.
pub(crate) fn insert(db: &Connection, item: &Item, ranks: bool, marks: &Marks) -> Result<u64, Fault> {
    let games = item.games();
    let first = games[0];
    let (name, id, terms) = match item {
        Item::Match(contest) => {
            let names: Vec<_> = contest.terms().seats.iter().map(|seat| seat.name.as_str()).collect();
            (text::list(&names), None, serde_json::to_string(contest.terms()).ok())
        }
        _ => (first.name().to_string(), first.id().map(ToString::to_string), None),
    };
    let preset = first.id().map(|id| id.preset());
    db.prepare_cached(
        "INSERT INTO saves (game, preset, id, name, name_key, started, terms, ranks,
                            revision, touched, status, moves, assisted)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, 0, '', 0, 0)",
    )?
    .execute(params![
        first.game(),
        preset,
        id,
        name,
        name_key(first.name()),
        first.started(),
        terms,
        ranks
    ])?;
    let save = db.last_insert_rowid().cast_unsigned();
    for (slot, game) in games.iter().enumerate() {
        let mut unplayed = game.record();
        (unplayed.actions, unplayed.position) = (Vec::new(), 0);
        db.prepare_cached("INSERT INTO records VALUES (?, ?, ?)")?.execute((
            save,
            slot,
            unplayed.to_json(),
        ))?;
    }
    marks.iter().try_for_each(|&cell| mark(db, save, cell, true))?;
    Ok(save)
}

/// Brings a save up to date, and gives its new revision. Of each game, the first `kept` moves are stored.
pub(crate) fn update(db: &Connection, save: u64, item: &Item, kept: &[usize]) -> Result<u64, Fault> {
    let games = item.games();
    for (slot, (game, &kept)) in games.iter().zip(kept).enumerate() {
        db.prepare_cached("DELETE FROM moves WHERE save = ? AND slot = ? AND number >= ?")?
            .execute((save, slot, kept))?;
        for (action, number) in game.moves_from(kept).iter().zip(kept..) {
            db.prepare_cached("INSERT INTO moves VALUES (?, ?, ?, ?)")?
                .execute((save, slot, number, action))?;
        }
        db.prepare_cached("INSERT OR REPLACE INTO progress VALUES (?, ?, ?, ?)")?.execute((
            save,
            slot,
            game.position(),
            game.is_assisted(),
        ))?;
    }
    let score = if let Item::Game(game) = item { game.score() } else { None };
    let mut query = db.prepare_cached(
        "UPDATE saves SET revision = revision + 1, touched = (SELECT MAX(touched) + 1 FROM saves),
                          status = ?, moves = ?, assisted = ?, merit = ?, score = ?
         WHERE save = ? RETURNING revision",
    )?;
    let values = params![
        item.status().to_string(),
        games.iter().map(|game| game.position()).sum::<usize>(),
        games.iter().any(|game| game.is_assisted()),
        score.as_ref().map(|score| score.merit()),
        score.as_ref().map(ToString::to_string),
        save,
    ];
    Ok(query.query_row(values, |row| row.get(0))?)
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
