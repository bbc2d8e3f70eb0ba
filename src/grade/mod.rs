//! What `planet grade` and `battleship grade` share.

mod printing;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use fogbound_engine::{FileError, text};
use fogbound_grader::{Class, Grader, LinuxProgram, Marking, OutFolder, Row, Rubric, Suite, Time, seed};

use crate::failure::{Failure, Outcome, tell};
use crate::input::TextFile;
use crate::submissions::{self, SubmissionArgs};

const DEFAULT_TIMEOUT: &str = "5";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// One submission, as a folder or an archive. It is copied, and never written to [default: .]
    #[arg(long)]
    dir: Option<PathBuf>,
    /// A whole class: a download from Canvas, Moodle, Blackboard or Gradescope, or a folder of submissions
    #[arg(long, value_name = "DIR_OR_ARCHIVE", conflicts_with = "dir")]
    each: Option<PathBuf>,
    /// Write marks.csv, report.html and the feedback to DIR. Run it again to go on, or after you edit its overrides.csv
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Your weights, the cases to skip, cases of your own, parts to mark by hand, and what lateness costs
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Print the default rubric, to start your own from
    #[arg(long, conflicts_with = "rubric")]
    print_rubric: bool,
    /// Write a handout, a skeleton, samples and a rubric to DIR, for the students
    #[arg(long, value_name = "DIR")]
    pub(crate) kit: Option<PathBuf>,
    /// When the work is due, such as 2026-03-01T23:59, in this machine's time zone. --out keeps it
    #[arg(long, value_name = "TIME", conflicts_with_all = ["gradescope", "autograder"])]
    deadline: Option<Time>,
    /// Your export from Canvas, Moodle or Blackboard. A copy with the marks goes to gradebook.csv in --out
    #[arg(long, value_name = "FILE", requires = "out")]
    gradebook: Option<PathBuf>,
    /// The assignment in that gradebook, if it has several
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Work from earlier years, to look for copies in. You can give it several times
    #[arg(long, value_name = "DIR_OR_ARCHIVE", requires = "out")]
    earlier: Vec<PathBuf>,
    /// Code that you gave to every student, which is not copying. The kit's skeleton is known already
    #[arg(long, value_name = "DIR", requires = "out")]
    skeleton: Option<PathBuf>,
    /// Run only this case: a name from --print-rubric, or what a finding's command has
    #[arg(long, value_name = "CASE", conflicts_with_all = ["each", "out", "gradescope", "deadline"])]
    case: Option<String>,
    /// How many random games follow the named cases [default: 40 for planet, 10 for battleship]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=10_000))]
    random: Option<u32>,
    /// Settles the cases [default: one that no student can know. It is kept in --out or --autograder]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The time for one case
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT, value_parser = crate::input::seconds)]
    timeout: Duration,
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
    /// The fogbound that the autograder holds, from a release for x86-64 Linux [default: this program]
    #[arg(long, value_name = "FILE", requires = "autograder")]
    linux_program: Option<PathBuf>,
    /// Write the cases and their expected output to DIR, for handing out
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    #[command(flatten)]
    submissions: SubmissionArgs,
}

fn at(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::refused(format!("{}: {}", text::path(path), text::printable(&error.to_string())))
}

impl Options {
    /// Whether the points count, or are only one program's check.
    pub(crate) fn gives_marks(&self) -> bool {
        self.each.is_some() || self.out.is_some() || self.gradescope.is_some()
    }

