//! The five qualities, and sets of them.

use std::fmt::{self, Display};
use std::str::FromStr;

use fogbound_engine::text;
use serde::{Serialize, Serializer};
use ts_rs::TS;

/// One of the five things that a character spreads its points over.
///
/// ```
/// use fogbound_encounter::Quality;
///
/// assert_eq!("STAMINA".parse(), Ok(Quality::Stamina));
/// assert!("luck".parse::<Quality>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say what they are")]
pub enum Quality {
    Concentration,
    Stamina,
    Intelligence,
    Patience,
    Strength,
}

impl Quality {
    /// All five, in the order that lists them and breaks ties.
    pub const ALL: [Self; 5] =
        [Self::Concentration, Self::Stamina, Self::Intelligence, Self::Patience, Self::Strength];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Concentration => "concentration",
            Self::Stamina => "stamina",
            Self::Intelligence => "intelligence",
            Self::Patience => "patience",
            Self::Strength => "strength",
        }
    }
}

impl Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Quality {
    type Err = UnknownQuality;

    fn from_str(typed: &str) -> Result<Self, UnknownQuality> {
        let found = Self::ALL.into_iter().find(|quality| quality.name().eq_ignore_ascii_case(typed.trim()));
        found.ok_or_else(|| UnknownQuality(typed.to_owned()))
    }
}

/// Some text is not the name of a [`Quality`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown quality {}; choose from {}", text::quote(.0), Quality::ALL.map(Quality::name).join(", "))]
pub struct UnknownQuality(String);

/// The qualities that count in an area. It displays as a phrase, such as "stamina and strength".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, TS)]
#[ts(as = "Vec<Quality>")]
pub struct Favours(u8);

impl Favours {
    pub(crate) fn only(quality: Quality) -> Self {
        Self(1 << quality as u8)
    }

    /// Whether `quality` is one of them.
    pub fn contains(self, quality: Quality) -> bool {
        self.0 & Self::only(quality).0 != 0
    }

    /// Whether nothing is favoured.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many qualities are favoured.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn first(self) -> Option<Quality> {
        Quality::ALL.get(self.0.trailing_zeros() as usize).copied()
    }

    /// Each of them, in the order of [`Quality::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Quality> + Clone {
        Quality::ALL.into_iter().filter(move |&quality| self.contains(quality))
    }
}

impl FromIterator<Quality> for Favours {
    fn from_iter<I: IntoIterator<Item = Quality>>(qualities: I) -> Self {
        Self(qualities.into_iter().fold(0, |bits, quality| bits | Self::only(quality).0))
    }
}

impl Display for Favours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter().map(Quality::name).collect();
        if names.is_empty() { f.pad("nothing") } else { f.pad(&text::list(&names)) }
    }
}

impl Serialize for Favours {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
