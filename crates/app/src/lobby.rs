//! The first screen, and the lists.

use std::collections::HashMap;

use fogbound_catalog::{Entry, GAMES, Host, Rulebook};
use fogbound_engine::{GameId, Preset, text};
use serde::Serialize;
use ts_rs::TS;

use crate::error::{AppError, StoreError};
use crate::players::daily::{self, Daily};
use crate::players::profile::Profile;
use crate::players::ranking::Ranking;
use crate::players::roster::Roster;
use crate::players::tries;
use crate::progress::leads::{self, Lead};
use crate::progress::practice::Practice;
use crate::service::Service;
use crate::storage::identity::Id;
use crate::storage::listing::Listing;
use crate::storage::merge::family;
use crate::storage::{Filter, Storage};

/// What the first screen offers.
#[derive(Debug, Serialize, TS)]
pub struct Home {
    /// The games, in order.
    pub games: Vec<GameTitle>,
    /// Who is playing.
    pub profile: Profile,
    /// Why games are not being saved, if they are not.
    pub trouble: Option<String>,
    /// The game to continue.
    pub unfinished: Option<Unfinished>,
    /// What to do next, the best first.
    pub leads: Vec<Lead>,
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
    /// The preset to play next, once the viewer is past the lessons.
    pub next_rung: Option<&'static str>,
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

/// The save that was played last, of those that are neither finished nor set aside.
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
    /// Why the list lacks the latest play, if it does.
    pub trouble: Option<String>,
}

impl<S: Storage, H: Host> Service<S, H> {
    /// The games, the profile and the game to continue.
    pub fn home(&self) -> Home {
        let roster = self.roster();
        let (viewer, saves) = (self.viewer(&roster), self.all_saves(&roster));
        let trouble = self.unsaved_trouble().or_else(|| saves.as_ref().err().map(text::sentence));
        let saves = saves.unwrap_or_default();
        let own: Vec<_> =
            saves.iter().filter(|listing| listing.identity.owner() == viewer).cloned().collect();
        let ratings = self.ratings();
        let own_wins = own.iter().filter(|own| own.is_ranked_win());
        let own_scores = Ranking::of_wins(own_wins.cloned().collect(), &ratings);
        let title = |game: &'static Entry| {
            let with_best = |&preset: &Preset| {
                let best =
                    own_scores.iter().find(|line| line.game == game.name() && line.preset == preset.name());
                PresetView { preset, title: preset.title(), best: best.map(|line| line.best.clone()) }
            };
            let daily = daily::id_of(game, self.host.today());
            let has_started = viewer
                .is_some_and(|id| tries::has_started(&self.storage, &roster, id, &tries::level_key(&daily)));
            let presets: Vec<_> = game.presets().iter().map(with_best).collect();
            GameTitle {
                rulebook: game.rulebook(),
                summary: game.summary(),
                next_rung: leads::next_rung(game, &presets, &own),
                presets,
                default_preset: game.default_preset(),
                today: Daily::new(game, &daily, &own, has_started),
                daily,
            }
        };
        let in_play = self.storage.list(&Filter::unfinished()).unwrap_or_default();
        let last_played =
            in_play.iter().find(|listing| !listing.identity.is_set_aside).map(|listing| listing.save);
        let unfinished = saves.iter().find(|listing| Some(listing.save) == last_played).cloned();
        let games: Vec<_> = GAMES.iter().map(title).collect();
        let puzzles =
            Practice::load(&self.storage, &roster, viewer).waiting(&own, &ratings, self.host.today());
        Home {
            leads: leads::leads(&games, &own, puzzles.len()),
            games,
            profile: self.profile_among(&roster, &saves),
            trouble,
            unfinished: unfinished.map(|listing| to_continue(listing, viewer)),
        }
    }

    /// Each player's best wins.
    pub fn scores(&self) -> Result<Vec<Titled<Ranking>>, AppError> {
        let wins = self.roster().list(&self.storage, &Filter { ranked_wins: true, ..Filter::default() })?;
        Ok(Ranking::of_wins(wins, &self.ratings())
            .into_iter()
            .map(|line| Titled { title: line.table(), line })
            .collect())
    }

    /// Up to `limit` saves, newest first, after skipping `offset`.
    pub fn saves(&self, offset: u32, limit: u32) -> Result<SavesPage, AppError> {
        let mut listings = self.all_saves(&self.roster())?.into_iter().skip(offset as usize);
        let page = listings.by_ref().take(limit as usize);
        let saves = page.map(|line| Titled { title: line.title(), line }).collect();
        let more = listings.next().is_some();
        Ok(SavesPage { saves, more, trouble: self.unsaved_trouble() })
    }

    /// Newest first. Where a game has several continuations, they are numbered.
    fn all_saves(&self, roster: &Roster) -> Result<Vec<Listing>, StoreError> {
        let mut listings = roster.list(&self.storage, &Filter::default())?;
        let mut games: HashMap<_, Vec<&mut Listing>> = HashMap::new();
        for listing in listings.iter_mut().rev() {
            games.entry((family(listing), listing.identity.owner())).or_default().push(listing);
        }
        for continuations in games.into_values().filter(|continuations| continuations.len() > 1) {
            continuations
                .into_iter()
                .zip(1..)
                .for_each(|(listing, number)| listing.continuation = Some(number));
        }
        Ok(listings)
    }
}

fn to_continue(listing: Listing, viewer: Option<Id>) -> Unfinished {
    let (title, moves) = (listing.title(), text::count(listing.moves, "move", "moves"));
    let progress = if listing.moves > 0 { format!(", after {moves}") } else { String::new() };
    let is_own = !listing.is_match && listing.identity.owner() == viewer;
    let label =
        if is_own { format!("{title}{progress}") } else { format!("{}'s {title}{progress}", listing.name) };
    Unfinished { listing, title, label, is_own }
}
