//! Levels that come and go as links, and saves that come and go as files.

pub(crate) mod all_saves;
pub(crate) mod archive;
pub(crate) mod challenge;
pub(crate) mod channel;
pub(crate) mod link;
pub(crate) mod post;

use fogbound_catalog::{AnySession, GAMES, Host, Order, Source};
use serde::Serialize;

use self::all_saves::Restored;
use self::link::{LinkReply, Linked};
use self::post::Post;
use crate::error::AppError;
use crate::service::Service;
use crate::storage::listing::Origin;
use crate::storage::{Filter, Storage};
use crate::table::outbox::Outbox;
use crate::table::save::Declined;
use crate::table::start::Start;
use crate::table::view::SaveView;

/// A save, or all saves, as a file.
#[derive(Debug)]
pub struct Export {
    /// The file's text. It holds the secrets.
    pub json: String,
    /// Whether handing it out counts as help.
    pub is_help: bool,
    /// Why that could not be stored, if it could not.
    pub trouble: Option<String>,
    /// Words on the saves that are missing from a file of all saves, if any are.
    pub left_out: Option<String>,
}

/// What came of opening a file.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Opened {
    /// It was a level, or one save.
    One(Box<SaveView>),
    /// It was a file of all saves.
    All(Restored),
}

impl<S: Storage, H: Host> Service<S, H> {
    /// A link to the level of one of a save's games, and if asked for with its win as the score to beat. In a game
    /// that two devices play apart, it is the link to send to the other.
    pub fn link(&self, save: &str, slot: usize, with_score: bool) -> Result<LinkReply, AppError> {
        if let Some(link) = self.with(save, |open| Ok(Outbox::of(open)))?.and_then(|outbox| outbox.link) {
            return Ok(LinkReply { fragment: link.fragment });
        }
        let game = self.table(save).replay(slot)?.whole;
        match game.seen().session() {
            Some(session) if game.can_share => link::write(session, with_score),
            Some(_) => Err(AppError::refused("a match's level can be shared when that game has ended")),
            None => Err(AppError::refused("a game for two has no level to share")),
        }
    }

    /// A link to the level in a file's text.
    pub fn link_to_file(&self, game: &str, text: String) -> Result<LinkReply, AppError> {
        let source = Source::file(fogbound_catalog::find(game).map_err(AppError::missing)?, text);
        link::write(&*source.start(self.host.draw_seed()).map_err(AppError::refused)?, false)
    }

    pub(crate) fn follow_link(&self, typed: &str) -> Result<SaveView, AppError> {
        if let Some(post) = Post::read(typed)? {
            return self.follow_post(post);
        }
        let Linked { mut game, challenge } = link::read(typed)?;
        game.sign(self.player(), self.host.now());
        let shown = match self.unfinished_from_file(&*game) {
            Some(save) => self.resumed(save)?,
            None => self.sit_down(game.into(), Origin::Fresh)?,
        };
        let Some(challenge) = challenge else { return Ok(shown) };
        self.with(&shown.save, |open| {
            open.set_challenge(challenge);
            Ok(())
        })?;
        Ok(SaveView { notice: shown.notice, ..self.table(&shown.save).show(None)? })
    }

    /// Opening a link again goes back to its game, also where the level has no ID to know it by.
    fn unfinished_from_file(&self, game: &dyn AnySession) -> Option<u64> {
        let level = game.id().is_none().then(|| game.record().level)?;
        let listings = self.saves_of(game.name(), &Filter::unfinished()).into_iter();
        let has_level = |&save: &u64| {
            let records = self.storage.load(save).map(|stored| stored.records).unwrap_or_default();
            records.first().is_some_and(|record| record.level.get() == level.get())
        };
        listings.filter(|own| own.preset.is_none() && !own.imported).map(|own| own.save).find(has_level)
    }

    /// Checks and stores what an export gave.
    pub fn import(&self, json: &str) -> Result<Opened, AppError> {
        if archive::is_archive(json) {
            return self.import_all(json).map(Opened::All);
        }
        let table = fogbound_catalog::read_table(json).map_err(AppError::refused)?;
        Ok(Opened::One(self.sit_down(table, Origin::Imported)?.into()))
    }

    /// Opens a file of any kind: as an import, or as a level of the game that it is for.
    pub fn open_file(&self, text: String) -> Result<Opened, AppError> {
        if text.trim_start().starts_with('{') {
            return self.import(&text);
        }
        let game = GAMES.iter().find(|game| game.recognizes_file(&text));
        let game = game.ok_or_else(|| {
            AppError::refused("that is not a level of one of the games, or an exported game")
        })?;
        Ok(Opened::One(self.start(Start::File { game: game.name().to_owned(), text })?.into()))
    }

    /// One save as a file.
    pub fn export(&self, save: &str) -> Result<Export, AppError> {
        self.with(save, |open| {
            // A move in another window is no reason to refuse.
            while let Err(declined) = open.apply(0, &Order::Export) {
                if declined != Declined::Stale {
                    return Err(declined.into());
                }
            }
            let (table, trouble) = (open.table(), open.trouble().map(ToString::to_string));
            Ok(Export { json: table.to_json(), is_help: !table.status().is_over(), trouble, left_out: None })
        })
    }
}
