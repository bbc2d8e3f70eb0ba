//! The player's name and portrait.

use fogbound_catalog::Host;
use fogbound_engine::Name;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::portraits::{self, Likeness, Picture};
use crate::error::AppError;
use crate::games::encounter;
use crate::service::Service;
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
    /// Whether they have played without choosing a name. Then they can keep those games when they choose one.
    pub can_keep_games: bool,
    /// Whether to ask before help marks a game as assisted.
    pub asks_before_help: bool,
}

/// A new name, and perhaps a portrait.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct ProfileChange {
    /// As it was typed.
    pub name: String,
    /// How to be drawn from now on.
    #[ts(optional = nullable)]
    pub portrait: Option<Likeness>,
    /// Whether it takes up the offer of [`Profile::can_keep_games`].
    #[serde(default)]
    pub keep_games: bool,
}

impl<S: Storage, H: Host> Service<S, H> {
    pub(crate) fn profile(&self, name: Name) -> Profile {
        let (portrait, can_keep_games) =
            (self.storage.likeness(&name).ok().flatten(), !self.unnamed_games(&name).is_empty());
        Profile {
            name,
            portrait,
            portraits: encounter::portraits(),
            can_keep_games,
            asks_before_help: Setting::AsksBeforeHelp.get(&self.storage).unwrap_or(true),
        }
    }

    /// The games that `name` has played here, if that is only the name of a player who has chosen none.
    fn unnamed_games(&self, name: &Name) -> Vec<Listing> {
        if *name != Name::default() {
            return Vec::new();
        }
        let mut listings = self
            .storage
            .list(&Filter { name_key: Some(name.key()), ..Filter::default() })
            .unwrap_or_default();
        listings.retain(|listing| !listing.is_match && !listing.imported);
        listings
    }

    /// Chooses the name on new games, and perhaps a portrait.
    pub fn change_profile(&self, change: &ProfileChange) -> Result<Profile, AppError> {
        let before = &self.player();
        let name: Name = change.name.parse().map_err(AppError::refused)?;
        let chosen = change.portrait.as_ref().map(|likeness| self.checked(likeness)).transpose()?;
        let shown = self.storage.likeness(before)?;
        let mut games = Vec::new();
        if change.keep_games && name.key() != before.key() {
            // Nobody can have played against themselves.
            let is_against_self =
                |listing: &Listing| listing.opponent.as_ref().is_some_and(|other| name.matches(other));
            games.extend(
                self.unnamed_games(before).iter().filter(|own| !is_against_self(own)).map(|own| own.save),
            );
        }
        if !games.is_empty() {
            self.storage.sign_over(&games, before, &name)?;
        }
        self.storage.set_name(&name)?;

        // A portrait that was merely left selected from the last player must not replace this one's own.
        let left_selected =
            shown.clone().unwrap_or_else(|| Likeness::Named(encounter::portraits().remove(0)));
        let has_own = name.key() != before.key() && self.storage.likeness(&name)?.is_some();
        let likeness = chosen
            .or(shown.filter(|_| !games.is_empty()))
            .filter(|likeness| !has_own || *likeness != left_selected);
        likeness.map(|likeness| self.storage.set_likeness(&name, &likeness)).transpose()?;
        Ok(self.profile(name))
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
