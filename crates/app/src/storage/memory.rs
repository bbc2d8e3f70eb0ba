//! The plainest storage.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fogbound_engine::{Name, Status};

use super::entries::Key;
use super::listing::Listing;
use super::setting::Setting;
use super::{Commit, Filter, Invitation, NewSave, Progress, Storage, StoredSave};
use crate::error::StoreError;
use crate::players::portraits::Likeness;

/// A storage that lasts as long as the program does, unless that keeps its [entries](Self::take_changes).
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Arc<Mutex<Data>>);

#[derive(Debug, Default)]
pub(super) struct Data {
    /// Each with the count of changes at which it was last played.
    pub(super) saves: BTreeMap<u64, (StoredSave, u64)>,
    pub(super) last_number: u64,
    pub(super) changes: u64,
    pub(super) started: HashSet<(String, String)>,
    pub(super) name: Option<Name>,
    pub(super) settings: HashMap<Setting, String>,
    pub(super) likenesses: HashMap<String, Likeness>,
    pub(super) pictures: HashMap<u64, Vec<u8>>,
    /// These have no entries, as a browser takes no guests.
    invitations: HashMap<u64, Invitation>,
    pub(super) changed: BTreeSet<Key>,
    pub(super) read_fault: Option<StoreError>,
    pub(super) write_fault: Option<StoreError>,
}

impl MemoryStorage {
    pub(super) fn data(&self) -> MutexGuard<'_, Data> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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

impl Data {
    fn commit(&mut self, save: u64, revision: u64, progress: &Progress) -> Commit {
        let Some((stored, played)) = self.saves.get_mut(&save) else { return Commit::Deleted };
        if stored.revision != revision {
            return Commit::Outdated;
        }
        for (record, game) in stored.records.iter_mut().zip(&progress.games) {
            record.actions.splice(game.kept.., game.added.iter().cloned());
            (record.position, record.assisted) = (game.position, game.assisted);
        }
        let listing = &mut stored.listing;
        (listing.status, listing.moves, listing.assisted) =
            (progress.status.to_string(), progress.moves(), progress.is_assisted());
        (listing.merit, listing.score) =
            progress.score.as_ref().map(|score| (score.merit(), score.to_string())).unzip();
        listing.opponent.clone_from(&progress.opponent);
        self.changes += 1;
        (stored.revision, *played) = (revision + 1, self.changes);
        Commit::Done
    }
}

impl Storage for MemoryStorage {
    fn load(&self, save: u64) -> Result<StoredSave, StoreError> {
        self.read()?.saves.get(&save).map(|(stored, _)| stored.clone()).ok_or(StoreError::NoSave(save))
    }

    fn revision(&self, save: u64) -> Result<Option<u64>, StoreError> {
        Ok(self.read()?.saves.get(&save).map(|(stored, _)| stored.revision))
    }

    fn list(&self, filter: &Filter) -> Result<Vec<Listing>, StoreError> {
        let is_wanted = |listing: &Listing| {
            (!filter.unfinished || listing.status == Status::Playing.to_string())
                && (!filter.ranked_wins || listing.ranks && listing.merit.is_some())
                && filter.name_key.as_ref().is_none_or(|key| *key == listing.name_key)
                && filter.game.as_ref().is_none_or(|game| *game == listing.game)
                && (filter.id.is_none() || filter.id == listing.id)
        };
        let data = self.read()?;
        let mut wanted: Vec<_> =
            data.saves.values().rev().filter(|(stored, _)| is_wanted(&stored.listing)).collect();
        if filter.unfinished {
            wanted.sort_by_key(|&&(_, played)| Reverse(played));
        }
        let page = wanted.iter().skip(filter.offset as usize).take(filter.limit.unwrap_or(u32::MAX) as usize);
        Ok(page.map(|(stored, _)| stored.listing.clone()).collect())
    }

