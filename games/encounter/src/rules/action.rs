//! What the player can do, and its text.

use std::fmt::{self, Display};
use std::str::FromStr;

use fogbound_engine::text;

use crate::{AreaName, Points, PointsError, Quality, UnknownQuality};

/// The one thing that the player does in a turn. Its text may be typed in any letter case.
///
/// ```
/// use fogbound_encounter::{Action, Points, Quality};
///
/// let action: Action = "Adjust STAMINA 60.00".parse()?;
/// assert_eq!(action, Action::Adjust(Quality::Stamina, Points::whole(60)));
/// assert_eq!(action.to_string(), "adjust stamina 60");
/// # Ok::<(), fogbound_encounter::ActionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// `go AREA`: walk to an adjoining area.
    Go(AreaName),
    /// `wait`: do nothing.
    Wait,
    /// `adjust QUALITY VALUE`: reallocate as [`crate::Qualities::adjusted`] does.
    Adjust(Quality, Points),
    /// `set A B C D E`: reallocate all five, in the order of [`Quality::ALL`] and with the same sum.
    Set([Points; 5]),
}

impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Go(area) => write!(f, "go {area}"),
            Self::Wait => f.write_str("wait"),
            Self::Adjust(quality, value) => write!(f, "adjust {quality} {value}"),
            Self::Set(values) => {
                f.write_str("set")?;
                values.iter().try_for_each(|value| write!(f, " {value}"))
            }
        }
    }
}

impl FromStr for Action {
    type Err = ActionError;

    fn from_str(typed: &str) -> Result<Self, ActionError> {
        let typed = typed.trim();
        let (verb, rest) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
        // One more than any action takes is enough to tell that there are too many.
        let words: Vec<_> = rest.split_whitespace().take(6).collect();
        match (verb.to_ascii_lowercase().as_str(), words.as_slice()) {
            ("go", []) => Err(ActionError::Usage("go AREA")),
            // Records hold actions as text, and may name an area that could no longer be created.
            ("go", _) => AreaName::from_stored(rest)
                .map(Self::Go)
                .map_err(|_| ActionError::Area(rest.trim().to_owned())),
            ("wait", []) => Ok(Self::Wait),
            ("wait", _) => Err(ActionError::Usage("wait")),
            ("adjust", [quality, value]) => Ok(Self::Adjust(quality.parse()?, value.parse()?)),
            ("adjust", _) => Err(ActionError::Usage("adjust QUALITY VALUE")),
            ("set", [_, _, _, _, _]) => {
                let mut values = [Points::ZERO; 5];
                for (value, word) in values.iter_mut().zip(&words) {
                    *value = word.parse()?;
                }
                Ok(Self::Set(values))
            }
            ("set", _) => Err(ActionError::Usage("set CONCENTRATION STAMINA INTELLIGENCE PATIENCE STRENGTH")),
            _ => Err(ActionError::Unknown(typed.to_owned())),
        }
    }
}

/// Why some text is not an [`Action`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActionError {
    /// It starts with none of the four verbs.
    #[error("{} is not an action; use go AREA, wait, adjust QUALITY VALUE or set A B C D E", text::quote(.0))]
    Unknown(String),
    /// It has too few or too many words for this form.
    #[error("that action is written \"{0}\"")]
    Usage(&'static str),
    /// No area could have this name.
    #[error("there is no area {}", text::quote(.0))]
    Area(String),
    /// It names no quality.
    #[error(transparent)]
    Quality(#[from] UnknownQuality),
    /// A value is not an amount of points.
    #[error(transparent)]
    Points(#[from] PointsError),
}
