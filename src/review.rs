//! `fogbound review`

use std::io::{self, Write};

use fogbound_catalog::{AnySession, Item};
use fogbound_engine::text::count;
use fogbound_engine::{Grade, Review};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::item_args::ItemArgs;
use crate::{output, progress, transcript};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    item: ItemArgs,
    /// Print the review as JSON; for a match, a list of them
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let item = args.item.open()?;
    if !item.status().is_over() {
        return Err(Failure::refused("that game has not ended; finish or resign it first"));
    }
    let bar = progress::bar(item.games().iter().map(|game| game.position() as u64).sum(), "moves");
    let mut go_on = || {
        bar.inc(1);
        true
    };
    // After resigning a match, a player's later games are never begun.
    let reviews: Vec<_> =
        item.games().into_iter().filter_map(|game| Some((game, game.review(&mut go_on)?))).collect();
    drop(bar);
    match (args.json, &item) {
        (true, Item::Game(_)) => output::json(&reviews[0].1),
        (true, _) => {
            let named = |(game, review): &(&dyn AnySession, Review)| json!({ "name": game.name(), "id": game.id(), "review": review });
            output::json(&reviews.iter().map(named).collect::<Vec<_>>())
        }
        (false, _) => {
            let (mut out, verdict) = (io::stdout().lock(), transcript::verdict(&item));
            for (game, review) in &reviews {
                writeln!(out, "{}", transcript::headline(&item, *game))?;
                print(&mut out, review)?;
                if verdict.is_some() {
                    writeln!(out)?;
                }
            }
            Ok(verdict.map_or(Ok(()), |verdict| writeln!(out, "{verdict}"))?)
        }
    }
}

fn print(out: &mut impl Write, review: &Review) -> io::Result<()> {
    let Some(accuracy) = review.accuracy else { return writeln!(out, "There are no moves to review.") };
    let (good, doubtful) = (review.count(Grade::Good), review.count(Grade::Doubtful));
    let mistakes = count(review.count(Grade::Mistake), "mistake", "mistakes");
    writeln!(out, "Accuracy {:.0}%: {good} good, {doubtful} doubtful, {mistakes}", 100.0 * accuracy)?;
    match review.turning_point {
        Some(number) => writeln!(out, "Turning point: move {number}\n")?,
        None => writeln!(out, "No move could have been better.\n")?,
    }
    let width = review.moves.iter().map(|reviewed| reviewed.played.chars().count()).max().unwrap_or(0);
    for reviewed in &review.moves {
        let is_turning_point = review.turning_point == Some(reviewed.number);
        let (mark, number) = (if is_turning_point { '>' } else { ' ' }, reviewed.number);
        writeln!(
            out,
            "{mark}{number:>4}. {:width$}  {:8}  {}",
            reviewed.played, reviewed.grade, reviewed.remark
        )?;
        if let Some((better, why)) = reviewed.better.as_ref().zip(reviewed.why.as_ref())
            && (reviewed.grade != Grade::Good || is_turning_point)
        {
            writeln!(out, "{:indent$}Better: {better}. {why}", "", indent = width + 19)?;
        }
    }
    Ok(())
}
