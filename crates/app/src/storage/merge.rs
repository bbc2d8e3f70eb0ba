//! Taking in saves from another copy, so that each game is there once, as far as it has been played anywhere.

use std::collections::HashMap;

use fogbound_engine::Name;

use super::identity::Id;
use super::listing::Listing;
use super::stored_save::StoredSave;
use super::{Filter, Seen, Storage};
use crate::error::StoreError;
use crate::players::roster::Roster;

/// What came of a merge.
#[derive(Debug, Default)]
pub(crate) struct Merged {
    /// The number that each incoming save has here.
    pub(crate) numbers: Vec<u64>,
    pub(crate) added: usize,
    pub(crate) updated: usize,
    /// Players of the other copy, each with the player who has their seat in the same game here.
    pub(crate) same_players: Vec<(Id, Id)>,
}

/// All copies and continuations of one game share this.
pub(crate) fn family(listing: &Listing) -> (Id, i64, String, Option<String>) {
    (listing.identity.id, listing.started, listing.game.clone(), listing.id.clone())
}

fn state(save: &StoredSave) -> Vec<(Vec<String>, usize)> {
    save.records.iter().map(|record| (record.actions.clone(), record.position)).collect()
}

fn has_passed(save: &StoredSave, earlier: &StoredSave) -> bool {
    let mut games = save.records.iter().zip(&earlier.records);
    save.records.len() == earlier.records.len()
        && games.all(|(game, earlier)| save.notes.has_passed(&game.actions, &earlier.actions))
}

/// Whether nothing is lost if `save` takes the place of `other`. A result is never replaced.
pub(crate) fn covers(save: &StoredSave, other: &StoredSave) -> bool {
    let age = |save: &StoredSave| (save.listing.is_over(), save.notes.rewinds, save.listing.moves);
    // Another device's proof may come after the end.
    if other.listing.is_over() && other.notes.channel.is_none() {
        return state(save) == state(other);
    }
    has_passed(save, other) && (!has_passed(other, save) || age(save) >= age(other))
}

/// Two old saves have one derived ID if their players began a level in the same second.
fn could_be_one_player(roster: &Roster, one: &StoredSave, other: &StoredSave) -> bool {
    let [one, other] = [one, other].map(|save| {
        (
            save.listing.identity.owner().map(|id| roster.main_id(id)),
            save.records.first().map(|own| own.name.key()),
        )
    });
    one.0 == other.0 || one.1 == other.1 || [one.1, other.1].contains(&Some(Name::default().key()))
}

/// Merges `incoming` saves, which must open, and what was `seen` there. It is for use within [`Roster::change`],
/// which must go on to settle the first tries.
pub(crate) fn merge(
    storage: &impl Storage,
    roster: &mut Roster,
    incoming: Vec<StoredSave>,
    seen: &[Seen],
) -> Result<Merged, StoreError> {
    let mut places: HashMap<_, Vec<usize>> = HashMap::new();
    for (place, save) in incoming.iter().enumerate() {
        roster.admit(&save.listing.identity);
        places.entry(family(&save.listing)).or_default().push(place);
    }
    let mut here: HashMap<_, Vec<StoredSave>> = HashMap::new();
    for listing in storage.list(&Filter::default())?.iter().rev() {
        if places.contains_key(&family(listing)) {
            // A save that does not read is left as it is, and its copy is added.
            here.entry(family(listing)).or_default().extend(storage.load(listing.save).ok());
        }
    }
    let mut twins = HashMap::new();
    for (family, here) in here {
        twins.extend(pair_up(roster, here, &places[&family], &incoming));
    }

    let mut merged = Merged::default();
    for (place, save) in incoming.into_iter().enumerate() {
        let twin = twins.remove(&place).and_then(|twin| Some((united(&twin, &save)?, twin)));
        let Some((united, twin)) = twin else {
            merged.numbers.push(storage.insert(&save)?);
            merged.added += 1;
            continue;
        };
        merged.numbers.push(twin.listing.save);
        merged.same_players.extend(save.listing.identity.owner().zip(twin.listing.identity.owner()));
        if (&united.listing, &united.notes, state(&united)) != (&twin.listing, &twin.notes, state(&twin)) {
            united.store(storage)?;
            merged.updated += 1;
        }
    }
    storage.note_seen(seen)?;
    Ok(merged)
}

/// Finds for each of these `places` the save of its family that it is a copy of. None is taken twice.
fn pair_up(
    roster: &Roster,
    here: Vec<StoredSave>,
    places: &[usize],
    incoming: &[StoredSave],
) -> Vec<(usize, StoredSave)> {
    let mut by_state: HashMap<_, Vec<StoredSave>> = HashMap::new();
    for save in here.into_iter().rev() {
        by_state.entry(state(&save)).or_default().push(save);
    }
    let (mut pairs, mut unpaired) = (Vec::new(), Vec::new());
    for &place in places {
        let equals = by_state.entry(state(&incoming[place])).or_default();
        match equals.iter().rposition(|own| could_be_one_player(roster, own, &incoming[place])) {
            Some(index) => pairs.push((place, equals.remove(index))),
            None => unpaired.push(place),
        }
    }
    let mut rest: Vec<_> = by_state.into_values().flatten().collect();
    rest.sort_by_key(|save| save.listing.save);
    for place in unpaired {
        let save = &incoming[place];
        let is_copy = |own: &StoredSave| {
            could_be_one_player(roster, own, save) && (covers(own, save) || covers(save, own))
        };
        pairs.extend(rest.iter().position(is_copy).map(|index| (place, rest.remove(index))));
    }
    pairs
}

/// `own` with all that `other` adds, unless that does not open.
fn united(own: &StoredSave, other: &StoredSave) -> Option<StoredSave> {
    let mut united = own.clone();
    let is_other_later = !covers(own, other);
    if is_other_later {
        for (record, later) in united.records.iter_mut().zip(&other.records) {
            (record.actions, record.position, record.assisted) =
                (later.actions.clone(), later.position, later.assisted);
        }
        let seats = united.listing.identity.seats.iter_mut().zip(&other.listing.identity.seats);
        seats.filter(|(seat, _)| seat.player.is_none()).for_each(|(seat, later)| *seat = later.clone());
        united.listing.identity.is_set_aside = other.listing.identity.is_set_aside;
        united.listing.take_names_from_seats();
        (united.listing.moves, united.listing.assisted) = (other.listing.moves, other.listing.assisted);
        united.notes = other.notes.clone();
    }
    let (later, earlier) = if is_other_later { (other, own) } else { (own, other) };
    united.notes.merge(&earlier.notes);
    // Help that came in one copy cannot have helped with a result that was reached in another.
    if earlier.listing.assisted && later.listing.is_over() == earlier.listing.is_over() {
        united.mark_assisted();
    }
    if is_other_later {
        united.sum_up().ok()?;
    }
    Some(united)
}
