//! `fogbound battleship odds`

use std::io::{self, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use fogbound_battleship::{Battleship, Chart, Ocean, Odds};
use fogbound_engine::{FileError, Game};
use serde::Serialize;

use super::heat_map::HeatMap;
use crate::failure::{Failure, Outcome};
use crate::input::TextFile;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The ocean and its fleet: standard, small or flotilla
    #[arg(long, value_name = "NAME", default_value = Battleship::DEFAULT_PRESET, conflicts_with = "file")]
    preset: String,
    /// An ocean file; any positions in it are ignored
    #[arg(long)]
    file: Option<PathBuf>,
    /// The shots so far, in order, a line each: "4 4 miss", "4 7 hit" or "4 8 sunk Destroyer"
    #[arg(long, value_name = "FILE")]
    shots: Option<PathBuf>,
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

pub(crate) fn run(args: &Args) -> Outcome {
    let ocean_file = args.file.as_deref().map(TextFile::read).transpose()?;
    let ocean = match &ocean_file {
        Some(file) => file.text.parse().map_err(|error| file.blame(&error))?,
        None => Ocean::preset(&args.preset).map_err(Failure::refused)?,
    };
    let shots_file = args.shots.as_deref().map(TextFile::read).transpose()?;
    let chart = match &shots_file {
        Some(file) => Chart::read(ocean, &file.text).map_err(|error| file.blame(&error))?,
        None => Chart::new(ocean),
    };
    let odds = Odds::of(&chart).map_err(|error| {
        let fleet_fits = || Odds::of(&Chart::new(chart.ocean().clone())).is_ok();
        match shots_file.filter(|_| fleet_fits()).or(ocean_file) {
            Some(file) => file.blame(&FileError::whole(error)),
            None => Failure::refused(error),
        }
    })?;

    if args.json {
        let (cells, best) = (odds.rows().collect(), odds.best().map(|square| [square.row, square.col]));
        return output::json(&OddsJson { exact: odds.is_exact(), layouts: odds.layouts(), cells, best });
    }
    let mut out = AutoStream::auto(io::stdout().lock());
    let is_coloured = out.current_choice() != ColorChoice::Never;
    Ok(out.write_all(HeatMap { chart: &chart, odds: &odds, is_coloured }.to_string().as_bytes())?)
}
