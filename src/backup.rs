//! `fogbound backup`, `restore` and `saves rescue`

use std::io::{self, Write};
use std::path::PathBuf;

use fogbound_engine::text;
use fogbound_store::{Replaced, Store};

use crate::failure::{Outcome, tell};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The file to make. `fogbound restore` goes back to it
    file: PathBuf,
}

#[derive(clap::Args)]
pub(crate) struct RestoreArgs {
    /// A file that `fogbound backup` made
    file: PathBuf,
}

pub(crate) fn run(args: &Args) -> Outcome {
    Store::at_home().back_up(&args.file)?;
    tell(format_args!("All saves, scores and portraits are now also in {}.", text::path(&args.file)));
    Ok(())
}

pub(crate) fn restore(args: &RestoreArgs) -> Outcome {
    let Replaced { saves, kept, .. } = Store::at_home().restore(&args.file)?;
    writeln!(io::stdout(), "Restored {}.", text::count(saves, "save", "saves"))?;
    if let Some(kept) = kept {
        writeln!(io::stdout(), "The store that was here is kept as {}.", text::path(&kept))?;
    }
    Ok(())
}

pub(crate) fn rescue() -> Outcome {
    let Some(Replaced { saves, losses, kept, .. }) = Store::at_home().rescue()? else {
        return Ok(writeln!(io::stdout(), "The store is not damaged, so nothing was changed.")?);
    };
    writeln!(io::stdout(), "Rescued {} into a new store.", text::count(saves, "save", "saves"))?;
    if !losses.saves.is_empty() {
        writeln!(
            io::stdout(),
            "These saves could not be read: {}.",
            text::list(&Vec::from_iter(losses.saves))
        )?;
    }
    if !losses.other.is_empty() {
        writeln!(io::stdout(), "Some of these may be missing: {}.", Vec::from_iter(losses.other).join("; "))?;
    }
    if let Some(kept) = kept {
        writeln!(io::stdout(), "The damaged file is kept as {}.", text::path(&kept))?;
    }
    Ok(())
}
