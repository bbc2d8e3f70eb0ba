//! The list of saves, and the tables of scores that follow from it.

use std::cmp::Reverse;

use fogbound_battleship::Duel;
use fogbound_catalog::GAMES;
use fogbound_engine::Status;
use serde::Serialize;
use ts_rs::TS;

/// A line of the list of saves. Its text is safe to show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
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
    /// The other player, if it is a duel.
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
        if let Some(opponent) = &self.opponent {
            return format!("{} against {opponent}", Duel::TITLE);
        }
        let game = title_of(&self.game);
        let kind = if self.is_match { " match" } else { "" };
        format!("{game}{kind}, {}", self.preset.as_deref().unwrap_or("from a file"))
    }

    /// The ID, if a screen may show it: see [`crate::GameView::shows_id`].
    pub fn shown_id(&self) -> Option<&str> {
        self.id.as_deref().filter(|_| !self.is_drawn || self.status != Status::Playing.to_string())
    }
}

/// One player's best win on one preset. Its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Ranking {
    /// The game's name in commands.
    pub game: String,
    /// The preset.
    pub preset: String,
    /// Whether this is the table of wins with help.
    pub assisted: bool,
    /// The place in that table, from 1. Equals share one.
    pub rank: u64,
    /// The player.
    pub name: String,
    /// The best win.
    pub score: String,
    /// How many wins the player has in this table.
    pub wins: u64,
    /// The number of the best win's save.
    pub save: u64,
}

impl Ranking {
    /// The heading of its table, such as "Battleship, small (assisted)".
    pub fn table(&self) -> String {
        let game = title_of(&self.game);
        format!("{game}, {}{}", self.preset, if self.assisted { " (assisted)" } else { "" })
    }
}

/// A game from a later release goes by its name.
fn title_of(game: &str) -> &str {
    fogbound_catalog::find(game).map_or(game, |game| game.title())
}

impl Ranking {
    /// Each player's best among `wins`, table by table in the order of the games and their presets.
    pub fn of_wins(mut wins: Vec<Listing>) -> Vec<Self> {
        let tables: Vec<_> = GAMES
            .iter()
            .flat_map(|game| game.presets().iter().map(|preset| (game.name(), Some(preset.name()))))
            .collect();
        let table = |win: &Listing| {
            let place = tables.iter().position(|&table| table == (&win.game, win.preset.as_deref()));
            (place, win.game.clone(), win.preset.clone(), win.assisted)
        };
        wins.sort_by_cached_key(|win| (table(win), win.name_key.clone(), Reverse(win.merit), win.save));
        let is_same_table = |one: &Listing, other: &Listing| {
            (&one.game, &one.preset, one.assisted) == (&other.game, &other.preset, other.assisted)
        };
        let mut rankings = Vec::new();
        for table in wins.chunk_by(is_same_table) {
            let mut players: Vec<_> = table.chunk_by(|one, other| one.name_key == other.name_key).collect();
            players.sort_by_key(|wins| (Reverse(wins[0].merit), wins[0].save));
            rankings.extend(players.iter().map(|wins| Self {
                game: wins[0].game.clone(),
                preset: wins[0].preset.clone().unwrap_or_default(),
                assisted: wins[0].assisted,
                rank: 1 + players.partition_point(|other| other[0].merit > wins[0].merit) as u64,
                name: wins[0].name.clone(),
                score: wins[0].score.clone().unwrap_or_default(),
                wins: wins.len() as u64,
                save: wins[0].save,
            }));
        }
        rankings
    }
}
