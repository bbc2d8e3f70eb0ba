//! The kinds of level that a game generates.

use serde::Serialize;
use ts_rs::TS;

use crate::text;

/// A named kind of level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Preset {
    name: &'static str,
    summary: &'static str,
    seeded: bool,
}

impl Preset {
    /// A preset that makes a different level for each seed.
    pub const fn seeded(name: &'static str, summary: &'static str) -> Self {
        Self { name, summary, seeded: true }
    }

    /// A preset that is always the same level, whatever the seed.
    pub const fn fixed(name: &'static str, summary: &'static str) -> Self {
        Self { name, summary, seeded: false }
    }

    /// Looks `name` up in `presets`, in any letter case.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn find(presets: &'static [Self], name: &str) -> Result<&'static Self, LevelError> {
        let found = presets.iter().find(|preset| preset.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| LevelError::unknown_preset(presets, name))
    }

    /// The word for it in commands and IDs.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// One line that tells a player what to expect.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// A lesson's summary starts with its title and a colon. This is that title, or else the name.
    pub fn title(&self) -> &'static str {
        self.summary.split_once(": ").filter(|_| !self.seeded).map_or(self.name, |(title, _)| title)
    }

    /// Whether the seed makes a difference.
    pub const fn is_seeded(&self) -> bool {
        self.seeded
    }
}

/// Why a level could not be generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The game has no preset of that name.
    #[error("there is no preset {}; choose from {}", text::quote(.name), .known.join(", "))]
    UnknownPreset {
        /// The name asked for.
        name: String,
        /// The names that exist.
        known: Vec<&'static str>,
    },
    /// The ID belongs to another game.
    #[error("that ID is for {}, not for {expected}", text::quote(.found))]
    OtherGame {
        /// The game being played.
        expected: &'static str,
        /// The game that the ID names.
        found: String,
    },
    /// The generator cannot make what was asked for, for the reason given.
    #[error("{0}")]
    Impossible(String),
}

impl LevelError {
    /// The error for a `name` that is not among `presets`.
    pub fn unknown_preset(presets: &[Preset], name: &str) -> Self {
        Self::UnknownPreset { name: name.to_owned(), known: presets.iter().map(Preset::name).collect() }
    }
}
