//! `fogbound review`

use std::io::{self, Write};
use std::path::PathBuf;

use fogbound_catalog::AnySession;
use fogbound_engine::text::count;
use fogbound_engine::{Grade, Review};

use crate::failure::{Failure, Outcome};
use crate::input::TextFile;
use crate::progress;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The record of a finished game
    #[arg(long, value_name = "RECORD")]
    file: PathBuf,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let session = TextFile::read_record(&args.file)?;
    let bar = progress::bar(session.position() as u64, "moves");
    let review = session.review(&mut || {
        bar.inc(1);
        true
    });
    drop(bar);
    let review =
        review.ok_or_else(|| Failure::refused("that game has not ended; finish or resign it first"))?;
    let mut out = io::stdout().lock();
    if args.json {
        serde_json::to_writer(&mut out, &review).map_err(io::Error::from)?;
        return Ok(writeln!(out)?);
    }
    Ok(print(&mut out, &*session, &review)?)
}

fn print(out: &mut impl Write, session: &dyn AnySession, review: &Review) -> io::Result<()> {
    let level = session.id().map_or_else(|| "a level from a file".to_owned(), ToString::to_string);
    let score = session.score().map_or_else(String::new, |score| format!(": {score}"));
    writeln!(out, "{} {} {level}{score}", session.name(), session.status())?;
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
