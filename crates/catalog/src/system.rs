//! What only a program on a real machine has: the clock, drawn seeds and files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use fogbound_engine::text;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::Host;

/// This machine's clock and random source.
#[derive(Clone, Copy, Debug, Default)]
pub struct System;

impl Host for System {
    fn now(&self) -> i64 {
        now()
    }

    fn today(&self) -> u64 {
        seed_of(ZonedDateTime::now().date())
    }

    fn draw_seed(&self) -> u64 {
        draw_seed()
    }
}

/// A new seed from the operating system. It has at most ten digits, so that its ID is easy to pass on.
pub fn draw_seed() -> u64 {
    getrandom::u32().expect("the operating system has a random source").into()
}

/// The text of the file at `path`. Of one that is over `limit` bytes, a whole number of MiB, no more is read.
///
/// # Errors
/// If it cannot be read; with the kind `FileTooLarge`, if it is over the limit; or, with the kind `InvalidData`, if
/// it is in another encoding. Those two hold a [`fogbound_engine::FileError`].
pub fn read_text(path: &Path, limit: usize) -> io::Result<String> {
    read_text_from(File::open(path)?, limit)
}

/// As [`read_text`], from a stream.
///
/// # Errors
/// As for [`read_text`].
pub fn read_text_from(stream: impl Read, limit: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    stream.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    text::check_size(bytes.len(), limit)
        .map_err(|error| io::Error::new(io::ErrorKind::FileTooLarge, error))?;
    let decoded = text::decode(&bytes);
    text::check_decoded(&decoded).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))?;
    Ok(decoded.into_owned())
}

/// The seconds since 1970-01-01 00:00 UTC.
pub fn now() -> i64 {
    Timestamp::now().as_second()
}

/// A time from [`now`] as the local date and time, such as "2026-03-09 14:05".
pub fn local_time(seconds: i64) -> String {
    let local = Timestamp::from_second(seconds).map(|time| time.to_zoned_datetime(TimeZone::system()));
    local.map_or_else(|_| "an unknown time".to_owned(), |time| time.strftime("%Y-%m-%d %H:%M").to_string())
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
