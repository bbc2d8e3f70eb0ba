//! `fogbound scores`

use std::io::{self, Write};

use fogbound_app::Ranking;
use fogbound_engine::text::count;
use fogbound_store::Store;

use crate::failure::Outcome;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print the scores as JSON
    #[arg(long)]
    json: bool,
    /// Show only the record of wins in duels. With --json, print that in place of the scores
    #[arg(long)]
    duels: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let service = Store::at_home().service();
    service.rate_for_scores();
    let scores = service.scores()?;
    let scores: Vec<_> = scores.into_iter().filter(|_| !args.duels).map(|titled| titled.line).collect();
    let rivalries = service.rivalries()?;
    if args.json {
        return if args.duels { output::json(&rivalries) } else { output::json(&scores) };
    }
    if scores.is_empty() && rivalries.is_empty() {
        writeln!(io::stdout(), "No wins yet. Run `fogbound` to play.")?;
    }
    let line = |Ranking { rank, name, best, wins, save, .. }: &Ranking| {
        [
            format!("{rank:>4}."),
            name.clone(),
            best.clone(),
            count(*wins, "win", "wins"),
            format!("save {save}"),
        ]
    };
    for table in scores.chunk_by(|one, other| one.table() == other.table()) {
        writeln!(io::stdout(), "{}", table[0].table())?;
        output::table(&table.iter().map(line).collect::<Vec<_>>())?;
    }
    for of_one_game in rivalries.chunk_by(|one, other| one.title == other.title) {
        writeln!(io::stdout(), "{}", of_one_game[0].title)?;
        of_one_game.iter().try_for_each(|rivalry| writeln!(io::stdout(), "   {}", rivalry.in_words()))?;
    }
    Ok(())
}
