//! A save as a viewer may see it. All that is told of a game comes from its view, until it ends.

use std::collections::BTreeMap;

use fogbound_battleship::Notation;
use fogbound_catalog::{AnySession, Item};
use fogbound_engine::{GameId, Name, Preset, text};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use ts_rs::TS;

use crate::ending::lesson_after;
use crate::open_saves::OpenSave;
use crate::{
    Daily, Ending, LastMove, Likeness, Marks, MatchView, Origin, Setting, Storage, StoreError, letters,
};

/// A game or a match in play.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct SaveView {
    /// What requests call it: its number, or a word while it cannot be stored. An order can change it.
    pub save: String,
    /// Differs for every position that it has been in.
    pub version: String,
    /// Whether every move is stored.
    pub is_stored: bool,
    /// Why the last change is not stored, as a sentence.
    pub trouble: Option<String>,
    /// The same as a value.
    #[serde(skip)]
    pub store_error: Option<StoreError>,
    /// Something to tell the player about their last order.
    pub notice: Option<String>,
    /// A friend's score to beat, and how the game stands against it, as sentences.
    pub challenge: Option<String>,
    /// Whether this is the viewer's game of a daily level.
    pub is_daily: bool,
    /// A line for friends, if this was a daily level and has ended.
    pub daily_result: Option<String>,
    /// What to ask before a hint, an overlay, undo, restart or export marks the game as assisted. `None` if it is
    /// marked already, or the player wants no asking.
    pub help_warning: Option<&'static str>,
    /// What to ask before a restart, while the game is in progress.
    pub restart_warning: Option<String>,
    /// The cells that the player has marked.
    #[ts(as = "Vec<(u16, u16)>")]
    pub marks: Marks,
    /// The last moves in words, oldest first.
    pub log: Vec<String>,
    /// The place of `game` in its match, or 0.
    pub slot: usize,
    /// The game to move in; after a match, the one that ended last.
    pub game: GameView,
    /// `None` for a single game.
    #[serde(rename = "match")]
    pub match_view: Option<MatchView>,
}

/// One game. In JSON it also has `extras`, and the fields of the bot protocol's position.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct GameView {
    /// The game's name in commands.
    pub game: &'static str,
    /// The name that players see.
    pub title: &'static str,
    /// A sentence on what to do.
    pub aim: String,
    /// What it takes to win, if the board does not show it.
    pub goal: Option<String>,
    /// A heading for the last move, if it deserves one.
    pub headline: Option<String>,
    /// How it ended, unless it goes on or is part of a match.
    pub ending: Option<Ending>,
    /// The level's ID. In a match it comes only with the game's end, as playing it alone would show the fleet.
    #[ts(type = "string | null")]
    pub id: Option<GameId>,
    /// Whether a screen shows the ID unasked. An ID gives the secrets, so a drawn one waits for the end or for sharing.
    pub shows_id: bool,
    /// The level's preset.
    pub preset: Option<&'static str>,
    /// Whether the level is a lesson.
    pub is_lesson: bool,
    /// The lesson after this one.
    pub next_lesson: Option<Preset>,
    /// The name of the advisor's overlay, if the game has one.
    pub overlay_name: Option<&'static str>,
    /// Whether its squares are named A1 to J10, on the board and in sentences.
    pub has_letters: bool,
    /// Who signs the game.
    #[ts(type = "string")]
    pub name: Name,
    /// What to call the player's character, if the game has one.
    #[ts(type = "string | null")]
    pub character: Option<Name>,
    /// How to draw that character.
    pub portrait: Option<Likeness>,
    /// Whether the player had help.
    pub assisted: bool,
    /// How many moves stand.
    pub position: usize,
    /// How many moves there are, the undone ones included.
    pub moves: usize,
    #[serde(flatten, serialize_with = "position_fields")]
    #[ts(skip)]
    session: Box<dyn AnySession>,
}

/// Only an app that sends JSON pays for writing out the level.
#[allow(clippy::borrowed_box, reason = "serde passes the field")]
fn position_fields<S: Serializer>(session: &Box<dyn AnySession>, serializer: S) -> Result<S::Ok, S::Error> {
    let (snapshot, extras) = (session.snapshot(true), session.extras());
    let mut fields: BTreeMap<&str, Option<&RawValue>> =
        serde_json::from_str(snapshot.get()).map_err(serde::ser::Error::custom)?;
    fields.remove("id");
    fields.insert("extras", extras.as_deref());
    serializer.collect_map(fields)
}

/// What decides how a game is shown, besides the game itself.
#[derive(Clone, Debug)]
pub(crate) struct Circumstances {
    is_in_match: bool,
    is_drawn: bool,
    has_letters: bool,
    /// `None` if the player has chosen no name.
    name: Option<Name>,
    portrait: Option<Likeness>,
}

