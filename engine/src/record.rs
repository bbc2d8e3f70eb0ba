//! The one format for saves, exports, replays and scores.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::reading::read_json;
use crate::{FileError, GameId, Name, text};

// Twice as many as the longest game that the rules allow.
crate::list_limit!(moves, 2_000_000);

/// A game as data. It is only a claim until [`crate::Session::from_record`] has replayed it.
///
/// It holds the level itself, secrets and all, so it opens whatever becomes of the generator.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    version: u32,
    /// The game's [`crate::Game::NAME`].
    pub game: String,
    /// The level's ID, unless it came from a file.
    pub id: Option<GameId>,
    /// The player.
    pub name: Name,
    /// When play began, in seconds since 1970-01-01 00:00 UTC.
    pub started: i64,
    /// Whether the player had help.
    pub assisted: bool,
    /// The moves as text, the undone ones included.
    #[serde(deserialize_with = "moves")]
    pub actions: Vec<String>,
    /// How many of `actions` stand. The rest can be redone.
    pub position: usize,
    /// The level, in the game's own JSON form.
    pub level: Box<RawValue>,
}

impl Record {
    /// The format version that this release writes, and the newest that it reads.
    pub const VERSION: u32 = 1;
    /// The most that is read as a record. It leaves room for the largest level.
    pub const MAX_BYTES: usize = 128 << 20;

    /// The record of a game with no ID and no moves.
    pub fn new(game: &str, level: Box<RawValue>) -> Self {
        Self {
            version: Self::VERSION,
            game: game.to_owned(),
            id: None,
            name: Name::default(),
            started: 0,
            assisted: false,
            actions: Vec::new(),
            position: 0,
            level,
        }
    }

    /// Reads a record.
    ///
    /// # Errors
    /// If the text is not a record, or a newer release wrote it.
    pub fn from_json(json: &str) -> Result<Self, RecordError> {
        Self::check_version(json)?;
        Ok(read_json(json)?)
    }

    /// Reads only the `version` of some JSON. It comes first, as a newer format may differ in any other way.
    ///
    /// # Errors
    /// If there is none, or a newer release wrote it.
    pub fn check_version(json: &str) -> Result<(), RecordError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        if !json.trim_start().starts_with('{') {
            return Err(RecordError::Damaged { line: 1, cause: "it is some other kind of file".to_owned() });
        }
        match read_json::<Versioned>(json)?.version {
            0 => Err(RecordError::Damaged { line: 1, cause: "there is no format version 0".to_owned() }),
            version if version > u64::from(Self::VERSION) => Err(RecordError::Newer(version)),
            _ => Ok(()),
        }
    }

    /// The record as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data")
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }
}

/// Why a [`Record`] does not open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The text is not a record.
    #[error("this is not a whole Fogbound record: {cause}")]
    Damaged {
        /// Where reading stopped, counted from 1.
        line: usize,
        /// What was wrong there.
        cause: String,
    },
    /// It has this format version, from a later release.
    #[error("this record has format version {0}, from a newer Fogbound; upgrade to open it")]
    Newer(u64),
    /// It belongs to this other game.
    #[error("this record is of the game {}, which cannot be opened here", text::quote(.0))]
    OtherGame(String),
    /// Its ID names another game than the record does.
    #[error("the record's ID, {0}, is for another game")]
    ForeignId(GameId),
    /// Its level breaks the rules.
    #[error("the record's level is not valid: {0}")]
    Level(String),
    /// One of its moves cannot be played.
    #[error("move {number} of the record, {}, cannot be played: {cause}", text::quote(.action))]
    Move {
        /// Which move, counted from 1.
        number: usize,
        /// Its text.
        action: String,
        /// Why not.
        cause: String,
    },
    /// It is a match whose terms or records break the rules.
    #[error("the match is not valid: {0}")]
    Match(String),
    /// Its position lies past its last move.
    #[error("the record's position is {position}, but it has only {moves} moves")]
    Position {
        /// The position claimed.
        position: usize,
        /// The moves there are.
        moves: usize,
    },
}

impl RecordError {
    pub(crate) fn of_level(error: FileError) -> Self {
        Self::Level(error.cause().to_owned())
    }
}

impl From<FileError> for RecordError {
    fn from(error: FileError) -> Self {
        Self::Damaged { line: error.line().unwrap_or(1), cause: error.cause().to_owned() }
    }
}
