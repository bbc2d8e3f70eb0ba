//! One mistake, however many cases show it.

use std::fmt::{self, Display};

use fogbound_engine::text;
use serde::{Deserialize, Serialize};

use super::verdict::{Failure, write_field};
use crate::run::Trouble;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FindingKind {
    Missing,
    Crash,
    Hang,
    Rule,
    Message,
    Layout,
}

impl FindingKind {
    pub(crate) fn of_trouble(trouble: &Trouble) -> Self {
        if trouble.is_endless() { Self::Hang } else { Self::Crash }
    }
}

impl Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Missing", "Crash", "Hang", "Wrong rule", "Message", "Layout"][*self as usize])
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Finding {
    pub(crate) kind: FindingKind,
    pub(crate) name: String,
    /// The group whose points it halves.
    pub(crate) group: String,
    /// The rule that is broken, in words.
    pub(crate) rule: Option<String>,
    /// The cases that show it. The evidence is from the first.
    pub(crate) cases: Vec<String>,
    pub(crate) evidence: Failure,
}

impl Finding {
    pub(crate) fn new(kind: FindingKind, name: &str, group: &str, evidence: Failure) -> Self {
        Self { kind, name: name.to_owned(), group: group.to_owned(), rule: None, cases: Vec::new(), evidence }
    }

    pub(crate) fn headline(&self) -> String {
        format!("{}: {}", self.name, self.evidence.reason)
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} ({}): {}", self.kind, self.name, text::sentence(&self.evidence.reason))?;
        write_field(f, "Rule", self.rule.as_deref().unwrap_or_default())?;
        if let Some((first, others)) = self.cases.split_first() {
            let shrunk = if self.evidence.shrunk { ", made smaller" } else { "" };
            let more = match others.len() {
                0 => String::new(),
                count => format!(", and {}", text::count(count, "more case", "more cases")),
            };
            write_field(f, "Seen in", &format!("{first}{shrunk}{more}"))?;
        }
        self.evidence.fmt(f)
    }
}
