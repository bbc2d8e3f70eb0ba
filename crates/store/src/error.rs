//! What can go wrong inside the store.

use fogbound_app::StoreError;

/// A failure inside a transaction, which does not yet name the file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it belongs to another program")]
    Foreign,
    #[error("its check found: {0}")]
    Corrupt(String),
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
            Self::Foreign | Self::Corrupt(_) => StoreError::Damaged { path, cause },
            Self::Sql(error) if matches!(error.sqlite_error_code(), Some(DatabaseCorrupt | NotADatabase)) => {
                StoreError::Damaged { path, cause }
            }
            Self::Sql(_) | Self::Io(_) => StoreError::Unusable { path, cause },
        }
    }
}
