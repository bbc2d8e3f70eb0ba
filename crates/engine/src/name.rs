//! Names that users choose.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::text;

/// A name of 1 to `MAX` characters that is safe to show, and cheap to clone.
///
/// White space is trimmed, and each run of it inside becomes one space.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name<const MAX: usize = 20>(Arc<str>);

impl<const MAX: usize> Name<MAX> {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether `other` is this name, letter case aside.
    pub fn matches(&self, other: &str) -> bool {
        *self.0 == *other
            || self.0.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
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
        let name = typed.split_whitespace().take(MAX + 1).collect::<Vec<_>>().join(" ");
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_is_counted_in_characters() {
        assert!("é".repeat(20).parse::<Name>().is_ok());
        assert_eq!("é".repeat(21).parse::<Name>(), Err(NameError::TooLong(20)));
        assert_eq!(" \t".parse::<Name>(), Err(NameError::Empty));
    }

    #[test]
    fn names_are_tidied_and_match_in_any_case() {
        let name: Name = "  Élan \t Vital ".parse().unwrap();
        assert_eq!(name.as_str(), "Élan Vital");
        assert!(name.matches("éLAN vital") && !name.matches("Elan Vital"));
    }

    #[test]
    fn harmful_and_garbled_names_are_refused() {
        assert_eq!("\x1b[2J".parse::<Name>(), Err(NameError::ControlCharacter));
        assert_eq!(text::decode(b"Ren\xe9e").parse::<Name>(), Err(NameError::Unreadable));
    }
}
