//! The list of saves.

use fogbound_engine::Status;
use serde::Serialize;
use ts_rs::TS;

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
    /// The first player's [`fogbound_engine::Name::key`].
    #[serde(skip)]
    pub name_key: String,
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
    /// The game and the kind of level, such as "Battleship match, small".
    pub fn title(&self) -> String {
        let game = title_of(&self.game);
        if let Some(opponent) = &self.opponent {
            return format!("{game} against {opponent}");
        }
        let kind = if self.is_match { " match" } else { "" };
        format!("{game}{kind}, {}", self.preset.as_deref().unwrap_or("from a file"))
    }

    /// The ID, if a screen may show it: see [`crate::GameView::shows_id`].
    pub fn shown_id(&self) -> Option<&str> {
        self.id.as_deref().filter(|_| !self.is_drawn || self.status != Status::Playing.to_string())
    }
}

/// A game from a later release goes by its name.
pub(crate) fn title_of(name: &str) -> &str {
    match fogbound_catalog::find(name) {
        Ok(game) => game.title(),
        Err(_) => fogbound_catalog::find_for_two(name).map_or(name, |game| game.rulebook.title),
    }
}
