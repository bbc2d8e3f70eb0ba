//! The list of saves.

use fogbound_catalog::Table;
use fogbound_engine::{Status, text};
use serde::Serialize;
use ts_rs::TS;

use super::identity::Identity;

/// Where a new save comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is starting now. A win ranks if it is a single game with an ID.
    Fresh,
    /// It was played elsewhere, and never ranks.
    Imported,
    /// As `Fresh`, but from a drawn seed, so that its ID is a secret.
    Drawn,
}

impl Origin {
    pub(crate) fn new(is_imported: bool, is_drawn: bool) -> Self {
        match (is_imported, is_drawn) {
            (true, _) => Self::Imported,
            (false, true) => Self::Drawn,
            (false, false) => Self::Fresh,
        }
    }
}

/// A line of the list of saves. Its text is safe to show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Listing {
    /// Its number.
    pub save: u64,
    /// The game's name in commands.
    pub game: String,
    /// The preset, unless the level came from a file.
    pub preset: Option<String>,
    /// The level's ID, unless it came from a file or this is a match.
    pub id: Option<String>,
    /// The player, or all those of a match.
    pub name: String,
    /// The other player, if it is a game for two.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub opponent: Option<String>,
    /// `playing`, `won` or `lost`.
    #[ts(as = "fogbound_engine::Status")]
    pub status: String,
    /// How many moves stand.
    pub moves: u64,
    /// Whether there was help.
    pub assisted: bool,
    /// Whether it is a match.
    #[serde(rename = "match")]
    pub is_match: bool,
    /// When play began, in seconds since 1970-01-01 00:00 UTC.
    pub started: i64,
    /// How good the win was.
    pub score: Option<String>,
    /// Whether it was played elsewhere.
    pub imported: bool,
    /// Which of them it is, from 1, if copies of one game were played on in different ways.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub continuation: Option<usize>,
    /// Which game it is, and whose.
    #[serde(skip)]
    pub identity: Identity,
    /// Whether its seed was drawn, so that the player does not know its ID.
    #[serde(skip)]
    pub is_drawn: bool,
    /// Whether a win would rank.
    #[serde(skip)]
    pub ranks: bool,
    /// The win's [`fogbound_engine::Score::merit`].
    #[serde(skip)]
    pub merit: Option<i64>,
}

impl Listing {
    pub(crate) fn of(table: &dyn Table, origin: Origin, identity: Identity) -> Self {
        let (first, is_match) = (table.records().swap_remove(0), table.terms().is_some());
        let id = first.id.as_ref().filter(|_| !is_match);
        let mut listing = Self {
            game: first.game.clone(),
            preset: first.id.as_ref().map(|id| id.preset()).or(table.preset()).map(str::to_owned),
            id: id.map(ToString::to_string),
            started: first.started,
            is_match,
            imported: origin == Origin::Imported,
            is_drawn: origin == Origin::Drawn,
            ranks: origin != Origin::Imported && id.is_some(),
            identity,
            ..Self::default()
        };
        listing.take_names_from_seats();
        listing.sum_up(table);
        listing
    }

    /// Takes over all that play changes.
    pub(crate) fn sum_up(&mut self, table: &dyn Table) {
        self.status = table.status().to_string();
        self.moves = table.moves() as u64;
        self.assisted = table.is_assisted();
        let score = table.solo().and_then(|game| game.score());
        (self.merit, self.score) = score.map(|score| (score.merit(), score.to_string())).unzip();
    }

    /// Sets `name` and `opponent` from the identity.
    pub fn take_names_from_seats(&mut self) {
        let names: Vec<_> = self.identity.seats.iter().map(|seat| seat.name.to_string()).collect();
        if self.is_match && names.len() > 1 {
            self.name = text::list(&names);
        } else if let Some(name) = names.first() {
            (self.name, self.opponent) = (name.clone(), names.get(1).cloned());
        }
    }

    pub(crate) fn origin(&self) -> Origin {
        Origin::new(self.imported, self.is_drawn)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.status != Status::Playing.to_string()
    }

    /// Only a game for one is won in this sense: it then has a score.
    pub(crate) fn is_won(&self) -> bool {
        self.merit.is_some()
    }

    pub(crate) fn is_ranked_win(&self) -> bool {
        self.ranks && self.is_won()
    }

    /// The game and the kind of level, such as "Battleship match, small".
    pub fn title(&self) -> String {
        let game = title_of(&self.game);
        let tag = self.continuation.map(|number| format!(" (continuation {number})")).unwrap_or_default();
        if let Some(opponent) = &self.opponent {
            let aside = if self.identity.is_set_aside { " (set aside)" } else { "" };
            return format!("{game} against {opponent}{tag}{aside}");
        }
        let kind = if self.is_match { " match" } else { "" };
        format!("{game}{kind}, {}{tag}", self.preset.as_deref().unwrap_or("from a file"))
    }

    /// The ID, if a screen may show it: see [`crate::GameView::shows_id`].
    pub fn shown_id(&self) -> Option<&str> {
        self.id.as_deref().filter(|_| !self.is_drawn || self.is_over())
    }
}

/// A game from a later release goes by its name.
pub(crate) fn title_of(name: &str) -> &str {
    match fogbound_catalog::find(name) {
        Ok(game) => game.title(),
        Err(_) => fogbound_catalog::find_for_two(name).map_or(name, |game| game.rulebook.title),
    }
}
