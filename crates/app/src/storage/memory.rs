//! The plainest storage.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard};

use fogbound_engine::lock;

use super::entries::Key;
use super::identity::Id;
use super::listing::Listing;
use super::setting::Setting;
use super::stored_save::StoredSave;
use super::{Commit, Filter, Invitation, Progress, Seen, Storage};
use crate::error::StoreError;
use crate::progress::rating::Ratings;

/// A storage that lasts as long as the program does, unless that keeps its [entries](Self::take_changes).
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Arc<Mutex<Data>>);

#[derive(Debug, Default)]
pub(super) struct Data {
    /// Each with the count of changes at which it was last played.
    pub(super) saves: BTreeMap<u64, (StoredSave, u64)>,
    pub(super) last_number: u64,
    pub(super) changes: u64,
    pub(super) seen: BTreeSet<Seen>,
    pub(super) settings: HashMap<Setting, String>,
    pub(super) pictures: HashMap<u64, Vec<u8>>,
    /// These have no entries, as a browser takes no guests.
    invitations: HashMap<u64, Invitation>,
    pub(super) changed: BTreeSet<Key>,
    /// The entries that are still kept in an older format.
    pub(super) upgraded: BTreeSet<Key>,
    pub(super) read_fault: Option<StoreError>,
    pub(super) write_fault: Option<StoreError>,
}

impl MemoryStorage {
    pub(super) fn data(&self) -> MutexGuard<'_, Data> {
        lock(&self.0)
    }

    fn read(&self) -> Result<MutexGuard<'_, Data>, StoreError> {
        let data = self.data();
        data.read_fault.clone().map_or(Ok(data), Err)
    }

    fn write(&self, keys: impl IntoIterator<Item = Key>) -> Result<MutexGuard<'_, Data>, StoreError> {
        let mut data = self.data();
        data.write_fault.clone().map_or(Ok(()), Err)?;
        data.changed.extend(keys);
        Ok(data)
    }
}

impl Storage for MemoryStorage {
    /// Writes fail all or none, so none has to be taken back.
    fn atomically<T>(&self, work: impl FnOnce(&Self) -> Result<T, StoreError>) -> Result<T, StoreError> {
        drop(self.write([])?);
        work(self)
    }

    fn load(&self, save: u64) -> Result<StoredSave, StoreError> {
        self.read()?.saves.get(&save).map(|(stored, _)| stored.clone()).ok_or(StoreError::NoSave(save))
    }

    fn revision(&self, save: u64) -> Result<Option<u64>, StoreError> {
        Ok(self.read()?.saves.get(&save).map(|(stored, _)| stored.revision))
    }

    fn list(&self, filter: &Filter) -> Result<Vec<Listing>, StoreError> {
        let is_wanted = |listing: &Listing| {
            (!filter.unfinished || !listing.is_over())
                && (!filter.ranked_wins || listing.is_ranked_win())
                && filter.game.as_ref().is_none_or(|game| *game == listing.game)
        };
        let data = self.read()?;
        let mut wanted: Vec<_> =
            data.saves.values().rev().filter(|(stored, _)| is_wanted(&stored.listing)).collect();
        if filter.unfinished {
            wanted.sort_by_key(|&&(_, played)| Reverse(played));
        }
        Ok(wanted.iter().map(|(stored, _)| stored.listing.clone()).collect())
    }

    fn ratings(&self) -> Result<Ratings, StoreError> {
        let data = self.read()?;
        Ok(data
            .saves
            .iter()
            .filter_map(|(&save, (stored, _))| Some((save, stored.notes.rating.clone()?)))
            .collect())
    }

    fn insert(&self, save: &StoredSave) -> Result<u64, StoreError> {
        let data = &mut *self.write([Key::LastNumber])?;
        data.last_number += 1;
        data.changes += 1;
        let listing = Listing { save: data.last_number, ..save.listing.clone() };
        data.saves.insert(listing.save, (StoredSave { revision: 1, listing, ..save.clone() }, data.changes));
        data.changed.insert(Key::Save(data.last_number));
        Ok(data.last_number)
    }

    fn commit(&self, save: u64, revision: u64, progress: &Progress<'_>) -> Result<Commit, StoreError> {
        let data = &mut *self.write([Key::Save(save)])?;
        let Some((stored, played)) = data.saves.get_mut(&save) else { return Ok(Commit::Deleted) };
        if stored.revision != revision {
            return Ok(Commit::Outdated);
        }
        for (record, game) in stored.records.iter_mut().zip(&progress.games) {
            record.actions.splice(game.kept.., game.added.iter().cloned());
            (record.position, record.assisted) = (game.position, game.assisted);
        }
        stored.listing = Listing { save, ..progress.listing.clone() };
        if let Some(notes) = progress.notes {
            stored.notes = notes.clone();
        }
        data.changes += 1;
        (stored.revision, *played) = (revision + 1, data.changes);
        Ok(Commit::Done)
    }

    fn invitation(&self, save: u64) -> Result<Option<Invitation>, StoreError> {
        Ok(self.read()?.invitations.get(&save).cloned())
    }

    fn set_invitation(&self, save: u64, invitation: &Invitation) -> Result<(), StoreError> {
        let mut data = self.write([])?;
        if data.saves.contains_key(&save) {
            data.invitations.insert(save, invitation.clone());
        }
        Ok(())
    }

    fn invited_save(&self, token: &str) -> Result<Option<u64>, StoreError> {
        Ok(self
            .read()?
            .invitations
            .iter()
            .find(|(_, own)| own.token.as_deref() == Some(token))
            .map(|(&save, _)| save))
    }

    fn delete(&self, save: u64) -> Result<(), StoreError> {
        let mut data = self.write([Key::Save(save)])?;
        data.invitations.remove(&save);
        data.saves.remove(&save).map(drop).ok_or(StoreError::NoSave(save))
    }

    fn has_seen(&self, player: Id, what: &str) -> Result<bool, StoreError> {
        Ok(self.read()?.seen.contains(&(player, what.to_owned())))
    }

    fn all_seen(&self) -> Result<Vec<Seen>, StoreError> {
        Ok(self.read()?.seen.iter().cloned().collect())
    }

    fn note_seen(&self, seen: &[Seen]) -> Result<(), StoreError> {
        self.write([Key::Seen])?.seen.extend(seen.iter().cloned());
        Ok(())
    }

    fn setting(&self, setting: Setting) -> Result<Option<String>, StoreError> {
        Ok(self.read()?.settings.get(&setting).cloned())
    }

    fn set_setting(&self, setting: Setting, json: &str) -> Result<(), StoreError> {
        self.write([Key::Setting(setting)])?.settings.insert(setting, json.to_owned());
        Ok(())
    }

    fn add_picture(&self, bytes: &[u8]) -> Result<u64, StoreError> {
        let mut data = self.write([])?;
        if let Some((&number, _)) = data.pictures.iter().find(|(_, picture)| *picture == bytes) {
            return Ok(number);
        }
        let number = data.pictures.keys().max().map_or(1, |last| last + 1);
        data.pictures.insert(number, bytes.to_vec());
        data.changed.insert(Key::Picture(number));
        Ok(number)
    }

    fn picture(&self, picture: u64) -> Result<Option<Vec<u8>>, StoreError> {
        Ok(self.read()?.pictures.get(&picture).cloned())
    }
}
