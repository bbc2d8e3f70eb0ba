//! What came of a suite: as data, and in words.

use std::fmt::{self, Display};

use fogbound_engine::text;
use fogbound_planet::Mode;
use serde::Serialize;

use crate::case::Case;
use crate::compare::Difference;

/// One mistake fails many cases, so only the first few that look different are shown in full.
const MAX_SHOWN: usize = 3;
const MAX_STDERR_LINES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Output,
    Style,
    Crash,
    Hang,
    Flood,
    NoPrompt,
}

impl Kind {
    pub(crate) fn is_breakdown(self) -> bool {
        !matches!(self, Self::Output | Self::Style)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Failure {
    pub(crate) kind: Kind,
    pub(crate) reason: String,
    pub(crate) map: String,
    pub(crate) moves: Vec<String>,
    pub(crate) shrunk: bool,
    pub(crate) difference: Option<Difference>,
    pub(crate) stderr: Vec<String>,
}

impl Failure {
    /// The same for failures that differ only in their numbers.
    fn likeness(&self) -> (Kind, Option<String>) {
        let wording = |found: &Difference| match (&found.expected, found.part) {
            (Some(expected), "a message") => expected.replace(|digit: char| digit.is_ascii_digit(), ""),
            _ => found.part.to_owned(),
        };
        (self.kind, self.difference.as_ref().map(wording))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Passed,
    Failed,
    Skipped,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Verdict {
    pub(crate) name: String,
    pub(crate) rule: &'static str,
    pub(crate) status: Status,
    pub(crate) failure: Option<Failure>,
}

impl Verdict {
    pub(crate) fn new(case: &Case, failure: Option<Failure>) -> Self {
        let status = if failure.is_some() { Status::Failed } else { Status::Passed };
        Self { name: case.name.clone(), rule: case.rule, status, failure }
    }

    pub(crate) fn skipped(case: &Case) -> Self {
        Self { status: Status::Skipped, ..Self::new(case, None) }
    }
}

/// The failure in full; nothing for a case that did not fail.
impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Failure { reason, map, moves, shrunk, difference, stderr, .. }) = &self.failure else {
            return Ok(());
        };
        let indented = |lines: Vec<&str>| lines.join("\n            ");
        writeln!(f, "FAIL {}: {reason}", self.name)?;
        writeln!(f, "  Rule:     {}{}", self.rule, if *shrunk { " It has been shrunk." } else { "" })?;
        writeln!(f, "  Map:      {}", indented(map.lines().collect()))?;
        writeln!(f, "  Moves:    {}", if moves.is_empty() { "none".to_owned() } else { moves.join(", ") })?;
        if let Some(Difference { line, after_moves, expected, actual, agreed, .. }) = difference {
            match after_moves.checked_sub(1).and_then(|last| moves.get(last)) {
                Some(typed) => writeln!(f, "  Line {line}, after move {after_moves} ({typed}):")?,
                None => writeln!(f, "  Line {line}, before any move:")?,
            }
            for (label, line) in [("expected", expected), ("got", actual)] {
                writeln!(
                    f,
                    "  {label:9} {}",
                    line.as_ref().map_or("the end of the output".to_owned(), |line| format!("\"{line}\""))
                )?;
            }
            if expected.is_some() && actual.is_some() {
                writeln!(f, "{:width$}^", "", width = 13 + agreed)?;
            }
        }
        if !stderr.is_empty() {
            let last = stderr.iter().skip(stderr.len().saturating_sub(MAX_STDERR_LINES));
            writeln!(f, "  Errors:   {}", indented(last.map(String::as_str).collect()))?;
        }
        Ok(())
    }
}

/// How one submission did. It serializes with every case, and displays its first failures and a summary.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub(crate) mode: Mode,
    pub(crate) passed: usize,
    pub(crate) failed: usize,
    pub(crate) skipped: usize,
    /// Whether the input was piped, since no prompt came.
    piped: bool,
    style_only: bool,
    pub(crate) cases: Vec<Verdict>,
}

impl Report {
    pub(crate) fn new(mode: Mode, piped: bool, cases: Vec<Verdict>) -> Self {
        let count = |status| cases.iter().filter(|case| case.status == status).count();
        let (passed, failed, skipped) =
            (count(Status::Passed), count(Status::Failed), count(Status::Skipped));
        let style_only =
            failed > 0 && cases.iter().flat_map(|case| &case.failure).all(|own| own.kind == Kind::Style);
        Self { mode, passed, failed, skipped, piped, style_only, cases }
    }

    /// Whether every case passed.
    pub fn is_success(&self) -> bool {
        self.failed == 0
    }

    /// How many cases passed.
    pub fn passed(&self) -> usize {
        self.passed
    }

    /// The first failure in a line, or that there is none, and how many cases were not run.
    pub fn headline(&self) -> String {
        let first = self.failures().find(|(_, failure)| self.style_only || failure.kind != Kind::Style);
        let piped = if self.piped { " (input piped)" } else { "" };
        let failure = first.map(|(case, failure)| format!("{}: {}", case.name, failure.reason));
        let skipped = (self.skipped > 0).then(|| format!("; {} skipped", self.skipped));
        format!("{}{piped}{}", failure.as_deref().unwrap_or("all passed"), skipped.unwrap_or_default())
    }

    fn failures(&self) -> impl Iterator<Item = (&Verdict, &Failure)> {
        self.cases.iter().filter_map(|case| Some((case, case.failure.as_ref()?)))
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut shown, mut others) = (Vec::new(), Vec::new());
        for (case, failure) in self.failures() {
            let is_unshrunk = case.name.starts_with("random") && !failure.shrunk && !shown.is_empty();
            if shown.len() == MAX_SHOWN || shown.contains(&failure.likeness()) || is_unshrunk {
                others.push(case.name.as_str());
            } else {
                shown.push(failure.likeness());
                writeln!(f, "{case}")?;
            }
        }
        if !others.is_empty() {
            let more = text::count(others.len(), "more case", "more cases");
            writeln!(
                f,
                "{more} failed, perhaps by the same mistakes: {}\n",
                text::excerpt(&others.join(", "), 400)
            )?;
        }
        if self.piped {
            writeln!(
                f,
                "No prompt came, so the input was piped all at once. Flush the output after printing the prompt."
            )?;
        }
        if self.style_only {
            writeln!(f, "Colours and spacing are the only difference; --ignore-style overlooks them.")?;
        }
        if self.skipped > 0 {
            writeln!(f, "The run ended early, as the program broke down in several cases in a row.")?;
            return write!(f, "{} passed, {} failed, {} skipped", self.passed, self.failed, self.skipped);
        }
        write!(f, "{} passed, {} failed", self.passed, self.failed)
    }
}
