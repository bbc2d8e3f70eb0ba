//! `fogbound stats`

use std::io::{self, Write};

use fogbound_app::Statistics;
use fogbound_engine::text;
use fogbound_store::Store;
use fogbound_tui::{calendar_lines, preset_lines};

use crate::failure::{Outcome, tell};
use crate::{output, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print the statistics as JSON
    #[arg(long)]
    json: bool,
    /// First review every game that has had no review. Without this, only the newest few are reviewed
    #[arg(long)]
    review_all: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let service = Store::at_home().service();
    if args.review_all {
        let bar = progress::bar(service.statistics()?.unrated as u64, "games");
        while let games @ 1.. = service.rate_some(false)? {
            bar.inc(games as u64);
        }
    } else {
        // A store that cannot be written still has statistics.
        let _ = service.rate_some(false);
    }
    let Statistics { lines, calendar, unrated } = service.statistics()?;
    if unrated > 0 {
        let games = text::count(unrated, "game is", "games are");
        tell(format_args!(
            "{games} not in accuracy, par and mistakes yet. `fogbound stats --review-all` adds them."
        ));
    }
    if args.json {
        return output::json(&lines);
    }
    let mut out = io::stdout().lock();
    if lines.is_empty() {
        return Ok(writeln!(out, "No finished games yet. Run `fogbound` to play.")?);
    }
    for line in &lines {
        let remark = if line.assisted > 0 { ". The figures leave out the games with help" } else { "" };
        writeln!(out, "{}: {}{remark}", line.title, line.tally)?;
        preset_lines(line).iter().try_for_each(|detail| writeln!(out, "  {detail}"))?;
        writeln!(out)?;
    }
    Ok(writeln!(out, "{}", calendar_lines(&calendar).join("\n"))?)
}
