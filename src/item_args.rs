//! The arguments that choose a saved game or a record.

use std::path::PathBuf;

use fogbound_app::Replays;
use fogbound_store::Store;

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
    pub(crate) fn replays(&self) -> Outcome<Replays> {
        Ok(match &self.file {
            Some(path) => Replays::of(TextFile::read_export(path)?.table()?)?,
            None => Store::at_home().service().table(&self.save.unwrap_or_default().to_string()).replays()?,
        })
    }
}
