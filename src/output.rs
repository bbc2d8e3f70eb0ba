//! What a command prints.

use std::io::{self, Write};

use serde::Serialize;

use crate::failure::Outcome;

pub(crate) fn json(value: &impl Serialize) -> Outcome {
    let mut out = io::BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, value).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

/// Lines of cells, with each column as wide as its widest.
pub(crate) fn table<const COLUMNS: usize>(lines: &[[String; COLUMNS]]) -> Outcome {
    use textwrap::core::display_width;
    let widest = |column: usize| lines.iter().map(|line| display_width(&line[column])).max().unwrap_or(0);
    let widths: [usize; COLUMNS] = std::array::from_fn(widest);
    let mut out = io::BufWriter::new(io::stdout().lock());
    for line in lines {
        let padded = line
            .iter()
            .zip(widths)
            .map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - display_width(cell)));
        writeln!(out, "{}", padded.collect::<String>().trim_end())?;
    }
    Ok(out.flush()?)
}

/// A remark on standard error, so that it stays out of a pipe.
pub(crate) fn note(text: &str) {
    // The result still counts if no one is there to read this.
    let _ = writeln!(io::stderr(), "{text}");
}
