//! IDs for what was stored when a save was known by its contents, and a player by their name. They are derived, so that
//! every copy of those saves gets the same. **How they are derived must never change.**

use std::collections::{BTreeMap, HashMap, HashSet};

use fogbound_engine::{Name, Record};
use serde_json::{Value, json};

use super::Seen;
use super::identity::{Id, Identity, Sitter};
use super::listing::Origin;
use super::stored_save::StoredSave;
use crate::players::daily::could_be_daily;
use crate::players::portraits::Likeness;
use crate::players::roster::Roster;

/// It leaves out the names, which could change, and the moves.
pub(crate) fn derived_id(first: &Record, origin: Origin) -> Id {
    let mut level = Value::Null;
    if first.id.is_none() {
        level = serde_json::from_str(first.level.get()).unwrap_or_default();
        level.as_object_mut().map(|level| level.remove("names"));
        level.sort_all_objects();
    }
    Id::NIL
        .derive(&json!([first.game, first.id, first.started, origin == Origin::Imported, level]).to_string())
}

/// Takes each old save, oldest first, and then all that was kept by name.
#[derive(Debug, Default)]
pub struct Upgrade {
    roster: Roster,
    /// By [`Name::key`].
    players: HashMap<String, Id>,
    tried: HashSet<(Option<Id>, Option<String>)>,
}

/// What was kept by name. Each key is a [`Name::key`].
#[derive(Debug, Default)]
pub struct ByName {
    /// The name last chosen.
    pub chosen: Option<Name>,
    /// How each player was drawn.
    pub likenesses: BTreeMap<String, Likeness>,
    /// Each player, with a level that they had started.
    pub started: Vec<(String, String)>,
}

impl Upgrade {
    /// A player's ID follows from their first save, or all who were once called "Player" would be one.
    fn player(&mut self, name: &Name, first_save: Id) -> Id {
        let player = *self.players.entry(name.key()).or_insert_with(|| first_save.derive(&name.key()));
        self.roster.add(player, name);
        player
    }

    /// Gives `save` its identity.
    pub fn identify(&mut self, save: &mut StoredSave) {
        let listing = &save.listing;
        let id = match save.records.first() {
            Some(first) => derived_id(first, listing.origin()),
            None => Id::NIL.derive(&format!("unreadable {} {}", listing.started, listing.save)),
        };
        let has_several_seats = listing.is_match || listing.opponent.is_some();
        let mut identity = match has_several_seats.then(|| save.table()) {
            Some(Ok(table)) => Identity::of(&*table, id),
            _ => {
                let name = Name::from_stored(&listing.name).unwrap_or_default();
                Identity { id, seats: vec![Sitter { name, player: Some(id) }], ..Identity::default() }
            }
        };
        // A guest chose their name after the record had been written.
        if let (Some(Ok(name)), Some(seat)) =
            (listing.opponent.as_deref().map(Name::from_stored), identity.seats.get_mut(1))
        {
            seat.name = name;
        }
        for seat in identity.seats.iter_mut().filter(|seat| seat.player.is_some()) {
            seat.player = Some(self.player(&seat.name, id));
        }
        identity.is_daily =
            could_be_daily(listing) && self.tried.insert((identity.owner(), listing.id.clone()));
        save.listing.identity = identity;
    }

    pub(crate) fn into_roster(
        mut self,
        ByName { chosen, likenesses, started }: ByName,
    ) -> (Roster, Vec<Seen>) {
        let current = match chosen {
            Some(name) => Some(self.player(&name, Id::NIL)),
            None => self.players.get(&Name::default().key()).copied(),
        };
        let mut player = |key: &str| Some(self.player(&Name::from_stored(key).ok()?, Id::NIL));
        let seen = started.into_iter().filter_map(|(key, level)| Some((player(&key)?, level))).collect();
        let likenesses: Vec<_> =
            likenesses.into_iter().filter_map(|(key, likeness)| Some((player(&key)?, likeness))).collect();
        for (player, likeness) in likenesses {
            self.roster.set_portrait(player, likeness, 0);
        }
        self.roster.current = current;
        (self.roster, seen)
    }

    /// The JSON of [`super::setting::Setting::Players`], and the levels that each has seen.
    pub fn finish(self, by_name: ByName) -> (String, Vec<Seen>) {
        let (roster, seen) = self.into_roster(by_name);
        (json!(roster).to_string(), seen)
    }
}
