//! The saves that are open, so that a move needs no replay, and play can go on while saving fails.

use std::sync::{Arc, Mutex};

use fogbound_engine::{lock, text};

use super::save::Save;
use crate::error::{AppError, StoreError};
use crate::storage::identity::Id;
use crate::storage::{Filter, Storage};

/// How many stored saves to keep open. One that is not stored is never closed.
const MAX_OPEN: usize = 64;
/// With its ID, this is what requests call a save that has no number yet. That goes on working once it has one.
const UNSAVED: &str = "unsaved-";

impl Id {
    /// What requests can call the save with this ID, whether it has a number or not.
    pub(crate) fn as_key(self) -> String {
        format!("{UNSAVED}{self}")
    }
}

impl<S: Storage> Save<S> {
    /// What requests call it.
    pub(crate) fn key(&self) -> String {
        self.number().map_or_else(|| self.listing().identity.id.as_key(), |number| number.to_string())
    }

    /// Differs for every position in which `seat` has had to move, and stays when the save gets stored. Where nobody
    /// can go back, its own moves fix its turns. Counting only those lets two people move at once.
    pub(crate) fn version(&self, seat: usize) -> String {
        let (listing, moves) = (self.listing(), self.table().moves_of(seat));
        if self.table().allows().help {
            format!("{}.{}.{moves}.{}", listing.identity.id, self.notes().rewinds, u8::from(listing.assisted))
        } else {
            format!("{seat}.{moves}")
        }
    }
}

type Shared<S> = Arc<Mutex<Save<S>>>;

#[derive(Debug)]
struct Slot<S> {
    number: Option<u64>,
    id: Id,
    is_stored: bool,
    save: Shared<S>,
}

/// The one used last comes last.
#[derive(Debug)]
pub(crate) struct OpenSaves<S>(Mutex<Vec<Slot<S>>>);

impl<S: Storage> OpenSaves<S> {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    /// Lets `work` use each save that is not stored.
    pub(crate) fn each_unstored<T>(&self, mut work: impl FnMut(&mut Save<S>) -> T) -> Vec<T> {
        let unstored: Vec<_> =
            lock(&self.0).iter().filter(|slot| !slot.is_stored).map(|slot| Arc::clone(&slot.save)).collect();
        unstored.iter().map(|shared| self.lend(shared, &mut work)).collect()
    }

    /// Keeps `save` open, and gives its key.
    pub(crate) fn add(&self, save: Save<S>) -> String {
        self.lend(&Arc::new(Mutex::new(save)), |save| save.key())
    }

    pub(crate) fn close(&self, number: u64) {
        lock(&self.0).retain(|slot| slot.number != Some(number));
    }

    /// Lets `work` alone use the save called `key`, which is up to date.
    pub(crate) fn with<T>(
        &self,
        storage: &S,
        key: &str,
        work: impl FnOnce(&mut Save<S>) -> Result<T, AppError>,
    ) -> Result<T, AppError> {
        let (mut number, id) = (key.parse().ok(), key.strip_prefix(UNSAVED).and_then(|id| id.parse().ok()));
        let is_wanted = |slot: &&Slot<S>| Some(slot.id) == id || number.is_some() && slot.number == number;
        let found = lock(&self.0).iter().rfind(is_wanted).map(|slot| Arc::clone(&slot.save));
        if found.is_none() && id.is_some() {
            let listings = storage.list(&Filter::default())?;
            number =
                listings.iter().find(|listing| Some(listing.identity.id) == id).map(|listing| listing.save);
        }
        let shared = match (found, number) {
            (Some(shared), _) => shared,
            (None, Some(number)) => Arc::new(Mutex::new(Save::open(storage, number)?)),
            (None, None) => return Err(AppError::missing(format!("there is no save {}", text::quote(key)))),
        };
        self.lend(&shared, |save| {
            save.catch_up();
            match save.number().filter(|_| save.is_deleted()) {
                Some(number) => Err(StoreError::NoSave(number).into()),
                None => work(save),
            }
        })
    }

    /// Afterwards the save is filed under its number and its ID, which a move can change.
    fn lend<T>(&self, shared: &Shared<S>, work: impl FnOnce(&mut Save<S>) -> T) -> T {
        let mut save = lock(shared);
        let result = work(&mut save);
        let (number, mut slots) = (save.number(), lock(&self.0));
        slots.retain(|slot| !(slot.is_stored && slot.number == number || Arc::ptr_eq(&slot.save, shared)));
        if slots.len() >= MAX_OPEN
            && let Some(oldest) = slots.iter().position(|slot| slot.is_stored)
        {
            slots.remove(oldest);
        }
        if !save.is_deleted() {
            let (id, is_stored) = (save.listing().identity.id, save.is_stored());
            slots.push(Slot { number, id, is_stored, save: Arc::clone(shared) });
        }
        result
    }
}
