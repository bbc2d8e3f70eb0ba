//! One mistake, however many cases show it.

use std::fmt::{self, Display};

use fogbound_engine::text;
use serde::{Deserialize, Serialize};

use super::picture::{self, Picture};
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
    Design,
}

impl FindingKind {
    pub(crate) fn of_trouble(trouble: &Trouble) -> Self {
        if trouble.is_endless() { Self::Hang } else { Self::Crash }
    }
}

impl Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Missing", "Crash", "Hang", "Wrong rule", "Message", "Layout", "Design"][*self as usize])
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
    /// Its share of the points that were lost.
    pub(crate) cost: Option<f64>,
    pub(crate) mode: Option<String>,
    #[serde(default)]
    pub(crate) boards: Vec<Picture>,
    /// It runs just the case of the evidence.
    pub(crate) command: Option<String>,
}

impl Finding {
    pub(crate) fn new(kind: FindingKind, name: &str, group: &str, evidence: Failure) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            group: group.to_owned(),
            rule: None,
            cases: Vec::new(),
            evidence,
            cost: None,
            mode: None,
            boards: Vec::new(),
            command: None,
        }
    }

    pub(crate) fn headline(&self) -> String {
        format!("{}: {}", self.name, self.evidence.reason)
    }

    pub(super) fn stops_runs(&self) -> bool {
        matches!(self.kind, FindingKind::Missing | FindingKind::Crash | FindingKind::Hang)
    }

    pub(super) fn title(&self) -> String {
        format!("{} ({}): {}", self.kind, self.name, text::sentence(&self.evidence.reason))
    }

    /// All that stands between the title and the boards.
    pub(super) fn details(&self) -> impl Display {
        Details(self)
    }
}

struct Details<'a>(&'a Finding);

impl Display for Details<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Finding { cost, mode, rule, cases, evidence, kind, .. } = self.0;
        write_field(f, "Cost", &cost.map_or(String::new(), |cost| format!("{cost:.1} points")))?;
        write_field(f, "Mode", &mode.as_deref().unwrap_or_default().replace("both", "basic and extension"))?;
        write_field(f, "Rule", rule.as_deref().unwrap_or_default())?;
        if let Some((first, others)) = cases.split_first()
            && *kind != FindingKind::Design
        {
            let shrunk = if evidence.shrunk { ", made smaller" } else { "" };
            let more = match others.len() {
                0 => String::new(),
                count => format!(", and {}", text::count(count, "more case", "more cases")),
            };
            write_field(f, "Seen in", &format!("{first}{shrunk}{more}"))?;
        }
        evidence.fmt(f)
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.title(), self.details())?;
        let boards: Vec<_> = self.boards.iter().map(Picture::to_text).collect();
        write_field(f, "Board", &boards.join("\n"))?;
        write_field(f, "Key", &picture::key(&self.boards).join("   "))?;
        write_field(f, "Run it", self.command.as_deref().unwrap_or_default())
    }
}
