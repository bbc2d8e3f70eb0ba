//! The first screen, and the lists.

use fogbound_catalog::{Entry, GAMES, Host, Rulebook};
use fogbound_engine::{GameId, Name, Preset, text};
use serde::Serialize;
use ts_rs::TS;

use crate::error::AppError;
use crate::players::daily::Daily;
use crate::players::profile::Profile;
use crate::players::ranking::Ranking;
use crate::service::Service;
use crate::storage::listing::Listing;
use crate::storage::{Filter, Storage};
use crate::table::help::help_warning;

/// Someone with this many saves, or with a win, is no longer led to the first lesson.
const NEWCOMERS_SAVES: u32 = 5;

/// What the first screen offers.
#[derive(Debug, Serialize, TS)]
pub struct Home {
    /// The games, in order.
    pub games: Vec<GameTitle>,
    /// Who is playing.
    pub profile: Profile,
    /// Why games will not be saved, if they will not.
    pub trouble: Option<String>,
    /// The game to continue.
    pub unfinished: Option<Unfinished>,
    /// The lesson to start with, for a player who has few saves and no win.
    pub first_lesson: Option<FirstLesson>,
}

/// A game, its levels and its help.
#[derive(Debug, Serialize, TS)]
#[allow(missing_docs, reason = "documented on the catalog's Entry")]
pub struct GameTitle {
    #[serde(flatten)]
    pub rulebook: Rulebook,
    pub summary: &'static str,
    pub presets: Vec<PresetView>,
    pub default_preset: &'static str,
    #[serde(skip)]
    pub daily: GameId,
    /// How the viewer stands with that level.
    pub today: Daily,
}

/// A kind of level, and how the viewer has done on it.
#[derive(Debug, Serialize, TS)]
pub struct PresetView {
    /// The kind of level.
    #[serde(flatten)]
    pub preset: Preset,
    /// A lesson's title, or else the name.
    pub title: &'static str,
    /// The viewer's best win. One without help comes before one with.
    pub best: Option<String>,
}

/// The save that was played last, of those that are not finished.
#[derive(Debug, Serialize, TS)]
pub struct Unfinished {
    /// Its line in the list.
    #[serde(flatten)]
    pub listing: Listing,
    /// Its [`Listing::title`].
    pub title: String,
    /// The same with its moves, and with whose it is unless it is the viewer's.
    pub label: String,
    /// Whether it is the viewer's own game.
    #[serde(skip)]
    pub is_own: bool,
}

/// A line of a list, with the title of its game or its table.
#[derive(Debug, Serialize, TS)]
pub struct Titled<Line> {
    /// The line.
    #[serde(flatten)]
    pub line: Line,
    /// Its title.
    pub title: String,
}

/// A part of the list of saves.
#[derive(Debug, Serialize, TS)]
pub struct SavesPage {
    /// Newest first.
    pub saves: Vec<Titled<Listing>>,
    /// Whether older ones follow.
    pub more: bool,
    /// What to ask before exporting an unfinished game that is not assisted, unless the player wants no asking.
    pub help_warning: Option<&'static str>,
}

/// The level to start with.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FirstLesson {
    /// The words of the offer.
    pub label: &'static str,
    /// The game's name in commands.
    pub game: &'static str,
    /// The preset.
    pub preset: &'static str,
}

impl<S: Storage, H: Host> Service<S, H> {
    /// The games, the profile and the game to continue.
    pub fn home(&self) -> Home {
        let viewer = &self.player();
        let own_wins = self.storage.list(&Filter {
            ranked_wins: true,
            name_key: Some(viewer.key()),
            ..Filter::default()
        });
        let own_wins = own_wins.unwrap_or_default();
        let own_scores = Ranking::of_wins(own_wins.clone());
        let title = |game: &'static Entry| {
            let with_best = |&preset: &Preset| {
                let best =
                    own_scores.iter().find(|line| line.game == game.name() && line.preset == preset.name());
                PresetView { preset, title: preset.title(), best: best.map(|line| line.score.clone()) }
            };
            let daily = game.daily_id(&self.host);
            let first_try = Daily::first_try(&self.storage, game, &daily, &viewer.key());
            GameTitle {
                rulebook: game.rulebook(),
                summary: game.summary(),
                presets: game.presets().iter().map(with_best).collect(),
                default_preset: game.default_preset(),
                today: Daily::new(game, &daily, first_try, &own_wins),
                daily,
            }
        };
        let unfinished = self.storage.list(&Filter { unfinished: true, limit: Some(1), ..Filter::default() });
        let saves = self.storage.list(&Filter { limit: Some(NEWCOMERS_SAVES), ..Filter::default() });
        let is_newcomer = own_wins.is_empty() && saves.unwrap_or_default().len() < NEWCOMERS_SAVES as usize;
        Home {
            first_lesson: GAMES.iter().find_map(first_lesson).filter(|_| is_newcomer),
            games: GAMES.iter().map(title).collect(),
            profile: self.profile(viewer.clone()),
            trouble: unfinished.as_ref().err().map(text::sentence),
            unfinished: unfinished.unwrap_or_default().pop().map(|listing| to_continue(listing, viewer)),
        }
    }

    /// Each player's best wins.
    pub fn scores(&self) -> Result<Vec<Titled<Ranking>>, AppError> {
        let wins = self.storage.list(&Filter { ranked_wins: true, ..Filter::default() })?;
        Ok(Ranking::of_wins(wins).into_iter().map(|line| Titled { title: line.table(), line }).collect())
    }

    /// Up to `limit` saves, newest first, after skipping `offset`.
    pub fn saves(&self, offset: u32, limit: u32) -> Result<SavesPage, AppError> {
        let listings =
            self.storage.list(&Filter { offset, limit: limit.checked_add(1), ..Filter::default() })?;
        let more = listings.len() > limit as usize;
        let saves =
            listings.into_iter().take(limit as usize).map(|line| Titled { title: line.title(), line });
        Ok(SavesPage { saves: saves.collect(), more, help_warning: help_warning(&self.storage, false) })
    }
}

fn first_lesson(game: &Entry) -> Option<FirstLesson> {
    let lesson = game.presets().iter().find(|preset| !preset.is_seeded())?;
    Some(FirstLesson { label: "New here? Start with a lesson", game: game.name(), preset: lesson.name() })
}

fn to_continue(listing: Listing, viewer: &Name) -> Unfinished {
    let (title, moves) = (listing.title(), text::count(listing.moves, "move", "moves"));
    let progress = if listing.moves > 0 { format!(", after {moves}") } else { String::new() };
    let is_own = !listing.is_match && listing.name_key == viewer.key();
    let label =
        if is_own { format!("{title}{progress}") } else { format!("{}'s {title}{progress}", listing.name) };
    Unfinished { listing, title, label, is_own }
}
