//! The record of wins between two players.

use fogbound_catalog::Host;
use fogbound_engine::{Status, text};
use serde::Serialize;
use ts_rs::TS;

use super::roster::Roster;
use crate::error::{AppError, StoreError};
use crate::service::Service;
use crate::storage::identity::Id;
use crate::storage::listing::{Listing, title_of};
use crate::storage::{Filter, Storage};

/// How two players' games of one kind have gone. Imported games, and wins with help, do not count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Rivalry {
    /// The game's title.
    pub title: String,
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
    roster: &Roster,
    game: &str,
) -> Result<Vec<Listing>, StoreError> {
    let mut listings = roster.list(storage, &Filter::of_game(game))?;
    listings.retain(|listing| !listing.imported && listing.is_over());
    Ok(listings)
}

/// Two players who have been joined are no pair.
fn pair_at(listing: &Listing) -> Option<[Id; 2]> {
    let [one, other] = &listing.identity.seats[..] else { return None };
    (one.key() != other.key()).then(|| [one.key(), other.key()])
}

fn is_same_pair(pair: [Id; 2], [one, other]: [Id; 2]) -> bool {
    pair == [one, other] || pair == [other, one]
}

impl<S: Storage, H: Host> Service<S, H> {
    /// The record of each pair of players, game by game. Those who met last come first.
    pub fn rivalries(&self) -> Result<Vec<Rivalry>, AppError> {
        let mut rivalries = Vec::new();
        for game in fogbound_catalog::games_for_two() {
            let pairs = Rivalry::all(&self.storage, &self.roster(), game.rulebook.name)?;
            rivalries.extend(pairs.into_iter().map(|(_, rivalry)| rivalry));
        }
        Ok(rivalries)
    }
}

impl Rivalry {
    fn all(storage: &impl Storage, roster: &Roster, game: &str) -> Result<Vec<([Id; 2], Self)>, StoreError> {
        let mut pairs: Vec<([Id; 2], Self)> = Vec::new();
        for listing in finished_games(storage, roster, game)? {
            let is_won = listing.status == Status::Won.to_string();
            let Some(keys) = pair_at(&listing).filter(|_| !(is_won && listing.assisted)) else { continue };
            let known = pairs.iter().position(|&(pair, _)| is_same_pair(pair, keys));
            let index = known.unwrap_or(pairs.len());
            if known.is_none() {
                let (title, opponent) = (title_of(game).to_owned(), listing.opponent.unwrap_or_default());
                pairs.push((keys, Self { title, name: listing.name, opponent, wins: 0, losses: 0 }));
            }
            let (pair, rivalry) = &mut pairs[index];
            if is_won == (*pair == keys) {
                rivalry.wins += 1;
            } else {
                rivalry.losses += 1;
            }
        }
        Ok(pairs)
    }

    /// That of the players of a save.
    pub(crate) fn at(storage: &impl Storage, listing: &Listing) -> Option<Self> {
        let (roster, mut listing) = (Roster::load(storage).ok()?, listing.clone());
        roster.relabel(&mut listing);
        let (theirs, all) = (pair_at(&listing)?, Self::all(storage, &roster, &listing.game).ok()?);
        all.into_iter().find(|&(pair, _)| is_same_pair(pair, theirs)).map(|(_, rivalry)| rivalry)
    }

    /// Such as "Ann has 3 wins, and Bo has 1."
    pub fn in_words(&self) -> String {
        let wins = text::count(self.wins, "win", "wins");
        format!("{} has {wins}, and {} has {}.", self.name, self.opponent, self.losses)
    }
}
