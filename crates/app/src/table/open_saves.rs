//! The saves that are open, so that a move needs no replay, and play can go on while saving fails.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fogbound_catalog::Order;
use fogbound_engine::text;

use super::save::{Declined, Save};
use crate::error::{AppError, StoreError};
use crate::storage::Storage;

/// How many to keep open. Those that are stored are closed first.
const MAX_OPEN: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct OpenSave<S> {
    pub(crate) save: Save<S>,
    /// What requests call it until it has a number.
    provisional: String,
    unsaved_orders: u64,
}

impl<S: Storage> OpenSave<S> {
    /// What requests call it.
    pub(crate) fn key(&self) -> String {
        self.save.number().map_or_else(|| self.provisional.clone(), |number| number.to_string())
    }

    /// Differs for every position in which `seat` has had to move. Where nobody can go back, its own moves fix its
    /// turns. Counting only those lets two people move at once.
    pub(crate) fn version(&self, seat: usize) -> String {
        if self.save.table().allows().help {
            format!("{}.{}.{}", self.key(), self.save.revision(), self.unsaved_orders)
        } else {
            format!("{seat}.{}", self.save.table().moves_of(seat))
        }
    }

    pub(crate) fn apply(&mut self, seat: usize, order: &Order) -> Result<(), Declined> {
        self.save.apply(seat, order)?;
        self.unsaved_orders = if self.save.is_stored() { 0 } else { self.unsaved_orders + 1 };
        Ok(())
    }
}

#[derive(Debug)]
struct Slot<S> {
    key: String,
    is_stored: bool,
    open: Arc<Mutex<OpenSave<S>>>,
}

/// The one used last comes last.
#[derive(Debug)]
pub(crate) struct OpenSaves<S>(Mutex<Vec<Slot<S>>>);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<S: Storage> OpenSaves<S> {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    pub(crate) fn copy_unstored(&self) -> Self {
        let slots = lock(&self.0);
        let unstored: Vec<_> =
            slots.iter().filter(|slot| !slot.is_stored).map(|slot| Arc::clone(&slot.open)).collect();
        drop(slots);
        let copy = |shared: &Arc<Mutex<OpenSave<S>>>| {
            let open = lock(shared).clone();
            Slot { key: open.key(), is_stored: false, open: Arc::new(Mutex::new(open)) }
        };
        Self(Mutex::new(unstored.iter().map(copy).collect()))
    }

    /// Keeps `save` open, and gives its key. `seed` names it for as long as it cannot be stored.
    pub(crate) fn add(&self, save: Save<S>, seed: u64) -> String {
        self.lend(&Self::share(save, seed), |open| open.key())
    }

    /// Lets `work` alone use the save called `key`, which is up to date.
    pub(crate) fn with<T>(
        &self,
        storage: &S,
        key: &str,
        work: impl FnOnce(&mut OpenSave<S>) -> Result<T, AppError>,
    ) -> Result<T, AppError> {
        let found = lock(&self.0).iter().find(|slot| slot.key == key).map(|slot| Arc::clone(&slot.open));
        let shared = match (found, key.parse()) {
            (Some(shared), _) => shared,
            (None, Ok(number)) => Self::share(Save::open(storage, number)?, format!("copy-of-{number}")),
            (None, Err(_)) => {
                return Err(AppError::missing(format!("there is no save {}", text::quote(key))));
            }
        };
        self.lend(&shared, |open| {
            open.save.catch_up();
            match open.save.number().filter(|_| open.save.is_deleted()) {
                Some(number) => Err(StoreError::NoSave(number).into()),
                None => work(open),
            }
        })
    }

    fn share(save: Save<S>, label: impl std::fmt::Display) -> Arc<Mutex<OpenSave<S>>> {
        Arc::new(Mutex::new(OpenSave { save, provisional: format!("unsaved-{label}"), unsaved_orders: 0 }))
    }

    /// Afterwards the save is filed under its key, which a move can change.
    fn lend<T>(&self, shared: &Arc<Mutex<OpenSave<S>>>, work: impl FnOnce(&mut OpenSave<S>) -> T) -> T {
        let mut open = lock(shared);
        let result = work(&mut open);
        let (key, mut slots) = (open.key(), lock(&self.0));
        slots.retain(|slot| slot.key != key && !Arc::ptr_eq(&slot.open, shared));
        if slots.len() == MAX_OPEN {
            let oldest = slots.iter().position(|slot| slot.is_stored).unwrap_or(0);
            slots.remove(oldest);
        }
        if !open.save.is_deleted() {
            slots.push(Slot { key, is_stored: open.save.is_stored(), open: Arc::clone(shared) });
        }
        result
    }
}