    fn source(&self) -> &Path {
        self.each.as_deref().or(self.dir.as_deref()).unwrap_or(Path::new("."))
    }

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
        let file = self.rubric.as_deref().map(TextFile::read).transpose()?;
        let blame = |error: FileError| match &file {
            Some(file) => file.blame(&error),
            None => Failure::refused(error),
        };
        let rubric = match self.rubric.as_deref().zip(file.as_ref()) {
            None => Rubric::default(),
            Some((path, file)) => {
                let read_file = |path: &Path| {
                    fogbound_catalog::read_text(path, text::MAX_FILE_BYTES)
                        .map_err(|error| format!("{}: {error}", text::path(path)))
                };
                Rubric::read(&file.text, path.parent().unwrap_or(path), read_file).map_err(blame)?
            }
        };
        let suite_of = |seed| make_suite(random, seed, rubric.clone()).map_err(blame);
        // A seed that we draw is never that of the cases which are handed out.
        let public = || suite_of(self.seed.unwrap_or(seed::PUBLIC));
        if self.print_rubric {
            return Ok(write!(io::stdout(), "{}", public()?.rubric_file())?);
        }
        if let Some(folder) = &self.export {
            let count = public()?.export(folder).map_err(at(folder))?;
            tell(format_args!("Wrote {count} cases to {}.", text::path(folder)));
        }
        if let Some(folder) = &self.kit {
            let command = format!("fogbound {}", words.join(" "));
            public()?.write_kit(folder, &command, self.deadline.as_ref()).map_err(at(folder))?;
            let folder = text::path(folder);
            tell(format_args!(
                "Wrote a kit to {folder}. Read its handout.md, and give the folder to the students."
            ));
        }
        if let Some(folder) = &self.autograder {
            self.write_autograder(folder, &public()?, words, random)?;
        }
        let has_submission = !command.is_empty() || self.dir.is_some() || self.each.is_some();
        if !has_submission && [&self.export, &self.kit, &self.autograder].iter().any(|path| path.is_some()) {
            return Ok(());
        }
        let grader = Grader::new(command.to_vec(), self.timeout).repeat_with(self.repeated_options(words));
        self.grade(suite_of, configure(grader))
    }

    /// What a finding's command needs. A student runs it in their own folder, unless they named one themselves.
    fn repeated_options(&self, words: &[&str]) -> Vec<String> {
        let mut options: Vec<_> =
            words.iter().skip_while(|word| !word.starts_with("--")).map(|&word| word.to_owned()).collect();
        if let Some(dir) = self.dir.as_ref().filter(|_| !self.gives_marks()) {
            options.extend(["--dir".to_owned(), dir.to_string_lossy().into_owned()]);
        }
        let timeout = self.timeout.as_secs_f64().to_string();
        if timeout != DEFAULT_TIMEOUT {
            options.extend(["--timeout".to_owned(), timeout]);
        }
        options.extend(self.submissions.no_sandbox.then(|| "--no-sandbox".to_owned()));
        options
    }

    fn linux_program(&self) -> Outcome<LinuxProgram> {
        let path = match &self.linux_program {
            Some(path) => path.clone(),
            None => std::env::current_exe()?,
        };
        let mut bytes = Vec::new();
        let file = File::open(&path).map_err(at(&path))?;
        // A device has no length, and might never end.
        let length = file.metadata().map_err(at(&path))?.len();
        file.take(length).read_to_end(&mut bytes).map_err(at(&path))?;
        LinuxProgram::new(bytes).map_err(|reason| {
            Failure::refused(format!(
                "Gradescope cannot run {}: {reason}. Download fogbound-x86_64-unknown-linux-gnu.tar.gz from \
                 release {}, unpack it, and name its file fogbound with --linux-program",
                text::path(&path),
                env!("CARGO_PKG_VERSION")
            ))
        })
    }

    fn write_autograder(&self, path: &Path, suite: &Suite, words: &[&str], random: u32) -> Outcome {
        let program = self.linux_program()?;
        let folder = OutFolder::create(path).map_err(at(path))?;
        let seed = folder.settle_seed(self.seed, seed::draw()).map_err(at(path))?;
        let settings = format!("--random {random} --seed {seed} --timeout {}", self.timeout.as_secs_f64());
        let mut arguments: Vec<_> =
            words.iter().copied().chain(settings.split(' ')).map(String::from).collect();
        if let Some(python) = &self.submissions.python {
            arguments.push(format!("--python={}", python.display()));
        }
        if self.submissions.no_sandbox {
            arguments.push("--no-sandbox".to_owned());
        }
        fogbound_grader::write_autograder(&folder, suite, program, &arguments).map_err(at(path))?;
        tell(format_args!(
            "Wrote an autograder to {}. Zip the files in it, and upload the zip. Keep them from the students.",
            text::path(path)
        ));
        Ok(())
    }

    fn grade(&self, suite_of: impl Fn(u64) -> Outcome<Suite>, grader: Grader) -> Outcome {
        fogbound_subprocess::supervise();
        let source = self.source();
        let mut class = if self.each.is_some() { Class::open(source) } else { Class::of_one(source) }
            .map_err(at(source))?;
        // A bad path should show now, and not after an hour of grading.
        let out = self.out.as_deref().map(|path| OutFolder::create(path).map_err(at(path))).transpose()?;
        for path in [&self.junit, &self.gradescope].into_iter().flatten() {
            File::options().create(true).append(true).open(path).map_err(at(path))?;
        }
        let inputs = [&self.rubric, &self.gradebook, &self.skeleton];
        let outputs = [&self.out, &self.junit, &self.gradescope, &self.export, &self.kit, &self.autograder];
        let own_paths =
            inputs.into_iter().chain(outputs).flatten().chain(&self.earlier).map(PathBuf::as_path);
        own_paths.clone().for_each(|path| class.leave_out(path));
        submissions::warn_of_ignored(class.ignored());
        let grader = grader.sandbox(self.submissions.sandbox(own_paths.chain([source]))?);
        let grader = grader.python(self.submissions.python.as_deref()).map_err(Failure::refused)?;
        let grader = grader.start_afresh(self.submissions.fresh);
        let seed = match (&out, self.seed) {
            (Some(out), given) => out.settle_seed(given, seed::draw()).map_err(at(out.path()))?,
            (None, Some(given)) => given,
            (None, None) if self.gives_marks() => seed::draw(),
            (None, None) => seed::of_submission(source),
        };
        let mut suite = suite_of(seed)?;
        if let Some(case) = &self.case {
            suite = suite.only(case).map_err(Failure::refused)?;
        }

        let in_out = at(self.out.as_deref().unwrap_or(source));
        let mut marking =
            Marking::open(&suite, &class, out.as_ref(), self.deadline.clone()).map_err(&in_out)?;
        marking.note_rubric(self.rubric.as_deref()).map_err(&in_out)?;
        self.read_teachers_files(&mut marking)?;
        let mut earlier = Vec::new();
        for path in &self.earlier {
            earlier.extend(grader.earlier_work(&suite, path).map_err(at(path))?);
        }
        let skeleton = self.skeleton.as_deref().map(|path| grader.skeleton(&suite, path).map_err(at(path)));
        let skeleton = skeleton.transpose()?.unwrap_or_default();

        let rows = self.grade_with_table(&mut marking, &grader, &class, suite.count()).map_err(&in_out)?;
        self.write_files(&suite, &rows)?;
        let remarks = marking.hand_back(&grader, earlier, skeleton).map_err(&in_out)?;
        let kept = rows.iter().filter(|row| row.is_kept()).count();
        let spared = out.map(|out| out.spared()).unwrap_or_default();
        submissions::tell_of_earlier_work(kept, rows.len(), &spared);
        if let (None, Some(cause)) = (&self.each, rows[0].report().error()) {
            return Err(at(source)(io::Error::other(cause)));
        }
        let printed = self.print(&rows, seed, &remarks, &spared);
        if rows.iter().all(|row| row.report().is_success()) { printed } else { Err(Failure::Reported) }
    }

    fn read_teachers_files(&self, marking: &mut Marking) -> Outcome {
        let overrides = self.out.as_ref().map(|out| out.join(Marking::OVERRIDES));
        if let Some(path) = overrides.filter(|path| path.exists()) {
            let file = TextFile::read(&path)?;
            marking.read_overrides(&file.text).map_err(|error| file.blame(&error))?;
        }
        if let Some(path) = &self.gradebook {
            let mut bytes = Vec::new();
            let limit = text::MAX_FILE_BYTES as u64 + 1;
            File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).map_err(at(path))?;
            let refusal = |error| Failure::refused(format!("{}: {error}", text::path(path)));
            marking.read_gradebook(&bytes, self.column.as_deref()).map_err(refusal)?;
        }
        Ok(())
    }

    fn write_files(&self, suite: &Suite, rows: &[Row]) -> Outcome {
        if let Some(path) = &self.junit {
            let suites: Vec<_> = rows.iter().map(Row::to_junit).collect();
            File::create(path).and_then(|file| fogbound_grader::junit(file, &suites)).map_err(at(path))?;
        }
        if let Some(path) = &self.gradescope {
            fs::write(path, fogbound_grader::gradescope(suite, rows[0].report())).map_err(at(path))?;
        }
        Ok(())
    }
}
