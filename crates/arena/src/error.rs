//! Why a run could not be made. A bot that misbehaves is no error: it forfeits.

use std::fmt::Display;
use std::path::Path;

use fogbound_engine::{FileError, text};

/// Why an evaluation or a tournament stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// The level file is at fault.
    #[error(transparent)]
    Level(FileError),
    /// Anything else, in words.
    #[error("{0}")]
    Refused(String),
}

impl ArenaError {
    pub(crate) fn refused(cause: impl Display) -> Self {
        Self::Refused(cause.to_string())
    }

    /// For `map_err`, on an error about `path`.
    pub(crate) fn at<E: Display>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::Refused(text::printable(&format!("{}: {cause}", path.display())))
    }
}

impl From<fogbound_catalog::StartError> for ArenaError {
    fn from(error: fogbound_catalog::StartError) -> Self {
        match error {
            fogbound_catalog::StartError::File(error) => Self::Level(error),
            other => Self::refused(other),
        }
    }
}
