//! A save as a storage holds it.

use fogbound_catalog::{GameProgress, Table};
use fogbound_engine::{Record, RecordError};

use super::identity::Identity;
use super::listing::Listing;
use super::notes::Notes;
use super::upgrade::derived_id;
use super::{Progress, Storage};
use crate::error::StoreError;
use crate::players::daily::could_be_daily;
use crate::players::roster::Roster;
use crate::players::tries;

/// What a storage holds of one save. It is only a claim until it has been replayed.
#[derive(Clone, Debug, Default)]
pub struct StoredSave {
    /// Rises with every change.
    pub revision: u64,
    /// Its line in the list.
    pub listing: Listing,
    /// A match's terms, as JSON.
    pub terms: Option<String>,
    /// Each game, with its moves.
    pub records: Vec<Record>,
    /// The marks and the like.
    pub notes: Notes,
}

impl StoredSave {
    pub(crate) fn of(table: &dyn Table, listing: Listing, notes: Notes) -> Self {
        Self { revision: 0, listing, terms: table.terms(), records: table.records(), notes }
    }

    /// Replays it.
    ///
    /// # Errors
    /// If a part is missing, or it breaks the rules.
    pub fn table(&self) -> Result<Box<dyn Table>, StoreError> {
        let open = || {
            let moves: u64 = self.records.iter().map(|record| record.position as u64).sum();
            if self.records.is_empty() || moves != self.listing.moves {
                return Err(RecordError::Damaged { line: 1, cause: "part of it is missing".to_owned() });
            }
            fogbound_catalog::open_table(self.terms.as_deref(), &self.records)
        };
        open().map_err(|cause| StoreError::BadSave { save: self.listing.save, cause })
    }

    /// All of its moves, in place of any that are stored.
    pub fn progress(&self) -> Progress<'_> {
        let whole = |record: &Record| GameProgress {
            kept: 0,
            added: record.actions.clone(),
            position: record.position,
            assisted: record.assisted,
        };
        Progress {
            games: self.records.iter().map(whole).collect(),
            listing: &self.listing,
            notes: Some(&self.notes),
        }
    }

    pub(crate) fn mark_assisted(&mut self) {
        self.records.iter_mut().for_each(|record| record.assisted = true);
        self.listing.assisted = true;
    }

    /// Works its line in the list out afresh, by replaying it.
    pub(crate) fn sum_up(&mut self) -> Result<(), StoreError> {
        let table = self.table()?;
        self.listing.sum_up(&*table);
        Ok(())
    }

    /// Stores it over the save that it was loaded from. It is for use within [`Storage::atomically`].
    pub(crate) fn store(&self, storage: &impl Storage) -> Result<(), StoreError> {
        storage.commit(self.listing.save, self.revision, &self.progress()).map(drop)
    }

    /// Works out afresh all that a damaged storage may have lost of it.
    ///
    /// # Errors
    /// If the save does not open, or the storage is at fault.
    pub fn mend(mut self, storage: &impl Storage) -> Result<(), StoreError> {
        let (table, origin) = (self.table()?, self.listing.origin());
        self.listing =
            Listing { save: self.listing.save, ..Listing::of(&*table, origin, self.listing.identity) };
        Roster::change(storage, |storage, roster| {
            if self.listing.identity.seats.is_empty() {
                let mut identity = Identity::of(&*table, derived_id(&self.records[0], origin));
                identity.is_daily = could_be_daily(&self.listing);
                roster.seat(&mut identity);
                self.listing = Listing { save: self.listing.save, ..Listing::of(&*table, origin, identity) };
            }
            roster.admit(&self.listing.identity);
            storage.note_seen(&tries::seen_at(&*table, &self.listing, false))?;
            self.store(storage)
        })
    }
}
