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

    /// What stands between the title and the evidence, each with its label.
    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = Vec::new();
        facts.extend(self.cost.map(|cost| ("Cost", format!("{cost:.1} points"))));
        facts.extend(self.mode.as_ref().map(|mode| ("Mode", mode.replace("both", "basic and extension"))));
        facts.extend(self.rule.clone().map(|rule| ("Rule", rule)));
        if let Some((first, others)) = self.cases.split_first()
            && self.kind != FindingKind::Design
        {
            let shrunk = if self.evidence.shrunk { ", made smaller" } else { "" };
            let more = match others.len() {
                0 => String::new(),
                count => format!(", and {}", text::count(count, "more case", "more cases")),
            };
            facts.push(("Seen in", format!("{first}{shrunk}{more}")));
        }
        facts
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title())?;
        self.facts().iter().try_for_each(|(label, fact)| write_field(f, label, fact))?;
        self.evidence.fmt(f)?;
        let boards: Vec<_> = self.boards.iter().map(Picture::to_text).collect();
        write_field(f, "Board", &boards.join("\n"))?;
        write_field(f, "Key", &picture::key(&self.boards).join("   "))?;
        write_field(f, "Run it", self.command.as_deref().unwrap_or_default())
    }
}
