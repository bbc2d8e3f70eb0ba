//! The map reader. It handles the spelling; [`Builder`] checks the meaning.

use std::str::FromStr;

use fogbound_engine::FileError;
use fogbound_engine::text::{self, Line, count, quote};

use crate::{Builder, Cell, Direction, Level, Mode, Part, Pos};

const HEADER_FORM: &str = "rows cols oxygen hp goblins [traps volcanoes]";
const HEADER_NAMES: [&str; 7] = [
    "the number of rows",
    "the number of columns",
    "the oxygen",
    "the HP",
    "the number of goblins",
    "the number of traps",
    "the number of volcanoes",
];

/// A map file that has been read: its level, and the line that each part came from.
#[derive(Clone, Debug)]
pub struct MapFile {
    level: Level,
    layout: Layout,
}

impl MapFile {
    /// Reads a map file's text.
    ///
    /// # Errors
    /// The first thing that keeps it from being a playable level, with its line.
    pub fn read(text: &str) -> Result<Self, FileError> {
        text::check_size(text.len(), text::MAX_FILE_BYTES)?;
        let mut lines = text::lines(text);
        let empty = || FileError::at(1, format!("the file is empty; a map starts with `{HEADER_FORM}`"));
        let header = Header::read(lines.next().ok_or_else(empty)?)?;
        let mut builder = Builder::new(header.rows, header.cols, header.oxygen, header.hp)
            .map_err(|error| header.line.error(error))?;
        builder.mode(header.mode);

        let mut last = header.line;
        for row in 0..builder.grid().rows() {
            last = lines.next().ok_or_else(|| header.too_few_rows(last, row))?;
            read_row(last, row, &header, &mut builder)?;
        }
        header.check_line_count(last, lines.clone())?;
        for line in lines.by_ref().take(header.goblins) {
            read_goblin(line, &mut builder)?;
        }
        for line in lines.by_ref().take(header.traps) {
            let [row, col] = values(line, "a trap's line is `row col`")?;
            builder.trap(read_pos(line, "trap", row, col)?);
        }
        for line in lines {
            let [row, col, frequency] = values(line, "a volcano's line is `row col frequency`")?;
            let frequency = line.whole_number(frequency, "the volcano's frequency")?;
            builder.volcano(read_pos(line, "volcano", row, col)?, frequency);
        }

        let numbers = text::lines(text).map(Line::number).collect();
        let layout =
            Layout { numbers, rows: header.rows as usize, goblins: header.goblins, traps: header.traps };
        match builder.build() {
            Ok(level) => Ok(Self { level, layout }),
            Err(error) => Err(FileError::at(layout.line_of(error.part()), error)),
        }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The line, counted from 1, that describes `part`. A part that isn't in the file gives the header's.
    pub fn line_of(&self, part: Part) -> usize {
        self.layout.line_of(part)
    }
}

impl FromStr for Level {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        MapFile::read(text).map(|file| file.level)
    }
}

#[derive(Clone, Debug)]
struct Layout {
    /// Of each line that holds values.
    numbers: Vec<usize>,
    rows: usize,
    goblins: usize,
    traps: usize,
}

impl Layout {
    fn line_of(&self, part: Part) -> usize {
        let (first, index) = match part {
            Part::Header => (0, 0),
            Part::Row(row) => (1, row.into()),
            Part::Goblin(index) => (1 + self.rows, index),
            Part::Trap(index) => (1 + self.rows + self.goblins, index),
            Part::Volcano(index) => (1 + self.rows + self.goblins + self.traps, index),
        };
        *self.numbers[first..].get(index).unwrap_or(&self.numbers[0])
    }
}

struct Header<'a> {
    line: Line<'a>,
    mode: Mode,
    rows: u32,
    cols: u32,
    oxygen: u32,
    hp: u32,
    goblins: usize,
    traps: usize,
    volcanoes: usize,
}

impl<'a> Header<'a> {
    fn read(line: Line<'a>) -> Result<Self, FileError> {
        if !starts_with_number(line) {
            let found = quote(line.content());
            let advice = "to keep a title, put # before it";
            return Err(
                line.error(format!("expected the header `{HEADER_FORM}`, but found {found}; {advice}"))
            );
        }
        let mut numbers = [0; 7];
        for ((number, word), name) in numbers.iter_mut().zip(line.words()).zip(HEADER_NAMES) {
            *number = line.whole_number(word, &format!("{name} in the header"))?;
        }
        let mode = match line.words().count() {
            5 => Mode::Basic,
            7 => Mode::Extension,
            found => {
                return Err(
                    line.error(format!("the header needs 5 or 7 numbers, `{HEADER_FORM}`, not {found}"))
                );
            }
        };
        let [rows, cols, oxygen, hp, counts @ ..] = numbers;
        if counts.iter().map(|&count| u64::from(count)).sum::<u64>() >= 1 << 21 {
            return Err(
                line.error("the header asks for more goblins, traps and volcanoes than any map has cells")
            );
        }
        let [goblins, traps, volcanoes] = counts.map(|count| count as usize);
        Ok(Self { line, mode, rows, cols, oxygen, hp, goblins, traps, volcanoes })
    }

