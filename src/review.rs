//! `fogbound review`

use std::cell::OnceCell;
use std::io::{self, Write};

use fogbound_app::{AppError, GameReview, GameView, MoveReview, Replay, Replays, Verdict};
use fogbound_engine::Budget;
use serde_json::json;

use crate::failure::Outcome;
use crate::item_args::ItemArgs;
use crate::{output, progress, transcript};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    item: ItemArgs,
    /// Print the review as JSON; for a match or a duel, a list of them
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let Replays { games, status, verdict, .. } = args.item.replays()?;
    if !status.is_over() {
        return Err(AppError::not_ended().into());
    }
    let (mut out, mut reviews) = (io::stdout().lock(), Vec::new());
    for replay in &games {
        // After resigning a match, a player's later games are never begun, and have no review.
        let Some(ending) = replay.whole.seen().ending() else { continue };
        if !args.json {
            writeln!(out, "{}", transcript::headline(replay))?;
            if Some(&ending) != verdict.as_ref() {
                writeln!(out, "{ending}")?;
            }
            writeln!(out)?;
        }
        let review = judge(replay, args.json)?;
        if args.json && verdict.is_none() {
            return output::json(&review);
        } else if args.json {
            reviews.push(json!({ "name": replay.whole.name, "id": replay.whole.id, "review": review }));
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

/// It prints each move as it is judged or, for JSON, shows a progress bar.
fn judge(replay: &Replay, is_json: bool) -> Outcome<GameReview> {
    let game = &replay.whole;
    let played: Vec<_> =
        game.seen().moves_from(0).iter().map(|action| transcript::action(game, action)).collect();
    let bar = is_json.then(|| progress::bar(played.len() as u64, "moves"));
    let width = played.iter().map(|action| action.chars().count()).max().unwrap_or(0);
    let broken = OnceCell::new();
    let reply =
        replay.review().work_showing(&Budget::unlimited(), &mut || broken.get().is_none(), &mut |review| {
            match &bar {
                Some(bar) => bar.inc(1),
                None => {
                    if let Err(error) = print_move(&review, game, width) {
                        broken.get_or_init(|| error);
                    }
                }
            }
        });
    match broken.into_inner() {
        Some(error) => Err(error.into()),
        None => Ok(reply?),
    }
}

fn print_summary(out: &mut impl Write, review: &GameReview) -> io::Result<()> {
    if review.moves.is_empty() {
        writeln!(out, "There are no moves to review.")?;
    } else {
        writeln!(out, "\n{}: {}", review.heading, review.tally)?;
    }
    if let Some(stars) = &review.stars {
        writeln!(out, "{}\n{}", stars.line(" "), stars.words)?;
    }
    review.commentary.iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    match review.turning_point {
        Some(number) => writeln!(out, "Turning point: move {number}"),
        None if review.accuracy.is_some() => writeln!(out, "No move was doubtful."),
        None => Ok(()),
    }
}

fn print_move(
    MoveReview { reviewed, verdict, better_words, .. }: &MoveReview,
    game: &GameView,
    width: usize,
) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let grade = match verdict {
        Verdict::Lost => "lost".to_owned(),
        Verdict::Unjudged => "unjudged".to_owned(),
        _ => reviewed.grade.to_string(),
    };
    writeln!(
        out,
        "{:>5}. {:width$}  {grade:8}  {}",
        reviewed.number,
        transcript::action(game, &reviewed.played),
        reviewed.remark
    )?;
    if let Some((better, why)) = reviewed.better.as_ref().zip(reviewed.why.as_ref())
        && better_words.is_some()
    {
        writeln!(
            out,
            "{:indent$}Better: {}. {why}",
            "",
            transcript::action(game, better),
            indent = width + 19
        )?;
    }
    Ok(())
}
