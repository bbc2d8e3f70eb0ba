//! A table that a spreadsheet or a gradebook has saved.

use std::io;

use fogbound_engine::{FileError, text};
use unicode_normalization::UnicodeNormalization;

pub(super) struct SheetRow {
    /// Where it starts in the file.
    pub(super) line: usize,
    pub(super) cells: Vec<String>,
}

impl SheetRow {
    /// Without the spaces around it. A row may lack its last cells.
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

pub(super) struct Sheet {
    pub(super) heading: SheetRow,
    pub(super) rows: Vec<SheetRow>,
    loose_headings: Vec<String>,
    /// The same separator, quotes and line ends as it was read with.
    style: csv::WriterBuilder,
}

impl Sheet {
    pub(super) fn read(source: &str) -> Result<Self, FileError> {
        let is_heading = |line: &&str| !text::names_separator(line) && line.contains(char::is_alphabetic);
        let heading = text::raw_lines(source).find(is_heading).unwrap_or_default();
        let separator = heading.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(source.as_bytes());
        let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
        let (mut start, mut line) = (0, 1);
        while reader.read_record(&mut record).map_err(FileError::whole)? {
            let end = reader.position().byte() as usize;
            let written = source[start..end].trim_start_matches(['\r', '\n']);
            let breaks = |part: &str| part.matches('\n').count();
            let row = SheetRow {
                line: line + breaks(&source[start..end - written.len()]),
                cells: record.iter().map(String::from).collect(),
            };
            // The reader would take all the later rows for a part of this cell.
            if written.trim_end().contains(['\r', '\n']) && written.matches('"').count() % 2 == 1 {
                return Err(FileError::at(row.line, "a quotation mark is not closed"));
            }
            (start, line) = (end, line + breaks(&source[start..end]));
            if !rows.is_empty() || is_heading(&written.trim_end()) {
                rows.push(row);
            }
        }
        let mut style = csv::WriterBuilder::new();
        style.delimiter(separator).flexible(true);
        if heading.starts_with('"') && heading.ends_with('"') {
            style.quote_style(csv::QuoteStyle::Always);
        }
        if source.contains("\r\n") {
            style.terminator(csv::Terminator::CRLF);
        }
        let mut rows = rows.into_iter();
        let heading = rows.next().unwrap_or(SheetRow { line: 1, cells: Vec::new() });
        let loose_headings = heading.cells.iter().map(|cell| loosely(cell)).collect();
        Ok(Self { heading, rows: rows.collect(), loose_headings, style })
    }

    /// The column with this heading, in any letter case.
    pub(super) fn column(&self, name: &str) -> Option<usize> {
        let name = loosely(name);
        self.loose_headings.iter().position(|own| *own == name)
    }

    /// What `row` has under this heading, if anything.
    pub(super) fn cell<'r>(&self, row: &'r SheetRow, name: &str) -> Option<&'r str> {
        Some(row.cell(self.column(name)?)).filter(|cell| !cell.is_empty())
    }

    pub(super) fn to_text(&self) -> io::Result<String> {
        let mut writer = self.style.from_writer(Vec::new());
        for row in [&self.heading].into_iter().chain(&self.rows) {
            writer.write_record(&row.cells)?;
        }
        String::from_utf8(writer.into_inner().map_err(|error| error.into_error())?).map_err(io::Error::other)
    }
}

/// A number with a decimal point or comma. A comma before three digits marks thousands.
pub(super) fn number(cell: &str) -> Option<f64> {
    // Only groups of thousands stand between two marks, so a slip such as 7.5.5 is no number.
    if let [_, between @ .., _] = &cell.split([',', '.']).collect::<Vec<_>>()[..]
        && between.iter().any(|digits| digits.len() != 3)
    {
        return None;
    }
    let plain = match cell.rsplit_once([',', '.']) {
        Some((_, digits)) if digits.len() == 3 && !cell.contains('.') => cell.replace(',', ""),
        Some((whole, decimals)) => format!("{}.{decimals}", whole.replace([',', '.'], "")),
        None => cell.to_owned(),
    };
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A name or an ID, whatever its letter case, its spacing, and the way in which its accents are encoded.
pub(super) fn loosely(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}
