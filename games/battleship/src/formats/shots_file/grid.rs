//! A picture of the ocean, with a mark for each square, and perhaps labels.

use fogbound_engine::{FileError, Labels, Notation, text};

use super::{MAX_TITLE_LINES, Sheet, is_border, list};
use crate::{MAX_SIDE, Ocean, Report, Square, Told};

const MARKS: [(Option<Told>, &str); 4] = [
    (None, "~.-_?\u{b7}"),
    (Some(Told::Miss), "MO\u{25cb}"),
    (Some(Told::Hit), "XH\u{d7}"),
    (Some(Told::Sunk), "SK#"),
];
const KEY: &str =
    "use . or ~ for a square not attacked, M or O for a miss, X or H for a hit, and S or # for a sinking";
/// No more of a line is looked at, so that a huge one is refused quickly.
const MAX_CELLS: usize = 4 * MAX_SIDE as usize;

/// The outer `None` is for a cell that is no mark.
fn meaning(cell: &str) -> Option<Option<Told>> {
    let cell = cell.to_ascii_uppercase();
    let mark = MARKS.iter().find(|(_, marks)| cell.chars().count() <= 1 && marks.contains(&cell));
    mark.map(|&(told, _)| told).or_else(|| list::answer(&cell).map(Some))
}

/// A spreadsheet's cells may be empty. Other marks may have spaces between them, or not.
fn cells(line: &str) -> Vec<&str> {
    let line = line.trim_matches(['\u{feff}', ' ']);
    let is_bar = |character| matches!(character, '|' | '\u{2502}');
    let parted = line
        .strip_prefix(is_bar)
        .unwrap_or(line)
        .split(|character| "\t,;".contains(character) || is_bar(character));
    let parted: Vec<_> = parted.map(|cell| cell.trim_matches(text::is_separator)).take(MAX_CELLS).collect();
    if parted.len() > 1 && parted.iter().all(|cell| cell.chars().count() <= 2 || meaning(cell).is_some()) {
        return parted;
    }
    let words = line
        .split(|character| text::is_separator(character) || is_bar(character) || "[]:".contains(character));
    let marks = words.flat_map(|word| {
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        word.split_inclusive(move |_| !is_number)
    });
    marks.take(MAX_CELLS).collect()
}

fn column_labels(line: &str, cols: u8) -> Option<Labels> {
    let written: String =
        line.chars().filter(|character| character.is_alphanumeric()).take(MAX_CELLS).collect();
    let all = |labels: Labels| (0..cols).map(|col| labels.of(col)).collect::<String>();
    Labels::ALL.into_iter().find(|&labels| all(labels).eq_ignore_ascii_case(&written))
}

/// The number of the line on which the grid starts, if `source` is one. Only its labels can have a title above them.
pub(super) fn first_line(source: &str, ocean: &Ocean) -> Option<usize> {
    let mut lines =
        text::lines(source).filter(|line| !is_border(line.content())).take(MAX_TITLE_LINES).peekable();
    let first = lines.peek()?.number();
    if is_row(text::raw_lines(source).nth(first - 1)?, ocean) {
        return Some(1);
    }
    let mut titles = lines.take_while(|line| {
        !list::may_be_shot(line.content()) || column_labels(line.content(), ocean.cols()).is_some()
    });
    Some(titles.find(|line| column_labels(line.content(), ocean.cols()).is_some())?.number())
}

fn is_row(line: &str, ocean: &Ocean) -> bool {
    let cells = cells(line);
    let (marks, others): (Vec<&str>, _) = cells.iter().skip(1).partition(|cell| meaning(cell).is_some());
    let is_square = |cell: &&str| cell.contains(char::is_numeric) && cell.contains(char::is_alphabetic);
    let has_a_square = cells.first().is_some_and(is_square)
        || cells.iter().skip(1).any(|cell| cell.starts_with(|first: char| first.is_ascii_digit()));
    let is_row = others.is_empty() && marks.len() + 1 >= usize::from(ocean.cols()).min(4)
        || marks.len() > 4 * others.len().max(1);
    is_row && !has_a_square
}

/// A side without labels is numbered as the other suggests.
fn notation(rows: Option<Labels>, cols: Option<Labels>) -> Option<Notation> {
    let numbers = if rows.or(cols)? == Labels::FromZero { Labels::FromZero } else { Labels::FromOne };
    let is_column_first = cols == Some(Labels::Letters);
    Some(Notation { rows: rows.unwrap_or(numbers), cols: cols.unwrap_or(numbers), is_column_first })
}

pub(super) fn read(source: &str, first: usize, sheet: &mut Sheet<'_>) -> Result<(), FileError> {
    let (rows, cols) = (sheet.ocean.rows(), usize::from(sheet.ocean.cols()));
    let (mut row, mut row_labels, mut col_labels, mut last) = (0, None, None, 1);
    let is_drawn = |(line, _): &(&str, usize)| !is_border(line) && !text::names_separator(line);
    for (line, number) in text::raw_lines(source).zip(1..).skip(first - 1).filter(is_drawn) {
        if let Some(labels) = column_labels(line, sheet.ocean.cols()) {
            col_labels = Some(labels);
            continue;
        }
        let mut cells = cells(line);
        let is_comment = cells.first() == Some(&"#")
            && (cells.len() < cols || cells.iter().any(|cell| meaning(cell).is_none()));
        if cells.is_empty() || is_comment || row == rows && cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        let fault = |cause: String| FileError::at(number, text::with_lookalike(line, cause));
        if row == rows {
            return Err(fault(format!("the grid has more rows than the ocean's {rows}")));
        }
        if row == 0 {
            row_labels = Labels::ALL.into_iter().find(|labels| labels.of(0).eq_ignore_ascii_case(cells[0]));
        }
        if let Some(labels) = row_labels
            && !cells.remove(0).eq_ignore_ascii_case(&labels.of(row))
        {
            return Err(fault(format!("this row of the grid should have the label {}", labels.of(row))));
        }
        let beyond = cells.get(cols..).map(|beyond| beyond.iter().copied().find(|cell| !cell.is_empty()));
        let is_label =
            |cell: &str| row_labels.is_some_and(|labels| labels.of(row).eq_ignore_ascii_case(cell));
        let is_whole = beyond.map_or(line.contains(['\t', ',', ';']), |next| {
            next.is_none_or(|cell| cell == "#" || is_label(cell))
        });
        let mark = |cell: &&str| {
            meaning(cell).ok_or_else(|| fault(format!("{} is not a mark: {KEY}", text::quote(cell))))
        };
        let marks = cells.iter().take(cols).map(mark).collect::<Result<Vec<_>, _>>()?;
        if !is_whole {
            return Err(fault(format!(
                "this row of the grid has {} squares, but the ocean has {cols} columns",
                cells.len()
            )));
        }
        for (told, col) in marks.into_iter().zip(0..) {
            told.map_or(Ok(()), |told| sheet.add(number, Report::new(Square::new(row, col), told)))?;
        }
        (row, last) = (row + 1, number);
    }
    sheet.notation = notation(row_labels, col_labels).unwrap_or(sheet.notation);
    match row == rows {
        true => Ok(()),
        false => Err(FileError::at(last, format!("the grid ends after {row} of the ocean's {rows} rows"))),
    }
}
