//! Level files in TOML, with errors that name a line.

use std::fmt::Display;
use std::ops::Range;

use serde::de::DeserializeOwned;

use crate::{FileError, text};

/// The largest TOML level file. The largest level that a game allows needs a small part of it.
pub const MAX_BYTES: usize = 1 << 20;

/// Reads `source` as a `T`.
///
/// # Errors
/// If it is too large, is not TOML, or does not have the shape of a `T`.
pub fn read<T: DeserializeOwned>(source: &str) -> Result<T, FileError> {
    text::check_size(source.len(), MAX_BYTES)?;
    toml::from_str(source).map_err(|error| {
        let cause = text::in_plain_words(&error.message().replace('\n', "; "));
        match error.span() {
            Some(span) => error_at(source, span, cause),
            None => FileError::whole(cause),
        }
    })
}

/// An error on the line of `source` where `span`, a range of bytes, begins.
pub fn error_at(source: &str, span: Range<usize>, cause: impl Display) -> FileError {
    let earlier = source.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
    FileError::at(earlier + 1, text::with_lookalike(source.lines().nth(earlier).unwrap_or_default(), cause))
}

/// Whether a line of `source`, which need not be valid, starts with one of these keys or tables.
pub fn has_key(source: &str, keys: &[&str]) -> bool {
    text::lines(source).any(|line| {
        let key = line
            .content()
            .trim_start_matches(['[', ' ', '\t'])
            .split(['=', ']', '.'])
            .next()
            .unwrap_or_default();
        line.content().contains(['=', '[']) && keys.iter().any(|known| known.eq_ignore_ascii_case(key.trim()))
    })
}
