//! The record of wins between two players.

use fogbound_catalog::{Host, Table};
use fogbound_engine::{Name, Status, text};
use serde::Serialize;
use ts_rs::TS;

use crate::error::{AppError, StoreError};
use crate::service::Service;
use crate::storage::listing::Listing;
use crate::storage::{Filter, Storage};

/// How two players' games of one kind have gone. Imported games, and those with help, do not count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Rivalry {
    /// The game's title.
    pub title: &'static str,
    /// Who had the first seat in their last game.
    pub name: String,
    /// The other player.
    pub opponent: String,
    /// The games that `name` won.
    pub wins: u64,
    /// The games that `name` lost.
    pub losses: u64,
}

/// The saves of `game` that ended here, newest first.
pub(crate) fn finished_games(
    storage: &impl Storage,
    game: &str,
    name: Option<&Name>,
) -> Result<Vec<Listing>, StoreError> {
    let mut listings = storage.list(&Filter {
        game: Some(game.to_owned()),
        name_key: name.map(Name::key),
        ..Filter::default()
    })?;
    listings.retain(|listing| !listing.imported && listing.status != Status::Playing.to_string());
    Ok(listings)
}

fn key(name: &str) -> String {
    Name::<200>::from_stored(name).map_or_else(|_| name.to_owned(), |name| name.key())
}

impl<S: Storage, H: Host> Service<S, H> {
    /// The record of each pair of players, game by game. Those who met last come first.
    pub fn rivalries(&self) -> Result<Vec<Rivalry>, AppError> {
        let mut rivalries = Vec::new();
        for game in fogbound_catalog::games_for_two() {
            rivalries.extend(Rivalry::all(&self.storage, game.rulebook.name, game.rulebook.title)?);
        }
        Ok(rivalries)
    }
}

impl Rivalry {
    fn all(storage: &impl Storage, game: &str, title: &'static str) -> Result<Vec<Self>, StoreError> {
        let mut pairs: Vec<([String; 2], Self)> = Vec::new();
        for listing in finished_games(storage, game, None)?.into_iter().filter(|listing| !listing.assisted) {
            let Some(opponent) = listing.opponent else { continue };
            let keys = [key(&listing.name), key(&opponent)];
            let known = pairs.iter().position(|(pair, _)| keys.iter().all(|key| pair.contains(key)));
            let index = known.unwrap_or(pairs.len());
            if known.is_none() {
                pairs.push((keys.clone(), Self { title, name: listing.name, opponent, wins: 0, losses: 0 }));
            }
            let (pair, rivalry) = &mut pairs[index];
            if (listing.status == Status::Won.to_string()) == (*pair == keys) {
                rivalry.wins += 1;
            } else {
                rivalry.losses += 1;
            }
        }
        Ok(pairs.into_iter().map(|(_, rivalry)| rivalry).collect())
    }

    /// That of the players at `table`.
    pub(crate) fn at(storage: &impl Storage, table: &dyn Table) -> Option<Self> {
        let (game, seats) = (table.first_position().rulebook(), table.seats());
        let is_theirs = |own: &Self| {
            seats.iter().all(|seat| seat.name.matches(&own.name) || seat.name.matches(&own.opponent))
        };
        Self::all(storage, game.name, game.title).ok()?.into_iter().find(is_theirs)
    }

    /// Such as "Ann has 3 wins, and Bo has 1."
    pub fn in_words(&self) -> String {
        let wins = text::count(self.wins, "win", "wins");
        format!("{} has {wins}, and {} has {}.", self.name, self.opponent, self.losses)
    }
}
