//! `fogbound review`

use std::io::{self, Write};

use fogbound_app::{DuelReplay, DuelReview, GameReview, MoveReview, Replay, Replays};
use fogbound_engine::Budget;
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::item_args::ItemArgs;
use crate::{output, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    item: ItemArgs,
    /// Print the review as JSON; for a match or a duel, a list of them
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let Replays { games, status, verdict, duel, .. } = args.item.replays()?;
    if let Some(replay) = duel {
        return review_duel(&replay, args.json);
    }
    if !status.is_over() {
        return Err(Failure::refused("that game has not ended; finish or resign it first"));
    }
    let bar = progress::bar(games.iter().map(|replay| replay.whole().position as u64).sum(), "moves");
    let mut go_on = || {
        bar.inc(1);
        true
    };
    // After resigning a match, a player's later games are never begun, and have no review.
    let mut review = |replay: &Replay| {
        GameReview::try_from(replay.review().run_within(&Budget::unlimited(), &mut go_on).ok()?).ok()
    };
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

fn review_duel(replay: &DuelReplay, is_json: bool) -> Outcome {
    let review = |&side| {
        let review =
            DuelReview::try_from(replay.review(side).run(&mut || true)?).map_err(Failure::refused)?;
        Ok((replay.duel().terms().name(side), review))
    };
    let reviews = replay.sides().iter().map(review).collect::<Outcome<Vec<_>>>()?;
    if is_json {
        return output::json(
            &reviews
                .iter()
                .map(|(name, review)| json!({ "name": name, "review": review }))
                .collect::<Vec<_>>(),
        );
    }
    let mut out = io::stdout().lock();
    writeln!(out, "{}", replay.duel().verdict().unwrap_or_default())?;
    for (name, DuelReview { heading, tally, hiding, moves, .. }) in &reviews {
        writeln!(out, "\nFor {name}\n{heading}: {tally}\n{}\n", hiding.join("\n"))?;
        print_moves(&mut out, moves, None)?;
    }
    Ok(())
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
    print_moves(out, &review.moves, review.turning_point)
}

fn print_moves(out: &mut impl Write, moves: &[MoveReview], turning_point: Option<usize>) -> io::Result<()> {
    let width = moves.iter().map(|own| own.reviewed.played.chars().count()).max().unwrap_or(0);
    for MoveReview { reviewed, better_words, .. } in moves {
        let is_turning_point = turning_point == Some(reviewed.number);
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
