//! A list's header row, which tells which cell of a line holds what.

const ROW: &[&str] = &["row", "r", "y"];
const COLUMN: &[&str] = &["col", "column", "c", "x"];
/// The surest first: beside "square", "shot" is the shot's number.
const SQUARE: &[&str] = &["square", "cell", "coordinate", "target", "shot"];
const ANSWER: &[&str] = &["result", "answer", "outcome"];
const SHIP: &[&str] = &["ship", "name", "size"];

pub(super) struct Header {
    pub(super) is_column_first: bool,
    /// In a table, the cells that make a shot, in a shot's order. Others, such as notes, are left out.
    wanted: Option<Vec<usize>>,
    width: usize,
}

/// A separator within double quotes belongs to its cell.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let separator = ['\t', '|', ';'].into_iter().find(|&own| line.contains(own)).unwrap_or(',');
    let mut is_quoted = false;
    line.split(move |character| {
        is_quoted ^= character == '"';
        character == separator && !is_quoted
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty())
}

/// The first of `parts` that has the earliest of the `headings` among its words.
fn place(parts: &[&str], headings: &[&str]) -> Option<usize> {
    let has = |part: &str, heading: &str| words(part).any(|word| word.eq_ignore_ascii_case(heading));
    headings.iter().find_map(|heading| parts.iter().position(|part| has(part, heading)))
}

impl Header {
    /// `None` if `line` is not a header row.
    pub(super) fn read(line: &str) -> Option<Self> {
        let (words, cells): (Vec<_>, Vec<_>) =
            (words(line).take(100).collect(), cells(line).take(100).collect());
        let axes = place(&words, ROW).zip(place(&words, COLUMN));
        let is_header = !line.contains(|character: char| character.is_ascii_digit())
            && (axes.is_some() || place(&words, SQUARE).or(place(&words, ANSWER)).is_some());
        let square = match place(&cells, ROW).zip(place(&cells, COLUMN)) {
            Some((row, col)) => Some(vec![row.min(col), row.max(col)]),
            None => place(&cells, SQUARE).map(|square| vec![square]),
        };
        let wanted = square.zip(place(&cells, ANSWER)).map(|(mut wanted, answer)| {
            wanted.extend([answer].into_iter().chain(place(&cells, SHIP)));
            wanted.dedup();
            wanted
        });
        let is_column_first = axes.is_some_and(|(row, col)| col < row);
        is_header.then_some(Self { is_column_first, wanted, width: cells.len() })
    }

    /// The shot in a `line` of the table, or `None` if the line's cells are not the header's.
    pub(super) fn shot_in(&self, line: &str) -> Option<String> {
        let cells: Vec<_> = cells(line).take(self.width + 1).collect();
        let wanted = self.wanted.as_ref().filter(|_| cells.len() == self.width)?;
        Some(wanted.iter().map(|&place| cells[place]).collect::<Vec<_>>().join(" "))
    }
}
