//! Reading text as people really save it, and showing it back safely.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

use crate::FileError;

/// The largest level file that any game reads.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Refuses a file of more than `limit` bytes, a whole number of MiB.
///
/// # Errors
/// Names the limit.
pub fn check_size(bytes: usize, limit: usize) -> Result<(), FileError> {
    if bytes > limit {
        return Err(FileError::whole(format!("the file is over the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}

/// Turns bytes into text: UTF-8, or whatever their byte-order mark says. A file then goes through [`check_decoded`].
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Refuses a file that was saved in another encoding, unless only its `#` comments show that.
///
/// # Errors
/// Names the first line with a character that was lost in decoding.
pub fn check_decoded(text: &str) -> Result<(), FileError> {
    let is_garbled = |line: &str| {
        line.split_once(char::REPLACEMENT_CHARACTER)
            .is_some_and(|(before, _)| !before.split(['"', '\'']).step_by(2).any(|bare| bare.contains('#')))
    };
    match raw_lines(text).position(is_garbled) {
        Some(earlier) => Err(FileError::at(
            earlier + 1,
            "this line has a character that could not be read; save the file as UTF-8",
        )),
        None => Ok(()),
    }
}

/// Every line of `text`, whichever of LF, CRLF and CR ends it.
pub fn raw_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// The lines of `text` that hold any values, without their `#` comments. A spreadsheet's `sep=;` holds none.
///
/// ```
/// let text = "# a map\r\n\r\n3;4;;;\r\n";
/// let line = fogbound_engine::text::lines(text).next().unwrap();
/// assert_eq!(line.number(), 3);
/// assert_eq!(line.words().collect::<Vec<_>>(), ["3", "4"]);
/// ```
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    raw_lines(text).zip(1..).filter_map(|(line, number)| {
        let content = without_comment(line).trim_matches(is_separator);
        (!content.is_empty() && !names_separator(content)).then_some(Line { number, content })
    })
}

/// Whether `line` is only a spreadsheet's note of its separator, such as `sep=;`.
pub fn names_separator(line: &str) -> bool {
    line.trim_matches(|character| is_separator(character) || character == '|').eq_ignore_ascii_case("sep=")
}

/// `line` up to its first `#`.
pub fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(content, _)| content)
}

/// Whether `character` parts values: white space, or what a spreadsheet puts between and around cells.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"' | '\u{feff}')
}

/// A line of a file that holds at least one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    number: usize,
    content: &'a str,
}

impl<'a> Line<'a> {
    /// Its place in the file, counted from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// Its text, without the comment and the separators at either end.
    pub fn content(self) -> &'a str {
        self.content
    }

    /// Its values.
    pub fn words(self) -> impl Iterator<Item = &'a str> + Clone {
        self.content.split(is_separator).filter(|word| !word.is_empty())
    }

    /// An error on this line. It names any curly quote or invisible character there, as the likely cause.
    pub fn error(self, cause: impl Display) -> FileError {
        FileError::at(self.number, with_lookalike(self.content, cause))
    }

    /// Reads one of its words as a count or a coordinate; `what` names it in errors.
    /// A number too large to hold becomes `u32::MAX`, so that the caller's own limit gets named.
    ///
    /// # Errors
    /// If the word is negative or not a whole number.
    pub fn whole_number(self, word: &str, what: &str) -> Result<u32, FileError> {
        // A spreadsheet may add decimals. Three zeros could mark thousands.
        match word.strip_suffix(".0").or(word.strip_suffix(".00")).unwrap_or(word).parse::<u32>() {
            Ok(number) => Ok(number),
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Ok(u32::MAX),
            Err(_) if word.parse::<f64>().is_ok_and(|number| number < 0.0) => {
                Err(self.error(format!("{what} cannot be negative, but is {}", quote(word))))
            }
            Err(_) => Err(self.error(format!("{what} must be a whole number, not {}", quote(word)))),
        }
    }
}

