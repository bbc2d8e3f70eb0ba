//! `fogbound planet generate`

use std::io::{self, Write};

use fogbound_catalog::draw_seed;
use fogbound_engine::{Game, Preset};
use fogbound_planet::{Level, Mode, Planet};

use crate::failure::{Failure, Outcome, tell};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The kind of level: easy, normal, hard, tricky, expert or a lesson
    #[arg(long, value_name = "NAME", default_value = Planet::DEFAULT_PRESET)]
    preset: String,
    /// Settles the level [default: a new one, shown on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// From 5x5 to 64x64, or to 24x24 for tricky and expert [default: the preset's own]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size)]
    size: Option<(u16, u16)>,
    /// A basic map has no traps or volcanoes [default: extension]
    #[arg(value_parser = super::mode_parser())]
    mode: Option<Mode>,
}

fn parse_size(typed: &str) -> Result<(u16, u16), &'static str> {
    let sides = typed.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(rows, cols)| rows.trim().parse().ok().zip(cols.trim().parse().ok()));
    size.ok_or("give rows and columns from 5x5 to 64x64, such as 12x20")
}

pub(crate) fn run(args: &Args) -> Outcome {
    let preset = Preset::find(Planet::PRESETS, &args.preset).map_err(Failure::refused)?;
    let seed = args.seed.unwrap_or_else(draw_seed);
    let generate = if args.mode == Some(Mode::Basic) { Level::generate_basic } else { Level::generate };
    let level = generate(preset.name(), seed, args.size).map_err(Failure::refused)?;
    if args.seed.is_none() && preset.is_seeded() {
        tell(format_args!("seed: {seed}"));
    }
    Ok(write!(io::stdout(), "{level}")?)
}
