//! The time, and the level that goes with the date.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

/// The seconds since 1970-01-01 00:00 UTC.
pub fn now() -> i64 {
    Timestamp::now().as_second()
}

/// A time from [`now`] as the local date and time, such as "2026-03-09 14:05".
pub fn local_time(seconds: i64) -> String {
    let local = Timestamp::from_second(seconds).map(|time| time.to_zoned_datetime(TimeZone::system()));
    local.map_or_else(|_| "an unknown time".to_owned(), |time| time.strftime("%Y-%m-%d %H:%M").to_string())
}

/// The seed of today's daily level, which is a game's default preset: the local date as `YYYYMMDD`.
pub(crate) fn daily_seed() -> u64 {
    seed_of(ZonedDateTime::now().date())
}

fn seed_of(date: Date) -> u64 {
    let parts = [date.year(), date.month().into(), date.day().into()];
    parts.into_iter().fold(0, |digits, part| digits * 100 + u64::from(part.unsigned_abs()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_seed_spells_the_date() {
        assert_eq!(super::seed_of(jiff::civil::date(2031, 2, 3)), 20_310_203);
    }
}
