//! Why a request was not carried out.

use std::fmt::Display;

use fogbound_engine::RecordError;

use crate::table::save::Declined;

/// Why the store could not do something. Whatever is at fault is left as it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum StoreError {
    /// There is nowhere to put it.
    #[error("this user has no data folder; set FOGBOUND_HOME to one")]
    NoFolder,
    /// The file is not a whole database of ours.
    #[error(
        "{path} is damaged or not Fogbound's ({cause}); `fogbound saves rescue` keeps the saves that still read, \
         or move it away to start a new one"
    )]
    Damaged { path: String, cause: String },
    /// A later release has used the file.
    #[error("{path} has schema version {version}, from a newer Fogbound; upgrade to open it")]
    Newer { path: String, version: i64 },
    /// The file cannot be read or written just now.
    #[error("cannot use {path}: {cause}")]
    Unusable { path: String, cause: String },
    /// No save has this number.
    #[error("there is no save {0}")]
    NoSave(u64),
    /// One save is at fault, and the others still open.
    #[error("save {save} does not open: {cause}")]
    BadSave { save: u64, cause: RecordError },
}

/// What kind of refusal an [`AppError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The rules or the file forbid it.
    Refused,
    /// What it names is not there.
    Missing,
    /// The seat that it asks for is another device's.
    Taken,
    /// The game has moved on since the viewer last looked.
    Stale,
    /// The store cannot be used.
    Unavailable,
}

/// A refused request. It displays as words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct AppError {
    kind: ErrorKind,
    cause: String,
}

impl AppError {
    pub(crate) fn refused(cause: impl Display) -> Self {
        Self { kind: ErrorKind::Refused, cause: cause.to_string() }
    }

    /// For what can be had only after a game's end.
    pub fn not_ended() -> Self {
        Self::refused("that game has not ended; finish or resign it first")
    }

    pub(crate) fn cancelled() -> Self {
        Self::refused("that work was cancelled")
    }

    pub(crate) fn missing(cause: impl Display) -> Self {
        Self { kind: ErrorKind::Missing, cause: cause.to_string() }
    }

    pub(crate) fn taken(cause: impl Display) -> Self {
        Self { kind: ErrorKind::Taken, cause: cause.to_string() }
    }

    pub(crate) fn stale(cause: impl Display) -> Self {
        Self { kind: ErrorKind::Stale, cause: cause.to_string() }
    }

    pub(crate) fn reworded(&self, cause: impl Display) -> Self {
        Self { kind: self.kind, cause: cause.to_string() }
    }

    /// What kind of refusal it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<AppError> for String {
    fn from(error: AppError) -> Self {
        error.cause
    }
}

impl From<StoreError> for AppError {
    fn from(error: StoreError) -> Self {
        let kind = match error {
            StoreError::NoSave(_) => ErrorKind::Missing,
            StoreError::BadSave { .. } => ErrorKind::Refused,
            _ => ErrorKind::Unavailable,
        };
        Self { kind, cause: error.to_string() }
    }
}

impl From<Declined> for AppError {
    fn from(declined: Declined) -> Self {
        let kind = match declined {
            Declined::Refused(_) => ErrorKind::Refused,
            Declined::Stale => ErrorKind::Stale,
            Declined::Deleted => ErrorKind::Missing,
        };
        Self { kind, cause: declined.to_string() }
    }
}
