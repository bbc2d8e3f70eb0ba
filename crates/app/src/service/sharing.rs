//! Levels that come and go as links, and saves that come and go as one file.

use fogbound_catalog::{AnySession, Source};
use fogbound_engine::Name;

use super::Service;
use crate::link::{self, Linked};
use crate::{AppError, Export, Filter, Host, Item, LinkReply, Origin, Replay, SaveView, Storage, archive};

impl<S: Storage, H: Host> Service<S, H> {
    pub(super) fn link(&self, replay: &Replay, with_score: bool) -> Result<LinkReply, AppError> {
        let game = replay.whole();
        if replay.round().is_some() && game.id.is_none() {
            return Err(AppError::refused("a match's level can be shared when that game has ended"));
        }
        link::write(game.session(), with_score)
    }

    pub(super) fn link_to_file(&self, game: &str, text: String) -> Result<LinkReply, AppError> {
        let source = Source::file(fogbound_catalog::find(game).map_err(AppError::missing)?, text);
        link::write(&*source.start(self.host.draw_seed()).map_err(AppError::refused)?, false)
    }

    pub(super) fn follow_link(&self, typed: &str, viewer: &Name) -> Result<SaveView, AppError> {
        let Linked { mut game, challenge } = link::read(typed)?;
        game.sign(viewer.clone(), self.host.now());
        let shown = match self.unfinished_from_file(&*game) {
            Some(save) => self.resumed(save, viewer)?,
            None => self.resume_or_begin(Item::Game(game), Origin::Fresh, viewer)?,
        };
        let Some(challenge) = challenge else { return Ok(shown) };
        self.with(&shown.save.clone(), |open| {
            open.save.set_challenge(challenge);
            Ok(SaveView { notice: shown.notice, ..SaveView::new(open, viewer, &self.storage) })
        })
    }

    /// Opening a link again goes back to its game, also where the level has no ID to know it by.
    fn unfinished_from_file(&self, game: &dyn AnySession) -> Option<u64> {
        let level = game.id().is_none().then(|| game.record().level)?;
        let filter = Filter { unfinished: true, name_key: Some(game.name().key()), ..Filter::default() };
        let listings = self.storage.list(&filter).ok()?.into_iter();
        let has_level = |&save: &u64| {
            let records = self.storage.load(save).map(|stored| stored.records).unwrap_or_default();
            records.first().is_some_and(|record| record.level.get() == level.get())
        };
        listings.filter(|own| own.preset.is_none() && !own.imported).map(|own| own.save).find(has_level)
    }

    pub(super) fn export_all(&self) -> Result<Export, AppError> {
        let unfinished = self.storage.list(&Filter { unfinished: true, ..Filter::default() })?;
        // The oldest goes first, so that the game to continue stays the same.
        let exports =
            unfinished.iter().rev().filter_map(|listing| self.export(&listing.save.to_string()).ok());
        let unmarked = exports.filter_map(|export| export.trouble).last();
        let (json, left_out) = archive::write(&self.storage)?;
        Ok(Export { json, is_help: !unfinished.is_empty(), trouble: unmarked, left_out })
    }
}
