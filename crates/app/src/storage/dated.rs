//! A choice that two copies of the saves can each change. **This is a stored format.**

use serde::{Deserialize, Serialize};

/// When copies merge, the one that was chosen later stays.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Dated<T> {
    pub(crate) date: i64,
    pub(crate) value: T,
}

/// The date of a change. It is after that of the last one, even if that came from a clock that is ahead.
pub(crate) fn date_after(last: i64, now: i64) -> i64 {
    now.max(last.saturating_add(1))
}

impl<T> Dated<T> {
    pub(crate) fn set(&mut self, value: T, now: i64) {
        *self = Self { date: date_after(self.date, now), value };
    }
}
