//! `fogbound planet grade`

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use fogbound_engine::text;
use fogbound_grader::{Grader, Report, Suite};
use fogbound_planet::Mode;
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome, tell};
use crate::{output, progress};

type Graded = (String, Result<Report, String>);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The part of the exercise
    #[arg(value_parser = super::mode_parser())]
    mode: Mode,
    /// The submission's folder, which is copied and never written to
    #[arg(long, default_value = ".")]
    dir: PathBuf,
    /// Grade every subfolder of DIR, into one table
    #[arg(long, value_name = "DIR", conflicts_with = "dir", requires = "command")]
    each: Option<PathBuf>,
    /// Overlook colours and spacing
    #[arg(long)]
    ignore_style: bool,
    /// How many random games follow the named cases
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u32).range(..=10_000))]
    random: u32,
    /// Settles the random games
    #[arg(long, value_name = "N", default_value_t = 3180)]
    seed: u64,
    /// The time for one case
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = crate::input::seconds)]
    timeout: Duration,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE", requires = "command")]
    junit: Option<PathBuf>,
    /// Write the cases and their transcripts to DIR, for handing out
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// The program to run, with its arguments. No shell is used, and it is not sandboxed
    #[arg(last = true, required_unless_present = "export")]
    command: Vec<OsString>,
}

fn at(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::refused(text::printable(&format!("{}: {error}", path.display())))
}

pub(crate) fn run(args: &Args) -> Outcome {
    let suite = Suite::new(args.mode, args.random, args.seed);
    if let Some(folder) = &args.export {
        suite.export(folder).map_err(at(folder))?;
        tell(format_args!(
            "Wrote {} cases to {}.",
            suite.count(),
            text::printable(&folder.to_string_lossy())
        ));
    }
    if args.command.is_empty() {
        return Ok(());
    }
    let folders = args.each.as_deref().map_or_else(|| Ok(vec![args.dir.clone()]), subfolders)?;
    let grader = Grader::new(args.command.clone(), args.timeout).ignore_style(args.ignore_style);
    let bar = progress::bar((suite.count() * folders.len()) as u64, "cases");
    let grade = |folder: &PathBuf| {
        let report = grader.grade(&suite, folder, |done| bar.inc(done as u64));
        (
            folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into_owned(),
            report.map_err(|error| error.to_string()),
        )
    };
    let graded: Vec<Graded> = folders.iter().map(grade).collect();
    drop(bar);

    match (&args.each, &graded[0].1) {
        (Some(_), _) => print_class(&graded, suite.count(), args.json)?,
        (None, Err(cause)) => return Err(at(&args.dir)(io::Error::other(cause.clone()))),
        (None, Ok(report)) if args.json => output::json(report)?,
        (None, Ok(report)) => writeln!(io::stdout(), "{report}")?,
    }
    if let Some(path) = &args.junit {
        File::create(path).and_then(|file| fogbound_grader::junit(file, &graded)).map_err(at(path))?;
    }
    let all_passed = graded.iter().all(|(_, report)| report.as_ref().is_ok_and(Report::is_success));
    if all_passed { Ok(()) } else { Err(Failure::Reported) }
}

/// In order of name. Hidden ones, and the one that macOS adds to archives, are nobody's submission.
fn subfolders(class: &Path) -> Outcome<Vec<PathBuf>> {
    let entries = fs::read_dir(class).and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(at(class))?;
    let is_hidden = |name: OsString| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX";
    let visible = entries.iter().filter(|entry| !is_hidden(entry.file_name()));
    let mut folders: Vec<_> = visible.map(fs::DirEntry::path).filter(|path| path.is_dir()).collect();
    folders.sort();
    if folders.is_empty() { Err(at(class)(io::Error::other("it has no subfolders"))) } else { Ok(folders) }
}

fn print_class(graded: &[Graded], cases: usize, as_json: bool) -> Outcome {
    if as_json {
        let entry = |(name, report): &Graded| {
            let mut entry =
                report.as_ref().map_or_else(|cause| json!({ "error": cause }), |report| json!(report));
            entry["name"] = name.as_str().into();
            entry
        };
        return output::json(&graded.iter().map(entry).collect::<Value>());
    }
    let line = |(name, report): &Graded| {
        let passed = report.as_ref().map_or(0, Report::passed);
        [
            text::printable(name),
            format!("{passed}/{cases}"),
            report.as_ref().map_or_else(Clone::clone, Report::headline),
        ]
    };
    let heading = ["Submission", "Passed", "First failure"].map(String::from);
    output::table(&[heading].into_iter().chain(graded.iter().map(line)).collect::<Vec<_>>())?;
    if graded.iter().any(|(_, report)| report.as_ref().is_ok_and(|report| !report.is_success())) {
        writeln!(io::stdout(), "\nGrade one folder with --dir to see its failures and its error messages.")?;
    }
    Ok(())
}
