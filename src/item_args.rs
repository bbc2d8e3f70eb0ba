//! The arguments that choose a saved game or a record.

use std::path::PathBuf;

use fogbound_catalog::Item;
use fogbound_store::{Save, Store};

use crate::failure::Outcome;
use crate::input::TextFile;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub(crate) struct ItemArgs {
    /// A saved game, by its number in `fogbound saves`
    save: Option<u64>,
    /// An exported game
    #[arg(long, value_name = "RECORD")]
    file: Option<PathBuf>,
}

impl ItemArgs {
    pub(crate) fn open(&self) -> Outcome<Item> {
        match &self.file {
            Some(path) => TextFile::read_item(path),
            None => Ok(Save::open(&Store::at_home(), self.save.unwrap_or_default())?.into_item()),
        }
    }
}
