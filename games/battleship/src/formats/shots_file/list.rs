//! A line for each shot: a square, an answer, and perhaps the ship.

use fogbound_engine::text::{self, Line};
use fogbound_engine::{FileError, Labels, Notation};

use super::header::Header;
use super::{Sheet, ShotsOptions, is_border, ship_words};
use crate::rules::placement::Placement;
use crate::rules::report::Clue;
use crate::{Ocean, Report, Square, Told};

const FORM: &str = "each line is one shot: a square and then miss, hit or sunk, such as `B7 miss`, `4 7 hit` or `4 8 sunk 2`";

const ANSWERS: [(Told, &[&str]); 3] = [
    (Told::Miss, &["miss", "missed", "m", "o", "water", "splash"]),
    (Told::Hit, &["hit", "h", "x"]),
    (Told::Sunk, &["sunk", "sank", "sink", "s", "kill", "killed", "k", "destroyed"]),
];

/// The first number or word of `text`, and what follows it. Brackets and punctuation only part them.
fn split_token(text: &str) -> Option<(&str, &str)> {
    let is_punctuation = |character| {
        text::is_separator(character) || "()[]{}<>:=|/.!-\u{2013}\u{2192}\u{2022}*'".contains(character)
    };
    let start = text.len() - text.trim_start_matches(is_punctuation).len();
    let is_number = text[start..].chars().next()?.is_ascii_digit();
    let ends = |character: char| is_punctuation(character) || character.is_ascii_digit() != is_number;
    let end = text[start..].find(ends).map_or(text.len(), |length| start + length);
    // A minus stays with its number, unless it joins two values.
    let is_negative = is_number && text[..start].ends_with(" -");
    Some((&text[start - usize::from(is_negative)..end], &text[end..]))
}

fn tokens(text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::successors(split_token(text), |(_, rest)| split_token(rest))
}

fn is_number(token: &str) -> bool {
    token.ends_with(|last: char| last.is_ascii_digit())
}

fn is_letter(token: &str) -> bool {
    matches!(token.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

pub(super) fn is_among(token: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(token))
}

pub(super) fn answer(token: &str) -> Option<Told> {
    ANSWERS.iter().find(|(_, words)| is_among(token, words)).map(|&(told, _)| told)
}

/// Whether `line` has a number and an answer, so that it must not be passed over as a title or a note.
pub(super) fn may_be_shot(line: &str) -> bool {
    let mut words =
        line.split(|character: char| !character.is_alphabetic() && !"'\u{2019}".contains(character));
    line.contains(char::is_numeric) && words.any(|word| answer(word).is_some())
}

/// A spreadsheet writes its errors, such as `#REF!`, with the mark of a comment.
fn is_spreadsheet_error(raw: &str) -> bool {
    let first = raw.split(text::is_separator).find(|word| !word.is_empty());
    first.is_some_and(|word| {
        ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"].contains(&word)
    })
}

pub(super) fn read(source: &str, options: ShotsOptions, sheet: &mut Sheet<'_>) -> Result<(), FileError> {
    if let Some(earlier) = text::raw_lines(source).position(is_spreadsheet_error) {
        return Err(FileError::at(earlier + 1, "this line starts with a spreadsheet's error, not a square"));
    }
    let header = Header::find(source);
    let is_column_first = header.as_ref().is_some_and(|header| header.is_column_first);
    // Blank lines take the place of the header and its title, so that the others keep their numbers.
    let above = header.as_ref().map_or(0, |header| header.number);
    let below = text::raw_lines(source).skip(above).flat_map(|line| [line, "\n"]);
    let mut list: String = std::iter::repeat_n("\n", above).chain(below).collect();
    if let Some(columns) = header.and_then(|header| header.columns) {
        list = columns.into_list(&list)?;
    }
    let reader = Reader { ocean: sheet.ocean, from_one: options.from_one, is_column_first };
    let mut raw_lines = list.lines().zip(1..);
    for (line, turn) in text::lines(&list).filter(|line| !is_border(line.content())).zip(1..) {
        let raw = raw_lines.find(|&(_, number)| number == line.number()).map_or("", |(raw, _)| raw);
        let (report, notation) = reader.shot(line, raw, turn)?;
        if turn == 1 {
            sheet.notation = notation;
        } else if options.from_one.is_none() && notation.has_letter() != sheet.notation.has_letter() {
            return Err(line.error(
                "some squares have a letter and some do not, so it is unclear whether numbers count from 0 or \
                 from 1; write them all alike, or give --from 0 or --from 1",
            ));
        }
        sheet.add(line.number(), report)?;
    }
    Ok(())
}

struct Reader<'a> {
    ocean: &'a Ocean,
    from_one: Option<bool>,
    is_column_first: bool,
}

