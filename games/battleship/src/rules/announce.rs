//! The rule on what an attacker is told.

use std::fmt::{self, Display};
use std::str::FromStr;

use fogbound_engine::text;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What an attacker is told, besides hit or miss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Announce {
    /// Which ship each hit is on, and when it sinks.
    HitName,
    /// That a ship sank, and all its squares.
    SunkOutline,
    /// The name of a ship that sank.
    #[default]
    SunkName,
    /// The size of a ship that sank.
    SunkSize,
    /// That a ship sank.
    Sunk,
    /// Nothing.
    None,
}

impl Announce {
    /// Every kind, from the one that tells most.
    pub const ALL: &[Self] =
        &[Self::HitName, Self::SunkOutline, Self::SunkName, Self::SunkSize, Self::Sunk, Self::None];

    /// Its word in files and flags.
    pub fn name(self) -> &'static str {
        ["hit-name", "sunk-outline", "sunk-name", "sunk-size", "sunk", "none"][self as usize]
    }

    /// The rule in a few words, for a player.
    pub fn summary(self) -> &'static str {
        match self {
            Self::HitName => "Each hit names its ship",
            Self::SunkOutline => "A sinking shows the ship",
            Self::SunkName => "A sinking names the ship",
            Self::SunkSize => "A sinking tells the size",
            Self::Sunk => "A sinking names no ship",
            Self::None => "Sinkings are not told",
        }
    }

    /// Whether a player learns the names of the ships that sink.
    pub fn names_ships(self) -> bool {
        matches!(self, Self::HitName | Self::SunkName)
    }

    /// Files and JSON leave the default out, so that they stay as older programs know them.
    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl Display for Announce {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Announce {
    type Err = AnnounceError;

    fn from_str(typed: &str) -> Result<Self, AnnounceError> {
        let word = typed.trim().to_ascii_lowercase().replace(['_', ' '], "-");
        Self::ALL
            .iter()
            .copied()
            .find(|kind| kind.name() == word)
            .ok_or_else(|| AnnounceError(text::quote(typed)))
    }
}

/// Some text is not an [`Announce`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a kind of announcement; choose from {kinds}", kinds = text::list(Announce::ALL))]
pub struct AnnounceError(String);
