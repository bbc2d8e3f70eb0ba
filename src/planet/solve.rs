//! `fogbound planet solve`

use std::io::{self, Write};
use std::path::PathBuf;

use fogbound_engine::text::count;
use fogbound_planet::{Solution, Solver};
use serde_json::json;

use crate::failure::Outcome;
use crate::input::TextFile;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The map file
    file: PathBuf,
    /// Stop after this many states, with the best win so far; the default fits in 500 MB
    #[arg(long, value_name = "N", default_value_t = Solver::DEFAULT_MAX_STATES)]
    max_states: u64,
    /// Allow as many states as fit in this many megabytes
    #[arg(long, value_name = "MB", conflicts_with = "max_states")]
    max_memory: Option<u32>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let map_file = super::read_map(&TextFile::read(&args.file)?)?;
    let in_memory = |megabytes| u64::from(megabytes) * 1_000_000 / Solver::BYTES_PER_STATE;
    let max_states = args.max_memory.map_or(args.max_states, in_memory);
    let solution = Solver::new().max_states(max_states).solve(map_file.level());
    let report = if args.json { json!(solution).to_string() } else { as_text(&solution, max_states) };
    writeln!(io::stdout(), "{report}")?;
    Ok(())
}

fn as_text(solution: &Solution, max_states: u64) -> String {
    let megabytes = max_states.saturating_mul(Solver::BYTES_PER_STATE).div_ceil(1_000_000);
    let ran_out =
        format!("the search stopped at its limit (--max-states {max_states}, or --max-memory {megabytes})");
    match solution {
        Solution::Win(win) => {
            let title = if win.is_optimal() { "Best win" } else { "Best win found" };
            let moves = count(win.moves().len(), "move", "moves");
            let mut lines =
                vec![format!("{title}: {moves}, leaving {} HP and {} oxygen.", win.hp(), win.oxygen())];
            lines.extend((!win.moves().is_empty()).then(|| win.letters()));
            lines.extend((!win.is_optimal()).then(|| format!("There may be a better one: {ran_out}.")));
            lines.join("\n")
        }
        Solution::NoWin => "No win: every way of playing this map loses.".to_owned(),
        Solution::Undecided => format!("Undecided: {ran_out} before it found a win or ruled one out."),
    }
}
