//! `fogbound backup`

use std::path::PathBuf;

use fogbound_engine::text;
use fogbound_store::Store;

use crate::failure::{Outcome, tell};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The file to make. To go back to it, put it in the place of fogbound.db
    file: PathBuf,
}

pub(crate) fn run(args: &Args) -> Outcome {
    Store::at_home().back_up(&args.file)?;
    tell(format_args!(
        "All saves, scores and portraits are now also in {}.",
        text::printable(&args.file.to_string_lossy())
    ));
    Ok(())
}
