//! What can go wrong with the store.

use fogbound_engine::RecordError;

/// Why the store could not do something. Whatever is at fault is left as it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum StoreError {
    /// There is nowhere to put it.
    #[error("this user has no data folder; set FOGBOUND_HOME to one")]
    NoFolder,
    /// The file is not a whole database of ours.
    #[error("{path} is damaged or not Fogbound's ({cause}); move it away to start a new one")]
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

/// A failure inside a transaction, which does not yet name the file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it belongs to another program")]
    Foreign,
    #[error("schema version {0}")]
    Newer(i64),
    #[error(transparent)]
    Known(#[from] StoreError),
}

impl Fault {
    pub(crate) fn of_file(self, path: String) -> StoreError {
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
        let cause = fogbound_engine::text::excerpt(&self.to_string(), 200);
        match self {
            Self::Known(error) => error,
            Self::Newer(version) => StoreError::Newer { path, version },
            Self::Foreign => StoreError::Damaged { path, cause },
            Self::Sql(error) if matches!(error.sqlite_error_code(), Some(DatabaseCorrupt | NotADatabase)) => {
                StoreError::Damaged { path, cause }
            }
            Self::Sql(_) | Self::Io(_) => StoreError::Unusable { path, cause },
        }
    }
}
