//! The rows of a table, which are turned into the lines of a plain list.

use csv::{Reader, ReaderBuilder, StringRecord, Terminator};
use fogbound_engine::{FileError, text};

use super::{is_border, list};
use crate::Told;

/// How spreadsheets, R and people write that a cell is empty.
const BLANKS: &[&str] = &["", "-", "na", "n/a", "nan", "none", "null"];
const YES: &[&str] = &["yes", "y", "true", "1", "x", "sunk"];
const NO: &[&str] = &["no", "n", "false", "0"];

/// Which cell of a row holds what. Others, such as notes, are left out.
pub(super) struct Columns {
    pub(super) separator: u8,
    pub(super) width: usize,
    /// One cell, or the row's and the column's from left to right.
    pub(super) square: Vec<usize>,
    pub(super) answer: usize,
    pub(super) ship: Option<usize>,
    /// It says yes or no, or names the ship that sank.
    pub(super) sunk: Option<usize>,
    pub(super) has_two_answers: bool,
    /// Headed just "name", which may be a ship's or the player's.
    pub(super) name: Option<usize>,
    pub(super) player: Option<usize>,
}

pub(super) fn reader(separator: u8, source: &str) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).terminator(Terminator::Any(b'\n'));
    builder.from_reader(source.as_bytes())
}

impl Columns {
    /// A list with each row's shot on the line where that row starts. Each line of `body` must end with LF.
    pub(super) fn into_list(mut self, body: &str) -> Result<String, FileError> {
        // A miss has no ship.
        let names_a_miss = |(_, row): (usize, StringRecord)| {
            self.told(&row) == Some(Told::Miss) && !is_blank(&self.cell(&row, self.name))
        };
        if self.name.is_some() && self.rows(body).any(names_a_miss) {
            self.player = self.player.or(self.name);
        } else {
            self.ship = self.ship.or(self.name);
        }

        let (mut list, mut lines, mut first_player) = (String::new(), 1, None);
        for (number, row) in self.rows(body) {
            let fault = |cause: String| FileError::at(number, cause);
            let Some(shot) = self.shot(&row).map_err(fault)? else { continue };
            let player = self.cell(&row, self.player).trim().to_lowercase();
            if !player.is_empty() && *first_player.get_or_insert_with(|| player.clone()) != player {
                return Err(fault(
                    "this shot is another player's; give a file with the shots at one ocean".into(),
                ));
            }
            list.extend(std::iter::repeat_n('\n', number - lines));
            list += &shot.replace('\n', " ");
            lines = number;
        }
        Ok(list)
    }

    /// Each with the number of its first line.
    fn rows<'a>(&self, body: &'a str) -> impl Iterator<Item = (usize, StringRecord)> + use<'a> {
        let mut reader = reader(self.separator, body);
        std::iter::from_fn(move || {
            let mut row = StringRecord::new();
            reader.read_record(&mut row).ok().filter(|&is_read| is_read)?;
            // A row's own position lies before any blank lines above it.
            let start = row.position()?;
            let blank_lines = body[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
            Some((start.line() as usize + blank_lines, row))
        })
    }

    /// Cells beyond the last heading belong to it, as people do not quote their commas.
    fn cell(&self, row: &StringRecord, column: Option<usize>) -> String {
        let Some(column) = column else { return String::new() };
        let cells = if column + 1 == self.width { usize::MAX } else { 1 };
        row.iter().skip(column).take(cells).collect::<Vec<_>>().join(" ")
    }

    fn told(&self, row: &StringRecord) -> Option<Told> {
        list::answer(self.cell(row, Some(self.answer)).trim())
    }

    /// `None` for a row that holds no shot. The error is a cause.
    fn shot(&self, row: &StringRecord) -> Result<Option<String>, String> {
        let separator = char::from(self.separator);
        let is_row = |line: &str| {
            line.split(separator).nth(self.answer).is_some_and(|cell| list::answer(cell.trim()).is_some())
        };
        if row.iter().flat_map(|cell| cell.lines().skip(1)).any(is_row) {
            return Err("a quotation mark on this line is not closed, so it hides the shots below".into());
        }
        let whole = row.iter().collect::<Vec<_>>().join(" ");
        if let Some(comment) = row[0].trim_start().strip_prefix('#') {
            let is_in_a_note =
                self.answer != 0 && self.square[0] != 0 && comment.starts_with(|first| first != ' ');
            if is_in_a_note && self.told(row).is_some() {
                return Err("this may be a shot or a comment; take out the # for a shot, or put a space after it for a comment".into());
            }
            return Ok(None);
        }
        if self.has_two_answers {
            return Err(
                "this table has two columns of results; give a file with the shots at one ocean".into()
            );
        }
        let mut square: Vec<_> = self.square.iter().map(|&column| self.cell(row, Some(column))).collect();
        let mut answer = self.cell(row, Some(self.answer));
        if answer.trim().is_empty() {
            // It may be written as in a plain list.
            if list::may_be_shot(&whole) || row.len() == 1 {
                return Ok(Some(whole));
            }
            if square.iter().all(|cell| cell.trim().is_empty()) {
                return Ok(None);
            }
            return Err("this row has no result".into());
        }
        if is_border(&row.iter().collect::<Vec<_>>().join(&separator.to_string())) {
            return Ok(None);
        }
        if square.len() == 2 {
            square = square.iter().map(|cell| without_decimals(cell)).collect::<Result<_, _>>()?;
        }
        let (mut ship, sunk) = (self.cell(row, self.ship), self.cell(row, self.sunk));
        if !is_blank(&sunk) && !list::is_among(sunk.trim(), NO) {
            if self.told(row) != Some(Told::Sunk) {
                answer += " sunk";
            }
            if is_blank(&ship) && !list::is_among(sunk.trim(), YES) {
                ship = sunk;
            }
        }
        let ship = if is_blank(&ship) { String::new() } else { without_decimals(&ship)? };
        Ok(Some(format!("{} {answer} {ship}", square.join(" "))))
    }
}

fn is_blank(cell: &str) -> bool {
    list::is_among(cell.trim(), BLANKS)
}

/// A spreadsheet may write 4 as 4.0 or 4,00. Any other text stays as it is.
fn without_decimals(cell: &str) -> Result<String, String> {
    match cell.trim().replace(',', ".").parse::<f64>() {
        Ok(number) if number.fract() == 0.0 => Ok(number.to_string()),
        Ok(number) if number.is_finite() => {
            Err(format!("{} is not a whole number", text::quote(cell.trim())))
        }
        _ => Ok(cell.to_owned()),
    }
}
