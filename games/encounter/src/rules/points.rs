//! Amounts, kept as whole hundredths so that sums are exact.

use std::fmt::{self, Display};
use std::str::FromStr;

use fogbound_engine::text;
use serde::de;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ts_rs::TS;

/// An amount with at most two decimals, never negative. In JSON it is a number of points.
///
/// ```
/// use fogbound_encounter::Points;
///
/// let amount: Points = "17.50".parse()?;
/// assert_eq!(amount.hundredths(), 1750);
/// assert_eq!(amount.to_string(), "17.5");
/// assert!("17.505".parse::<Points>().is_err());
/// # Ok::<(), fogbound_encounter::PointsError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, TS)]
#[ts(type = "number")]
pub struct Points(u32);

impl Points {
    /// No points.
    pub const ZERO: Self = Self(0);
    /// The least that a quality can hold without being 0: half a point.
    pub const TOLERANCE: Self = Self(50);
    /// The most that a character can start a game with: 1,000,000 points.
    pub const MAX_AT_START: Self = Self(100_000_000);

    /// A whole number of points.
    pub const fn whole(points: u16) -> Self {
        Self(points as u32 * 100)
    }

    /// So many hundredths of a point.
    pub const fn from_hundredths(hundredths: u32) -> Self {
        Self(hundredths)
    }

    /// The amount in hundredths of a point.
    pub const fn hundredths(self) -> u32 {
        self.0
    }

    /// What a quality holds when it is given this amount.
    pub(crate) fn stored(self) -> Self {
        if self < Self::TOLERANCE { Self::ZERO } else { self }
    }
}

impl Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, fraction) = (self.0 / 100, self.0 % 100);
        let digits = match fraction {
            0 => whole.to_string(),
            _ if fraction.is_multiple_of(10) => format!("{whole}.{}", fraction / 10),
            _ => format!("{whole}.{fraction:02}"),
        };
        // Unlike `pad`, this aligns like a number and never cuts digits off.
        f.pad_integral(true, "", &digits)
    }
}

impl fmt::Debug for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl FromStr for Points {
    type Err = PointsError;

    fn from_str(typed: &str) -> Result<Self, PointsError> {
        let unsigned = typed.strip_prefix('-').unwrap_or(typed);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return Err(PointsError::NotANumber(typed.to_owned()));
        }
        if typed.starts_with('-') && digits().any(|digit| digit != b'0') {
            return Err(PointsError::Negative(typed.to_owned()));
        }
        let Some(missing) = 2usize.checked_sub(fraction.len()) else {
            return Err(PointsError::TooPrecise(typed.to_owned()));
        };
        digits()
            .chain(std::iter::repeat_n(b'0', missing))
            .try_fold(0u32, |sum, digit| sum.checked_mul(10)?.checked_add(u32::from(digit - b'0')))
            .map(Self)
            .ok_or_else(|| PointsError::TooLarge(typed.to_owned()))
    }
}

/// Why some text, which each case holds, is not an amount of [`Points`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PointsError {
    /// It is not digits with an optional decimal point.
    #[error("points must be a number such as 20 or 17.5, not {}", text::quote(.0))]
    NotANumber(String),
    /// It is below 0.
    #[error("points cannot be negative, as {} is", text::quote(.0))]
    Negative(String),
    /// It has more than two decimals.
    #[error("points have at most two decimals, and {} has more", text::quote(.0))]
    TooPrecise(String),
    /// It is too large to hold.
    #[error("{} is too many points; a character starts with at most 1,000,000", text::quote(.0))]
    TooLarge(String),
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(100) {
            serializer.serialize_u32(self.0 / 100)
        } else {
            serializer.serialize_f64(f64::from(self.0) / 100.0)
        }
    }
}

/// A float prints as the shortest decimal that stands for it, which is the one that was written. So 0.29 is
/// 29 hundredths, and 0.295 is refused.
impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer)?.to_string().parse().map_err(de::Error::custom)
    }
}
