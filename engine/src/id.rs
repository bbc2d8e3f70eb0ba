//! Short names for generated levels.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text;

const MAX_WORD_LENGTH: usize = 32;

/// `GAME:PRESET:SEED`, which means the same level on every platform and in every release.
///
/// Only the form is checked here; the game knows its presets.
///
/// ```
/// use fogbound_engine::GameId;
/// let id: GameId = " Planet:Hard:42 ".parse()?;
/// assert_eq!((id.game(), id.preset(), id.seed()), ("planet", "hard", 42));
/// assert_eq!(id.to_string(), "planet:hard:42");
/// # Ok::<(), fogbound_engine::IdError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct GameId {
    game: String,
    preset: String,
    seed: u64,
}

impl GameId {
    /// The ID with these parts, in lower case.
    ///
    /// # Errors
    /// If `game` or `preset` is not a word of letters, digits and hyphens.
    pub fn new(game: &str, preset: &str, seed: u64) -> Result<Self, IdError> {
        Ok(Self { game: word(game)?, preset: word(preset)?, seed })
    }

    /// The ID of a preset that is known to exist.
    pub(crate) fn of_preset(game: &str, preset: &crate::Preset, seed: u64) -> Self {
        Self { game: game.to_owned(), preset: preset.name().to_owned(), seed }
    }

    /// The game's [`crate::Game::NAME`].
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The preset's name.
    pub fn preset(&self) -> &str {
        &self.preset
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

fn word(typed: &str) -> Result<String, IdError> {
    let word = typed.trim();
    let plain = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if plain && (1..=MAX_WORD_LENGTH).contains(&word.len()) {
        Ok(word.to_ascii_lowercase())
    } else {
        Err(IdError::Word(text::quote(word)))
    }
}

impl FromStr for GameId {
    type Err = IdError;

    fn from_str(typed: &str) -> Result<Self, IdError> {
        let [game, preset, seed] = typed.splitn(4, ':').collect::<Vec<_>>()[..] else {
            return Err(IdError::Form(text::quote(typed)));
        };
        Self::new(game, preset, seed.trim().parse().map_err(|_| IdError::Seed(text::quote(seed)))?)
    }
}

impl TryFrom<String> for GameId {
    type Error = IdError;

    fn try_from(typed: String) -> Result<Self, IdError> {
        typed.parse()
    }
}

impl From<GameId> for String {
    fn from(id: GameId) -> Self {
        id.to_string()
    }
}

impl Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}:{}:{}", self.game, self.preset, self.seed))
    }
}

/// Why some text is not a [`GameId`]. Each case holds the text at fault, quoted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IdError {
    /// It does not have three parts.
    #[error("{0} is not a game ID, which looks like planet:hard:42 (GAME:PRESET:SEED)")]
    Form(String),
    /// The game or the preset is not a plain word.
    #[error("{0} is not the name of a game or a preset")]
    Word(String),
    /// The seed is not a 64-bit number.
    #[error("a seed is a whole number from 0 to {max}, not {0}", max = u64::MAX)]
    Seed(String),
}
