//! The player's name and portrait.

use fogbound_encounter::Portrait;
use fogbound_engine::Name;

use super::Service;
use crate::{
    AppError, Filter, Host, Likeness, Picture, Profile, ProfileChange, Setting, Storage, Uploaded, portraits,
};

impl<S: Storage, H: Host> Service<S, H> {
    pub(super) fn profile(&self, name: Name) -> Profile {
        let (portrait, can_keep_games) =
            (self.storage.likeness(&name).ok().flatten(), !self.unnamed_games(&name).is_empty());
        Profile {
            name,
            portrait,
            portraits: Portrait::ALL.to_vec(),
            can_keep_games,
            asks_before_help: Setting::AsksBeforeHelp.get(&self.storage).unwrap_or(true),
        }
    }

    /// The games that `name` has played here, if that is only the name of a player who has chosen none.
    fn unnamed_games(&self, name: &Name) -> Vec<u64> {
        let filter = Filter { name_key: Some(name.key()), ..Filter::default() };
        let listings = (*name == Name::default()).then(|| self.storage.list(&filter).ok()).flatten();
        listings
            .iter()
            .flatten()
            .filter(|listing| !listing.is_match && listing.opponent.is_none() && !listing.imported)
            .map(|listing| listing.save)
            .collect()
    }

    pub(super) fn change_profile(&self, change: &ProfileChange, before: &Name) -> Result<Profile, AppError> {
        let name: Name = change.name.parse().map_err(AppError::refused)?;
        let chosen = change.portrait.as_ref().map(|likeness| self.checked(likeness)).transpose()?;
        let shown = self.storage.likeness(before)?;
        let games = if change.keep_games && name.key() != before.key() {
            self.unnamed_games(before)
        } else {
            Vec::new()
        };
        if !games.is_empty() {
            self.storage.sign_over(&games, before, &name)?;
        }
        self.storage.set_name(&name)?;

        // A portrait that was merely left selected from the last player must not replace this one's own.
        let left_selected = shown.clone().unwrap_or_else(|| Likeness::Named(Portrait::ALL[0].to_string()));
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

    pub(super) fn add_picture(&self, bytes: &[u8]) -> Result<Uploaded, AppError> {
        portraits::check(bytes)?;
        Ok(Uploaded { portrait: self.storage.add_picture(bytes)? })
    }

    pub(super) fn picture(&self, number: u64) -> Result<Picture, AppError> {
        let bytes =
            self.storage.picture(number)?.ok_or_else(|| AppError::missing("there is no such picture"))?;
        Ok(Picture { media_type: portraits::media_type(&bytes)?, bytes })
    }
}
