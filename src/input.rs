//! Files and lines from the user, read within limits.

use std::io::{self, BufRead, Read};
use std::path::Path;
use std::time::Duration;

use fogbound_catalog::Table;
use fogbound_engine::{FileError, Record, RecordError, text};

use crate::failure::{Failure, Outcome};

/// A file's text, and its name for messages.
pub(crate) struct TextFile {
    name: String,
    pub(crate) text: String,
}

impl TextFile {
    /// Reads a level file, or one like it.
    pub(crate) fn read(path: &Path) -> Outcome<Self> {
        Self::read_up_to(path, text::MAX_FILE_BYTES)
    }

    /// The same, where `-` stands for standard input.
    pub(crate) fn read_or_stdin(path: &Path) -> Outcome<Self> {
        if path != Path::new("-") {
            return Self::read(path);
        }
        Self::named(
            "standard input".to_owned(),
            fogbound_catalog::read_text_from(io::stdin(), text::MAX_FILE_BYTES),
        )
    }

    /// Reads a record, a match or a file of all saves.
    pub(crate) fn read_export(path: &Path) -> Outcome<Self> {
        Self::read_up_to(path, Record::MAX_BYTES)
    }

    /// Its record or match, checked by replaying it.
    pub(crate) fn table(&self) -> Outcome<Box<dyn Table>> {
        fogbound_catalog::read_table(&self.text).map_err(|error| match error {
            RecordError::Damaged { line, .. } => self.blame(&FileError::at(line, error)),
            _ => self.blame(&FileError::whole(error)),
        })
    }

    fn read_up_to(path: &Path, limit: usize) -> Outcome<Self> {
        Self::named(text::path(path), fogbound_catalog::read_text(path, limit))
    }

    fn named(name: String, read: io::Result<String>) -> Outcome<Self> {
        match read.map_err(io::Error::downcast::<FileError>) {
            Ok(text) => Ok(Self { name, text }),
            Err(Ok(fault)) => Err(Self { name, text: String::new() }.blame(&fault)),
            Err(Err(error)) => Err(Failure::refused(format!("{name}: {error}"))),
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The failure that names this file, the line and the cause.
    pub(crate) fn blame(&self, error: &FileError) -> Failure {
        let Some(number) = error.line() else {
            return Failure::refused(format!("{}: {error}", self.name));
        };
        let line = text::raw_lines(&self.text).nth(number - 1).unwrap_or_default().to_owned();
        Failure::BadLine { message: format!("{}:{number}: {}", self.name, error.cause()), number, line }
    }
}

/// The next line without its ending, or `None` after the last. Of a line that is longer than `limit`
/// bytes, only a little more than that is kept.
pub(crate) fn read_line(input: &mut impl BufRead, limit: usize) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.take(limit as u64 + 8).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if !bytes.ends_with(b"\n") && bytes.len() > limit {
        input.skip_until(b'\n')?;
    }
    Ok(Some(text::decode(&bytes).trim_end_matches(['\r', '\n']).to_owned()))
}

/// Reads a time limit.
pub(crate) fn seconds(typed: &str) -> Result<Duration, &'static str> {
    fogbound_arena::seconds(typed.parse().unwrap_or(f64::NAN))
}
