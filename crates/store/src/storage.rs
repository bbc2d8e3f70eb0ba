//! The application layer's storage, as SQL.

use fogbound_app::{
    Commit, Filter, Id, Invitation, Listing, Progress, Ratings, Seen, Setting, Storage, StoreError,
    StoredSave,
};
use rusqlite::OptionalExtension;

use crate::Store;
use crate::rows::{self, key};

impl Storage for Store {
    fn atomically<T>(&self, work: impl FnOnce(&Self) -> Result<T, StoreError>) -> Result<T, StoreError> {
        self.transact(true, work)
    }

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
        let clauses =
            format!("WHERE {unfinished} AND {wins} AND (?1 IS NULL OR game = ?1) ORDER BY {order} DESC");
        self.read(|db| rows::list(db, &clauses, [&filter.game]))
    }

    fn ratings(&self) -> Result<Ratings, StoreError> {
        self.read(rows::ratings)
    }

    fn insert(&self, save: &StoredSave) -> Result<u64, StoreError> {
        self.write(|db| rows::insert(db, save))
    }

    fn commit(&self, save: u64, revision: u64, progress: &Progress<'_>) -> Result<Commit, StoreError> {
        self.write(|db| match rows::revision(db, save)? {
            None => Ok(Commit::Deleted),
            Some(stored) if stored != revision => Ok(Commit::Outdated),
            Some(_) => rows::update(db, save, progress).map(|()| Commit::Done),
        })
    }

    fn invitation(&self, save: u64) -> Result<Option<Invitation>, StoreError> {
        self.read(|db| {
            let mut query = db.prepare_cached("SELECT token, device FROM invitations WHERE save = ?")?;
            let found = query.query_row([key(save)], |row| row.try_into()).optional()?;
            Ok(found.map(|(token, device)| Invitation { token, device }))
        })
    }

    fn set_invitation(&self, save: u64, Invitation { token, device }: &Invitation) -> Result<(), StoreError> {
        let change = "REPLACE INTO invitations SELECT save, ?, ? FROM saves WHERE save = ?";
        self.write(|db| Ok(db.execute(change, (token, device, key(save))).map(drop)?))
    }

    fn invited_save(&self, token: &str) -> Result<Option<u64>, StoreError> {
        let query = "SELECT save FROM invitations WHERE token = ?";
        self.read(|db| Ok(db.prepare_cached(query)?.query_row([token], |row| row.get(0)).optional()?))
    }

    fn delete(&self, save: u64) -> Result<(), StoreError> {
        let deleted = self.write(|db| Ok(db.execute("DELETE FROM saves WHERE save = ?", [key(save)])?))?;
        if deleted == 0 { Err(StoreError::NoSave(save)) } else { Ok(()) }
    }

    fn has_seen(&self, player: Id, what: &str) -> Result<bool, StoreError> {
        let query = "SELECT 1 FROM seen WHERE player = ? AND what = ?";
        self.read(|db| Ok(db.prepare_cached(query)?.exists([&player.to_string(), what])?))
    }

    fn all_seen(&self) -> Result<Vec<Seen>, StoreError> {
        let rows: Vec<(String, String)> = self.read(|db| {
            Ok(db
                .prepare("SELECT * FROM seen")?
                .query_map([], |row| row.try_into())?
                .collect::<Result<_, _>>()?)
        })?;
        Ok(rows.into_iter().filter_map(|(player, what)| Some((player.parse().ok()?, what))).collect())
    }

    fn note_seen(&self, seen: &[Seen]) -> Result<(), StoreError> {
        self.write(|db| rows::note_seen(db, seen))
    }

    fn setting(&self, setting: Setting) -> Result<Option<String>, StoreError> {
        let query = "SELECT value FROM settings WHERE key = ?";
        self.read(|db| {
            Ok(db.prepare_cached(query)?.query_row([setting.key()], |row| row.get(0)).optional()?)
        })
    }

    fn set_setting(&self, setting: Setting, json: &str) -> Result<(), StoreError> {
        self.write(|db| rows::set_setting(db, setting, json))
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
