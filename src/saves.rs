//! `fogbound saves`, `export` and `import`

use std::io::{self, Write};
use std::path::PathBuf;

use fogbound_app::{Export, Listing, Opened, Origin, Player, Restored};
use fogbound_store::Store;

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
    /// Move the saves that still read from a damaged store into a new one. Close every Fogbound first
    Rescue,
}

#[derive(clap::Args)]
pub(crate) struct SaveArgs {
    /// A saved game, by its number in `fogbound saves`
    save: u64,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub(crate) struct ExportArgs {
    /// A saved game, by its number in `fogbound saves`
    save: Option<u64>,
    /// Every save, as one file that the site or another machine can import
    #[arg(long)]
    all: bool,
}

#[derive(clap::Args)]
pub(crate) struct ImportArgs {
    /// What `fogbound export` printed, or the site exported
    file: PathBuf,
}

pub(crate) fn list(args: &ListArgs) -> Outcome {
    match args.command {
        Some(Command::Delete(SaveArgs { save })) => return Ok(Store::at_home().service().delete(save)?),
        Some(Command::Rescue) => return crate::backup::rescue(),
        None => {}
    }
    let saves = Store::at_home().service().saves(0, u32::MAX)?.saves;
    let listings: Vec<_> = saves.into_iter().map(|titled| titled.line).collect();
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
            if listing.imported { "imported" } else { "" }.to_owned(),
        ]
    };
    let heading = ["Save", "Game", "Name", "Status", "Moves", "Started", ""].map(String::from);
    output::table(&[heading].into_iter().chain(listings.iter().map(line)).collect::<Vec<_>>())
}

pub(crate) fn export(args: &ExportArgs) -> Outcome {
    let service = Store::at_home().service();
    let Export { json, is_help, trouble, left_out, .. } = match args.save {
        Some(save) => service.export(&save.to_string())?,
        None => service.export_all()?,
    };
    if let Some(trouble) = trouble {
        tell(format_args!("warning: the game could not be marked as assisted: {trouble}"));
    } else if is_help {
        tell("note: an unfinished game's record shows its secrets, so the game now counts as assisted");
    }
    left_out.into_iter().for_each(|left_out| tell(format_args!("warning: {left_out}")));
    Ok(writeln!(io::stdout(), "{json}")?)
}

pub(crate) fn import(args: &ImportArgs) -> Outcome {
    if args.file.is_file() && fogbound_store::is_database(&args.file).unwrap_or(false) {
        return Err(Failure::refused("that is a backup; `fogbound restore FILE` goes back to it"));
    }
    let file = TextFile::read_export(&args.file)?;
    let service = Store::at_home().service();
    let opened = if fogbound_app::is_archive(&file.text) {
        service.import(&file.text)?
    } else {
        Opened::One(service.sit_down(file.table()?, Origin::Imported)?.into())
    };
    match opened {
        Opened::All(Restored { faulty, notice, newcomer }) => {
            if let Some(Player { label, .. }) = newcomer {
                tell(format_args!(
                    "note: the file's player is {label}. If that is you, run `fogbound` and join them under Name"
                ));
            }
            if faulty > 0 { Err(Failure::refused(notice)) } else { Ok(writeln!(io::stdout(), "{notice}")?) }
        }
        Opened::One(shown) => match shown.store_error {
            Some(error) => Err(error.into()),
            None => Ok(writeln!(io::stdout(), "{}", shown.save)?),
        },
    }
}
