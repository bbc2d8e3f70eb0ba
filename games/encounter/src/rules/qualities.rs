//! A character's five values, and the exact arithmetic on them.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::{Favours, Points, Quality};

/// The points in each [`Quality`]. Each value is 0 or at least [`Points::TOLERANCE`], and their sum is at
/// most [`Qualities::MAX_SUM`]. The default is 20 in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, TS)]
#[ts(type = "Record<Quality, Points>")]
pub struct Qualities([Points; 5]);

/// Why [`Qualities`] were left as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QualitiesError {
    /// An adjustment asked for more than all the points.
    #[error("a quality cannot be adjusted to {value}, since there are only {sum} points in all")]
    OverSum {
        /// The value asked for.
        value: Points,
        /// The sum of the qualities.
        sum: Points,
    },
    /// The sum would pass [`Qualities::MAX_SUM`].
    #[error("a character can never hold more than 2,000,000 points")]
    TooMany,
}

impl Qualities {
    /// The most that one character can hold, which is all that two can start a game with.
    pub const MAX_SUM: Points = Points::from_hundredths(2 * Points::MAX_AT_START.hundredths());

    pub(crate) const NONE: Self = Self([Points::ZERO; 5]);

    /// These values, in the order of [`Quality::ALL`]. One below the tolerance is stored as 0.
    ///
    /// # Errors
    /// If their sum is over [`Qualities::MAX_SUM`].
    pub fn new(values: [Points; 5]) -> Result<Self, QualitiesError> {
        let values = values.map(Points::stored);
        let sum: u64 = values.iter().map(|value| u64::from(value.hundredths())).sum();
        if sum > u64::from(Self::MAX_SUM.hundredths()) {
            return Err(QualitiesError::TooMany);
        }
        Ok(Self(values))
    }

    /// The values, in the order of [`Quality::ALL`].
    pub fn values(self) -> [Points; 5] {
        self.0
    }

    /// Each quality with its value, in order.
    pub fn iter(self) -> impl Iterator<Item = (Quality, Points)> + Clone {
        Quality::ALL.into_iter().zip(self.0)
    }

    /// The value of one quality.
    pub fn get(self, quality: Quality) -> Points {
        self.0[quality as usize]
    }

    /// The sum of all five.
    pub fn sum(self) -> Points {
        Points::from_hundredths(self.0.iter().map(|value| value.hundredths()).sum())
    }

    /// The sum of those that an area favours, which decides an engagement there.
    pub fn sum_of(self, favours: Favours) -> Points {
        let counted = |quality| u32::from(favours.contains(quality)) * self.get(quality).hundredths();
        Points::from_hundredths(Quality::ALL.map(counted).iter().sum())
    }

    /// These with one value replaced and the others untouched. A value below the tolerance is stored as 0.
    ///
    /// # Errors
    /// If the sum would be over [`Qualities::MAX_SUM`].
    pub fn with(mut self, quality: Quality, value: Points) -> Result<Self, QualitiesError> {
        self.0[quality as usize] = value;
        Self::new(self.0)
    }

    /// These with one quality at `value`, and the other four scaled so that the sum stays exactly the same.
    ///
    /// A `value` below the tolerance counts as 0. The others share the rest in their present proportions,
    /// or equally if they are all 0. Any whose share would be below the tolerance gets 0 and leaves its
    /// share to the others; if that goes for all four, `quality` gets the whole sum.
    ///
    /// ```
    /// use fogbound_encounter::{Points, Qualities, Quality};
    ///
    /// let before = Qualities::new([1, 3, 5, 0, 0].map(Points::whole))?;
    /// let after = before.adjusted(Quality::Concentration, Points::whole(2))?;
    /// assert_eq!(after.values().map(Points::hundredths), [200, 263, 437, 0, 0]);
    /// # Ok::<(), fogbound_encounter::QualitiesError>(())
    /// ```
    ///
    /// # Errors
    /// If `value` is over the sum.
    pub fn adjusted(self, quality: Quality, value: Points) -> Result<Self, QualitiesError> {
        let sum = self.sum();
        if value > sum {
            return Err(QualitiesError::OverSum { value, sum });
        }
        let value = value.stored();
        let rest = u64::from(sum.hundredths() - value.hundredths());

        let others_are_empty = self.get(quality) == sum;
        let mut weights = self.0.map(|other| if others_are_empty { 1 } else { other.hundredths().into() });
        weights[quality as usize] = 0;

        // Cross-multiplied, so that it is the exact share that meets the tolerance.
        let least = u64::from(Points::TOLERANCE.hundredths()) * weights.iter().sum::<u64>();
        let weights = weights.map(|weight| if rest * weight < least { 0 } else { weight });

        Ok(match apportion(rest, weights) {
            Some(shares) => Self(shares).storing(quality, value.hundredths()),
            None => Self::NONE.storing(quality, sum.hundredths()),
        })
    }

    /// All these points in equal parts over `favours`, or no change if that is empty. The first of them
    /// gets the spare hundredths, or everything if a part would be below the tolerance.
    #[must_use]
    #[inline]
    pub fn split_over(self, favours: Favours) -> Self {
        let Some(first) = favours.first() else { return self };
        let (sum, parts) = (self.sum().hundredths(), favours.len() as u32);
        let part = Points::from_hundredths(sum / parts).stored().hundredths();
        let spare = Points::from_hundredths(sum - part * (parts - 1)).stored().hundredths() - part;
        // With no branch on the favours, which would be hard to predict.
        let share =
            |quality| u32::from(favours.contains(quality)) * part + u32::from(quality == first) * spare;
        Self(Quality::ALL.map(|quality| Points::from_hundredths(share(quality))))
    }

    /// [`Qualities::with`] for rules that only move points about, and so cannot pass the limit.
    pub(crate) fn storing(mut self, quality: Quality, hundredths: u32) -> Self {
        self.0[quality as usize] = Points::from_hundredths(hundredths).stored();
        self
    }
}

/// Shares `hundredths` out by weight, the spare ones going to the largest remainders. `None` if no
/// weight is above 0.
fn apportion(hundredths: u64, weights: [u64; 5]) -> Option<[Points; 5]> {
    let total = Some(weights.iter().sum::<u64>()).filter(|&total| total > 0)?;
    let mut shares = weights.map(|weight| hundredths * weight / total);
    let spare = hundredths - shares.iter().sum::<u64>();
    let mut claims = [0, 1, 2, 3, 4];
    claims.sort_unstable_by_key(|&index| (Reverse(hundredths * weights[index] % total), index));
    for &index in &claims[..spare as usize] {
        shares[index] += 1;
    }
    Some(shares.map(|share| Points::from_hundredths(share as u32)))
}

impl Default for Qualities {
    fn default() -> Self {
        Self([Points::whole(20); 5])
    }
}

/// Lists the qualities that hold points, such as "stamina 60, patience 40".
impl Display for Qualities {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = self.iter().filter(|&(_, value)| value > Points::ZERO);
        let held: Vec<_> = held.map(|(quality, value)| format!("{quality} {value}")).collect();
        if held.is_empty() { f.pad("nothing") } else { f.pad(&held.join(", ")) }
    }
}

impl Serialize for Qualities {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