impl Circumstances {
    /// A game that was begun under no name of one's own takes the viewer's.
    pub(crate) fn of(
        item: &Item,
        game: &dyn AnySession,
        origin: Origin,
        viewer: &Name,
        storage: &impl Storage,
    ) -> Self {
        let name = [game.name(), viewer].into_iter().find(|&name| *name != Name::default());
        let portrait =
            name.into_iter().chain([game.name()]).find_map(|name| storage.likeness(name).ok().flatten());
        Self {
            is_in_match: matches!(item, Item::Match(_)),
            is_drawn: origin == Origin::Drawn,
            has_letters: letters::are_used_in(game, storage),
            name: name.cloned(),
            portrait,
        }
    }
}

impl GameView {
    pub(crate) fn new(game: &dyn AnySession, circumstances: Circumstances) -> Self {
        let Circumstances { is_in_match, is_drawn, has_letters, name, portrait } = circumstances;
        let (session, entry) = (game.duplicate(), game.entry());
        let (preset, is_over) = (game.preset(), game.status().is_over());
        let is_lesson = preset.is_some_and(|preset| !preset.is_seeded());
        Self {
            game: entry.name(),
            title: entry.title(),
            aim: game.aim(),
            goal: game.goal(),
            headline: game.headline(),
            ending: Ending::of(game).filter(|_| !is_in_match),
            id: game.id().filter(|_| is_over || !is_in_match).cloned(),
            shows_id: is_over || is_lesson || !is_drawn && !is_in_match,
            preset: preset.map(Preset::name),
            is_lesson,
            next_lesson: lesson_after(game).copied(),
            overlay_name: entry.overlay_name(),
            has_letters,
            name: game.name().clone(),
            character: game.character_name().map(|own| name.unwrap_or(own)),
            portrait,
            assisted: game.is_assisted(),
            position: game.position(),
            moves: game.move_count(),
            session,
        }
    }

    /// The game with its types, for an app that draws from its view.
    pub fn session(&self) -> &dyn AnySession {
        &*self.session
    }

    /// One of the game's sentences, with its squares named as the player has chosen.
    pub fn restate(&self, sentence: &str) -> String {
        if self.has_letters { Notation::LETTERS.restate(sentence) } else { sentence.to_owned() }
    }

    /// What a screen calls the level unasked: its ID, or else its preset.
    pub fn level_name(&self) -> String {
        let id = self.id.as_ref().filter(|_| self.shows_id).map(ToString::to_string);
        id.unwrap_or_else(|| self.preset.unwrap_or("from a file").to_owned())
    }
}

impl SaveView {
    pub(crate) fn new<S: Storage>(open: &OpenSave<S>, viewer: &Name, storage: &S) -> Self {
        let item = open.save.item();
        let games = item.games();
        let view = |slot: usize| {
            GameView::new(
                games[slot],
                Circumstances::of(item, games[slot], open.save.origin(), viewer, storage),
            )
        };
        let (slot, match_view) = match item {
            Item::Match(played) => {
                let last = played.turns().last().map(|&slot| LastMove { slot, game: view(slot) });
                (
                    played.turn().or(played.turns().last().copied()).unwrap_or(0),
                    Some(MatchView::new(played, last)),
                )
            }
            _ => (0, None),
        };
        let (game, is_single) = (games[slot], match_view.is_none());
        let is_in_progress = is_single && game.position() > 0 && !game.status().is_over();
        let moves = text::count(game.position(), "move", "moves");
        let daily = open.save.number().and_then(|save| Daily::of_save(storage, save, game));
        let shown = view(slot);
        Self {
            is_daily: daily.is_some(),
            daily_result: daily.and_then(|daily| daily.result),
            help_warning: help_warning(storage).filter(|_| !game.is_assisted()),
            restart_warning: is_in_progress
                .then(|| format!("This takes back your {moves}. Redo can play them again.")),
            save: open.key(),
            version: open.version(),
            is_stored: open.save.is_stored(),
            trouble: open.save.trouble().map(text::sentence),
            store_error: open.save.trouble().cloned(),
            notice: None,
            challenge: open.save.challenge().map(|challenge| challenge.standing(games[slot])),
            marks: open.save.marks().clone(),
            log: item.log().iter().map(|line| shown.restate(line)).collect(),
            slot,
            game: shown,
            match_view,
        }
    }
}

pub(crate) fn help_warning(storage: &impl Storage) -> Option<&'static str> {
    let warning = "This counts as help. The game is marked as assisted, and a win then ranks apart.";
    Setting::AsksBeforeHelp.get(storage).unwrap_or(true).then_some(warning)
}
