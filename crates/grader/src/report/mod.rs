//! What came of a suite: as data, in words, and in the formats that other tools read.

mod finding;
mod gradescope;
mod junit;
mod marks_csv;
mod points;
pub mod spreadsheet;
mod verdict;

use std::fmt::{self, Display};

use fogbound_engine::text;
use serde::{Deserialize, Serialize};

pub(crate) use self::finding::{Finding, FindingKind};
pub use self::gradescope::{gradescope, write_autograder};
pub use self::junit::junit;
pub(crate) use self::marks_csv::marks_csv;
use self::points::{GroupPoints, MAX_POINTS};
pub(crate) use self::verdict::{Difference, Failure, FailureKind, Status, Verdict};
use crate::exercises::Group;

/// What an exercise found out about a submission.
#[derive(Default)]
pub(crate) struct Examination {
    pub(crate) cases: Vec<Verdict>,
    pub(crate) findings: Vec<Finding>,
    /// Remarks that cost no points.
    pub(crate) notes: Vec<String>,
    pub(crate) piped: bool,
}

impl Examination {
    /// There was no program to run, for `cause`. `details` are a compiler's errors.
    pub(crate) fn not_run(cases: Vec<Verdict>, cause: &str, details: &str) -> Self {
        let stderr = details.lines().map(String::from).collect();
        let evidence = Failure { stderr, ..Failure::new(FailureKind::Crash, cause.to_owned()) };
        let findings = vec![Finding::new(FindingKind::Missing, "program", "", evidence)];
        Self {
            cases: cases.into_iter().map(|case| case.skipped(cause)).collect(),
            findings,
            ..Self::default()
        }
    }

    /// Adds a finding, or only its cases if one of that kind and name is there already.
    pub(crate) fn add(&mut self, finding: Finding) {
        match self.findings.iter_mut().find(|own| (own.kind, &own.name) == (finding.kind, &finding.name)) {
            Some(own) => own.cases.extend(finding.cases),
            None => self.findings.push(finding),
        }
    }

    /// Adds another part of the same exercise.
    pub(crate) fn join(&mut self, other: Self) {
        self.cases.extend(other.cases);
        other.findings.into_iter().for_each(|finding| self.add(finding));
        let notes: Vec<_> = other.notes.into_iter().filter(|note| !self.notes.contains(note)).collect();
        self.notes.extend(notes);
        self.piped |= other.piped;
    }
}

/// How a submission was run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Conditions {
    /// It stays out of the feedback, since the next submission may get the same cases.
    #[serde(with = "fogbound_engine::seed_as_string")]
    pub(crate) seed: u64,
    pub(crate) sandboxed: bool,
    pub(crate) interpreter: Option<String>,
}

impl Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.interpreter, self.sandboxed) {
            (Some(interpreter), true) => write!(f, "Run with {interpreter}, in the sandbox."),
            (Some(interpreter), false) => write!(f, "Run with {interpreter}, without a sandbox."),
            (None, true) => write!(f, "Run in the sandbox."),
            (None, false) => write!(f, "Run without a sandbox."),
        }
    }
}

/// How one submission did. It serializes with every case, and displays as the student's feedback.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub(crate) mode: String,
    /// With an `error`, a person must give the mark.
    points: Option<f64>,
    max_points: f64,
    groups: Vec<GroupPoints>,
    findings: Vec<Finding>,
    notes: Vec<String>,
    passed: usize,
    failed: usize,
    skipped: usize,
    /// Whether the input was piped, since no prompt came.
    piped: bool,
    style_only: bool,
    cases: Vec<Verdict>,
    feedback: String,
    #[serde(flatten)]
    conditions: Conditions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Report {
    pub(crate) fn new(
        mode: String,
        groups: &[Group],
        examination: Examination,
        conditions: Conditions,
        error: Option<String>,
    ) -> Self {
        let Examination { cases, mut findings, notes, piped } = examination;
        findings.sort_by_key(|finding| finding.kind.max(FindingKind::Rule));
        let count = |status| cases.iter().filter(|case| case.status == status).count();
        let (passed, failed, skipped) =
            (count(Status::Passed), count(Status::Failed), count(Status::Skipped));
        let style_only = failed > 0
            && cases.iter().flat_map(|case| &case.failure).all(|own| own.kind == FailureKind::Style);
        let groups = points::by_group(groups, &cases, &findings);
        let report = Self {
            mode,
            points: error.is_none().then(|| points::total(&groups)),
            max_points: MAX_POINTS,
            groups,
            findings,
            notes,
            passed,
            failed,
            skipped,
            piped,
            style_only,
            cases,
            feedback: String::new(),
            conditions,
            error,
        };
        Self { feedback: report.to_string(), ..report }
    }

    /// Whether every case passed.
    pub fn is_success(&self) -> bool {
        self.failed + self.skipped == 0 && self.findings.is_empty()
    }

    /// How many cases passed.
    pub fn passed(&self) -> usize {
        self.passed
    }

    /// The mark, out of 100. A submission that could not be looked at has none.
    pub fn points(&self) -> Option<f64> {
        self.points
    }

    /// A sentence on the interpreter and the sandbox, if anything was run.
    pub fn conditions(&self) -> Option<String> {
        (self.passed + self.failed > 0).then(|| self.conditions.to_string())
    }

    /// Why the submission could not be looked at, as when its archive is damaged.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// The first finding in a line, or that there is none, and how many cases were not run.
    pub fn headline(&self) -> String {
        let Some((first, others)) = self.findings.split_first() else {
            return format!("all passed{}", if self.piped { " (input piped)" } else { "" });
        };
        if self.passed + self.failed == 0 {
            return first.evidence.reason.clone();
        }
        let more = (!others.is_empty())
            .then(|| format!("; {}", text::count(others.len(), "more finding", "more findings")));
        let skipped = (self.skipped > 0).then(|| format!("; {} skipped", self.skipped));
        first.headline() + &more.unwrap_or_default() + &skipped.unwrap_or_default()
    }

    fn skip_reasons(&self) -> Vec<&str> {
        let mut reasons: Vec<_> = self.cases.iter().filter_map(|case| case.skip_reason.as_deref()).collect();
        reasons.sort_unstable();
        reasons.dedup();
        reasons
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.findings.iter().try_for_each(|finding| writeln!(f, "{finding}"))?;
        if !self.notes.is_empty() {
            writeln!(f, "Notes, which cost no points:")?;
            self.notes.iter().try_for_each(|note| writeln!(f, "- {}", text::sentence(note)))?;
            writeln!(f)?;
        }
        if self.style_only {
            writeln!(f, "Colours and spacing are the only difference.\n")?;
        }
        let Some(points) = self.points else {
            return write!(f, "There is no mark yet: a person must look at this submission.");
        };
        if self.passed + self.failed > 0 {
            writeln!(f, "{}\n", self.conditions)?;
            for reason in self.skip_reasons() {
                let count =
                    self.cases.iter().filter(|case| case.skip_reason.as_deref() == Some(reason)).count();
                writeln!(
                    f,
                    "The run ended early. {} not run, because {reason}.\n",
                    text::count(count, "case was", "cases were")
                )?;
            }
            for GroupPoints { name, points, max_points } in &self.groups {
                writeln!(f, "  {name:10} {points:5.1} of {max_points:.1}")?;
            }
        }
        writeln!(f, "Points: {points} of {}", self.max_points)?;
        write!(f, "Cases: {} passed, {} failed", self.passed, self.failed)?;
        if self.skipped > 0 { write!(f, ", {} skipped", self.skipped) } else { Ok(()) }
    }
}
