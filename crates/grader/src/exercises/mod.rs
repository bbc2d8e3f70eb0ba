//! The exercises. Each is one module, which knows its cases and how to judge a program on them.

mod battleship;
mod copies;
mod planet;

use std::fmt::{Debug, Write};
use std::io;
use std::path::Path;
use std::sync::Arc;

use fogbound_engine::FileError;
use fogbound_planet::Mode;

use crate::report::{Conditions, Examination, Verdict};
use crate::run::Submission;
use crate::{Fingerprint, Grader, Report, Rubric};

/// A share of the points.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(crate) name: &'static str,
    pub(crate) weight: f64,
    pub(crate) covers: &'static str,
    /// It has no cases of its own, since every case shows it.
    pub(crate) is_presentation: bool,
}

impl Group {
    const fn rules(name: &'static str, weight: f64, covers: &'static str) -> Self {
        Self { name, weight, covers, is_presentation: false }
    }

    const fn presentation(name: &'static str, weight: f64, covers: &'static str) -> Self {
        Self { name, weight, covers, is_presentation: true }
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
    /// The report's `mode`.
    fn mode(&self) -> String;
    /// Whether a report with this `mode` is of the same exercise.
    fn has_mode(&self, mode: &str) -> bool {
        mode == self.mode()
    }
    /// The Debian packages that running a program takes.
    fn packages(&self) -> &'static str;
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

/// An exercise's cases, and the weights of their groups. The named cases come first, from the simplest rule up.
#[derive(Clone, Debug)]
pub struct Suite {
    pub(crate) exercise: Arc<dyn Exercise>,
    pub(crate) rubric: Rubric,
    groups: Vec<Group>,
    seed: u64,
}

impl Suite {
    /// Strange Planet's cases of `mode`, with so many random games drawn from `seed`.
    pub fn new(mode: Mode, random_games: u32, seed: u64) -> Self {
        Self::planet(&[mode], random_games, seed, Rubric::default()).expect("the default rubric is valid")
    }

    /// Strange Planet's cases in each of `modes`, as `rubric` wants them.
    ///
    /// # Errors
    /// If the rubric doesn't fit the exercise.
    pub fn planet(modes: &[Mode], random_games: u32, seed: u64, rubric: Rubric) -> Result<Self, FileError> {
        let exercise = planet::StrangePlanet::new(modes, random_games, seed, &rubric)?;
        Self::of(exercise, planet::GROUPS, rubric, seed)
    }

    /// The cases for `Ship.java` and `GameStats.java`, as `rubric` wants them.
    ///
    /// # Errors
    /// If the rubric doesn't fit the exercise.
    pub fn battleship(random_games: u32, seed: u64, rubric: Rubric) -> Result<Self, FileError> {
        Self::of(battleship::Battleship::new(random_games, seed, &rubric)?, battleship::GROUPS, rubric, seed)
    }

    fn of(
        exercise: impl Exercise + 'static,
        groups: &[Group],
        rubric: Rubric,
        seed: u64,
    ) -> Result<Self, FileError> {
        let (cases, mut groups) = (exercise.cases(), rubric.weigh(groups)?);
        groups.retain(|group| group.is_presentation || cases.iter().any(|case| case.group == group.name));
        if cases.is_empty() || groups.iter().all(|group| group.weight == 0.0) {
            return Err(FileError::whole("no case is left that carries any weight"));
        }
        Ok(Self { exercise: Arc::new(exercise), rubric, groups, seed })
    }

    /// How many cases there are.
    pub fn count(&self) -> usize {
        self.exercise.cases().len()
    }

    /// The names of the groups that share the points.
    pub(crate) fn group_names(&self) -> impl Iterator<Item = &'static str> {
        self.groups.iter().map(|group| group.name)
    }

    /// Of the cases and the rubric.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let mut fingerprint = Fingerprint::default();
        fingerprint.add(self.rubric.self_contained()).add(format!(
            "{} {:?}",
            self.seed,
            self.exercise.handouts()
        ));
        fingerprint
    }

    pub(crate) fn examine(&self, submission: &Submission) -> Report {
        let ungraded = |cause: &str| self.ungraded(submission.grader, cause, submission.notes.clone());
        let mut examination = match self.exercise.examine(submission) {
            Ok(examination) => examination,
            Err(error) => return ungraded(&error.to_string()),
        };
        if let Some(fault) = submission.fault.get() {
            return ungraded(fault);
        }
        // The work may well be in there.
        if let Some(cause) = &submission.unopened
            && examination.cases.iter().all(|case| !case.rules_right)
        {
            return ungraded(cause);
        }
        examination.notes.splice(0..0, submission.notes.iter().cloned());
        let conditions = self.conditions(submission.grader, submission.interpreter.get().cloned());
        Report::new(self.exercise.mode(), &self.groups, examination, conditions, None)
    }

    /// The report on a submission that could not even be looked at. It has no mark.
    pub(crate) fn ungraded(&self, grader: &Grader, cause: &str, notes: Vec<String>) -> Report {
        let examination = Examination { notes, ..Examination::not_run(self.exercise.cases(), cause, "") };
        let conditions = self.conditions(grader, None);
        Report::new(self.exercise.mode(), &self.groups, examination, conditions, Some(cause.to_owned()))
    }

    fn conditions(&self, grader: &Grader, interpreter: Option<String>) -> Conditions {
        Conditions { seed: self.seed, sandboxed: grader.sandbox.is_some(), interpreter }
    }

    /// A rubric file with these weights, and the names of the cases in its comments.
    pub fn rubric_file(&self) -> String {
        let mut file = "# The cases to leave out, by name. \"random\" leaves out all the random games.\n\
                        skip = []\n\n# The weights are scaled so that the points add up to 100.\n[weights]\n"
            .to_owned();
        let cases = self.exercise.cases();
        for group in &self.groups {
            let mut names = Vec::new();
            for case in cases.iter().filter(|case| case.group == group.name) {
                let name = if is_random(&case.name) { "random" } else { &case.name };
                if !names.contains(&name) {
                    names.push(name);
                }
            }
            let _ = writeln!(file, "\n# {}", group.covers);
            names.chunks(4).for_each(|names| _ = writeln!(file, "#   {}", names.join(", ")));
            let _ = writeln!(file, "{} = {}", group.name, group.weight);
        }
        file + self.exercise.own_case_example()
    }

    /// Writes a folder for each case, with its rule, its input and the expected output.
    ///
    /// # Errors
    /// If a file cannot be written, or is there already with other content.
    pub fn export(&self, folder: &Path) -> io::Result<()> {
        for handout in self.exercise.handouts() {
            let folder = folder.join(handout.folder);
            std::fs::create_dir_all(&folder)?;
            for (name, content) in handout.files {
                let path = folder.join(name);
                if std::fs::read(&path).is_ok_and(|present| present != content.as_bytes()) {
                    return Err(io::Error::other(format!("{} would be overwritten", path.display())));
                }
                std::fs::write(path, content)?;
            }
        }
        Ok(())
    }
}
