//! An exercise as a rubric wants it.

use std::fmt::Write;
use std::sync::Arc;

use fogbound_engine::{FileError, text};
use fogbound_planet::Mode;

use super::design::{self, DesignRule};
use super::{DESIGN, Exercise, Group, OneCase, battleship, is_random, planet};
use crate::report::{Conditions, Examination, MAX_POINTS, Scheme, Verdict};
use crate::run::Submission;
use crate::{Fingerprint, Grader, Report, Rubric};

/// An exercise's cases, and the weights of their groups. The named cases come first, from the simplest rule up.
#[derive(Clone, Debug)]
pub struct Suite {
    pub(crate) exercise: Arc<dyn Exercise>,
    pub(crate) rubric: Rubric,
    pub(super) groups: Vec<Group>,
    /// The design rules that carry points.
    design: Vec<DesignRule>,
    is_one_case: bool,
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
        Self::of(Arc::new(exercise), rubric, seed)
    }

    /// The cases for `Ship.java` and `GameStats.java`, as `rubric` wants them.
    ///
    /// # Errors
    /// If the rubric doesn't fit the exercise.
    pub fn battleship(random_games: u32, seed: u64, rubric: Rubric) -> Result<Self, FileError> {
        Self::of(Arc::new(battleship::Battleship::new(random_games, seed, &rubric)?), rubric, seed)
    }

    pub(super) fn of(exercise: Arc<dyn Exercise>, rubric: Rubric, seed: u64) -> Result<Self, FileError> {
        let mut design = exercise.design_rules().to_vec();
        design.retain(|rule| rubric.weighs_design() && !rubric.skips(rule.name));
        let groups = rubric.weigh(exercise.groups())?;
        let mut suite = Self { exercise, rubric, groups, design, is_one_case: false, seed };
        let cases = suite.all_cases(&suite.design);
        suite.groups.retain(|group| group.applies_to(&cases));
        if cases.len() == suite.design.len() || suite.groups.iter().all(|group| group.weight == 0.0) {
            return Err(FileError::whole("no case is left that carries any weight"));
        }
        Ok(suite)
    }

    /// Only the case that `word` names, or spells out as a finding's command does.
    ///
    /// # Errors
    /// If there is no such case.
    pub fn only(&self, word: &str) -> Result<Self, String> {
        let damaged =
            || "the case is cut short, or is for the other exercise; copy the whole command".to_owned();
        let case = OneCase::read(word.trim()).ok_or_else(damaged)?;
        let exercise = self.exercise.only(&case).ok_or_else(damaged)?;
        let mut design = exercise.design_rules().to_vec();
        design.retain(|rule| case.lines.is_empty() && rule.name == case.name);
        let suite = Self { exercise, design, is_one_case: true, ..self.clone() };
        if suite.count() == 0 {
            return Err(format!("no case is called {}; --print-rubric lists them", text::quote(word)));
        }
        Ok(suite)
    }

    /// How many cases there are.
    pub fn count(&self) -> usize {
        self.exercise.cases().len() + self.design.len()
    }

    /// The names of the groups that share the points.
    pub(crate) fn group_names(&self) -> impl Iterator<Item = &'static str> {
        self.groups.iter().map(|group| group.name)
    }

    /// What the program itself can earn.
    pub(crate) fn scheme(&self) -> Scheme<'_> {
        let by_hand: f64 = self.rubric.parts_by_hand().map(|(_, points)| points).sum();
        Scheme { mode: self.exercise.mode(), groups: &self.groups, max_points: MAX_POINTS - by_hand }
    }

    /// Of the cases and the rubric.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let mut fingerprint = Fingerprint::default();
        let cases = format!("{} {:?}", self.seed, self.exercise.handouts());
        fingerprint.add(self.rubric.without_late_policy().self_contained()).add(cases);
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
        design::judge(&self.design, &mut examination);
        (submission.advance)(self.design.len());
        for finding in examination.findings.iter_mut().filter(|finding| finding.group == DESIGN) {
            finding.command = self.exercise.command(submission.grader, &OneCase::named(&finding.name));
        }
        examination.notes.splice(0..0, submission.notes.iter().cloned());
        let conditions = self.conditions(submission.grader, submission.interpreter.get().cloned());
        let report = Report::new(self.scheme(), examination, conditions, None);
        if self.is_one_case { report.of_one_case() } else { report }
    }

    /// The report on a submission that could not even be looked at. It has no mark.
    pub(crate) fn ungraded(&self, grader: &Grader, cause: &str, notes: Vec<String>) -> Report {
        let examination =
            Examination { notes, ..Examination::not_run(self.all_cases(&self.design), cause, "") };
        Report::new(self.scheme(), examination, self.conditions(grader, None), Some(cause.to_owned()))
    }

    fn all_cases(&self, design: &[DesignRule]) -> Vec<Verdict> {
        self.exercise.cases().into_iter().chain(design.iter().map(DesignRule::verdict)).collect()
    }

    fn conditions(&self, grader: &Grader, interpreter: Option<String>) -> Conditions {
        Conditions { seed: self.seed, sandboxed: grader.sandbox.is_some(), interpreter }
    }

    /// This rubric as a file, with the names of the cases in its comments.
    pub fn rubric_file(&self) -> String {
        let mut file = format!(
            "# The cases to leave out, by name. \"random\" leaves out all the random games.\n\
             skip = {}\n\n# The weights are scaled so that the points add up to 100.\n[weights]\n",
            toml::Value::from(self.rubric.skipped().collect::<Vec<_>>())
        );
        let cases = self.all_cases(self.exercise.design_rules());
        let unweighed =
            self.exercise.groups().iter().filter(|group| group.name == DESIGN && self.design.is_empty());
        for group in self.groups.iter().chain(unweighed) {
            let mut names = Vec::new();
            for case in cases.iter().filter(|case| case.group == group.name && !self.rubric.hides(&case.name))
            {
                let name = if is_random(&case.name) { "random" } else { &case.name };
                if !names.contains(&name) {
                    names.push(name);
                }
            }
            let _ = writeln!(file, "\n# {}", group.covers);
            names.chunks(4).for_each(|names| _ = writeln!(file, "#   {}", names.join(", ")));
            let _ = writeln!(file, "{} = {}", group.name, group.weight);
        }
        file + &self.rubric.further_tables() + self.exercise.own_case_example()
    }
}
