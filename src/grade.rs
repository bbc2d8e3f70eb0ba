//! What `planet grade` and `battleship grade` share.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use fogbound_engine::{FileError, text};
use fogbound_grader::{Class, Grader, MarksFolder, Row, Rubric, Suite};
use textwrap::core::display_width;

use crate::failure::{Failure, Outcome, tell};
use crate::input::TextFile;
use crate::{output, progress, sandbox};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// One submission, as a folder or an archive. It is copied, and never written to [default: .]
    #[arg(long)]
    dir: Option<PathBuf>,
    /// A whole class: a download from Canvas, Moodle or Blackboard, or a folder of submissions
    #[arg(long, value_name = "DIR_OR_ARCHIVE", conflicts_with = "dir")]
    each: Option<PathBuf>,
    /// Write marks.csv and feedback/ to DIR. Run it again to go on after an interruption
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Your weights, the cases to skip, and cases of your own
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Print the default rubric, to start your own from
    #[arg(long, conflicts_with = "rubric")]
    print_rubric: bool,
    /// How many random games follow the named cases [default: 40 for planet, 10 for battleship]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=10_000))]
    random: Option<u32>,
    /// Settles the random games
    #[arg(long, value_name = "N", default_value_t = 3180)]
    seed: u64,
    /// The time for one case
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = crate::input::seconds)]
    timeout: Duration,
    /// Run the students' code in bubblewrap. That is the default when there is no COMMAND
    #[arg(long)]
    sandbox: bool,
    /// Run the students' code with your own rights
    #[arg(long, conflicts_with = "sandbox")]
    no_sandbox: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write the report as Gradescope's results.json
    #[arg(long, value_name = "FILE", conflicts_with = "each")]
    gradescope: Option<PathBuf>,
    /// Write a Gradescope autograder with these settings to DIR
    #[arg(long, value_name = "DIR")]
    autograder: Option<PathBuf>,
    /// Write the cases and their expected output to DIR, for handing out
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
}

fn shown(path: &Path) -> String {
    text::printable(&path.to_string_lossy())
}

fn at(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::refused(format!("{}: {}", shown(path), text::printable(&error.to_string())))
}

impl Options {
    /// `words` are the arguments that chose the exercise, for an autograder to repeat.
    pub(crate) fn run(
        &self,
        words: &[&str],
        command: &[OsString],
        default_random: u32,
        make_suite: impl Fn(u32, u64, Rubric) -> Result<Suite, FileError>,
        configure: impl Fn(Grader) -> Grader,
    ) -> Outcome {
        let random = self.random.unwrap_or(default_random);
        let suite = match &self.rubric {
            None => make_suite(random, self.seed, Rubric::default()).map_err(Failure::refused)?,
            Some(path) => {
                let file = TextFile::read(path)?;
                let read_file = |path: &Path| {
                    fogbound_catalog::read_text(path, text::MAX_FILE_BYTES)
                        .map_err(|error| format!("{}: {error}", shown(path)))
                };
                let rubric = Rubric::read(&file.text, path.parent().unwrap_or(path), read_file);
                rubric
                    .and_then(|rubric| make_suite(random, self.seed, rubric))
                    .map_err(|error| file.blame(&error))?
            }
        };
        if self.print_rubric {
            return Ok(write!(io::stdout(), "{}", suite.rubric_file())?);
        }
        if let Some(folder) = &self.export {
            suite.export(folder).map_err(at(folder))?;
            tell(format_args!("Wrote {} cases to {}.", suite.count(), shown(folder)));
        }
        if let Some(folder) = &self.autograder {
            let settings =
                format!("--random {random} --seed {} --timeout {}", self.seed, self.timeout.as_secs_f64());
            let arguments: Vec<_> =
                words.iter().copied().chain(settings.split(' ')).map(String::from).collect();
            let program = std::env::current_exe()?;
            fogbound_grader::write_autograder(folder, &suite, &program, &arguments).map_err(at(folder))?;
            tell(format_args!(
                "Wrote an autograder to {}. Zip the files in it, and upload the zip.",
                shown(folder)
            ));
        }
        let has_submission = !command.is_empty() || self.dir.is_some() || self.each.is_some();
        if !has_submission && (self.export.is_some() || self.autograder.is_some()) {
            return Ok(());
        }
        self.grade(&suite, configure(Grader::new(command.to_vec(), self.timeout)), command.is_empty())
    }

