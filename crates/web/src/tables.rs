//! The saves that are open, so that a move needs no replay, and play can go on while saving fails.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fogbound_catalog::Order;
use fogbound_engine::text;
use fogbound_store::{Declined, Save, Store};

use crate::problem::{Answer, Problem};

/// How many to keep open. Those that are stored are closed first.
const MAX_OPEN: usize = 64;

/// An open save.
pub(crate) struct Table {
    pub(crate) save: Save,
    /// What it is called in addresses until it has a number.
    provisional: String,
    unsaved_orders: u64,
}

impl Table {
    /// What it is called in addresses.
    pub(crate) fn key(&self) -> String {
        self.save.number().map_or_else(|| self.provisional.clone(), |number| number.to_string())
    }

    /// Differs for every position that the save has been in.
    pub(crate) fn version(&self) -> String {
        format!("{}.{}.{}", self.key(), self.save.revision(), self.unsaved_orders)
    }

    pub(crate) fn obey(&mut self, order: &Order) -> Result<(), Declined> {
        self.save.obey(order)?;
        self.unsaved_orders = if self.save.is_stored() { 0 } else { self.unsaved_orders + 1 };
        Ok(())
    }
}

struct Open {
    key: String,
    is_stored: bool,
    table: Arc<Mutex<Table>>,
}

pub(crate) struct Tables {
    store: Store,
    /// The one used last comes last.
    open: Mutex<Vec<Open>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tables {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, open: Mutex::default() }
    }

    /// Keeps `save` open, and lets `work` use it.
    pub(crate) fn add<T>(&self, save: Save, work: impl FnOnce(&mut Table) -> T) -> T {
        self.lend(&Self::table(save), work)
    }

    /// Lets `work` alone use the save called `key`, which is up to date.
    pub(crate) fn with<T>(&self, key: &str, work: impl FnOnce(&mut Table) -> Answer<T>) -> Answer<T> {
        let open = lock(&self.open).iter().find(|open| open.key == key).map(|open| Arc::clone(&open.table));
        let table = match (open, key.parse()) {
            (Some(table), _) => table,
            (None, Ok(number)) => Self::table(Save::open(&self.store, number)?),
            (None, Err(_)) => return Err(Problem::missing(format!("there is no save {}", text::quote(key)))),
        };
        self.lend(&table, |table| {
            table.save.catch_up();
            work(table)
        })
    }

    pub(crate) fn close(&self, key: &str) {
        lock(&self.open).retain(|open| open.key != key);
    }

    fn table(save: Save) -> Arc<Mutex<Table>> {
        let provisional = format!("unsaved-{}", fogbound_catalog::draw_seed());
        Arc::new(Mutex::new(Table { save, provisional, unsaved_orders: 0 }))
    }

    /// Afterwards the table is filed under its key, which a move can change.
    fn lend<T>(&self, shared: &Arc<Mutex<Table>>, work: impl FnOnce(&mut Table) -> T) -> T {
        let mut table = lock(shared);
        let result = work(&mut table);
        let (key, mut open) = (table.key(), lock(&self.open));
        open.retain(|open| open.key != key && !Arc::ptr_eq(&open.table, shared));
        if open.len() == MAX_OPEN {
            let oldest = open.iter().position(|open| open.is_stored).unwrap_or(0);
            open.remove(oldest);
        }
        open.push(Open { key, is_stored: table.save.is_stored(), table: Arc::clone(shared) });
        result
    }
}
