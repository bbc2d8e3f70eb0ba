//! `fogbound battleship odds`

use std::io::{self, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use fogbound_battleship::{
    Announce, Battleship, Chart, Ocean, Odds, Repair, ShotsError, ShotsFile, ShotsOptions, Square,
};
use fogbound_engine::{FileError, Game};
use serde::Serialize;

use super::heat_map::HeatMap;
use crate::failure::{Failure, Outcome, tell};
use crate::input::TextFile;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The ocean and its fleet: standard, small, flotilla or apart
    #[arg(long, value_name = "NAME", default_value = Battleship::DEFAULT_PRESET, conflicts_with = "file")]
    preset: String,
    /// An ocean file; any positions in it are ignored
    #[arg(long)]
    file: Option<PathBuf>,
    /// The shots so far, or - for standard input: a grid, or lines such as "B7 miss", "4 7 hit" and "4 8 sunk 2"
    #[arg(long, value_name = "FILE")]
    shots: Option<PathBuf>,
    /// The number of the first row and column. Without it, that is 0, but 1 beside a letter
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    from: Option<u8>,
    /// The lines of the shots file are not in the order fired
    #[arg(long)]
    any_order: bool,
    /// What the attacker is told: hit-name, sunk-outline, sunk-name (the default), sunk-size, sunk or none
    #[arg(long, value_name = "KIND")]
    announce: Option<Announce>,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct OddsJson<'a> {
    exact: bool,
    layouts: u64,
    cells: Vec<&'a [u64]>,
    best: Option<[u8; 2]>,
}

#[derive(Serialize)]
struct RepairsJson<'a> {
    repairs: &'a [Repair],
    erasures: &'a [Square],
}

pub(crate) fn run(args: &Args) -> Outcome {
    let ocean_file = args.file.as_deref().map(TextFile::read).transpose()?;
    let ocean: Ocean = match &ocean_file {
        Some(file) => file.text.parse().map_err(|error| file.blame(&error))?,
        None => Ocean::preset(&args.preset).map_err(Failure::refused)?,
    };
    let announce = args.announce.unwrap_or(ocean.announce());
    let shots_file = args.shots.as_deref().map(TextFile::read_or_stdin).transpose()?;
    let mut options = ShotsOptions::default();
    (options.from_one, options.any_order) = (args.from.map(|first| first == 1), args.any_order);
    let ShotsFile { chart, notation, is_reordered, .. } = match &shots_file {
        Some(file) => read_shots(ocean.announcing(announce), file, options, args.json)?,
        None => ShotsFile::read(ocean.announcing(announce), "", options).map_err(Failure::refused)?,
    };
    let note = match &shots_file {
        None => Some(
            "No shots were given, so this is the empty ocean. Use --shots FILE, or --shots - for a pipe.",
        ),
        Some(_) if chart.shots().is_empty() => Some("The file has no shots, so this is the empty ocean."),
        Some(_) if is_reordered => {
            Some("The shots do not fit in the order given, so they are taken in any order.")
        }
        Some(_) => None,
    };
    let odds = Odds::of(&chart).map_err(|error| {
        let fleet_fits = || Odds::of(&Chart::new(chart.ocean().clone())).is_ok();
        match shots_file.filter(|_| fleet_fits()).or(ocean_file) {
            Some(file) => file.blame(&FileError::whole(error)),
            None => Failure::refused(error),
        }
    })?;

    note.into_iter().for_each(tell);
    if args.json {
        let (cells, best) = (odds.rows().collect(), odds.best().map(|square| [square.row, square.col]));
        return output::json(&OddsJson { exact: odds.is_exact(), layouts: odds.layouts(), cells, best });
    }
    let mut out = AutoStream::auto(io::stdout().lock());
    let is_coloured = out.current_choice() != ColorChoice::Never;
    Ok(out.write_all(HeatMap { chart: &chart, odds: &odds, notation, is_coloured }.to_string().as_bytes())?)
}

/// Shots that cannot be true are refused with every way to put them right.
fn read_shots(ocean: Ocean, file: &TextFile, options: ShotsOptions, is_json: bool) -> Outcome<ShotsFile> {
    let error = match ShotsFile::examine(ocean, &file.text, options) {
        Ok(shots) => return Ok(shots),
        Err(error) => error,
    };
    if let ShotsError::Untrue { repairs, erasures, .. } = &error {
        if is_json {
            output::json(&RepairsJson { repairs, erasures })?;
        } else if repairs.len() > 1 {
            tell("Any one of these would make the shots fit, the likeliest first:");
            repairs.iter().for_each(|repair| tell(format_args!("  {}", repair.words)));
        }
    }
    Err(file.blame(&error.into_fault()))
}
