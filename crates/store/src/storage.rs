//! The application layer's storage, as SQL.

use fogbound_app::{
    Commit, Filter, Invitation, Likeness, Listing, NewSave, Progress, Setting, Storage, StoreError,
    StoredSave,
};
use fogbound_engine::{Name, Record};
use rusqlite::OptionalExtension;
use rusqlite::types::Value;

use crate::Store;
use crate::rows::{self, key};

impl Storage for Store {
    fn load(&self, save: u64) -> Result<StoredSave, StoreError> {
        self.read(|db| rows::load(db, save))
    }

    fn revision(&self, save: u64) -> Result<Option<u64>, StoreError> {
        self.read(|db| rows::revision(db, save))
    }

    fn list(&self, filter: &Filter) -> Result<Vec<Listing>, StoreError> {
        // The conditions are spelled as the partial indexes are, so that SQLite uses those.
        let (unfinished, order) =
            if filter.unfinished { ("status = 'playing'", "touched") } else { ("1", "save") };
        let wins = if filter.ranked_wins { "ranks AND merit IS NOT NULL" } else { "1" };
        let query = format!(
            "{} WHERE {unfinished} AND {wins} AND (?1 IS NULL OR name_key = ?1) AND (?4 IS NULL OR id = ?4) \
             AND (?5 IS NULL OR game = ?5) ORDER BY {order} DESC LIMIT ?2 OFFSET ?3",
            rows::LISTING
        );
        let values =
            (&filter.name_key, filter.limit.map_or(-1, i64::from), filter.offset, &filter.id, &filter.game);
        self.read(|db| {
            Ok(db.prepare_cached(&query)?.query_map(values, rows::listing)?.collect::<Result<_, _>>()?)
        })
    }

    fn insert(&self, save: &NewSave, progress: &Progress) -> Result<u64, StoreError> {
        self.write(|db| rows::insert(db, save, progress))
    }

    fn commit(&self, save: u64, revision: u64, progress: &Progress) -> Result<Commit, StoreError> {
        self.write(|db| match rows::revision(db, save)? {
            None => Ok(Commit::Deleted),
            Some(stored) if stored != revision => Ok(Commit::Outdated),
            Some(_) => rows::update(db, save, progress).map(|()| Commit::Done),
        })
    }

    fn mark(&self, save: u64, cell: (u16, u16), is_marked: bool) -> Result<(), StoreError> {
        self.write(|db| rows::mark(db, save, cell, is_marked))
    }

    fn set_challenge(&self, save: u64, challenge: &str) -> Result<(), StoreError> {
        let statement = "REPLACE INTO challenges SELECT save, ? FROM saves WHERE save = ?";
        self.write(|db| Ok(db.execute(statement, (challenge, key(save))).map(drop)?))
    }

    fn invitation(&self, save: u64) -> Result<Option<Invitation>, StoreError> {
        self.read(|db| {
            let mut query =
                db.prepare_cached("SELECT token, rematch_token FROM invitations WHERE save = ?")?;
            let found = query.query_row([key(save)], |row| row.try_into()).optional()?;
            Ok(found.map(|(token, rematch_token)| Invitation { token, rematch_token }))
        })
    }

    fn set_invitation(&self, save: u64, invitation: Option<&Invitation>) -> Result<(), StoreError> {
        self.write(|db| {
            match invitation {
                Some(Invitation { token, rematch_token }) => db.execute(
                    "REPLACE INTO invitations SELECT save, ?, ? FROM saves WHERE save = ?",
                    (token, rematch_token, key(save)),
                ),
                None => db.execute("DELETE FROM invitations WHERE save = ?", [key(save)]),
            }?;
            Ok(())
        })
    }

    fn invited_save(&self, token: &str) -> Result<Option<u64>, StoreError> {
        let query = "SELECT save FROM invitations WHERE token = ?";
        self.read(|db| Ok(db.prepare_cached(query)?.query_row([token], |row| row.get(0)).optional()?))
    }

    fn delete(&self, save: u64) -> Result<(), StoreError> {
        let deleted = self.write(|db| Ok(db.execute("DELETE FROM saves WHERE save = ?", [key(save)])?))?;
        if deleted == 0 { Err(StoreError::NoSave(save)) } else { Ok(()) }
    }