    fn too_few_rows(&self, line: Line<'_>, found: u16) -> FileError {
        line.error(format!(
            "the header says {}, but the map has only {found}",
            count(self.rows, "row", "rows")
        ))
    }

    /// Counting first names the true cause: a missing line would otherwise be blamed on the one after it.
    fn check_line_count<'b>(
        &self,
        last_row: Line<'b>,
        rest: impl Iterator<Item = Line<'b>> + Clone,
    ) -> Result<(), FileError> {
        let is_terrain =
            |line: &Line<'_>| letters(line.content()).all(|letter| Cell::from_letter(letter).is_some());
        if let Some(line) = rest.clone().next().filter(is_terrain) {
            return Err(line.error(format!(
                "the header says {}, but here is one more",
                count(self.rows, "row", "rows")
            )));
        }
        let expected = self.goblins + self.traps + self.volcanoes;
        let (line, problem) = match (rest.clone().nth(expected), rest.clone().count()) {
            (Some(extra), found) => {
                (extra, format!("more lines than the header says: {found} after the rows"))
            }
            (None, found) if found < expected => (
                rest.last().unwrap_or(last_row),
                format!("fewer lines than the header says: {found} after the rows"),
            ),
            _ => return Ok(()),
        };
        Err(line.error(format!(
            "{problem}, where {}, {} and {} take {expected}",
            count(self.goblins, "goblin", "goblins"),
            count(self.traps, "trap", "traps"),
            count(self.volcanoes, "volcano", "volcanoes"),
        )))
    }
}

fn starts_with_number(line: Line<'_>) -> bool {
    line.words().next().is_some_and(|word| word.parse::<f64>().is_ok())
}

fn letters(content: &str) -> impl Iterator<Item = char> {
    content.chars().filter(|&letter| !text::is_separator(letter))
}

fn read_row(line: Line<'_>, row: u16, header: &Header<'_>, builder: &mut Builder) -> Result<(), FileError> {
    if starts_with_number(line) && line.words().count() > 1 {
        return Err(header.too_few_rows(line, row));
    }
    let mut found = 0;
    for letter in letters(line.content()) {
        let cell = Cell::from_letter(letter).ok_or_else(|| {
            let letter = quote(&letter.to_string());
            line.error(format!(
                "unknown letter {letter} in row {row}; use P (plain), S (swamp) or M (mountain)"
            ))
        })?;
        if found < header.cols {
            builder.terrain(Pos::new(row, found as u16), cell).map_err(|error| line.error(error))?;
        }
        found += 1;
    }
    if found == header.cols {
        return Ok(());
    }
    let problem = if found < header.cols { "short" } else { "long" };
    let cells = count(found, "cell", "cells");
    Err(line
        .error(format!("row {row} is too {problem}: it has {cells}, and the header says {}", header.cols)))
}

fn read_goblin(line: Line<'_>, builder: &mut Builder) -> Result<(), FileError> {
    let mut words = line.words();
    let (Some(row), Some(col)) = (words.next(), words.next()) else {
        return Err(line.error(format!("a goblin's line is `row col route`, not {}", quote(line.content()))));
    };
    let start = read_pos(line, "goblin", row, col)?;
    let route = words.flat_map(str::chars).map(|letter| {
        Direction::from_letter(letter).ok_or_else(|| {
            let letter = quote(&letter.to_string());
            line.error(format!("unknown letter {letter} in the goblin's route; use U, D, L or R"))
        })
    });
    builder.goblin(start, route.collect::<Result<Vec<_>, _>>()?);
    Ok(())
}

fn values<'a, const N: usize>(line: Line<'a>, form: &str) -> Result<[&'a str; N], FileError> {
    let words: Vec<_> = line.words().take(N + 1).collect();
    words.try_into().map_err(|_| line.error(format!("{form}, not {}", quote(line.content()))))
}

fn read_pos(line: Line<'_>, what: &str, row: &str, col: &str) -> Result<Pos, FileError> {
    let read = |word: &str, axis: &str| match word.parse() {
        Ok(number) => Ok(number),
        Err(_) => {
            let name = format!("the {what}'s {axis}");
            let number = line.whole_number(word, &name)?;
            number.try_into().map_err(|_| line.error(format!("{name}, {}, is off the map", quote(word))))
        }
    };
    Ok(Pos::new(read(row, "row")?, read(col, "column")?))
}
