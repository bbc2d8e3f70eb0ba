//! `fogbound review`

use std::io::{self, Write};

use fogbound_app::{GameReview, MoveReview, Replay, Replays};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::item_args::ItemArgs;
use crate::{output, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    item: ItemArgs,
    /// Print the review as JSON; for a match, a list of them
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let Replays { games, status, verdict, .. } = args.item.replays()?;
    if !status.is_over() {
        return Err(Failure::refused("that game has not ended; finish or resign it first"));
    }
    let bar = progress::bar(games.iter().map(|replay| replay.whole().position as u64).sum(), "moves");
    let mut go_on = || {
        bar.inc(1);
        true
    };
    // After resigning a match, a player's later games are never begun, and have no review.
    let mut review = |replay: &Replay| GameReview::try_from(replay.review().run(&mut go_on).ok()?).ok();
    let reviews: Vec<_> = games.iter().filter_map(|replay| Some((replay, review(replay)?))).collect();
    drop(bar);
    let named = |(replay, review): &(&Replay, GameReview)| json!({ "name": replay.whole().name, "id": replay.whole().id, "review": review });
    match (args.json, &verdict) {
        (true, None) => output::json(&reviews[0].1),
        (true, Some(_)) => output::json(&reviews.iter().map(named).collect::<Vec<_>>()),
        (false, _) => {
            let mut out = io::stdout().lock();
            for (replay, review) in &reviews {
                writeln!(out, "{}", replay.headline())?;
                print(&mut out, review)?;
                if verdict.is_some() {
                    writeln!(out)?;
                }
            }
            Ok(verdict.map_or(Ok(()), |verdict| writeln!(out, "{verdict}"))?)
        }
    }
}

fn print(out: &mut impl Write, review: &GameReview) -> io::Result<()> {
    writeln!(out, "{}", review.ending)?;
    if review.moves.is_empty() {
        return writeln!(out, "There are no moves to review.");
    }
    writeln!(out, "{}: {}", review.heading, review.tally)?;
    review.commentary.iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    match review.turning_point {
        Some(number) => writeln!(out, "Turning point: move {number}\n")?,
        None => writeln!(out, "No move was doubtful.\n")?,
    }
    let width = review.moves.iter().map(|own| own.reviewed.played.chars().count()).max().unwrap_or(0);
    for MoveReview { reviewed, better_words, .. } in &review.moves {
        let is_turning_point = review.turning_point == Some(reviewed.number);
        let (mark, number) = (if is_turning_point { '>' } else { ' ' }, reviewed.number);
        let grade = if reviewed.already_lost { "lost".to_owned() } else { reviewed.grade.to_string() };
        writeln!(out, "{mark}{number:>4}. {:width$}  {:8}  {}", reviewed.played, grade, reviewed.remark)?;
        if let Some((better, why)) = reviewed.better.as_ref().zip(reviewed.why.as_ref())
            && better_words.is_some()
        {
            writeln!(out, "{:indent$}Better: {better}. {why}", "", indent = width + 19)?;
        }
    }
    Ok(())
}
