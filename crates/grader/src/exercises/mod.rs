//! The exercises. Each is one module, which knows its cases and how to judge a program on them.

mod battleship;
mod copies;
pub(crate) mod design;
mod kit;
mod one_case;
mod planet;
mod suite;

use std::fmt::Debug;
use std::io;
use std::sync::Arc;

use self::design::DesignRule;
use self::kit::Kit;
use self::one_case::OneCase;
pub use self::suite::Suite;
use crate::report::{Examination, Verdict};
use crate::run::Submission;
use crate::{Grader, Language};

pub(crate) const DESIGN: &str = "design";

/// A share of the points.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(crate) name: &'static str,
    pub(crate) weight: f64,
    pub(crate) covers: &'static str,
    pub(crate) kind: GroupKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GroupKind {
    Rules,
    /// It has no cases of its own, since every case shows it.
    Presentation,
    /// It is judged from the source.
    Design,
}

impl Group {
    const DESIGN: Self =
        Self { name: DESIGN, weight: 0.0, covers: "The design rules", kind: GroupKind::Design };

    /// Whether it has anything to judge among `cases`.
    pub(crate) fn applies_to(&self, cases: &[Verdict]) -> bool {
        self.kind == GroupKind::Presentation || cases.iter().any(|case| case.group == self.name)
    }

    const fn rules(name: &'static str, weight: f64, covers: &'static str) -> Self {
        Self { name, weight, covers, kind: GroupKind::Rules }
    }

    const fn presentation(name: &'static str, weight: f64, covers: &'static str) -> Self {
        Self { name, weight, covers, kind: GroupKind::Presentation }
    }
}

/// The files that hand one case out, in a folder of their own.
#[derive(Debug)]
pub(crate) struct Handout {
    folder: String,
    files: Vec<(String, String)>,
}

/// Whether a rubric means random games by `name`: all of them, or one.
fn is_random(name: &str) -> bool {
    name == "random" || name.strip_prefix("random-").is_some_and(|number| number.parse::<u32>().is_ok())
}

pub(crate) trait Exercise: Debug + Send + Sync {
    fn title(&self) -> &'static str;
    /// The report's `mode`.
    fn mode(&self) -> String;
    /// Whether a report with this `mode` is of the same exercise.
    fn has_mode(&self, mode: &str) -> bool {
        mode == self.mode()
    }
    /// The Debian packages that running a program takes.
    fn packages(&self) -> &'static str;
    fn groups(&self) -> &'static [Group];
    fn design_rules(&self) -> &'static [DesignRule];
    /// The language that the grader looks for, and the name of a file that each program has.
    fn main_file(&self, grader: &Grader) -> (Language, &'static str);
    /// The exercise with no other case, unless `case` is spelled out wrongly.
    fn only(&self, case: &OneCase) -> Option<Arc<dyn Exercise>>;
    fn command(&self, grader: &Grader, case: &OneCase) -> Option<String>;
    fn kit(&self) -> Kit;
    /// Every case, as not yet run.
    fn cases(&self) -> Vec<Verdict>;
    fn handouts(&self) -> Vec<Handout>;
    /// What the default rubric says of a teacher's own cases.
    fn own_case_example(&self) -> &'static str {
        ""
    }
    /// An error is a fault of the teacher's machine, and not of the submission.
    fn examine(&self, submission: &Submission) -> io::Result<Examination>;
}

/// The command that runs just `case`, after the `words` that choose the exercise.
fn command_for(words: &[&str], grader: &Grader, case: &OneCase) -> Option<String> {
    let case = case.to_word()?;
    let mut all = [&["fogbound"], words, &["--case", &case]].concat();
    all.extend(grader.repeated_options.iter().map(String::as_str));
    fogbound_subprocess::command_line(all).map(|command| fogbound_engine::text::printable(&command))
}
