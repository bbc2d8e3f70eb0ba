//! Saved games and scores, in one SQLite file that several programs can use at once.
//!
//! A [`Store`] is the application layer's [`fogbound_app::Storage`] on this machine, and [`Store::service`] puts
//! that layer on top of it. A [`Save`] is one game or match being played, which writes each move before anyone
//! can show it.
//!
//! ```
//! use fogbound_catalog::{Item, Order};
//! use fogbound_store::{Origin, Save, Store};
//!
//! let folder = tempfile::tempdir()?;
//! let store = Store::in_folder(folder.path());
//! let game = fogbound_catalog::find("battleship")?.generate("small", 1)?;
//! let mut save = Save::begin(&store, Item::Game(game), Origin::Fresh);
//! save.apply(&Order::Play("3 4".into()))?;
//! assert_eq!(store.saves(0, 10)?[0].moves, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod database;
mod error;
mod migrations;
mod rescue;
mod rows;
mod shortcuts;
mod storage;

pub use database::Store;
pub use fogbound_app::{Declined, Likeness, Listing, Origin, Ranking, StoreError};
pub use rescue::Rescue;

/// A game or a match in play, kept in step with a [`Store`].
pub type Save = fogbound_app::Save<Store>;

/// The application layer on this machine's store, clock and random source.
pub type LocalService = fogbound_app::Service<Store, fogbound_catalog::System>;
