//! A [`MemoryStorage`] as keys and values of text, which a browser can keep. **This is a stored format.**

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fogbound_engine::Record;
use serde::{Deserialize, Serialize};
use serde_json::{from_str, to_string};

use super::listing::Listing;
use super::memory::{Data, MemoryStorage};
use super::setting::Setting;
use super::{Marks, StoredSave};
use crate::error::StoreError;

/// A key is stored as its JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Key {
    Save(u64),
    Picture(u64),
    LastNumber,
    Started,
    Name,
    Likenesses,
    Setting(Setting),
}

#[derive(Serialize, Deserialize)]
struct SaveEntry {
    revision: u64,
    played: u64,
    #[serde(with = "WholeListing")]
    listing: Listing,
    terms: Option<String>,
    records: Vec<Record>,
    marks: Marks,
    challenge: Option<String>,
}

/// A listing's own JSON leaves out what the page has no use for.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Listing")]
struct WholeListing {
    save: u64,
    game: String,
    preset: Option<String>,
    id: Option<String>,
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opponent: Option<String>,
    status: String,
    moves: u64,
    assisted: bool,
    is_match: bool,
    started: i64,
    score: Option<String>,
    imported: bool,
    name_key: String,
    is_drawn: bool,
    ranks: bool,
    merit: Option<i64>,
}

impl MemoryStorage {
    /// The entries that have changed since the last call, each as a key and a value. A deleted one has no value.
    pub fn take_changes(&self) -> Vec<(String, Option<String>)> {
        let mut data = self.data();
        let changed = std::mem::take(&mut data.changed);
        changed
            .into_iter()
            .map(|key| (to_string(&key).expect("a key is plain data"), data.entry(key)))
            .collect()
    }

    /// Replaces all that it holds with `entries`. One that does not read is left out, and its number is not used again.
    pub fn load_entries(&self, entries: &[(String, String)]) {
        let mut data = Data::default();
        for (key, value) in entries {
            let _ = from_str(key).ok().and_then(|key| data.load_entry(key, value));
        }
        *self.data() = data;
    }

    /// Makes every read, and every write, fail for these reasons until it is called again.
    pub fn set_faults(&self, reading: Option<StoreError>, writing: Option<StoreError>) {
        let mut data = self.data();
        (data.read_fault, data.write_fault) = (reading, writing);
    }
}

impl Data {
    fn entry(&self, key: Key) -> Option<String> {
        let json = match key {
            Key::Save(save) => {
                let (StoredSave { revision, listing, terms, records, marks, challenge }, played) =
                    self.saves.get(&save)?.clone();
                to_string(&SaveEntry { revision, played, listing, terms, records, marks, challenge })
            }
            Key::Picture(picture) => Ok(STANDARD.encode(self.pictures.get(&picture)?)),
            Key::LastNumber => to_string(&self.last_number),
            Key::Started => to_string(&self.started),
            Key::Setting(setting) => Ok(self.settings.get(&setting)?.clone()),
            Key::Name => to_string(&self.name),
            Key::Likenesses => to_string(&self.likenesses),
        };
        Some(json.expect("an entry is plain data"))
    }

    fn load_entry(&mut self, key: Key, value: &str) -> Option<()> {
        match key {
            Key::Save(save) => {
                self.last_number = self.last_number.max(save);
                let SaveEntry { revision, played, listing, terms, records, marks, challenge } =
                    from_str(value).ok()?;
                self.changes = self.changes.max(played);
                self.saves.insert(
                    save,
                    (StoredSave { revision, listing, terms, records, marks, challenge }, played),
                );
            }
            Key::Picture(picture) => drop(self.pictures.insert(picture, STANDARD.decode(value).ok()?)),
            Key::LastNumber => self.last_number = self.last_number.max(from_str(value).ok()?),
            Key::Started => self.started = from_str(value).ok()?,
            Key::Setting(setting) => drop(self.settings.insert(setting, value.to_owned())),
            Key::Name => self.name = from_str(value).ok()?,
            Key::Likenesses => self.likenesses = from_str(value).ok()?,
        }
        Some(())
    }
}
