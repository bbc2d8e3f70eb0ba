//! Names that users choose.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

use crate::text;

/// A name of 1 to `MAX` characters that is safe to show, and cheap to clone.
///
/// White space is trimmed, and each run of it inside becomes one space. A letter and its accent become one
/// character where Unicode has one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, TS)]
#[ts(type = "string")]
pub struct Name<const MAX: usize = 20>(Arc<str>);

impl<const MAX: usize> Name<MAX> {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether `other` is this name, apart from letter case and what cannot be seen.
    pub fn matches(&self, other: &str) -> bool {
        if self.0.is_ascii() && other.is_ascii() {
            self.0.eq_ignore_ascii_case(other)
        } else {
            self.key() == key_of(other)
        }
    }

    /// Whether `other` is this name apart from letter case alone. A stored level may have two names that
    /// only this tells apart.
    #[doc(hidden)]
    pub fn matches_strictly(&self, other: &str) -> bool {
        *self.0 == *other
            || self.0.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
    }

    /// The same for all names that match.
    pub fn key(&self) -> String {
        key_of(&self.0)
    }

    /// Reads a name just as it was stored. It may be one that can no longer be chosen.
    ///
    /// # Errors
    /// If it is empty, too long or unsafe to show.
    #[doc(hidden)]
    pub fn from_stored(stored: &str) -> Result<Self, NameError> {
        let mut name = stored.split_whitespace().take(MAX + 1).collect::<Vec<_>>().join(" ");
        // Some programs save each accent as a character of its own, which makes a name no longer.
        if name.chars().nth(MAX).is_some() {
            name = name.nfc().take(MAX + 1).collect();
        }
        if name.is_empty() {
            Err(NameError::Empty)
        } else if name.chars().nth(MAX).is_some() {
            Err(NameError::TooLong(MAX))
        } else if name.contains(text::is_disruptive) {
            Err(NameError::ControlCharacter)
        } else if name.contains(char::REPLACEMENT_CHARACTER) {
            Err(NameError::Unreadable)
        } else {
            Ok(Self(name.into()))
        }
    }
}

/// The two exceptions are blanks that take up room, and that Unicode does not count as white space.
fn is_visible(character: char) -> bool {
    character.width().is_some_and(|width| width > 0)
        && !character.is_whitespace()
        && !matches!(character, '\u{115f}' | '\u{2800}')
}

fn key_of(name: &str) -> String {
    let is_kept =
        |&character: &char| is_visible(character) || is_combining_mark(character) || character == ' ';
    name.to_lowercase().nfc().filter(is_kept).nfc().collect::<String>().trim().to_owned()
}

impl<'de, const MAX: usize> Deserialize<'de> for Name<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_stored(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// The name of a player who has not chosen one.
impl Default for Name {
    fn default() -> Self {
        Self("Player".into())
    }
}

impl<const MAX: usize> FromStr for Name<MAX> {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        let name = Self::from_stored(&typed.nfc().collect::<String>())?;
        if name.0.contains(is_visible) { Ok(name) } else { Err(NameError::Invisible) }
    }
}

impl<const MAX: usize> TryFrom<String> for Name<MAX> {
    type Error = NameError;

    fn try_from(typed: String) -> Result<Self, NameError> {
        typed.parse()
    }
}

impl<const MAX: usize> Display for Name<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Why some text cannot be a [`Name`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// It is empty or all white space.
    #[error("a name cannot be empty")]
    Empty,
    /// It has more than this many characters.
    #[error("a name can have at most {0} characters")]
    TooLong(usize),
    /// It holds a character that would act on a terminal.
    #[error("a name cannot contain control characters")]
    ControlCharacter,
    /// It was decoded from another encoding than it was saved in.
    #[error("a name has a character that could not be read; save the text as UTF-8")]
    Unreadable,
    /// None of its characters can be seen.
    #[error("a name needs a character that can be seen")]
    Invisible,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_is_counted_in_characters() {
        assert!("é".repeat(20).parse::<Name>().is_ok());
        assert_eq!("é".repeat(21).parse::<Name>(), Err(NameError::TooLong(20)));
        assert_eq!(Name::<20>::from_stored(&"e\u{301}".repeat(20)), "é".repeat(20).parse());
        assert_eq!(Name::<20>::from_stored(&"e\u{301}".repeat(21)), Err(NameError::TooLong(20)));
        assert_eq!(" \t".parse::<Name>(), Err(NameError::Empty));
    }

    #[test]
    fn names_are_tidied_and_match_in_any_case() {
        let name: Name = "  Élan \t Vital ".parse().unwrap();
        assert_eq!(name.as_str(), "Élan Vital");
        assert!(name.matches("éLAN vital") && !name.matches("Elan Vital"));
    }

    #[test]
    fn names_that_look_alike_are_one_name_and_an_invisible_one_only_opens() {
        assert_eq!("Zoe\u{308}".parse::<Name>(), "Zoë".parse());
        assert!(Name::<20>::from_stored("ZOE\u{308}\u{200b}").unwrap().matches("zoë"));
        for blank in ["\u{200b}", "\u{3164} \u{2060}", "\u{2800}", "\u{115f}\u{1160}", "\u{fe0f}"] {
            assert_eq!(blank.parse::<Name>(), Err(NameError::Invisible), "{blank:?}");
            assert_eq!(serde_json::from_value::<Name>(blank.into()).unwrap().as_str(), blank);
        }
    }

    #[test]
    fn harmful_and_garbled_names_are_refused() {
        assert_eq!("\x1b[2J".parse::<Name>(), Err(NameError::ControlCharacter));
        assert_eq!(text::decode(b"Ren\xe9e").parse::<Name>(), Err(NameError::Unreadable));
    }
}
