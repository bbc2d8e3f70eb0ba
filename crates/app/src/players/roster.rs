//! The players of one storage. A name is only a label: two may share one, and it can change.

use std::collections::BTreeMap;

use fogbound_catalog::Table;
use fogbound_engine::Name;
use serde::{Deserialize, Serialize};

use super::portraits::Likeness;
use crate::error::StoreError;
use crate::storage::dated::Dated;
use crate::storage::identity::{Id, Identity};
use crate::storage::listing::Listing;
use crate::storage::setting::Setting;
use crate::storage::{Filter, Storage};

/// **This is a stored format.**
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roster {
    /// Who is playing. It is no part of a merge.
    pub(crate) current: Option<Id>,
    players: BTreeMap<Id, Player>,
    /// The other IDs of those who have been joined, each with the one in `players`, which is the least.
    joined: BTreeMap<Id, Id>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Player {
    name: Dated<Name>,
    portrait: Dated<Option<Likeness>>,
}

impl Player {
    fn merge(&mut self, other: Self) {
        self.name = other.name.max(self.name.clone());
        if other.portrait.date > self.portrait.date {
            self.portrait = other.portrait;
        }
    }
}

impl Roster {
    pub(crate) fn load(storage: &impl Storage) -> Result<Self, StoreError> {
        Ok(Setting::Players.read(storage)?.unwrap_or_default())
    }

    /// Lets `work` change it, as one change of the storage with whatever else `work` stores.
    pub(crate) fn change<S: Storage, T>(
        storage: &S,
        work: impl FnOnce(&S, &mut Self) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        storage.atomically(|storage| {
            let before = Self::load(storage)?;
            let mut roster = before.clone();
            let result = work(storage, &mut roster)?;
            if roster != before {
                Setting::Players.write(storage, &roster)?;
            }
            Ok(result)
        })
    }

    /// The one ID that stands for all of a player's.
    pub(crate) fn main_id(&self, id: Id) -> Id {
        self.joined.get(&id).copied().unwrap_or(id)
    }

    pub(crate) fn all_ids(&self, id: Id) -> Vec<Id> {
        let main = self.main_id(id);
        let others = self.joined.iter().filter(|&(_, &to)| to == main).map(|(&other, _)| other);
        others.chain([main]).collect()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = (Id, &Name)> {
        self.players.iter().map(|(&id, player)| (id, &player.name.value))
    }

    pub(crate) fn name(&self, id: Id) -> Option<&Name> {
        Some(&self.players.get(&self.main_id(id))?.name.value)
    }

    pub(crate) fn portrait(&self, id: Id) -> Option<&Likeness> {
        self.players.get(&self.main_id(id))?.portrait.value.as_ref()
    }

    pub(crate) fn portraits(&mut self) -> impl Iterator<Item = &mut Option<Likeness>> {
        self.players.values_mut().map(|player| &mut player.portrait.value)
    }

    pub(crate) fn current_name(&self) -> Name {
        self.current.and_then(|id| self.name(id)).cloned().unwrap_or_default()
    }

    /// Of several with that name, the one who is playing comes first.
    pub(crate) fn named(&self, name: &Name) -> Option<Id> {
        let current = self.current.and_then(|id| Some((self.main_id(id), self.name(id)?)));
        current.into_iter().chain(self.names()).find(|(_, own)| own.matches(name.as_str())).map(|(id, _)| id)
    }

    /// Does nothing if there is a player with that ID.
    pub(crate) fn add(&mut self, id: Id, name: &Name) {
        // Any name wins over having none.
        let name = Dated { date: (*name != Name::default()).into(), value: name.clone() };
        self.players.entry(self.main_id(id)).or_insert(Player { name, portrait: Dated::default() });
    }

    pub(crate) fn rename(&mut self, id: Id, name: &Name, now: i64) {
        self.add(id, name);
        self.players.entry(self.main_id(id)).and_modify(|player| player.name.set(name.clone(), now));
    }

    pub(crate) fn set_portrait(&mut self, id: Id, likeness: Likeness, now: i64) {
        self.players.entry(self.main_id(id)).and_modify(|player| player.portrait.set(Some(likeness), now));
    }

    /// Makes two players one, for good.
    pub(crate) fn join(&mut self, one: Id, other: Id) {
        let (one, other) = (self.main_id(one), self.main_id(other));
        let (main, lesser) = (one.min(other), one.max(other));
        if main == lesser {
            return;
        }
        self.joined.values_mut().filter(|to| **to == lesser).for_each(|to| *to = main);
        self.joined.insert(lesser, main);
        if let Some(player) = self.players.remove(&lesser) {
            self.take_in(main, player);
        }
    }

    fn take_in(&mut self, id: Id, player: Player) {
        self.players.entry(self.main_id(id)).or_insert_with(|| player.clone()).merge(player);
    }

    /// Takes in the players of another copy.
    pub(crate) fn merge(&mut self, other: Self) {
        other.joined.into_iter().for_each(|(one, other)| self.join(one, other));
        other.players.into_iter().for_each(|(id, player)| self.take_in(id, player));
    }

    /// Gives each person at a new table the ID of the player who has their name, if there is one.
    pub(crate) fn seat(&self, identity: &mut Identity) {
        for seat in identity.seats.iter_mut().filter(|seat| seat.player.is_some()) {
            seat.player = self.named(&seat.name).or(seat.player);
        }
    }

    /// Adds those at a table who are new. While saving fails, one person may have sat down under several IDs.
    pub(crate) fn admit(&mut self, identity: &Identity) {
        for seat in &identity.seats {
            let Some(id) = seat.player.filter(|&id| self.name(id).is_none()) else { continue };
            match self.named(&seat.name) {
                Some(known) => self.join(known, id),
                None => self.add(id, &seat.name),
            }
            if self.current.is_none() && seat.name == Name::default() {
                self.current = Some(id);
            }
        }
    }

    /// Gives each seat of a line its player's main ID and present name. A game from elsewhere keeps its names.
    pub(crate) fn relabel(&self, listing: &mut Listing) {
        for seat in &mut listing.identity.seats {
            if let Some(name) = seat.player.and_then(|id| self.name(id)).filter(|_| !listing.imported) {
                seat.name = name.clone();
            }
            // A guest who has a player's name is taken for that player. In a match, such a seat is the computer's.
            let namesake = || self.named(&seat.name).filter(|_| !listing.is_match);
            seat.player = seat.player.map(|id| self.main_id(id)).or_else(namesake);
        }
        listing.take_names_from_seats();
    }

    /// The same for a table. A name that would clash there stays as it was.
    pub(crate) fn relabel_table(&self, table: &mut dyn Table, listing: &Listing) {
        let mut listing = listing.clone();
        self.relabel(&mut listing);
        for (index, seat) in listing.identity.seats.into_iter().enumerate() {
            if table.seats().get(index).is_some_and(|shown| *shown.name != seat.name) {
                let _ = table.rename(index, seat.name);
            }
        }
    }

    /// The saves that `filter` asks for, relabelled.
    pub(crate) fn list(&self, storage: &impl Storage, filter: &Filter) -> Result<Vec<Listing>, StoreError> {
        let mut listings = storage.list(filter)?;
        listings.iter_mut().for_each(|listing| self.relabel(listing));
        Ok(listings)
    }

    /// The same, but only those in which `player` has the first seat.
    pub(crate) fn list_of(
        &self,
        player: Option<Id>,
        storage: &impl Storage,
        filter: &Filter,
    ) -> Result<Vec<Listing>, StoreError> {
        let Some(player) = player.map(|id| self.main_id(id)) else { return Ok(Vec::new()) };
        let mut listings = self.list(storage, filter)?;
        listings.retain(|listing| listing.identity.owner() == Some(player));
        Ok(listings)
    }
}
