//! Who is playing: their name and portrait, and the others who play here.

use std::collections::HashMap;

use fogbound_catalog::Host;
use fogbound_engine::{Name, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::portraits::{self, Likeness, Picture};
use super::roster::Roster;
use super::tries;
use crate::error::AppError;
use crate::games::encounter;
use crate::service::Service;
use crate::storage::identity::Id;
use crate::storage::listing::Listing;
use crate::storage::setting::Setting;
use crate::storage::{Filter, Storage};

/// Who is playing.
#[derive(Debug, Serialize, TS)]
pub struct Profile {
    /// The name on new games.
    #[ts(type = "string")]
    pub name: Name,
    /// How they have chosen to be drawn.
    pub portrait: Option<Likeness>,
    /// The built-in portraits.
    pub portraits: Vec<String>,
    /// Whether they have games. Then another name may be their own new one, or somebody else's.
    pub can_keep_games: bool,
    /// The other players who have games here.
    pub others: Vec<Player>,
    /// Whether to ask before help marks a game as assisted.
    pub asks_before_help: bool,
}

/// A player who has games here.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Player {
    /// What they are known by.
    pub id: Id,
    #[serde(skip)]
    name: Name,
    /// Such as "Ann (3 games)". It names one of their saves if that tells two players apart.
    pub label: String,
    /// What to ask before joining them with the one who is playing.
    pub join_question: String,
}

/// A new name and perhaps a portrait, or another player.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct ProfileChange {
    /// As it was typed.
    #[ts(as = "Option<String>", optional)]
    pub name: String,
    /// In place of a name, one of [`Profile::others`].
    #[ts(optional = nullable)]
    pub player: Option<Id>,
    /// How to be drawn from now on.
    #[ts(optional = nullable)]
    pub portrait: Option<Likeness>,
    /// Whether the same person goes on playing, with all their games. That renames them, or joins them with `player`.
    pub keep_games: bool,
}

impl<S: Storage, H: Host> Service<S, H> {
    /// Who is playing.
    pub fn profile(&self) -> Profile {
        let roster = self.roster();
        self.profile_among(&roster, &roster.list(&self.storage, &Filter::default()).unwrap_or_default())
    }

    /// `saves` are all that there are.
    pub(crate) fn profile_among(&self, roster: &Roster, saves: &[Listing]) -> Profile {
        let (name, viewer) = (self.name_in(roster), self.viewer(roster));
        let mut games: HashMap<Id, Vec<u64>> = HashMap::new();
        for listing in saves.iter().filter(|listing| !listing.imported) {
            for player in listing.identity.seats.iter().filter_map(|seat| seat.player) {
                games.entry(player).or_default().push(listing.save);
            }
        }
        let mut namesakes: HashMap<String, usize> = HashMap::new();
        for (_, name) in roster.names().filter(|&(id, _)| games.contains_key(&id) || Some(id) == viewer) {
            *namesakes.entry(name.key()).or_default() += 1;
        }
        let other = |(id, other): (Id, &Name)| {
            let saves = games.get(&id)?;
            let example =
                if namesakes[&other.key()] > 1 { format!(", with save {}", saves[0]) } else { String::new() };
            let label = format!("{other} ({}{example})", text::count(saves.len(), "game", "games"));
            let join_question = format!(
                "Are you also {label}? Then those games, wins and lessons become one with yours. That cannot be undone."
            );
            Some(Player { id, name: other.clone(), label, join_question })
        };
        let mut others: Vec<_> =
            roster.names().filter(|&(id, _)| Some(id) != viewer).filter_map(other).collect();
        others.sort_by_cached_key(|other| other.name.key());
        Profile {
            name,
            portrait: viewer.and_then(|id| roster.portrait(id)).cloned(),
            portraits: encounter::portraits(),
            can_keep_games: viewer.is_some_and(|id| games.contains_key(&id)),
            others,
            asks_before_help: Setting::AsksBeforeHelp.get(&self.storage).unwrap_or(true),
        }
    }

    /// Renames the player, joins them with another, or lets somebody else play.
    pub fn change_profile(&self, change: &ProfileChange) -> Result<Profile, AppError> {
        let chosen = change.portrait.as_ref().map(|likeness| self.checked(likeness)).transpose()?;
        // Unsaved games go by the name that they were begun under, until they are stored.
        self.save_all();
        let (name, is_same_person) = self.outcome_of(change)?;
        Roster::change(&self.storage, |storage, roster| {
            let (before, named) = (self.viewer(roster), change.player.or_else(|| roster.named(&name)));
            let kept = before.filter(|_| is_same_person);
            let player = kept.or(named).unwrap_or_else(|| Id::draw(&self.host));

            // A portrait that was merely left selected from the last player must not replace this one's own.
            let left_selected = before.and_then(|id| roster.portrait(id)).cloned();
            let left_selected =
                left_selected.unwrap_or_else(|| Likeness::Named(encounter::portraits().remove(0)));
            let has_own = named != before && named.is_some_and(|id| roster.portrait(id).is_some());
            let chosen = chosen.filter(|likeness| !has_own || *likeness != left_selected);

            if let Some(other) = named.filter(|&other| roster.main_id(other) != roster.main_id(player)) {
                roster.join(player, other);
                tries::settle_all(storage, roster)?;
            }
            if roster.name(player) != Some(&name) {
                roster.rename(player, &name, self.host.now());
            }
            if let Some(likeness) = chosen.filter(|likeness| roster.portrait(player) != Some(likeness)) {
                roster.set_portrait(player, likeness, self.host.now());
            }
            roster.current = Some(player);
            Ok(())
        })?;
        Ok(self.profile())
    }

    /// The name of whoever plays afterwards, and whether that is who plays now.
    fn outcome_of(&self, change: &ProfileChange) -> Result<(Name, bool), AppError> {
        let Profile { name: own, can_keep_games, others, .. } = self.profile();
        if let Some(id) = change.player {
            let other = others.into_iter().find(|other| other.id == id);
            let other = other.ok_or_else(|| AppError::missing("there is no such player"))?;
            return Ok((
                if change.keep_games && own != Name::default() { own } else { other.name },
                change.keep_games,
            ));
        }
        let name: Name = change.name.parse().map_err(AppError::refused)?;
        if own.matches(name.as_str()) {
            return Ok((if can_keep_games && !change.keep_games { own } else { name }, true));
        }
        match others.into_iter().find(|other| other.name.matches(name.as_str())) {
            // Joining cannot be undone, so a name alone never does it.
            Some(_) if change.keep_games && can_keep_games => Err(AppError::refused(format!(
                "{name} is another player here; choose another name, or join them if you are both"
            ))),
            Some(other) => Ok((other.name, false)),
            None => Ok((name, change.keep_games)),
        }
    }

    fn checked(&self, likeness: &Likeness) -> Result<Likeness, AppError> {
        match likeness {
            Likeness::Named(named) => portraits::named(named),
            Likeness::Picture(number) => self.picture(*number).map(|_| likeness.clone()),
        }
    }

    /// Stores a portrait, and gives its number.
    pub fn add_picture(&self, bytes: &[u8]) -> Result<u64, AppError> {
        portraits::check(bytes)?;
        Ok(self.storage.add_picture(bytes)?)
    }

    /// The portrait of that number.
    pub fn picture(&self, number: u64) -> Result<Picture, AppError> {
        let bytes =
            self.storage.picture(number)?.ok_or_else(|| AppError::missing("there is no such picture"))?;
        Ok(Picture { media_type: portraits::media_type(&bytes)?, bytes })
    }
}
