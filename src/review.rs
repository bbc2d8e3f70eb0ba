//! `fogbound review`

use std::cell::OnceCell;
use std::io::{self, Write};

use fogbound_app::{DuelReplay, DuelReview, GameReview, Job, MoveReview, Replays, Reply, Verdict};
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
    let (mut out, mut reviews) = (io::stdout().lock(), Vec::new());
    for replay in &games {
        // After resigning a match, a player's later games are never begun, and have no review.
        let Some(ending) = replay.whole().session().ending() else { continue };
        if !args.json {
            writeln!(out, "{}\n{ending}\n", replay.headline())?;
        }
        let played = replay.whole().session().moves_from(0);
        let review: GameReview = judge(replay.review(), &played, args.json)?;
        if args.json && verdict.is_none() {
            return output::json(&review);
        } else if args.json {
            reviews.push(json!({ "name": replay.whole().name, "id": replay.whole().id, "review": review }));
        } else {
            print_summary(&mut out, &review)?;
            if verdict.is_some() {
                writeln!(out)?;
            }
        }
    }
    if args.json {
        return output::json(&reviews);
    }
    Ok(verdict.map_or(Ok(()), |verdict| writeln!(out, "{verdict}"))?)
}

fn review_duel(replay: &DuelReplay, is_json: bool) -> Outcome {
    let (mut out, mut reviews) = (io::stdout().lock(), Vec::new());
    if !is_json {
        writeln!(out, "{}", replay.duel().verdict().unwrap_or_default())?;
    }
    for &side in replay.sides() {
        let name = replay.duel().terms().name(side);
        if !is_json {
            writeln!(out, "\nFor {name}\n")?;
        }
        let played: Vec<_> =
            replay.duel().view(side).attacks.shots().iter().map(|shot| shot.square.to_string()).collect();
        let review: DuelReview = judge(replay.review(side), &played, is_json)?;
        if is_json {
            reviews.push(json!({ "name": name, "review": review }));
        } else {
            writeln!(out, "\n{}: {}\n{}", review.heading, review.tally, review.hiding.join("\n"))?;
        }
    }
    if is_json { output::json(&reviews) } else { Ok(()) }
}

/// Runs the review of the moves `played`. It prints each as it is judged or, for JSON, shows a progress bar.
fn judge<Review: TryFrom<Reply, Error = &'static str>>(
    job: Job,
    played: &[String],
    is_json: bool,
) -> Outcome<Review> {
    let bar = is_json.then(|| progress::bar(played.len() as u64, "moves"));
    let width = played.iter().map(|action| action.chars().count()).max().unwrap_or(0);
    let broken = OnceCell::new();
    let reply =
        job.run_showing(&Budget::unlimited(), &mut || broken.get().is_none(), &mut |review| match &bar {
            Some(bar) => bar.inc(1),
            None => {
                if let Err(error) = print_move(&review, width) {
                    broken.get_or_init(|| error);
                }
            }
        });
    match broken.into_inner() {
        Some(error) => Err(error.into()),
        None => reply?.try_into().map_err(Failure::refused),
    }
}

fn print_summary(out: &mut impl Write, review: &GameReview) -> io::Result<()> {
    if review.moves.is_empty() {
        return writeln!(out, "There are no moves to review.");
    }
    writeln!(out, "\n{}: {}", review.heading, review.tally)?;
    review.commentary.iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    match review.turning_point {
        Some(number) => writeln!(out, "Turning point: move {number}"),
        None if review.accuracy.is_some() => writeln!(out, "No move was doubtful."),
        None => Ok(()),
    }
}

fn print_move(
    MoveReview { reviewed, verdict, better_words, .. }: &MoveReview,
    width: usize,
) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let grade = match verdict {
        Verdict::Lost => "lost".to_owned(),
        Verdict::Unjudged => "unjudged".to_owned(),
        _ => reviewed.grade.to_string(),
    };
    writeln!(out, "{:>5}. {:width$}  {grade:8}  {}", reviewed.number, reviewed.played, reviewed.remark)?;
    if let Some((better, why)) = reviewed.better.as_ref().zip(reviewed.why.as_ref())
        && better_words.is_some()
    {
        writeln!(out, "{:indent$}Better: {better}. {why}", "", indent = width + 19)?;
    }
    Ok(())
}
