//! The one error type for every kind of level file.

use std::fmt::{self, Display};

/// A fault in a file's text. The caller knows the file's name, and adds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    line: Option<usize>,
    cause: String,
}

impl FileError {
    /// A fault on a line, counted from 1. Users' text in `cause` must go through [`crate::text::quote`].
    pub fn at(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    /// A fault of the file as a whole, such as its size.
    pub fn whole(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the line number.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for FileError {}
