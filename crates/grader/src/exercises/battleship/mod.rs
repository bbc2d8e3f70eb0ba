//! Battleship: `Ship.java` and `GameStats.java` are compiled with a driver, which calls them.

mod berth;
mod build;
mod case;
mod cases;
mod design;
mod findings;
mod game;
mod judge;
mod kit;
mod labels;
mod numbers;
mod quantity;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;

use fogbound_engine::{FileError, Rng, text};

use self::build::{Sources, build};
use self::case::{Case, Expected};
use self::judge::{Fault, judge};
use super::{DesignRule, Exercise, Group, Handout, Kit, OneCase, command_for, copies, is_random};
use crate::report::{Examination, Failure, FindingKind, Verdict};
use crate::run::{Input, Program, Submission, run_cases};
use crate::{Grader, Language, Rubric};

const CLASSES: &str = "classes";
const ATTACKS: &str = "attacks";
const SINKING: &str = "sinking";
const COUNTS: &str = "counts";
const GAMES: &str = "games";

const GROUPS: &[Group] = &[
    Group::rules(CLASSES, 12.0, "The package, the constants, the name, and what is private"),
    Group::rules(ATTACKS, 24.0, "Which squares a ship covers"),
    Group::rules(SINKING, 20.0, "When a ship sinks"),
    Group::rules(COUNTS, 32.0, "The numbers in the report of GameStats"),
    Group::rules(GAMES, 12.0, "Random ships and attacks"),
    Group::DESIGN,
];

/// After so many hangs, the later cases of their group are not waited for.
const PATIENCE: usize = 3;

#[derive(Debug)]
pub(super) struct Battleship {
    cases: Vec<Case>,
}

impl Battleship {
    pub(super) fn new(random_games: u32, seed: u64, rubric: &Rubric) -> Result<Self, FileError> {
        if let Some(own) = rubric.own_cases().first() {
            return Err(rubric.error(&own.name, "only Strange Planet takes maps of your own"));
        }
        let mut cases = cases::named(&mut Rng::new(seed));
        let is_design = |name: &str| design::RULES.iter().any(|rule| rule.name == name);
        rubric.check_skips(|name| {
            is_random(name) || is_design(name) || cases.iter().any(|case| case.name == name)
        })?;
        let numbers = (1..=random_games).filter(|_| !rubric.skips("random"));
        cases.extend(numbers.map(|number| cases::random(number, &mut Rng::stream(seed, number.into()))));
        cases.retain(|case| !rubric.skips(&case.name));
        // What the rubric skips is waived in the other cases too.
        for call in cases.iter_mut().flat_map(|case| &mut case.calls) {
            if let Expected::Numbers(stats, quantities) = &mut call.expected {
                let waives_sinkings = stats.sunk() > 0 && rubric.skips(cases::SINKING_IS_A_HIT);
                quantities
                    .retain(|own| !(rubric.skips(own.case()) || waives_sinkings && own.includes_sinkings()));
            }
        }
        Ok(Self { cases })
    }

    fn play(&self, submission: &Submission, program: &Program, case: &Case) -> Option<Fault> {
        let lines: Vec<_> = case.calls.iter().map(|call| call.line.clone()).collect();
        let run = submission.run(program, &[], Input::all_at_once(&lines));
        judge(case, &run)
    }

    fn examine_copy(&self, submission: &Submission, sources: &Sources) -> io::Result<Examination> {
        let mut missing = Vec::new();
        let Some(program) = build(submission, sources, &mut missing)? else {
            let Failure { reason, stderr, .. } = &missing[missing.len() - 1].evidence;
            (submission.advance)(self.cases.len());
            return Ok(Examination::not_run(self.cases(), reason, &stderr.join("\n")));
        };
        let skip = |earlier: &[Result<Option<Fault>, _>], index: usize| {
            let hangs = self
                .cases
                .iter()
                .zip(earlier)
                .filter(|(_, fault)| matches!(fault, Ok(Some(Fault { kind: FindingKind::Hang, .. }))));
            let (count, is_alike) =
                (hangs.clone().count(), hangs.clone().any(|(case, _)| case.group == self.cases[index].group));
            (count >= PATIENCE && is_alike).then_some("the program did not end in earlier cases like them")
        };
        let faults = run_cases(
            submission,
            self.cases.len(),
            |index| self.play(submission, &program, &self.cases[index]),
            skip,
        );
        let mut examination = findings::examination(&self.cases, faults);
        examination.findings.splice(0..0, missing);
        examination.breaches = design::breaches(submission.files.path(), sources)?;
        Ok(examination)
    }
}

impl Exercise for Battleship {
    fn title(&self) -> &'static str {
        "Battleship"
    }

    fn mode(&self) -> String {
        "battleship".to_owned()
    }

    fn packages(&self) -> &'static str {
        "default-jdk-headless"
    }

    fn groups(&self) -> &'static [Group] {
        GROUPS
    }

    fn design_rules(&self) -> &'static [DesignRule] {
        design::RULES
    }

    fn main_file(&self, _: &Grader) -> (Language, &'static str) {
        (Language::Java, "Ship.java")
    }

    fn only(&self, wanted: &OneCase) -> Option<Arc<dyn Exercise>> {
        let named = self.cases.iter().find(|case| case.name == wanted.name);
        if wanted.lines.is_empty() {
            return Some(Arc::new(Self { cases: named.cloned().into_iter().collect() }));
        }
        let (group, rule) = named.map_or((GAMES, ""), |case| (case.group, case.rule));
        let empty = Case::new(&text::printable(&wanted.name), group, rule);
        let case = wanted.lines.iter().try_fold(empty, |case, line| case.with_line(line))?;
        Some(Arc::new(Self { cases: vec![case] }))
    }

    fn command(&self, grader: &Grader, case: &OneCase) -> Option<String> {
        command_for(&["battleship", "grade"], grader, case)
    }

    fn kit(&self) -> Kit {
        kit::kit()
    }

    fn cases(&self) -> Vec<Verdict> {
        self.cases.iter().map(Case::verdict).collect()
    }

    fn handouts(&self) -> Vec<Handout> {
        let handout = |(case, number): (&Case, usize)| {
            let files = vec![
                ("rule.txt".to_owned(), format!("{}\n", case.rule)),
                ("calls.txt".to_owned(), case.to_text()),
            ];
            Handout { folder: format!("battleship-{number:02}-{}", case.name), files }
        };
        self.cases.iter().zip(1..).map(handout).collect()
    }

    fn examine(&self, submission: &Submission) -> io::Result<Examination> {
        let all = Sources::all(submission);
        let (sources, mut examination) =
            copies::best(&all, |sources| self.examine_copy(submission, sources))?;
        for finding in &mut examination.findings {
            let shown_by = self.cases.iter().find(|case| finding.cases.first() == Some(&case.name));
            let case = shown_by.or(self.cases.first()).map(Case::spelled_out);
            finding.command = case.and_then(|case| self.command(submission.grader, &case));
            if let (Some(case), Some(count)) = (shown_by, finding.evidence.after_moves) {
                finding.boards = case.boards(count);
            }
        }
        if all.len() > 1 {
            let reason = copies::reason(all.len());
            examination
                .notes
                .push(format!("There are several copies. The marks are for {sources}. {reason}"));
        }
        Ok(examination)
    }
}
