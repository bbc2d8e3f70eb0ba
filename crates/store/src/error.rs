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
    #[error("there is no store there; FOGBOUND_HOME names its folder")]
    Missing,
    #[error("another Fogbound has it open; close that first")]
    InUse,
    #[error("another Fogbound is putting a new store in its place")]
    BeingReplaced,
    #[error("it is not a file that `fogbound backup` made; an exported file goes to `fogbound import`")]
    NoBackup,
    #[error("the change was broken off")]
    RolledBack,
    #[error("its check found: {0}")]
    Corrupt(String),
    #[error("schema version {0}")]
    Newer(i64),
    #[error(transparent)]
    Known(#[from] StoreError),
}

impl Fault {
    pub(crate) fn is_busy(&self) -> bool {
        matches!(self, Self::Sql(error) if error.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseBusy))
    }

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
            _ => StoreError::Unusable { path, cause },
        }
    }
}
