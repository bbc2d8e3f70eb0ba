//! Battleship: `Ship.java` and `GameStats.java` are compiled with a driver, which calls them.

mod berth;
mod build;
mod case;
mod cases;
mod findings;
mod game;
mod judge;
mod labels;
mod numbers;
mod quantity;
#[cfg(test)]
mod tests;

use std::io;

use fogbound_battleship::GameStats;
use fogbound_engine::{FileError, Rng};

use self::build::{Sources, build};
use self::case::{Case, Expected};
use self::judge::{Fault, judge};
use self::quantity::Quantity;
use super::{Exercise, Group, Handout, copies, is_random};
use crate::Rubric;
use crate::report::{Examination, Failure, FindingKind, Verdict};
use crate::run::{Input, Program, Submission, run_cases};

const CLASSES: &str = "classes";
const ATTACKS: &str = "attacks";
const SINKING: &str = "sinking";
const COUNTS: &str = "counts";
const GAMES: &str = "games";

pub(super) const GROUPS: &[Group] = &[
    Group::rules(CLASSES, 12.0, "The package, the constants, the name, and what is private"),
    Group::rules(ATTACKS, 24.0, "Which squares a ship covers"),
    Group::rules(SINKING, 20.0, "When a ship sinks"),
    Group::rules(
        COUNTS,
        32.0,
        "The numbers in the report of GameStats. Skip those that your handout doesn't ask for",
    ),
    Group::rules(GAMES, 12.0, "Random ships and attacks"),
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
        rubric.check_skips(|name| is_random(name) || cases.iter().any(|case| case.name == name))?;
        let numbers = (1..=random_games).filter(|_| !rubric.skips("random"));
        cases.extend(numbers.map(|number| cases::random(number, &mut Rng::stream(seed, number.into()))));
        cases.retain(|case| !rubric.skips(&case.name));
        Ok(Self { cases })
    }

    /// What the rubric skips is waived in the other cases too.
    fn asks_for(&self, quantity: Quantity, stats: &GameStats) -> bool {
        let has_case = |name| self.cases.iter().any(|case| case.name == name);
        let depends_on_sinkings = quantity.includes_sinkings() && stats.sunk() > 0;
        has_case(quantity.case()) && (!depends_on_sinkings || has_case(cases::SINKING_IS_A_HIT))
    }

    fn play(&self, submission: &Submission, program: &Program, case: &Case) -> Option<Fault> {
        let lines: Vec<_> = case.calls.iter().map(|call| call.line.clone()).collect();
        let run = submission.run(program, &[], Input::all_at_once(&lines));
        judge(case, &run, |quantity, stats| self.asks_for(quantity, stats))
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
        Ok(examination)
    }
}

impl Exercise for Battleship {
    fn mode(&self) -> String {
        "battleship".to_owned()
    }

    fn packages(&self) -> &'static str {
        "default-jdk-headless"
    }

    fn cases(&self) -> Vec<Verdict> {
        self.cases.iter().map(Case::verdict).collect()
    }

    fn handouts(&self) -> Vec<Handout> {
        let handout = |(case, number): (&Case, usize)| {
            let calls = case.calls.iter().map(|call| match &call.expected {
                Expected::Nothing => format!("{}\n", call.java),
                Expected::Word(word) => format!("{} -> {word}\n", call.java),
                Expected::Numbers(stats, _) => {
                    format!("{} -> {}\n", call.java, stats.to_string().replace('\n', ", "))
                }
            });
            let files = vec![
                ("rule.txt".to_owned(), format!("{}\n", case.rule)),
                ("calls.txt".to_owned(), calls.collect()),
            ];
            Handout { folder: format!("battleship-{number:02}-{}", case.name), files }
        };
        self.cases.iter().zip(1..).map(handout).collect()
    }

    fn examine(&self, submission: &Submission) -> io::Result<Examination> {
        let all = Sources::all(submission);
        let (sources, mut examination) =
            copies::best(&all, |sources| self.examine_copy(submission, sources))?;
        if all.len() > 1 {
            let reason = copies::reason(all.len());
            examination
                .notes
                .push(format!("There are several copies. The marks are for {sources}. {reason}"));
        }
        Ok(examination)
    }
}