    fn note_start(&self, name_key: &str, level: &str) -> Result<bool, StoreError> {
        self.write(|db| {
            Ok(db.prepare_cached("INSERT OR IGNORE INTO seen VALUES (?, ?)")?.execute([name_key, level])?
                == 1)
        })
    }

    fn sign_over(&self, saves: &[u64], from: &Name, to: &Name) -> Result<(), StoreError> {
        self.write(|db| {
            for &save in saves {
                let mut query = db.prepare_cached("SELECT record FROM records WHERE save = ?")?;
                let json: Option<String> = query.query_row([key(save)], |row| row.get(0)).optional()?;
                // A save that does not open stays as it is.
                let Some(mut record) = json.and_then(|json| Record::from_json(&json).ok()) else { continue };
                record.name = to.clone();
                db.prepare_cached("UPDATE records SET record = ? WHERE save = ?")?
                    .execute((record.to_json(), save))?;
                db.prepare_cached(
                    "UPDATE saves SET name = ?, name_key = ?, revision = revision + 1 WHERE save = ?",
                )?
                .execute((to.as_str(), to.key(), save))?;
            }
            db.execute(
                "INSERT OR IGNORE INTO seen SELECT ?, id FROM seen WHERE name_key = ?",
                [to.key(), from.key()],
            )?;
            Ok(())
        })
    }

    fn chosen_name(&self) -> Result<Option<Name>, StoreError> {
        let query = "SELECT value FROM settings WHERE key = 'name'";
        let stored: Option<String> =
            self.read(|db| Ok(db.prepare_cached(query)?.query_row([], |row| row.get(0)).optional()?))?;
        Ok(stored.and_then(|name| Name::from_stored(&name).ok()))
    }

    fn set_name(&self, name: &Name) -> Result<(), StoreError> {
        self.write(|db| {
            Ok(db.execute("REPLACE INTO settings VALUES ('name', ?)", [name.as_str()]).map(drop)?)
        })
    }

    fn setting(&self, setting: Setting) -> Result<Option<String>, StoreError> {
        let query = "SELECT value FROM settings WHERE key = ?";
        self.read(|db| {
            Ok(db.prepare_cached(query)?.query_row([setting.key()], |row| row.get(0)).optional()?)
        })
    }

    fn set_setting(&self, setting: Setting, json: &str) -> Result<(), StoreError> {
        self.write(|db| {
            Ok(db.execute("REPLACE INTO settings VALUES (?, ?)", [setting.key(), json]).map(drop)?)
        })
    }

    fn likeness(&self, name: &Name) -> Result<Option<Likeness>, StoreError> {
        self.read(|db| {
            let mut query = db.prepare_cached("SELECT likeness FROM likenesses WHERE name_key = ?")?;
            Ok(match query.query_row([name.key()], |row| row.get(0)).optional()? {
                Some(Value::Text(named)) => Some(Likeness::Named(named)),
                Some(Value::Integer(picture)) => Some(Likeness::Picture(picture.unsigned_abs())),
                _ => None,
            })
        })
    }

    fn set_likeness(&self, name: &Name, likeness: &Likeness) -> Result<(), StoreError> {
        let likeness = match likeness {
            Likeness::Named(named) => Value::Text(named.clone()),
            Likeness::Picture(picture) => Value::Integer(key(*picture)),
        };
        self.write(|db| {
            Ok(db.execute("REPLACE INTO likenesses VALUES (?, ?)", (name.key(), likeness)).map(drop)?)
        })
    }

    fn add_picture(&self, bytes: &[u8]) -> Result<u64, StoreError> {
        self.write(|db| {
            db.execute("INSERT INTO pictures (bytes) SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM pictures WHERE bytes = ?1)", [bytes])?;
            Ok(db.query_row("SELECT picture FROM pictures WHERE bytes = ?", [bytes], |row| row.get(0))?)
        })
    }

    fn picture(&self, picture: u64) -> Result<Option<Vec<u8>>, StoreError> {
        let query = "SELECT bytes FROM pictures WHERE picture = ?";
        self.read(|db| Ok(db.query_row(query, [key(picture)], |row| row.get(0)).optional()?))
    }
}
