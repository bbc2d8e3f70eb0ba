//! What came of one case.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::run::Trouble;

const MAX_STDERR_LINES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Passed,
    Failed,
    Skipped,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub(crate) name: String,
    pub(crate) rule: String,
    pub(crate) mode: Option<String>,
    pub(crate) group: String,
    pub(crate) status: Status,
    /// A case can fail on its wording or layout alone.
    pub(crate) rules_right: bool,
    /// Whether the program got to an end, so that its messages and layout could be judged.
    pub(crate) completed: bool,
    pub(crate) failure: Option<Failure>,
    pub(crate) skip_reason: Option<String>,
}

impl Verdict {
    /// A case that has not been run.
    pub(crate) fn new(name: &str, rule: &str, mode: Option<String>, group: &str) -> Self {
        let (name, rule, group) = (name.to_owned(), rule.to_owned(), group.to_owned());
        let status = Status::Skipped;
        Self {
            name,
            rule,
            mode,
            group,
            status,
            rules_right: false,
            completed: false,
            failure: None,
            skip_reason: None,
        }
    }

    pub(crate) fn passed(self) -> Self {
        Self { status: Status::Passed, rules_right: true, completed: true, ..self }
    }

    pub(crate) fn failed(self, failure: Failure, rules_right: bool) -> Self {
        let completed = rules_right || matches!(failure.kind, FailureKind::Output | FailureKind::Style);
        Self { status: Status::Failed, rules_right, completed, failure: Some(failure), ..self }
    }

    pub(crate) fn skipped(self, reason: &str) -> Self {
        Self { skip_reason: Some(reason.to_owned()), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FailureKind {
    Output,
    Style,
    Crash,
    Hang,
    Flood,
    NoPrompt,
}

/// A game that went wrong, and where.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Failure {
    pub(crate) kind: FailureKind,
    pub(crate) reason: String,
    pub(crate) map: String,
    pub(crate) moves: Vec<String>,
    pub(crate) shrunk: bool,
    pub(crate) difference: Option<Difference>,
    pub(crate) stderr: Vec<String>,
    /// How many moves or calls were made, where no `difference` says so.
    #[serde(skip)]
    pub(crate) after_moves: Option<usize>,
}

impl Failure {
    pub(crate) fn new(kind: FailureKind, reason: String) -> Self {
        Self {
            kind,
            reason,
            map: String::new(),
            moves: Vec::new(),
            shrunk: false,
            difference: None,
            stderr: Vec::new(),
            after_moves: None,
        }
    }

    pub(crate) fn of_trouble(trouble: &Trouble, never_prompted: bool) -> Self {
        let (kind, reason) = match trouble {
            Trouble::NoStart(cause) => (FailureKind::Crash, cause.clone()),
            Trouble::Crash(status, _) => (FailureKind::Crash, format!("the program crashed ({status})")),
            Trouble::Flood => {
                (FailureKind::Flood, "the program floods its output: it printed over 1 MiB".to_owned())
            }
            Trouble::Hang(time) => {
                let silence = if never_prompted { "gave no prompt and " } else { "" };
                (
                    FailureKind::Hang,
                    format!("the program hangs: it {silence}did not end within {} s", time.as_secs_f64()),
                )
            }
        };
        Self { stderr: trouble.stderr(), ..Self::new(kind, reason) }
    }
}

/// A line or a value that differs. Its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Difference {
    /// Its place in the expected output, from 1.
    pub(crate) line: usize,
    /// How many lines of input came before it.
    pub(crate) after_moves: usize,
    /// What belongs there, such as "the status line" or "the oxygen".
    pub(crate) part: String,
    /// `None` where there is nothing.
    pub(crate) expected: Option<String>,
    pub(crate) actual: Option<String>,
    /// Whether the two are values that were read from the output, and not its text.
    pub(crate) is_value: bool,
}

pub(super) fn write_field(f: &mut fmt::Formatter<'_>, label: &str, value: &str) -> fmt::Result {
    match value.trim_end() {
        "" => Ok(()),
        value => writeln!(f, "  {:9} {}", format!("{label}:"), value.replace('\n', "\n            ")),
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_field(f, "Map", &self.map)?;
        let (label, gap) = if self.map.is_empty() { ("Calls", "\n") } else { ("Moves", ", ") };
        let moves: Vec<_> = self.moves.iter().map(|typed| fogbound_engine::text::printable(typed)).collect();
        write_field(f, label, &moves.join(gap))?;
        if let Some(Difference { line, after_moves, expected, actual, is_value, part }) = &self.difference {
            let place = if *is_value {
                fogbound_engine::text::sentence(part).replace('.', "")
            } else {
                format!("Line {line}")
            };
            match after_moves.checked_sub(1).and_then(|last| moves.get(last)) {
                _ if self.map.is_empty() => writeln!(f, "  {place}:")?,
                Some(typed) => writeln!(f, "  {place}, after move {after_moves} ({typed}):")?,
                None => writeln!(f, "  {place}, before any move:")?,
            }
            for (label, shown) in [("expected", expected), ("got", actual)] {
                match shown {
                    Some(value) if *is_value => writeln!(f, "  {label:9} {value}")?,
                    Some(line) => writeln!(f, "  {label:9} \"{line}\"")?,
                    None => writeln!(f, "  {label:9} nothing")?,
                }
            }
            if let (Some(expected), Some(actual), false) = (expected, actual, is_value) {
                let agreed =
                    expected.chars().zip(actual.chars()).take_while(|(one, other)| one == other).count();
                writeln!(f, "{:width$}^", "", width = 13 + agreed)?;
            }
        }
        write_field(
            f,
            "Errors",
            &self.stderr[self.stderr.len().saturating_sub(MAX_STDERR_LINES)..].join("\n"),
        )
    }
}

/// The failure in full; nothing for a case that did not fail.
impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(failure) = &self.failure else { return Ok(()) };
        writeln!(f, "FAIL {}: {}", self.name, failure.reason)?;
        write_field(f, "Rule", &self.rule)?;
        failure.fmt(f)
    }
}
