//! What came of a suite: as data, in words, and in the formats that other tools read.

mod finding;
mod gradescope;
mod html;
mod junit;
mod linux_program;
mod mark;
mod marks_csv;
mod page;
pub(crate) mod picture;
mod points;
pub mod spreadsheet;
mod verdict;

use std::fmt::{self, Display};

use fogbound_engine::text;
use serde::{Deserialize, Serialize};

pub(crate) use self::finding::{Finding, FindingKind};
pub use self::gradescope::{gradescope, write_autograder};
pub(crate) use self::html::class_page;
pub use self::junit::junit;
pub use self::linux_program::LinuxProgram;
pub(crate) use self::mark::{Lateness, Mark, Part};
pub(crate) use self::marks_csv::{COLUMNS, marks_csv};
pub use self::page::page;
use self::points::GroupPoints;
pub(crate) use self::points::{MAX_POINTS, shares_of, to_tenth};
pub(crate) use self::verdict::{Difference, Failure, FailureKind, Status, Verdict};
use crate::exercises::Group;
use crate::exercises::design::Breach;

/// What an exercise found out about a submission.
#[derive(Default)]
pub(crate) struct Examination {
    pub(crate) cases: Vec<Verdict>,
    pub(crate) findings: Vec<Finding>,
    /// Remarks that cost no points.
    pub(crate) notes: Vec<String>,
    pub(crate) breaches: Vec<Breach>,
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
            Some(own) => {
                own.cases.extend(finding.cases);
                if own.mode != finding.mode {
                    own.mode = Some("both".to_owned());
                }
            }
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

/// How the points of a program are shared.
pub(crate) struct Scheme<'a> {
    pub(crate) mode: String,
    pub(crate) groups: &'a [Group],
    pub(crate) max_points: f64,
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
    /// How `points` follows from the program's own, once a teacher's folder has had its say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mark: Option<Mark>,
    #[serde(skip)]
    is_one_case: bool,
}

impl Report {
    pub(crate) fn new(
        scheme: Scheme,
        examination: Examination,
        conditions: Conditions,
        error: Option<String>,
    ) -> Self {
        let Examination { cases, mut findings, notes, piped, .. } = examination;
        findings.sort_by_key(|finding| finding.kind.max(FindingKind::Rule));
        let count = |status| cases.iter().filter(|case| case.status == status).count();
        let (passed, failed, skipped) =
            (count(Status::Passed), count(Status::Failed), count(Status::Skipped));
        let style_only = failed > 0
            && cases.iter().flat_map(|case| &case.failure).all(|own| own.kind == FailureKind::Style);
        let groups = points::by_group(scheme.groups, scheme.max_points, &cases, &findings);
        if error.is_none() {
            points::charge(scheme.groups, &groups, &cases, &mut findings);
        }
        let report = Self {
            mode: scheme.mode,
            points: error.is_none().then(|| to_tenth(groups.iter().map(|group| group.points).sum())),
            max_points: to_tenth(scheme.max_points),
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
            mark: None,
            is_one_case: false,
        };
        report.with_feedback()
    }

    fn with_feedback(self) -> Self {
        Self { feedback: self.to_string(), ..self }
    }

    /// One case says nothing of the points.
    pub(crate) fn of_one_case(mut self) -> Self {
        self.findings.iter_mut().for_each(|finding| (finding.cost, finding.command) = (None, None));
        Self { is_one_case: true, notes: Vec::new(), ..self }.with_feedback()
    }

    /// The report with the final mark as its points.
    pub(crate) fn with_mark(self, mark: Mark) -> Self {
        let mark = Mark { program_points: self.points, program_max_points: self.max_points, ..mark };
        Self { points: mark.points(), max_points: mark.max_points(), mark: Some(mark), ..self }
            .with_feedback()
    }

    /// What a person must see to before the mark can go out, besides an [`error`](Self::error).
    pub fn concerns(&self) -> Vec<String> {
        self.mark.iter().flat_map(Mark::concerns).collect()
    }

    /// The same, with an error that no mark of the teacher's has settled.
    fn all_concerns(&self) -> Vec<String> {
        let error = self.error.as_ref().filter(|_| self.points.is_none()).map(text::sentence);
        error.into_iter().chain(self.concerns()).collect()
    }

    /// In a few words, why the mark is not the program's own points.
    pub fn adjustment(&self) -> Option<String> {
        if self.mark.as_ref()?.teachers_points.is_some() {
            return Some("The mark is from overrides.csv".to_owned());
        }
        let lateness =
            self.lateness().filter(|lateness| lateness.penalty > 0.0 && lateness.doubt.is_none())?;
        Some(format!("Handed in {}, which costs {}%", lateness.in_short(), lateness.penalty))
    }

    pub(crate) fn add_note(&mut self, note: &str) {
        self.notes.insert(0, note.to_owned());
    }

    pub(crate) fn lateness(&self) -> Option<&Lateness> {
        self.mark.as_ref()?.lateness.as_ref()
    }

    /// Whether every case passed.
    pub fn is_success(&self) -> bool {
        self.failed + self.skipped == 0 && self.findings.is_empty()
    }

    /// How many cases have their rules right, whatever their wording and layout.
    pub fn right(&self) -> usize {
        self.cases.iter().filter(|case| case.rules_right).count()
    }

    /// The mark. There is none while a person must look at the submission.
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

/// All that follows the findings.
struct Summary<'a>(&'a Report);

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let report = self.0;
        if !report.notes.is_empty() {
            writeln!(f, "Notes, which cost no points:")?;
            report.notes.iter().try_for_each(|note| writeln!(f, "- {}", text::sentence(note)))?;
            writeln!(f)?;
        }
        if report.style_only {
            writeln!(f, "Colours and spacing are the only difference.\n")?;
        }
        if report.passed + report.failed > 0 && !report.is_one_case {
            writeln!(f, "{}\n", report.conditions)?;
            for reason in report.skip_reasons() {
                let skipped = report.cases.iter().filter(|case| case.skip_reason.as_deref() == Some(reason));
                let cases = text::count(skipped.count(), "case was", "cases were");
                writeln!(f, "The run ended early. {cases} not run, because {reason}.\n")?;
            }
            for GroupPoints { name, points, max_points } in &report.groups {
                writeln!(f, "  {name:10} {points:5.1} of {max_points:.1}")?;
            }
        }
        report.mark.iter().try_for_each(|mark| write!(f, "{mark}"))?;
        match report.points {
            None => return write!(f, "There is no mark yet: a person must look at this submission."),
            Some(_) if report.is_one_case && report.is_success() => return write!(f, "The case passes."),
            Some(_) if report.is_one_case => return write!(f, "The case does not pass yet."),
            Some(points) if report.max_points < MAX_POINTS => {
                writeln!(f, "Points: {points} of {}. A person marks the rest.", report.max_points)?;
            }
            Some(points) => writeln!(f, "Points: {points} of {}", report.max_points)?,
        }
        let slips = report.right() - report.passed;
        let counts = [
            (report.passed > 0 || slips == 0).then(|| format!("{} passed", report.passed)),
            (slips > 0).then(|| format!("{slips} right but for wording or layout")),
            Some(format!("{} failed", report.failed - slips)),
            (report.skipped > 0).then(|| format!("{} skipped", report.skipped)),
        ];
        write!(f, "Cases: {}", counts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.findings.iter().try_for_each(|finding| writeln!(f, "{finding}"))?;
        Summary(self).fmt(f)
    }
}
