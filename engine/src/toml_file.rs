//! Level files in TOML, with errors that name a line.

use std::fmt::Display;
use std::ops::Range;

use serde::de::DeserializeOwned;

use crate::reading::Worded;
use crate::{FileError, text};

/// The largest TOML level file. The largest level that a game allows needs a small part of it.
pub const MAX_BYTES: usize = 1 << 20;

/// Reads `source` as a `T`.
///
/// # Errors
/// If it is too large, is not TOML, or does not have the shape of a `T`.
pub fn read<T: DeserializeOwned>(source: &str) -> Result<T, FileError> {
    text::check_size(source.len(), MAX_BYTES)?;
    let plain = with_plain_spaces(source);
    toml::Deserializer::parse(&plain).and_then(|reader| T::deserialize(Worded(reader))).map_err(|error| {
        let cause = text::excerpt(error.message(), 260);
        match error.span() {
            Some(span) => error_at(source, span, cause),
            None => FileError::whole(cause),
        }
    })
}

/// Web pages and word processors put no-break spaces where TOML allows only plain ones. Strings are left alone,
/// and every byte keeps its place, so that a span still points into `source`.
fn with_plain_spaces(source: &str) -> String {
    let mut plain = String::with_capacity(source.len());
    for character in source.chars() {
        if character.is_whitespace() && !character.is_ascii() {
            plain.extend(std::iter::repeat_n(' ', character.len_utf8()));
        } else {
            plain.push(character);
        }
    }
    let mut mended = String::with_capacity(source.len());
    for token in toml_parser::Source::new(&plain).lex() {
        let is_string = token.kind().encoding().is_some();
        mended += &(if is_string { source } else { &plain })[mended.len()..token.span().end()];
    }
    mended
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

#[test]
fn any_space_will_do_between_values_and_strings_keep_theirs() {
    let read = read::<std::collections::BTreeMap<String, Vec<String>>>;
    let untidy =
        "\u{feff}\u{2003}names\u{a0}=\u{a0}[\u{202f}\"a\u{a0}b\",\u{a0}'c'\u{a0}]\u{a0}# two\n\u{a0}\n";
    assert_eq!(read(untidy).unwrap()["names"], ["a\u{a0}b", "c"]);
    assert_eq!(read(&format!("{untidy}more\u{a0}= 3")).unwrap_err().line(), Some(3));
}
