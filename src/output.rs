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
pub(crate) fn table(lines: &[impl AsRef<[String]>]) -> Outcome {
    use textwrap::core::display_width;
    let widest =
        |column: usize| lines.iter().map(|line| display_width(&line.as_ref()[column])).max().unwrap_or(0);
    let widths: Vec<_> = (0..lines.first().map_or(0, |line| line.as_ref().len())).map(widest).collect();
    let mut out = io::BufWriter::new(io::stdout().lock());
    for line in lines {
        let padded = line
            .as_ref()
            .iter()
            .zip(&widths)
            .map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - display_width(cell)));
        writeln!(out, "{}", padded.collect::<String>().trim_end())?;
    }
    Ok(out.flush()?)
}