    fn grade(&self, suite: &Suite, grader: Grader, finds_programs: bool) -> Outcome {
        fogbound_subprocess::supervise();
        let source = self.each.as_deref().or(self.dir.as_deref()).unwrap_or(Path::new("."));
        let mut class = if self.each.is_some() { Class::open(source) } else { Class::of_one(source) }
            .map_err(at(source))?;
        // A bad path should show now, and not after an hour of grading.
        let marks =
            self.out.as_deref().map(|path| MarksFolder::create(path).map_err(at(path))).transpose()?;
        for path in [&self.junit, &self.gradescope].into_iter().flatten() {
            File::options().create(true).append(true).open(path).map_err(at(path))?;
        }
        let own_paths = [&self.out, &self.rubric, &self.junit, &self.export].into_iter().flatten();
        own_paths.clone().for_each(|path| class.leave_out(path));
        sandbox::warn_of_ignored(class.ignored());
        let is_sandboxed = self.sandbox || finds_programs && !self.no_sandbox;
        let hidden = own_paths.map(PathBuf::as_path).chain([source]);
        let grader = grader.sandbox(is_sandboxed.then(|| sandbox::hiding(hidden)).flatten());

        let bar = progress::bar((suite.count() * class.students().len()) as u64, "cases");
        let width = class
            .students()
            .map(|name| display_width(&text::printable(name)))
            .fold("Student".len(), usize::max);
        // A closed pipe must not cost the marks, so the table's errors are dropped.
        let print = |student: &str, points: &str, passed: &str, summary: &str| {
            if self.each.is_some() && !self.json {
                let padding = " ".repeat(width - display_width(student));
                let _ = bar.suspend(|| {
                    writeln!(io::stdout(), "{student}{padding}  {points:>6}  {passed:>7}  {summary}")
                });
            }
        };
        print("Student", "Points", "Exact", "First finding");
        let show = |row: &Row| {
            let (report, student) = (row.report(), text::printable(row.student()));
            print(
                &student,
                &format!("{:.1}", report.points()),
                &format!("{}/{}", report.passed(), suite.count()),
                &report.headline(),
            );
            row.download_notes().iter().for_each(|note| print("", "", "", note));
        };
        let rows = grader.grade_class(suite, &class, marks.as_ref(), show, |done| bar.inc(done as u64));
        drop(bar);
        let rows = rows.map_err(at(self.out.as_deref().unwrap_or(source)))?;

        self.write_files(&rows)?;
        if let (None, Some(cause)) = (&self.each, rows[0].report().error()) {
            return Err(at(source)(io::Error::other(cause)));
        }
        let printed = self.print(&rows);
        if rows.iter().all(|row| row.report().is_success()) { printed } else { Err(Failure::Reported) }
    }

    fn write_files(&self, rows: &[Row]) -> Outcome {
        if let Some(path) = &self.junit {
            let suites: Vec<_> = rows.iter().map(Row::to_junit).collect();
            File::create(path).and_then(|file| fogbound_grader::junit(file, &suites)).map_err(at(path))?;
        }
        if let Some(path) = &self.gradescope {
            fs::write(path, fogbound_grader::gradescope(rows[0].report())).map_err(at(path))?;
        }
        Ok(())
    }

    fn print(&self, rows: &[Row]) -> Outcome {
        match (&self.each, &self.out) {
            (Some(_), _) if self.json => return output::json(&rows),
            (None, _) if self.json => return output::json(rows[0].report()),
            (None, _) => writeln!(io::stdout(), "{}", rows[0].report())?,
            (Some(_), Some(out)) => {
                let (table, feedback) = (out.join("marks.csv"), out.join("feedback"));
                writeln!(
                    io::stdout(),
                    "\nThe marks are in {}, and each student's feedback is in {}.",
                    shown(&table),
                    shown(&feedback)
                )?;
            }
            (Some(_), None) => {
                writeln!(io::stdout(), "\nAdd --out DIR to get marks.csv and each student's feedback.")?
            }
        }
        Ok(())
    }
}
