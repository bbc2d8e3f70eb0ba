//! Running a whole suite on one submission.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use fogbound_engine::text;
use rayon::prelude::*;

use crate::case::{Case, Suite};
use crate::compare::difference;
use crate::report::{Failure, Kind, Report, Verdict};
use crate::run::{Run, Runner, Trouble};
use crate::shrink::shrink;
use crate::submission::Submission;

/// So many cases in a row that the program does not get through end the run.
const MAX_BREAKDOWNS: usize = 3;
/// The runs to spend on shrinking: on one game, and on all.
const SHRINKING_TRIES: (u32, u32) = (80, 160);

/// A command to grade, and how strictly.
#[derive(Clone, Debug)]
#[must_use]
pub struct Grader {
    command: Vec<OsString>,
    timeout: Duration,
    ignore_style: bool,
}

impl Grader {
    /// Grades `command`, which is run with no shell, and has `timeout` for each case.
    pub fn new(command: Vec<OsString>, timeout: Duration) -> Self {
        Self { command, timeout, ignore_style: false }
    }

    /// Whether to overlook colours and spacing.
    pub fn ignore_style(self, ignore_style: bool) -> Self {
        Self { ignore_style, ..self }
    }

    /// Runs the cases in parallel, each in a fresh copy of `folder`, and tells `advance` how many more are done.
    ///
    /// # Errors
    /// If the folder cannot be read, or is too large to copy.
    pub fn grade(&self, suite: &Suite, folder: &Path, advance: impl Fn(usize) + Sync) -> io::Result<Report> {
        let submission = Submission::survey(folder)?;
        let runner = Runner { submission: &submission, command: &self.command, timeout: self.timeout };
        let (first, mut rest) = suite.cases.split_first().expect("every mode has named cases");

        // A program that holds its output back would make every case wait, so the first settles it for all.
        let mut opening = runner.run(first, false);
        let is_piped = opening.prompts == 0 && opening.trouble == Some(Trouble::Hang);
        if is_piped {
            opening = runner.run(first, true);
        }
        let try_case = |case: &Case| self.judge(case, &runner.run(case, is_piped));
        let mut failures = vec![self.judge(first, &opening)];
        advance(1);
        let is_breakdown =
            |failure: &Option<Failure>| failure.as_ref().is_some_and(|own| own.kind.is_breakdown());
        while !rest.is_empty() {
            let streak = failures.iter().rev().take_while(|failure| is_breakdown(failure)).count();
            if streak >= MAX_BREAKDOWNS {
                break;
            }
            let batch;
            (batch, rest) = rest.split_at(rest.len().min(rayon::current_num_threads().max(2)));
            failures.par_extend(batch.par_iter().map(try_case).inspect(|_| advance(1)));
        }
        advance(rest.len());

        let (mut failures, mut tries_left) = (failures.into_iter(), SHRINKING_TRIES.1);
        let verdict = |case: &Case| match failures.next() {
            None => Verdict::skipped(case),
            Some(Some(failure)) if case.sketch.is_some() && failure.kind != Kind::Hang => {
                let allowed = tries_left.min(SHRINKING_TRIES.0);
                let mut tries = allowed;
                let shrunk = shrink(case.clone(), &mut tries, |case| {
                    try_case(case).filter(|own| own.kind == failure.kind)
                });
                tries_left -= allowed - tries;
                Verdict::new(
                    case,
                    Some(shrunk.map_or(failure, |(_, failure)| Failure { shrunk: true, ..failure })),
                )
            }
            Some(failure) => Verdict::new(case, failure),
        };
        Ok(Report::new(suite.mode, is_piped, suite.cases.iter().map(verdict).collect()))
    }

    fn judge(&self, case: &Case, run: &Run) -> Option<Failure> {
        let expected = case.transcript(false);
        let found = difference(&expected, &run.output, self.ignore_style);
        let never_prompts = run.prompts == 0 && !case.lines.is_empty();
        let seconds = self.timeout.as_secs_f64();
        let (kind, reason) = match (&run.trouble, &found) {
            (None, None) => return None,
            (Some(Trouble::NoStart(cause)), _) => (
                Kind::Crash,
                format!("{} could not be started: {cause}", text::quote(&self.command[0].to_string_lossy())),
            ),
            (Some(Trouble::Flood), _) => {
                (Kind::Flood, "the program floods its output: it printed over 1 MiB".to_owned())
            }
            (Some(Trouble::Hang), _) if never_prompts => (
                Kind::Hang,
                format!("the program hangs: it gave no prompt and did not end within {seconds} s"),
            ),
            (Some(Trouble::Hang), _) => {
                (Kind::Hang, format!("the program hangs: it did not end within {seconds} s"))
            }
            (Some(Trouble::Crash(status, _)), _) => (Kind::Crash, format!("the program crashed ({status})")),
            (None, Some(found)) if never_prompts && found.is_cut_short => {
                (Kind::NoPrompt, "the program ended without a prompt".to_owned())
            }
            (None, Some(_)) if difference(&expected, &run.output, true).is_none() => {
                (Kind::Style, "only the colours or the spacing differ".to_owned())
            }
            (None, Some(found)) => (Kind::Output, format!("the output differs at {}", found.part)),
        };
        let stderr = match &run.trouble {
            Some(Trouble::Crash(_, words)) => words.lines().map(|line| text::excerpt(line, 200)).collect(),
            _ => Vec::new(),
        };
        let difference = found.filter(|_| !matches!(run.trouble, Some(Trouble::NoStart(_))));
        let (map, moves) = (case.level.to_string(), case.lines.clone());
        Some(Failure { kind, reason, map, moves, shrunk: false, difference, stderr })
    }
}
