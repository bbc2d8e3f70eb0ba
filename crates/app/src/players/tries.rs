//! A first try is the first try: which games of a level count as assisted because of another.

use std::collections::HashMap;

use fogbound_catalog::{AnySession, Source, Table};
use fogbound_engine::{GameId, Preset, Status};

use super::roster::Roster;
use crate::error::StoreError;
use crate::storage::identity::Id;
use crate::storage::listing::Listing;
use crate::storage::{Filter, Seen, Storage};

/// Stands for all players where a level has been seen.
const EVERYONE: Id = Id::NIL;

/// The same for all the IDs of one level. A lesson is one level, whatever its seed.
pub fn level_key(id: &GameId) -> String {
    let preset =
        Source::of_id(id).ok().and_then(|source| Preset::find(source.game().presets(), id.preset()).ok());
    let seed = if preset.is_none_or(Preset::is_seeded) { id.seed() } else { 0 };
    format!("{}:{}:{seed}", id.game(), id.preset())
}

/// **This is a stored format.** It is seen in place of the level by whoever has been shown the secrets.
fn secrets_of(level: &str) -> String {
    format!("secrets of {level}")
}

/// The level of a game that could rank.
pub(crate) fn level_of(listing: &Listing) -> Option<String> {
    Some(level_key(&listing.id.as_ref().filter(|_| listing.ranks)?.parse().ok()?))
}

fn has_seen(storage: &impl Storage, roster: &Roster, player: Id, what: &str) -> Result<bool, StoreError> {
    for id in roster.all_ids(player) {
        if storage.has_seen(id, what)? {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(crate) fn has_started(storage: &impl Storage, roster: &Roster, player: Id, level: &str) -> bool {
    has_seen(storage, roster, player, level).unwrap_or(false)
}

/// Whether somebody here gave up that daily level, or exported it. Another name would else give a try with the secrets.
pub(crate) fn is_spoiled(storage: &impl Storage, level: &str) -> bool {
    storage.has_seen(EVERYONE, &secrets_of(level)).unwrap_or(false)
}

fn has_resigned(game: &dyn AnySession) -> bool {
    game.status() == Status::Lost && game.moves_from(game.position().saturating_sub(1)) == ["resign"]
}

/// What those at `table` have seen.
pub(crate) fn seen_at(table: &dyn Table, listing: &Listing, is_exported: bool) -> Vec<Seen> {
    let mut seen = Vec::new();
    for (game, seat) in table.sessions().into_iter().zip(listing.identity.seats.iter().cycle()) {
        let Some((player, level)) = seat.player.zip(game.id().map(level_key)) else { continue };
        let is_over = game.status().is_over();
        if is_over || is_exported {
            seen.push((player, secrets_of(&level)));
        }
        if listing.identity.is_daily && (has_resigned(game) || is_exported && !is_over) {
            seen.push((EVERYONE, secrets_of(&level)));
        }
        seen.push((player, level));
    }
    seen
}

/// Notes what has been `seen`. Whoever sees a level's secrets has had help in their other games of it.
pub(crate) fn note(storage: &impl Storage, roster: &Roster, seen: &[Seen]) -> Result<(), StoreError> {
    storage.note_seen(seen)?;
    if seen.iter().any(|(_, what)| what.starts_with(&secrets_of(""))) {
        let is_concerned = |level: &str| seen.iter().any(|(_, what)| *what == secrets_of(level));
        settle(storage, roster, &Filter::unfinished(), is_concerned)?;
    }
    Ok(())
}

/// After copies have merged or players have joined, each player again has one first try at a level.
pub(crate) fn settle_all(storage: &impl Storage, roster: &Roster) -> Result<(), StoreError> {
    settle(storage, roster, &Filter::default(), |_| true)
}

fn settle(
    storage: &impl Storage,
    roster: &Roster,
    filter: &Filter,
    is_concerned: impl Fn(&str) -> bool,
) -> Result<(), StoreError> {
    let mut tries: HashMap<_, Vec<Listing>> = HashMap::new();
    for listing in roster.list(storage, filter)? {
        if let Some(key) =
            listing.identity.owner().zip(level_of(&listing).filter(|level| is_concerned(level)))
        {
            tries.entry(key).or_default().push(listing);
        }
    }
    for ((player, level), tries) in tries {
        let Some(first) = tries.iter().min_by_key(|own| precedence(own)) else { continue };
        for listing in tries.iter().filter(|own| !own.assisted) {
            let is_live = !listing.is_over();
            let knows_secrets = is_live && has_seen(storage, roster, player, &secrets_of(&level))?;
            let is_other_ending =
                !is_live && first.save != listing.save && first.identity.id == listing.identity.id;
            let is_later = first.moves > 0 && first.started < listing.started || is_other_ending;
            if knows_secrets || is_later || is_live && is_spoiled(storage, &level) {
                mark_assisted(storage, listing.save, knows_secrets)?;
            }
        }
    }
    Ok(())
}

/// Of one player's tries at a level, the least is the first. One that was only opened has given nothing away. Nothing
/// tells which of two continuations ended first, and that showed the secrets, so the worse counts.
pub(crate) fn precedence(listing: &Listing) -> impl Ord + use<> {
    (listing.moves == 0, listing.started, !listing.is_over(), listing.merit, listing.assisted, listing.save)
}

/// A game is no daily level's first try once its player `has_ended_another`.
fn mark_assisted(storage: &impl Storage, save: u64, has_ended_another: bool) -> Result<(), StoreError> {
    // A save that does not open is left as it is.
    let Ok(mut stored) = storage.load(save) else { return Ok(()) };
    stored.mark_assisted();
    stored.listing.identity.is_daily &= !has_ended_another;
    stored.store(storage)
}
