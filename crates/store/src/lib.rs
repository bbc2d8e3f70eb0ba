//! Saved games and scores, in one SQLite file that several programs can use at once.
//!
//! A [`Store`] lists and deletes. A [`Save`] is a game or a match being played, which writes each move
//! before anyone can show it.
//!
//! ```
//! use fogbound_catalog::{Item, Order};
//! use fogbound_store::{Origin, Save, Store};
//!
//! let folder = tempfile::tempdir()?;
//! let store = Store::in_folder(folder.path());
//! let game = fogbound_catalog::find("battleship")?.generate("small", 1)?;
//! let mut save = Save::begin(&store, Item::Game(game), Origin::Fresh);
//! save.obey(&Order::Play("3 4".into()))?;
//! assert_eq!(store.saves(0, 10)?[0].moves, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod database;
mod error;
mod lists;
mod profile;
mod rows;
mod save;

pub use database::Store;
pub use error::StoreError;
pub use lists::{Listing, Ranking};
pub use profile::Likeness;
pub use save::{Declined, Origin, Save};