impl Reader<'_> {
    /// `raw` is the shot with its comment, since a ship's name may hold a `#`.
    fn shot(&self, line: Line<'_>, raw: &str, turn: usize) -> Result<(Report, Notation), FileError> {
        let mut words: Vec<_> = tokens(text::without_comment(raw)).take(8).collect();
        // A spreadsheet may write the square 4, 7 as 4.0, 7.0.
        let is_zero_decimal = |at: usize| {
            words.get(at..at + 2).is_some_and(|pair| {
                pair[0].1.starts_with('.') && pair[0].1[1..].starts_with('0') && pair[1].0.parse() == Ok(0)
            })
        };
        if is_zero_decimal(0) && is_zero_decimal(2) {
            words.remove(3);
            words.remove(1);
        }
        if matches!(words[..], [(count, _), _, (last, _), ..] if is_number(last) && count.parse() == Ok(turn))
        {
            words.remove(0);
        }
        if words.get(2).is_some_and(|(word, _)| is_among(word, &["you", "i"])) {
            words.remove(2);
        }
        let [(first, _), (second, _), (said, mut rest), ref later @ ..] = words[..] else {
            return Err(line.error(format!("this line is too short: {FORM}")));
        };
        if first.chars().count() > 1 && first.chars().all(char::is_alphabetic) {
            let word = text::quote(first);
            return Err(line.error(format!("{word} is not a square: {FORM}. Start a note with #")));
        }
        let (square, notation) = self.square(line, first, second)?;
        let mut told = answer(said)
            .ok_or_else(|| line.error(format!("{} is not an answer: {FORM}", text::quote(said))))?;
        let next = later.iter().find(|(word, _)| !is_among(word, &["and", "&", "+"]));
        if let Some(&(_, after)) =
            next.filter(|(word, _)| told == Told::Hit && is_among(word, &["sunk", "sank"]))
        {
            (told, rest) = (Told::Sunk, after);
        }
        let comment = raw.find('#').map_or("", |start| &raw[raw[..start].trim_end().len()..]);
        let clue = match (told, split_token(rest)) {
            (Told::Miss, Some((extra, _))) => {
                return Err(line.error(format!("{} is one word too many: {FORM}", text::quote(extra))));
            }
            (Told::Miss, None) => Clue::Nothing,
            _ => match ship_words::read(self.ocean, rest.trim_end_matches(text::is_separator), comment) {
                Ok(clue) => clue,
                Err(cause) => self.outline(line, rest, square)?.ok_or_else(|| line.error(cause))?,
            },
        };
        Ok((Report { square, told, clue }, notation))
    }

    /// A ship given by its two ends, or by all its squares.
    fn outline(&self, line: Line<'_>, words: &str, hit: Square) -> Result<Option<Clue>, FileError> {
        let words: Vec<_> =
            tokens(words).map(|(word, _)| word).filter(|word| *word != "to").take(54).collect();
        if words.len() < 4
            || words.len() % 2 == 1
            || !words.iter().all(|word| is_number(word) || is_letter(word))
        {
            return Ok(None);
        }
        let squares =
            words.chunks(2).map(|pair| self.square(line, pair[0], pair[1]).map(|(square, _)| square));
        let mut squares = squares.collect::<Result<Vec<_>, _>>()?;
        squares.sort();
        let (first, last) = (squares[0], squares[squares.len() - 1]);
        let ship = Placement { first, last };
        if (first.row == last.row || first.col == last.col)
            && squares.iter().chain([&hit]).all(|&own| ship.covers(own))
        {
            return Ok(Some(Clue::Outline(ship)));
        }
        Err(line
            .error("the ship's squares must lie in one row or column, and include the square of the shot"))
    }

    fn square(&self, line: Line<'_>, first: &str, second: &str) -> Result<(Square, Notation), FileError> {
        let has_letter = is_letter(first) || is_letter(second);
        let numbers = if self.from_one.unwrap_or(has_letter) { Labels::FromOne } else { Labels::FromZero };
        let is_column_first = self.is_column_first || !is_letter(first) && is_letter(second);
        let (row, col) = if is_column_first { (second, first) } else { (first, second) };
        let labels = |word| if is_letter(word) { Labels::Letters } else { numbers };
        let cols = if is_letter(row) { numbers } else { labels(col) };
        let notation = Notation { rows: labels(row), cols, is_column_first };
        let row = coordinate(line, row, "the row", notation.rows, self.ocean.rows())?;
        Ok((Square::new(row, coordinate(line, col, "the column", cols, self.ocean.cols())?), notation))
    }
}

fn coordinate(line: Line<'_>, word: &str, what: &str, labels: Labels, limit: u8) -> Result<u8, FileError> {
    let index = match labels {
        Labels::Letters => u32::from(word.as_bytes()[0].to_ascii_uppercase() - b'A'),
        _ => line.whole_number(word, what)?.wrapping_sub((labels == Labels::FromOne).into()),
    };
    let remedy = match labels {
        _ if index < u32::from(limit) => return Ok(index as u8),
        Labels::FromZero if index == u32::from(limit) => "; if your numbers count from 1, add --from 1",
        Labels::FromOne if index == u32::MAX => "; if your numbers count from 0, give --from 0",
        _ => "",
    };
    let (first, last, word) = (labels.of(0), labels.of(limit - 1), text::quote(word));
    Err(line.error(format!("{what} must be from {first} to {last} on this ocean, not {word}{remedy}")))
}
