//! `fogbound planet classic`

use std::io::{self, Write};
use std::path::PathBuf;

use fogbound_engine::{Game, text};
use fogbound_planet::{Classic, Level, Mode, Planet};

use crate::failure::{Failure, Outcome, tell};
use crate::input::{TextFile, read_line};

/// It has a little of everything, as the course's maps do.
const BUILT_IN_LEVEL: &str = "lesson-8";
const MAX_LINE: usize = 1 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Basic has no traps or volcanoes [default: as the map's header says]
    #[arg(value_parser = super::mode_parser())]
    mode: Option<Mode>,
    /// The map [default: map-MODE.txt, or with no mode a built-in level]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Copy each line of input to the output, as a terminal would
    #[arg(long)]
    echo: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let mut game = Classic::new(&load(args)?);
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    output.write_all(game.opening().as_bytes())?;
    while !game.is_over() {
        output.flush()?;
        let Some(line) = read_line(&mut input, MAX_LINE)? else {
            return Err(Failure::Unfinished("the input ended before the game did".to_owned()));
        };
        if args.echo {
            writeln!(output, "{}", line.split('\t').map(text::printable).collect::<Vec<_>>().join("\t"))?;
        }
        output.write_all(game.answer(&line).as_bytes())?;
    }
    Ok(output.flush()?)
}

fn load(args: &Args) -> Outcome<Level> {
    let by_mode = || args.mode.map(|mode| PathBuf::from(format!("map-{mode}.txt")));
    let Some(path) = args.map.clone().or_else(by_mode) else {
        return Planet::generate(BUILT_IN_LEVEL, 0).map_err(Failure::refused);
    };
    let file = TextFile::read(&path)?;
    let map_file = super::read_map(&file)?;
    let (level, mode) = (map_file.level(), args.mode.unwrap_or(map_file.level().mode()));
    if mode == Mode::Basic && level.has_traps_or_volcanoes() {
        tell(format_args!(
            "warning: {}: the basic game leaves out this map's traps and volcanoes",
            file.name()
        ));
    }
    Ok(level.in_mode(mode))
}
