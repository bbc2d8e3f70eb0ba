//! A [`MemoryStorage`] as keys and values of text, which a browser can keep. **This is a stored format.**

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fogbound_engine::Record;
use serde::{Deserialize, Serialize};
use serde_json::{from_str, to_string};

use super::identity::Identity;
use super::listing::Listing;
use super::memory::{Data, MemoryStorage};
use super::notes::{Marks, Notes};
use super::setting::Setting;
use super::stored_save::StoredSave;
use super::upgrade::{ByName, Upgrade};
use crate::error::StoreError;

/// A key is stored as its JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Key {
    Save(u64),
    Picture(u64),
    LastNumber,
    Seen,
    Setting(Setting),
    // Only format 1 has these three.
    Started,
    Name,
    Likenesses,
}

#[derive(Serialize, Deserialize)]
struct SaveEntry {
    revision: u64,
    played: u64,
    #[serde(with = "WholeListing")]
    listing: Listing,
    terms: Option<String>,
    records: Vec<Record>,
    #[serde(default)]
    notes: Notes,
    // Format 1 has these two in place of the notes.
    #[serde(skip_serializing)]
    marks: Option<Marks>,
    #[serde(skip_serializing)]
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
    #[serde(skip)]
    continuation: Option<usize>,
    #[serde(default)]
    identity: Identity,
    is_drawn: bool,
    ranks: bool,
    merit: Option<i64>,
}

impl MemoryStorage {
    /// The entries that have changed since the last call, each as a key and a value. A deleted one has no value.
    pub fn take_changes(&self) -> Vec<(String, Option<String>)> {
        let mut data = self.data();
        let changed = std::mem::take(&mut data.changed);
        let mut changes: Vec<_> = changed.into_iter().map(|key| (key, data.entry(key))).collect();
        // An upgrade needs room, so it does not go along with a deletion, which must work where there is none.
        if changes.iter().any(|(_, value)| value.is_some()) {
            let upgraded = std::mem::take(&mut data.upgraded);
            changes.extend(upgraded.into_iter().map(|key| (key, data.entry(key))));
        }
        changes
            .into_iter()
            .map(|(key, value)| (to_string(&key).expect("a key is plain data"), value))
            .collect()
    }

    /// Replaces all that it holds with `entries`. One that does not read is left out, and its number is not used again.
    pub fn load_entries(&self, entries: &[(String, String)]) {
        let (mut data, mut by_name) = (Data::default(), ByName::default());
        for (key, value) in entries {
            let _ = from_str(key).ok().and_then(|key| data.load_entry(key, value, &mut by_name));
        }
        if !data.settings.contains_key(&Setting::Players) {
            data.upgrade(by_name);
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
                let (StoredSave { revision, listing, terms, records, notes }, played) =
                    self.saves.get(&save)?.clone();
                let (marks, challenge) = (None, None);
                to_string(&SaveEntry { revision, played, listing, terms, records, notes, marks, challenge })
            }
            Key::Picture(picture) => Ok(STANDARD.encode(self.pictures.get(&picture)?)),
            Key::LastNumber => to_string(&self.last_number),
            Key::Seen => to_string(&self.seen),
            Key::Setting(setting) => Ok(self.settings.get(&setting)?.clone()),
            Key::Started | Key::Name | Key::Likenesses => return None,
        };
        Some(json.expect("an entry is plain data"))
    }

    fn load_entry(&mut self, key: Key, value: &str, by_name: &mut ByName) -> Option<()> {
        match key {
            Key::Save(save) => {
                self.last_number = self.last_number.max(save);
                let SaveEntry { revision, played, listing, terms, records, notes, marks, challenge } =
                    from_str(value).ok()?;
                let notes = marks.map_or(notes, |marks| Notes::new(&marks, challenge.as_deref()));
                self.changes = self.changes.max(played);
                self.saves.insert(save, (StoredSave { revision, listing, terms, records, notes }, played));
            }
            Key::Picture(picture) => drop(self.pictures.insert(picture, STANDARD.decode(value).ok()?)),
            Key::LastNumber => self.last_number = self.last_number.max(from_str(value).ok()?),
            Key::Seen => self.seen = from_str(value).ok()?,
            Key::Setting(setting) => drop(self.settings.insert(setting, value.to_owned())),
            Key::Started => by_name.started = from_str(value).ok()?,
            Key::Name => by_name.chosen = from_str(value).ok()?,
            Key::Likenesses => by_name.likenesses = from_str(value).ok()?,
        }
        Some(())
    }

    /// From format 1, which has no IDs.
    fn upgrade(&mut self, by_name: ByName) {
        let mut upgrade = Upgrade::default();
        for (&save, (stored, _)) in &mut self.saves {
            upgrade.identify(stored);
            self.upgraded.insert(Key::Save(save));
        }
        let (players, seen) = upgrade.finish(by_name);
        self.settings.insert(Setting::Players, players);
        self.seen.extend(seen);
        self.upgraded.extend([
            Key::Setting(Setting::Players),
            Key::Seen,
            Key::Started,
            Key::Name,
            Key::Likenesses,
        ]);
    }
}
