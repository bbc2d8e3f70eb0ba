//! The names of the built-in portraits. Drawing them is up to each front end.

use std::fmt::{self, Display};
use std::str::FromStr;

use fogbound_engine::text;
use serde::Serialize;
use ts_rs::TS;

/// A built-in picture of a character. Every portrait faces left, and is mirrored to face right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say what they are")]
pub enum Portrait {
    Knight,
    Ranger,
    Witch,
    Scholar,
    Rogue,
    Goblin,
}

impl Portrait {
    /// Every portrait, in the order to offer them.
    pub const ALL: &'static [Self] =
        &[Self::Knight, Self::Ranger, Self::Witch, Self::Scholar, Self::Rogue, Self::Goblin];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Knight => "knight",
            Self::Ranger => "ranger",
            Self::Witch => "witch",
            Self::Scholar => "scholar",
            Self::Rogue => "rogue",
            Self::Goblin => "goblin",
        }
    }
}

impl Display for Portrait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Portrait {
    type Err = UnknownPortrait;

    fn from_str(typed: &str) -> Result<Self, UnknownPortrait> {
        let found = Self::ALL.iter().find(|portrait| portrait.name().eq_ignore_ascii_case(typed.trim()));
        found.copied().ok_or_else(|| UnknownPortrait(typed.to_owned()))
    }
}

/// Some text is not the name of a [`Portrait`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown portrait {}; choose from {}", text::quote(.0), every_name())]
pub struct UnknownPortrait(String);

fn every_name() -> String {
    Portrait::ALL.iter().map(|portrait| portrait.name()).collect::<Vec<_>>().join(", ")
}
