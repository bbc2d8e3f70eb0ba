//! What a side does in a duel.

use std::fmt::{self, Display};
use std::str::FromStr;

use fogbound_engine::text;

use crate::{Level, MAX_SHIPS, Orientation, Square};

/// An action in a duel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DuelAction {
    /// `place random`: a uniform fleet. A record holds the fleet that was drawn.
    PlaceRandom,
    /// `place 0 2 h 3 3 v ...`: each ship's top or left end and the way that it points, in the fleet's order.
    Place(Vec<(Square, Orientation)>),
    /// `ROW COL`.
    Attack(Square),
    /// A fleet that is placed on another device, with its answers so far. No text reads as this.
    #[doc(hidden)]
    PlaceElsewhere(Vec<String>),
}

impl DuelAction {
    /// The square, if it is an attack.
    pub fn square(&self) -> Option<Square> {
        if let Self::Attack(square) = *self { Some(square) } else { None }
    }

    /// The action that places the fleet of `level`.
    pub fn placing(level: &Level) -> Self {
        Self::Place(level.ships().iter().map(|ship| (ship.placement.first, ship.orientation())).collect())
    }
}

impl Display for DuelAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PlaceRandom => f.write_str("place random"),
            Self::Place(ships) => {
                f.write_str("place")?;
                ships.iter().try_for_each(|&(first, way)| {
                    write!(f, " {first} {}", if way == Orientation::Vertical { 'v' } else { 'h' })
                })
            }
            Self::Attack(square) => square.fmt(f),
            Self::PlaceElsewhere(_) => f.write_str("place elsewhere"),
        }
    }
}

/// Some text is not a [`DuelAction`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DuelActionError(String);

impl FromStr for DuelAction {
    type Err = DuelActionError;

    fn from_str(typed: &str) -> Result<Self, DuelActionError> {
        let words = typed.split(text::is_separator).filter(|word| !word.is_empty());
        let words: Vec<_> = words.take(3 * MAX_SHIPS + 4).map(str::to_ascii_lowercase).collect();
        match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["place", "random"] => Ok(Self::PlaceRandom),
            ["place", ships @ ..] => ships.chunks(3).map(position).collect::<Result<_, _>>().map(Self::Place),
            _ => typed.parse().map(Self::Attack).map_err(|error| DuelActionError(format!("{error}"))),
        }
    }
}

fn position(words: &[&str]) -> Result<(Square, Orientation), DuelActionError> {
    let way = match words.get(2) {
        Some(&("h" | "horizontal")) => Some(Orientation::Horizontal),
        Some(&("v" | "vertical")) => Some(Orientation::Vertical),
        _ => None,
    };
    let position =
        way.and_then(|way| Some((Square::new(words[0].parse().ok()?, words[1].parse().ok()?), way)));
    position.ok_or_else(|| {
        let found = text::quote(&words.join(" "));
        DuelActionError(format!(
            "{found} is not a ship's position; give a row, a column and h or v, such as \"0 2 h\""
        ))
    })
}
