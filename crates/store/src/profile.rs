//! Players' names and portraits.

use fogbound_engine::Name;
use rusqlite::OptionalExtension;
use rusqlite::types::Value;

use crate::rows::{key, name_key};
use crate::{Store, StoreError};

/// How a player has chosen to be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Likeness {
    /// As something that the front end has a name for.
    Named(String),
    /// As the picture of this number, from [`Store::add_picture`].
    Picture(u64),
}

impl Store {
    /// The name last chosen, or the default if there is none or the store is at fault.
    pub fn name(&self) -> Name {
        let query = "SELECT value FROM settings WHERE key = 'name'";
        let stored = self.read(|db| Ok(db.query_row(query, [], |row| row.get::<_, String>(0))?));
        stored.ok().and_then(|name| name.parse().ok()).unwrap_or_default()
    }

    /// Remembers the player's name.
    pub fn set_name(&self, name: &Name) -> Result<(), StoreError> {
        self.write(|db| {
            Ok(db.execute("REPLACE INTO settings VALUES ('name', ?)", [name.as_str()]).map(drop)?)
        })
    }

    /// How the player called `name` has chosen to be drawn, if at all.
    pub fn likeness(&self, name: &Name) -> Result<Option<Likeness>, StoreError> {
        self.read(|db| {
            let mut query = db.prepare_cached("SELECT likeness FROM likenesses WHERE name_key = ?")?;
            Ok(match query.query_row([name_key(name)], |row| row.get(0)).optional()? {
                Some(Value::Text(named)) => Some(Likeness::Named(named)),
                Some(Value::Integer(picture)) => Some(Likeness::Picture(picture.unsigned_abs())),
                _ => None,
            })
        })
    }

    /// Remembers how the player called `name` is to be drawn.
    pub fn set_likeness(&self, name: &Name, likeness: &Likeness) -> Result<(), StoreError> {
        let likeness = match likeness {
            Likeness::Named(named) => Value::Text(named.clone()),
            Likeness::Picture(picture) => Value::Integer(key(*picture)),
        };
        self.write(|db| {
            Ok(db.execute("REPLACE INTO likenesses VALUES (?, ?)", (name_key(name), likeness)).map(drop)?)
        })
    }

    /// Stores a picture, unless it is there already, and gives its number.
    pub fn add_picture(&self, bytes: &[u8]) -> Result<u64, StoreError> {
        self.write(|db| {
            db.execute("INSERT INTO pictures (bytes) SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM pictures WHERE bytes = ?1)", [bytes])?;
            Ok(db.query_row("SELECT picture FROM pictures WHERE bytes = ?", [bytes], |row| row.get(0))?)
        })
    }

    /// The picture of that number.
    pub fn picture(&self, picture: u64) -> Result<Option<Vec<u8>>, StoreError> {
        let query = "SELECT bytes FROM pictures WHERE picture = ?";
        self.read(|db| Ok(db.query_row(query, [key(picture)], |row| row.get(0)).optional()?))
    }
}
