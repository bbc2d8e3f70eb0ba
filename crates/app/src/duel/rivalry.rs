//! The record of wins between two players.

use fogbound_battleship::Duel;
use fogbound_engine::{Name, Status, text};
use serde::Serialize;
use ts_rs::TS;

use crate::{Filter, Listing, Storage, StoreError};

/// How two players' duels have gone. Imported duels, and those with help, do not count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Rivalry {
    /// Who played side one of their last duel.
    pub name: String,
    /// The other player.
    pub opponent: String,
    /// The duels that `name` won.
    pub wins: u64,
    /// The duels that `opponent` won.
    pub losses: u64,
}

/// The duels that ended here, newest first.
pub(crate) fn finished_duels(
    storage: &impl Storage,
    name: Option<&Name>,
) -> Result<Vec<Listing>, StoreError> {
    let filter =
        Filter { game: Some(Duel::NAME.to_owned()), name_key: name.map(Name::key), ..Filter::default() };
    let mut duels = storage.list(&filter)?;
    duels.retain(|duel| !duel.imported && duel.status != Status::Playing.to_string());
    Ok(duels)
}

fn key(name: &str) -> String {
    Name::<200>::from_stored(name).map_or_else(|_| name.to_owned(), |name| name.key())
}

impl Rivalry {
    /// Each pair of players, those who met last first.
    pub(crate) fn all(storage: &impl Storage) -> Result<Vec<Self>, StoreError> {
        let mut pairs: Vec<([String; 2], Self)> = Vec::new();
        for duel in finished_duels(storage, None)?.into_iter().filter(|duel| !duel.assisted) {
            let Some(opponent) = duel.opponent else { continue };
            let keys = [key(&duel.name), key(&opponent)];
            let known = pairs.iter().position(|(pair, _)| keys.iter().all(|key| pair.contains(key)));
            let index = known.unwrap_or(pairs.len());
            pairs.extend(
                known
                    .is_none()
                    .then(|| (keys.clone(), Self { name: duel.name, opponent, wins: 0, losses: 0 })),
            );
            let (pair, rivalry) = &mut pairs[index];
            let is_win = (duel.status == Status::Won.to_string()) == (*pair == keys);
            *(if is_win { &mut rivalry.wins } else { &mut rivalry.losses }) += 1;
        }
        Ok(pairs.into_iter().map(|(_, rivalry)| rivalry).collect())
    }

    pub(crate) fn between(storage: &impl Storage, names: &[Name; 2]) -> Option<Self> {
        let is_theirs =
            |own: &Self| names.iter().all(|name| name.matches(&own.name) || name.matches(&own.opponent));
        Self::all(storage).ok()?.into_iter().find(is_theirs)
    }

    /// Such as "Ann has 3 wins, and Bo has 1."
    pub fn in_words(&self) -> String {
        let wins = text::count(self.wins, "win", "wins");
        format!("{} has {wins}, and {} has {}.", self.name, self.opponent, self.losses)
    }
}
