//! Battleship: `Ship.java` and `GameStats.java` are compiled with a driver, which calls them.

mod build;
mod case;
mod cases;
mod judge;
mod numbers;

use std::io;

use fogbound_engine::{FileError, Rng};

use self::build::{CLASS_NAMES, PACKAGE, build};
use self::case::{Case, Expected};
use self::judge::{Fault, Symptom, judge};
use self::numbers::Quantity;
use super::{Exercise, Group, Handout, is_random};
use crate::Rubric;
use crate::report::{Examination, Failure, Finding, FindingKind, Verdict};
use crate::run::{Input, Program, Submission, run_cases};

const CLASSES: &str = "classes";
const ATTACKS: &str = "attacks";
const SINKING: &str = "sinking";
const COUNTS: &str = "counts";
const GAMES: &str = "games";

pub(super) const GROUPS: &[Group] = &[
    Group::rules(CLASSES, 12.0, "The package, the constants and the name"),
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
        let mut cases = cases::named();
        rubric.check_skips(|name| is_random(name) || cases.iter().any(|case| case.name == name))?;
        let numbers = (1..=random_games).filter(|_| !rubric.skips("random"));
        cases.extend(numbers.map(|number| cases::random(number, &mut Rng::stream(seed, number.into()))));
        cases.retain(|case| !rubric.skips(&case.name));
        Ok(Self { cases })
    }

    fn play(&self, submission: &Submission, program: &Program, case: &Case) -> Option<Fault> {
        let lines: Vec<_> = case.calls.iter().map(|call| call.line.clone()).collect();
        let is_asked_for = |quantity: Quantity| self.cases.iter().any(|case| case.name == quantity.case());
        judge(case, &submission.run(program, &[], Input::all_at_once(&lines)), is_asked_for)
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
        let mut examination = Examination::default();
        let Some(program) = build(submission, &mut examination.findings)? else {
            let Failure { reason, stderr, .. } =
                &examination.findings[examination.findings.len() - 1].evidence;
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

        let mut suspects: Vec<(Symptom, Finding)> = Vec::new();
        for (case, fault) in self.cases.iter().zip(faults) {
            examination.cases.push(match fault {
                Err(reason) => case.verdict().skipped(reason),
                Ok(None) => case.verdict().passed(),
                Ok(Some(Fault { kind, symptom, failure })) => {
                    // The share of hits cannot be right where a count is wrong.
                    let follows = |own: &Symptom| {
                        matches!(
                            (own, &symptom),
                            (
                                Symptom::Quantity(Quantity::Attacks | Quantity::Hits),
                                Symptom::Quantity(Quantity::Accuracy)
                            )
                        )
                    };
                    let is_charged = kind == FindingKind::Missing
                        && CLASS_NAMES
                            .iter()
                            .any(|class| symptom == Symptom::Member(format!("{PACKAGE}.{class}")));
                    match suspects.iter_mut().find(|(own, finding)| {
                        *own == symptom || follows(own) || case.group == GAMES && finding.kind == kind
                    }) {
                        Some((_, finding)) => finding.cases.push(case.name.clone()),
                        None if is_charged => {}
                        None => {
                            let finding = Finding::new(kind, &case.name, case.group, failure.clone());
                            suspects.push((
                                symptom,
                                Finding {
                                    rule: Some(case.rule.to_owned()),
                                    cases: vec![case.name.clone()],
                                    ..finding
                                },
                            ));
                        }
                    }
                    case.verdict().failed(failure, false)
                }
            });
        }
        examination.findings.extend(suspects.into_iter().map(|(_, finding)| finding));
        Ok(examination)
    }
}