/// The `cause` of a fault on `line`, led by any curly quote or invisible character there. Word processors and
/// web pages add those, and they are hard to see.
pub fn with_lookalike(line: &str, cause: impl Display) -> String {
    let is_invisible =
        |character: &char| matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}');
    let mut unquoted =
        line.split('"').step_by(2).flat_map(str::chars).take_while(|&character| character != '#');
    let before_comment = without_comment(line).chars();
    if let Some((place, invisible)) = (1..).zip(before_comment).find(|(_, character)| is_invisible(character))
    {
        let code = u32::from(invisible);
        format!(
            "character {place} is an invisible, zero-width one (U+{code:04X}); type the line again: {cause}"
        )
    } else if let Some(quote) = unquoted.find(|character| ('\u{2018}'..='\u{201f}').contains(character)) {
        format!("this line has a curly quote ({quote}); type a straight one (\") instead: {cause}")
    } else {
        cause.to_string()
    }
}

/// Whether showing `character` could move the cursor, recolour a terminal or reorder the text around it.
pub(crate) fn is_disruptive(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A path as [`printable`] text.
pub fn path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// `text` with its control characters spelled out, so that it stays text in a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_disruptive(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The [`printable`] start of `text`: at most `limit` characters, and "..." if there was more.
pub fn excerpt(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// A user's text, fit to stand in a message: printable, short and in quotation marks.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", excerpt(text, 40))
}

/// A number with its noun, such as "1 trap" or "2 volcanoes".
pub fn count<N: Display + PartialEq + From<u8>>(number: N, singular: &str, plural: &str) -> String {
    let noun = if number == N::from(1) { singular } else { plural };
    format!("{number} {noun}")
}

/// Lines of so many `cols` of `signs`, with a space between two.
pub fn grid(signs: &[char], cols: usize) -> String {
    signs
        .chunks(cols)
        .flat_map(|row| row.iter().flat_map(|&sign| [' ', sign]).skip(1).chain(['\n']))
        .collect()
}

/// Things in a sentence, such as "Ann, Bo and Cy".
pub fn list(things: &[impl Display]) -> String {
    match things {
        [] => String::new(),
        [only] => only.to_string(),
        [most @ .., last] => {
            format!("{} and {last}", most.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
        }
    }
}

/// A message as a sentence: with a capital letter and a full stop.
pub fn sentence(message: impl Display) -> String {
    let mut sentence = message.to_string();
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if !sentence.ends_with(['.', '!', '?']) {
        sentence.push('.');
    }
    sentence
}

/// A number with its thousands marked, such as "1,024".
pub fn grouped(number: impl Into<u128>) -> String {
    let mut digits = number.into().to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_counts_once() {
        let numbers: Vec<_> = lines("a\r\nb\rc\n\nd\r\r\ne").map(Line::number).collect();
        assert_eq!(numbers, [1, 2, 3, 5, 6]);
    }

    #[test]
    fn a_byte_order_mark_picks_the_encoding() {
        assert_eq!(decode(b"\xef\xbb\xbfP"), "P");
        assert_eq!(decode(b"\xff\xfeP\0"), "P");
        assert_eq!(decode(b"\xfe\xff\0P"), "P");
    }

    #[test]
    fn another_encoding_is_refused_wherever_it_would_lose_something() {
        let refused_line = |bytes| check_decoded(&decode(bytes)).err().and_then(|error| error.line());
        assert_eq!(refused_line(b"# caf\xe9\nrows = 3 # Zo\xeb's"), None);
        for garbled in [&b"\nname = \"Zo\xeb\""[..], b"\rname = '#1 Zo\xeb'", b"\r\n3\xa04 # size"] {
            assert_eq!(refused_line(garbled), Some(2));
        }
    }

    #[test]
    fn a_spreadsheets_note_of_its_separator_is_no_line() {
        for note in ["sep=,", "\"sep=;\"", "SEP=\t", "sep=;;;"] {
            assert_eq!(lines(&format!("{note}\n3,4")).map(Line::number).collect::<Vec<_>>(), [2]);
        }
    }

    #[test]
    fn quoted_text_is_short_and_inert() {
        assert_eq!(quote("\x1b[2J\u{202e}é"), "\"\\u{1b}[2J\\u{202e}é\"");
        assert_eq!(quote(&"é".repeat(99)), format!("\"{}...\"", "é".repeat(40)));
    }

    #[test]
    fn thousands_are_grouped() {
        let shown = [0u32, 999, 1024, 100_000, 1_000_000].map(grouped);
        assert_eq!(shown, ["0", "999", "1,024", "100,000", "1,000,000"]);
    }
}
