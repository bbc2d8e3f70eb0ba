//! A deadline, or the time at which work was handed in.

use std::fmt::{self, Display};
use std::str::FromStr;

use jiff::ZonedDateTime;
use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

/// A minute, such as `2026-03-01T23:59`. It may name its zone, with `+08:00` or `[Asia/Hong_Kong]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Time {
    written: String,
    minute: DateTime,
    zone: Option<TimeZone>,
}

impl Time {
    /// A time as a download or a gradebook writes it, in the `format` of `strptime`.
    pub(crate) fn in_format(format: &str, written: &str) -> Option<Self> {
        DateTime::strptime(format, written).ok()?.to_string().parse().ok()
    }

    /// Its own zone, or else this machine's.
    pub(crate) fn zone(&self) -> TimeZone {
        self.zone.clone().unwrap_or_else(TimeZone::system)
    }

    /// As a clock in `zone` shows it. A time that names no zone was read from such a clock.
    pub(crate) fn in_zone(&self, zone: &TimeZone) -> ZonedDateTime {
        let own = self.minute.to_zoned_datetime(self.zone.as_ref().unwrap_or(zone).clone());
        own.expect("its year was checked").with_time_zone(zone.clone())
    }

    /// For people to read, with the zone.
    pub fn in_words(&self) -> String {
        in_words(&self.in_zone(&self.zone()))
    }
}

pub(crate) fn in_words(time: &ZonedDateTime) -> String {
    time.strftime("%Y-%m-%d %H:%M %Z").to_string()
}

impl FromStr for Time {
    type Err = &'static str;

    fn from_str(written: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "write the date and the time as 2026-03-01T23:59";
        let written = written.trim();
        let pieces = Pieces::parse(written).map_err(|_| FORM)?;
        let time = pieces.time().filter(|_| (1970..3000).contains(&pieces.date().year())).ok_or(FORM)?;
        let named = pieces.to_time_zone().map_err(|_| "there is no time zone of that name")?;
        Ok(Self {
            written: written.to_owned(),
            // Work at 23:59:30 meets a deadline of 23:59.
            minute: pieces.date().at(time.hour(), time.minute(), 0, 0),
            zone: named.or(pieces.to_numeric_offset().map(TimeZone::fixed)),
        })
    }
}

impl TryFrom<String> for Time {
    type Error = &'static str;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        written.parse()
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        time.written
    }
}

impl Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}
