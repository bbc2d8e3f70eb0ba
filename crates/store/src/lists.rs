//! What the store can tell without replaying anything.

use fogbound_engine::{GameId, Name, text};
use rusqlite::{OptionalExtension, Row};
use serde::Serialize;

use crate::{Store, StoreError, rows};

/// A line of the list of saves. Its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    /// `playing`, `won` or `lost`.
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
}

impl Listing {
    /// The game and the kind of level, such as "Battleship match, small".
    pub fn title(&self) -> String {
        let game = title_of(&self.game);
        let kind = if self.is_match { " match" } else { "" };
        format!("{game}{kind}, {}", self.preset.as_deref().unwrap_or("from a file"))
    }
}

/// One player's best win on one preset. Its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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

const LISTING: &str =
    "SELECT save, game, preset, id, name, status, moves, assisted, terms NOT NULL, started, score FROM saves";

// With a lone MAX, SQLite takes a group's other columns from the row that has it.
const SCORES: &str = "
    SELECT game, preset, assisted, RANK() OVER (PARTITION BY game, preset, assisted ORDER BY best DESC) AS rank,
           name, score, wins, save
    FROM (SELECT game, preset, assisted, name, score, save, MAX(merit) AS best, COUNT(*) AS wins
          FROM saves WHERE ranks AND merit IS NOT NULL GROUP BY game, preset, assisted, name_key)
    ORDER BY game, preset, assisted, rank, save";

impl Store {
    /// Up to `limit` saves, newest first, after skipping `offset`.
    ///
    /// # Errors
    /// If the store is at fault, as for all its methods.
    pub fn saves(&self, offset: u32, limit: u32) -> Result<Vec<Listing>, StoreError> {
        self.read(|db| {
            let mut query = db.prepare_cached(&format!("{LISTING} ORDER BY save DESC LIMIT ? OFFSET ?"))?;
            Ok(query.query_map([limit, offset], listing)?.collect::<Result<_, _>>()?)
        })
    }

    /// The unfinished save that was played last.
    pub fn unfinished(&self) -> Result<Option<Listing>, StoreError> {
        let query = format!("{LISTING} WHERE status = 'playing' ORDER BY touched DESC LIMIT 1");
        self.read(|db| Ok(db.query_row(&query, [], listing).optional()?))
    }

    /// The number of the last unfinished save that `name` began at this level.
    pub fn unfinished_at(&self, id: &GameId, name: &Name) -> Result<Option<u64>, StoreError> {
        let query = "SELECT save FROM saves WHERE status = 'playing' AND id = ? AND name_key = ? AND ranks
                     ORDER BY touched DESC LIMIT 1";
        self.read(|db| {
            Ok(db.query_row(query, [id.to_string(), rows::name_key(name)], |row| row.get(0)).optional()?)
        })
    }

    /// Each player's best win, table by table in the order of the games and their presets.
    pub fn scores(&self) -> Result<Vec<Ranking>, StoreError> {
        let mut scores: Vec<_> = self
            .read(|db| Ok(db.prepare_cached(SCORES)?.query_map([], ranking)?.collect::<Result<_, _>>()?))?;
        scores.sort_by_cached_key(|ranking: &Ranking| {
            let games = fogbound_catalog::GAMES.iter();
            let mut presets =
                games.flat_map(|game| game.presets().iter().map(|preset| (game.name(), preset.name())));
            presets.position(|table| table == (&ranking.game, &ranking.preset))
        });
        Ok(scores)
    }

    /// Deletes a save, and with it its score.
    pub fn delete(&self, save: u64) -> Result<(), StoreError> {
        let deleted =
            self.write(|db| Ok(db.execute("DELETE FROM saves WHERE save = ?", [rows::key(save)])?))?;
        if deleted == 0 { Err(StoreError::NoSave(save)) } else { Ok(()) }
    }
}

fn shown(row: &Row<'_>, column: usize) -> rusqlite::Result<Option<String>> {
    let bytes = row.get_ref(column)?.as_bytes_or_null()?;
    Ok(bytes.map(|bytes| text::excerpt(&String::from_utf8_lossy(bytes), 200)))
}

// A figure that damage has made negative must not hide the other saves.
fn count(row: &Row<'_>, column: usize) -> u64 {
    row.get(column).unwrap_or(0)
}

fn listing(row: &Row<'_>) -> rusqlite::Result<Listing> {
    Ok(Listing {
        save: count(row, 0),
        game: shown(row, 1)?.unwrap_or_default(),
        preset: shown(row, 2)?,
        id: shown(row, 3)?,
        name: shown(row, 4)?.unwrap_or_default(),
        status: shown(row, 5)?.unwrap_or_default(),
        moves: count(row, 6),
        assisted: row.get(7)?,
        is_match: row.get(8)?,
        started: row.get(9)?,
        score: shown(row, 10)?,
    })
}

fn ranking(row: &Row<'_>) -> rusqlite::Result<Ranking> {
    Ok(Ranking {
        game: shown(row, 0)?.unwrap_or_default(),
        preset: shown(row, 1)?.unwrap_or_default(),
        assisted: row.get(2)?,
        rank: count(row, 3),
        name: shown(row, 4)?.unwrap_or_default(),
        score: shown(row, 5)?.unwrap_or_default(),
        wins: count(row, 6),
        save: count(row, 7),
    })
}
