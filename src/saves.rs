//! `fogbound saves`, `export` and `import`

use std::io::{self, Write};
use std::path::PathBuf;

use fogbound_catalog::Order;
use fogbound_store::{Listing, Origin, Save, Store};

use crate::failure::{Failure, Outcome, tell};
use crate::input::TextFile;
use crate::output;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct ListArgs {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Delete a saved game, and its score
    Delete(SaveArgs),
}

#[derive(clap::Args)]
pub(crate) struct SaveArgs {
    /// A saved game, by its number in `fogbound saves`
    save: u64,
}

#[derive(clap::Args)]
pub(crate) struct ImportArgs {
    /// What `fogbound export` printed
    file: PathBuf,
}

pub(crate) fn list(args: &ListArgs) -> Outcome {
    let store = Store::at_home();
    if let Some(Command::Delete(SaveArgs { save })) = args.command {
        return Ok(store.delete(save)?);
    }
    let listings = store.saves(0, u32::MAX)?;
    if args.json {
        return output::json(&listings);
    }
    if listings.is_empty() {
        return Ok(writeln!(io::stdout(), "No saved games yet. Run `fogbound` to play.")?);
    }
    let line = |listing: &Listing| {
        let status = listing.status.clone() + if listing.assisted { ", assisted" } else { "" };
        let started = fogbound_catalog::local_time(listing.started);
        [
            listing.save.to_string(),
            listing.title(),
            listing.name.clone(),
            status,
            listing.moves.to_string(),
            started,
        ]
    };
    let heading = ["Save", "Game", "Name", "Status", "Moves", "Started"].map(String::from);
    output::table(&[heading].into_iter().chain(listings.iter().map(line)).collect::<Vec<_>>())
}

pub(crate) fn export(args: &SaveArgs) -> Outcome {
    let mut save = Save::open(&Store::at_home(), args.save)?;
    // It is declined only when another program has just moved.
    while save.obey(&Order::Export).is_err() {}
    if let Some(trouble) = save.trouble() {
        tell(format_args!("warning: the game could not be marked as assisted: {trouble}"));
    } else if !save.item().status().is_over() {
        tell("note: an unfinished game's record shows its secrets, so the game now counts as assisted");
    }
    Ok(writeln!(io::stdout(), "{}", save.item().to_json())?)
}

pub(crate) fn import(args: &ImportArgs) -> Outcome {
    let save = Save::begin(&Store::at_home(), TextFile::read_item(&args.file)?, Origin::Imported);
    match save.trouble() {
        Some(trouble) => Err(Failure::refused(trouble)),
        None => Ok(writeln!(io::stdout(), "{}", save.number().unwrap_or_default())?),
    }
}
