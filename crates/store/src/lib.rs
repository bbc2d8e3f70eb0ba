//! Saved games and scores, in one SQLite file that several programs can use at once.
//!
//! A [`Store`] is the application layer's [`fogbound_app::Storage`] on this machine, and [`Store::service`] puts
//! that layer on top of it. It writes each move before anyone can show it.
//!
//! ```
//! use fogbound_app::Start;
//!
//! let folder = tempfile::tempdir()?;
//! let store = fogbound_store::Store::in_folder(folder.path());
//! store.service().start(Start::Id("battleship:small:1".into()))?;
//! assert_eq!(store.service().saves(0, 10)?.saves.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod database;
mod error;
mod files;
mod migrations;
mod replace;
mod rows;
mod salvage;
mod storage;
mod unsaved;

pub use database::Store;
pub use replace::{Replaced, is_database};
pub use salvage::Losses;

/// The application layer on this machine's store, clock and random source.
pub type LocalService = fogbound_app::Service<Store, fogbound_catalog::System>;

impl Store {
    /// The application layer on this store. It first takes in any play that an earlier run could not store.
    pub fn service(&self) -> LocalService {
        let service = LocalService::new(self.clone(), fogbound_catalog::System);
        self.import_unsaved(&service);
        service
    }
}
