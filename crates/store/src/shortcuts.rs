//! The store for a program that wants no service: one call for each question.

use fogbound_app::{Filter, Likeness, Listing, Ranking, Service, Storage, StoreError};
use fogbound_engine::{GameId, Name};

use crate::{LocalService, Save, Store};

#[allow(clippy::missing_errors_doc, reason = "each fails if the store is at fault")]
impl Store {
    /// The application layer on this store.
    pub fn service(&self) -> LocalService {
        Service::new(self.clone(), fogbound_catalog::System)
    }

    fn listed(&self, choose: impl FnOnce(&mut Filter)) -> Result<Vec<Listing>, StoreError> {
        let mut filter = Filter::default();
        choose(&mut filter);
        self.list(&filter)
    }

    /// Up to `limit` saves, newest first, after skipping `offset`.
    pub fn saves(&self, offset: u32, limit: u32) -> Result<Vec<Listing>, StoreError> {
        self.listed(|filter| (filter.offset, filter.limit) = (offset, Some(limit)))
    }

    /// The unfinished save that was played last.
    pub fn unfinished(&self) -> Result<Option<Listing>, StoreError> {
        Ok(self.listed(|filter| (filter.unfinished, filter.limit) = (true, Some(1)))?.pop())
    }

    /// The number of the last unfinished save that `name` began at this level.
    pub fn unfinished_at(&self, id: &GameId, name: &Name) -> Result<Option<u64>, StoreError> {
        Ok(Save::unfinished_tries(self, id, name)?.first().map(|listing| listing.save))
    }

    /// Each player's best win, table by table in the order of the games and their presets.
    pub fn scores(&self) -> Result<Vec<Ranking>, StoreError> {
        self.listed(|filter| filter.ranked_wins = true).map(Ranking::of_wins)
    }

    /// Deletes a save, and with it its score.
    pub fn delete(&self, save: u64) -> Result<(), StoreError> {
        Storage::delete(self, save)
    }

    /// The name last chosen, or the default if there is none or the store is at fault.
    pub fn name(&self) -> Name {
        self.chosen_name().ok().flatten().unwrap_or_default()
    }

    /// Remembers the player's name.
    pub fn set_name(&self, name: &Name) -> Result<(), StoreError> {
        Storage::set_name(self, name)
    }

    /// How the player called `name` has chosen to be drawn, if at all.
    pub fn likeness(&self, name: &Name) -> Result<Option<Likeness>, StoreError> {
        Storage::likeness(self, name)
    }

    /// Remembers how the player called `name` is to be drawn.
    pub fn set_likeness(&self, name: &Name, likeness: &Likeness) -> Result<(), StoreError> {
        Storage::set_likeness(self, name, likeness)
    }

    /// Stores a picture, unless it is there already, and gives its number.
    pub fn add_picture(&self, bytes: &[u8]) -> Result<u64, StoreError> {
        Storage::add_picture(self, bytes)
    }

    /// The picture of that number.
    pub fn picture(&self, picture: u64) -> Result<Option<Vec<u8>>, StoreError> {
        Storage::picture(self, picture)
    }
}
