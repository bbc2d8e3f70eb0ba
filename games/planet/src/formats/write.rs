//! The map writer.

use std::fmt::{self, Display, Write};

use fogbound_engine::text::MAX_FILE_BYTES;

use crate::{Level, Mode};

/// Writes the strict spelling that the course's programs read: capitals, single spaces and LF.
///
/// Where the spaces would take the file past the reader's limit, rows and routes go without them.
impl Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut spaced = String::new();
        write_map(self, " ", &mut spaced)?;
        if spaced.len() <= MAX_FILE_BYTES { f.write_str(&spaced) } else { write_map(self, "", f) }
    }
}

fn write_map(level: &Level, gap: &str, out: &mut impl Write) -> fmt::Result {
    let map = level.map();
    let (rows, cols) = (map.grid.rows(), map.grid.cols());
    write!(out, "{rows} {cols} {} {} {}", map.oxygen, map.hp, map.patrols.len())?;
    if level.mode == Mode::Extension {
        write!(out, " {} {}", level.traps.len(), map.volcanoes.len())?;
    }
    writeln!(out)?;
    for row in map.terrain().chunks(cols.into()) {
        write_letters(row.iter().map(|cell| cell.letter()), gap, out)?;
    }
    for patrol in &map.patrols {
        write!(out, "{} {} ", patrol.start.row, patrol.start.col)?;
        write_letters(patrol.route.iter().map(|step| step.letter()), gap, out)?;
    }
    for trap in level.traps() {
        writeln!(out, "{} {}", trap.pos().row, trap.pos().col)?;
    }
    for volcano in &map.volcanoes {
        writeln!(out, "{} {} {}", volcano.pos.row, volcano.pos.col, volcano.frequency)?;
    }
    Ok(())
}

fn write_letters(letters: impl Iterator<Item = char>, gap: &str, out: &mut impl Write) -> fmt::Result {
    for (index, letter) in letters.enumerate() {
        out.write_str(if index == 0 { "" } else { gap })?;
        out.write_char(letter)?;
    }
    writeln!(out)
}
