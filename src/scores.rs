//! `fogbound scores`

use std::io::{self, Write};

use fogbound_app::{Ranking, Request, Titled};
use fogbound_engine::text::count;

use crate::failure::Outcome;
use crate::{output, service};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print the scores as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let scores = service::ask::<Vec<Titled<Ranking>>>(Request::Scores)?;
    let scores: Vec<_> = scores.into_iter().map(|titled| titled.line).collect();
    if args.json {
        return output::json(&scores);
    }
    if scores.is_empty() {
        writeln!(io::stdout(), "No wins yet. Run `fogbound` to play.")?;
    }
    let line = |Ranking { rank, name, score, wins, save, .. }: &Ranking| {
        [
            format!("{rank:>4}."),
            name.clone(),
            score.clone(),
            count(*wins, "win", "wins"),
            format!("save {save}"),
        ]
    };
    for table in scores.chunk_by(|one, other| one.table() == other.table()) {
        writeln!(io::stdout(), "{}", table[0].table())?;
        output::table(&table.iter().map(line).collect::<Vec<_>>())?;
    }
    Ok(())
}
