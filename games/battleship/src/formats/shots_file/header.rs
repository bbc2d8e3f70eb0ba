//! A list's header row, which tells which cell of a line holds what.

use fogbound_engine::text;

use super::list;
use super::table::{self, Columns};

const ROW: &[&str] = &["row", "r", "y"];
const COLUMN: &[&str] = &["col", "column", "c", "x"];
/// The surest first: beside "square", "shot" is the shot's number.
const SQUARE: &[&str] = &["square", "cell", "coordinate", "target", "shot"];
const ANSWER: &[&str] = &["result", "answer", "outcome"];
const SHIP: &[&str] = &["ship", "boat"];
const PLAYER: &[&str] = &["player", "player name", "attacker", "shooter", "who"];
const SUNK: &[&str] = &["sunk", "sank", "ship sunk", "sunk ship"];
const SEPARATORS: [u8; 4] = *b"\t;|,";
/// A longer line is no header, so that a huge one is passed over quickly.
const MAX_BYTES: usize = 2_000;

pub(super) struct Header {
    /// Its line, counted from 1. Those above it are a title.
    pub(super) number: usize,
    pub(super) is_column_first: bool,
    /// `None` unless a separator parts the headings, and they give both the square and the answer.
    pub(super) columns: Option<Columns>,
    is_comment: bool,
}

impl Header {
    /// The surest header above the first shot.
    pub(super) fn find(source: &str) -> Option<Self> {
        let is_above_the_shots = |&(line, _): &(&str, usize)| {
            let content = text::without_comment(line);
            line.len() <= MAX_BYTES
                && (!list::may_be_shot(content) || place(&words(content), ANSWER).is_some())
        };
        let top =
            text::raw_lines(source).zip(1..).take(super::MAX_TITLE_LINES).take_while(is_above_the_shots);
        top.filter_map(|(line, number)| Self::read(line, number))
            .max_by_key(|header| (header.columns.is_some(), !header.is_comment))
    }

    fn read(line: &str, number: usize) -> Option<Self> {
        let words = words(line);
        let (columns, order_of_cells) =
            SEPARATORS.into_iter().find_map(|separator| read_columns(line, separator)).unzip();
        let order = order_of_cells.flatten().or(is_column_first(&words));
        // A `#` can head the shots' numbers. It can also make a comment of a header, as NumPy does.
        let after_mark = line.trim_start_matches(text::is_separator).strip_prefix('#');
        let is_comment = after_mark
            .is_some_and(|rest| !rest.trim_start_matches(['"', ' ']).starts_with(SEPARATORS.map(char::from)));
        let is_header = if after_mark.is_some() && (is_comment || columns.is_none()) {
            let is_heading =
                |word: &&&str| list::is_among(word, &[ROW, COLUMN, SQUARE, ANSWER, SHIP].concat());
            let headings = words.iter().filter(is_heading).count();
            let is_terse =
                headings == words.len() || place(&words, ANSWER).is_some() && 2 * headings >= words.len();
            is_terse && !line.contains('=') && (columns.is_some() || order.is_some())
        } else {
            let has_heading = order.is_some() || place(&words, SQUARE).or(place(&words, ANSWER)).is_some();
            columns.is_some() || has_heading && !line.contains(char::is_numeric)
        };
        is_header.then_some(Self { number, is_column_first: order == Some(true), columns, is_comment })
    }
}

/// With the columns comes their [`is_column_first`].
fn read_columns(line: &str, separator: u8) -> Option<(Columns, Option<bool>)> {
    let record = table::reader(separator, line).into_records().next()?.ok()?;
    let cells: Vec<_> = record.iter().collect();
    let mut square = match place(&cells, ROW).zip(place(&cells, COLUMN)) {
        Some((row, col)) => vec![row.min(col), row.max(col)],
        None => vec![place(&cells, SQUARE)?],
    };
    square.dedup();
    let answer = place(&cells, ANSWER).filter(|answer| !square.contains(answer))?;
    let sunk = named(&cells, SUNK);
    let ship =
        place(&cells, SHIP).filter(|&ship| ship != answer && Some(ship) != sunk && !square.contains(&ship));
    let is_answer = |cell: &&&str| words(cell) == words(cells[answer]);
    let columns = Columns {
        separator,
        width: cells.len(),
        square,
        answer,
        ship: ship.or(named(&cells, &["size"])),
        sunk,
        has_two_answers: cells.iter().filter(is_answer).count() > 1,
        name: named(&cells, &["name"]),
        player: named(&cells, PLAYER),
    };
    Some((columns, is_column_first(&cells)))
}

/// `None` unless two of the `parts` name the row and the column.
fn is_column_first(parts: &[&str]) -> Option<bool> {
    let (row, col) = (place(parts, ROW)?, place(parts, COLUMN)?);
    (row != col).then_some(col < row)
}

fn words(text: &str) -> Vec<&str> {
    text.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty()).collect()
}

/// The part that is one of the `headings`, and nothing more.
fn named(parts: &[&str], headings: &[&str]) -> Option<usize> {
    parts.iter().position(|part| list::is_among(&words(part).join(" "), headings))
}

/// The part that is the earliest of the `headings`, or else has it among its words.
fn place(parts: &[&str], headings: &[&str]) -> Option<usize> {
    headings.iter().find_map(|&heading| {
        let has_it = |part: &&str| words(part).iter().any(|word| word.eq_ignore_ascii_case(heading));
        named(parts, &[heading]).or_else(|| parts.iter().position(has_it))
    })
}