    fn insert(&self, save: &NewSave, progress: &Progress) -> Result<u64, StoreError> {
        let (NewSave { listing, terms, records, marks }, mut data) =
            (save.clone(), self.write([Key::LastNumber])?);
        data.last_number += 1;
        let save = data.last_number;
        let listing = Listing { save, ..listing };
        data.saves.insert(save, (StoredSave { listing, terms, records, marks, ..StoredSave::default() }, 0));
        data.changed.insert(Key::Save(save));
        data.commit(save, 0, progress);
        Ok(save)
    }

    fn commit(&self, save: u64, revision: u64, progress: &Progress) -> Result<Commit, StoreError> {
        Ok(self.write([Key::Save(save)])?.commit(save, revision, progress))
    }

    fn mark(&self, save: u64, cell: (u16, u16), is_marked: bool) -> Result<(), StoreError> {
        if let Some((stored, _)) = self.write([Key::Save(save)])?.saves.get_mut(&save) {
            let _ = if is_marked { stored.marks.insert(cell) } else { stored.marks.remove(&cell) };
        }
        Ok(())
    }

    fn set_challenge(&self, save: u64, challenge: &str) -> Result<(), StoreError> {
        if let Some((stored, _)) = self.write([Key::Save(save)])?.saves.get_mut(&save) {
            stored.challenge = Some(challenge.to_owned());
        }
        Ok(())
    }

    fn invitation(&self, save: u64) -> Result<Option<Invitation>, StoreError> {
        Ok(self.read()?.invitations.get(&save).cloned())
    }

    fn set_invitation(&self, save: u64, invitation: Option<&Invitation>) -> Result<(), StoreError> {
        let mut data = self.write([])?;
        match invitation.filter(|_| data.saves.contains_key(&save)) {
            Some(invitation) => data.invitations.insert(save, invitation.clone()),
            None => data.invitations.remove(&save),
        };
        Ok(())
    }

    fn invited_save(&self, token: &str) -> Result<Option<u64>, StoreError> {
        Ok(self.read()?.invitations.iter().find(|(_, own)| own.token == token).map(|(&save, _)| save))
    }

    fn delete(&self, save: u64) -> Result<(), StoreError> {
        let mut data = self.write([Key::Save(save)])?;
        data.invitations.remove(&save);
        data.saves.remove(&save).map(drop).ok_or(StoreError::NoSave(save))
    }

    fn note_start(&self, name_key: &str, level: &str) -> Result<bool, StoreError> {
        Ok(self.write([Key::Started])?.started.insert((name_key.to_owned(), level.to_owned())))
    }

    fn sign_over(&self, saves: &[u64], from: &Name, to: &Name) -> Result<(), StoreError> {
        let data = &mut *self.write(saves.iter().copied().map(Key::Save).chain([Key::Started]))?;
        for (_, (stored, _)) in data.saves.iter_mut().filter(|(save, _)| saves.contains(save)) {
            stored.records.iter_mut().for_each(|record| record.name = to.clone());
            (stored.listing.name, stored.listing.name_key) = (to.to_string(), to.key());
            stored.revision += 1;
        }
        let levels = data.started.iter().filter(|(key, _)| *key == from.key());
        let levels: Vec<_> = levels.map(|(_, level)| (to.key(), level.clone())).collect();
        data.started.extend(levels);
        Ok(())
    }

    fn chosen_name(&self) -> Result<Option<Name>, StoreError> {
        Ok(self.read()?.name.clone())
    }

    fn set_name(&self, name: &Name) -> Result<(), StoreError> {
        self.write([Key::Name])?.name = Some(name.clone());
        Ok(())
    }

    fn setting(&self, setting: Setting) -> Result<Option<String>, StoreError> {
        Ok(self.read()?.settings.get(&setting).cloned())
    }

    fn set_setting(&self, setting: Setting, json: &str) -> Result<(), StoreError> {
        self.write([Key::Setting(setting)])?.settings.insert(setting, json.to_owned());
        Ok(())
    }

    fn likeness(&self, name: &Name) -> Result<Option<Likeness>, StoreError> {
        Ok(self.read()?.likenesses.get(&name.key()).cloned())
    }

    fn set_likeness(&self, name: &Name, likeness: &Likeness) -> Result<(), StoreError> {
        self.write([Key::Likenesses])?.likenesses.insert(name.key(), likeness.clone());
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
