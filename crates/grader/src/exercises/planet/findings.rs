//! Playing all the cases of a mode, and telling which of their failures are one and the same mistake.

use fogbound_planet::Mode;

use super::case::Case;
use super::features::Features;
use super::judge::{Fault, Judgement, judge};
use super::presentation::{missing_values, presentation_findings};
use super::probe::{Dialogue, Habits};
use super::rules::Value;
use super::shrink::shrink;
use super::slips::Nature;
use super::{GAMES, LAYOUT};
use crate::report::{Examination, Failure, FailureKind, Finding, FindingKind};
use crate::run::{Program, Submission, run_cases};

/// After so many hangs, cases like them are not waited for. After so many first cases that show nothing, none is.
const PATIENCE: usize = 3;
/// After so many hangs, no case is waited for.
const MAX_HANGS: usize = 12;
/// The runs to spend on shrinking: on one game, and on all.
const SHRINKING_TRIES: (u32, u32) = (80, 160);

/// A finding about the rules, and what its failure had in it.
struct Suspect {
    finding: Finding,
    value: Option<Value>,
    features: Features,
    /// Whether `features` are only those that no right case has had.
    is_specific: bool,
}

impl Suspect {
    fn explains(&self, fault: &Fault, features: Features, is_whole_game: bool) -> bool {
        let (has_all, has_some) =
            (features.includes(self.features), !features.shared_with(self.features).is_empty());
        match (self.finding.kind == fault.kind, self.value == fault.value) {
            (true, true) => {
                is_whole_game
                    || crash_site(&self.finding.evidence)
                        .is_some_and(|site| Some(site) == crash_site(&fault.failure))
                    || has_all
                    || self.is_specific && has_some
            }
            (true, false) => self.is_specific && has_all,
            (false, _) => false,
        }
    }
}

/// The innermost line of a Python or a Java stack trace.
fn crash_site(failure: &Failure) -> Option<&str> {
    let mut lines = failure.stderr.iter().map(|line| line.trim());
    lines
        .clone()
        .rfind(|line| line.starts_with("File "))
        .or_else(|| lines.find(|line| line.starts_with("at ") && !line.starts_with("at java.")))
}

pub(super) fn examine(submission: &Submission, program: &Program, mode: Mode, cases: &[Case]) -> Examination {
    let habits = Habits::learn(submission, program, mode);
    let play = |case: &Case| {
        judge(case, &habits.run(submission, program, case), &habits, submission.grader.ignore_style)
    };
    let skip = |earlier: &[_], index| reason_to_skip(cases, earlier, index, &habits);
    let judgements = run_cases(submission, cases.len(), |index| play(&cases[index]), skip);

    let mut examination =
        Examination { piped: habits.dialogue != Dialogue::LineByLine, ..Examination::default() };
    if habits.dialogue == Dialogue::Unflushed {
        let note = "No prompt came in time, so the input was piped all at once. Flush the output after printing the prompt.";
        examination.notes.push(note.to_owned());
    }
    if habits.start_pause.is_some() {
        let evidence = Failure::new(
            FailureKind::Output,
            "the program waits for a line before it shows its first board".to_owned(),
        );
        examination.add(Finding::new(FindingKind::Layout, "start-pause", LAYOUT, evidence));
    }
    let missing = missing_values(&habits, mode);
    examination.findings.extend(missing.iter().cloned());
    let (mut suspects, mut cleared, mut tries_left) =
        (Vec::<Suspect>::new(), Features::default(), SHRINKING_TRIES.1);
    let mut wordings = Vec::new();
    for (case, judgement) in cases.iter().zip(judgements) {
        let mut judgement = match judgement {
            Ok(judgement) => judgement,
            Err(reason) => {
                examination.cases.push(case.verdict().skipped(reason));
                continue;
            }
        };
        // A wrong rule may show in the messages alone, as when a goblin that was not to move says nothing.
        if judgement.fault.is_some()
            || suspects.iter().any(|own| [&own.finding.group, GAMES].contains(&case.group))
        {
            judgement.slips.retain(|slip| slip.nature != Nature::Content || slip.difference.after_moves == 0);
        }
        let mut failure = judgement.failure.clone();
        let rules_right = judgement.fault.is_none() && judgement.unseen.is_empty();
        for finding in presentation_findings(case, &judgement, &missing, &mut wordings) {
            examination.add(finding);
        }
        if let Some(fault) = judgement.fault {
            let (features, is_whole_game) = (Features::until(case, fault.after_moves), case.group == GAMES);
            if let Some(suspect) =
                suspects.iter_mut().find(|own| own.explains(&fault, features, is_whole_game))
            {
                suspect.finding.cases.push(case.name.clone());
            } else {
                let smaller = shrunk(case, &fault, &mut tries_left, play);
                failure = smaller.clone().or(failure);
                let name = match fault.value {
                    _ if case.spec.is_none() => case.name.clone(),
                    Some(value) => format!("{}-in-a-random-game", value.name()),
                    None => "random-game".to_owned(),
                };
                let finding = Finding::new(fault.kind, &name, case.group, smaller.unwrap_or(fault.failure));
                let finding =
                    Finding { rule: Some(case.rule.clone()), cases: vec![case.name.clone()], ..finding };
                let own = features.without(cleared);
                let is_specific = !own.is_empty() && !is_whole_game;
                suspects.push(Suspect {
                    finding,
                    value: fault.value,
                    features: if is_specific { own } else { features },
                    is_specific,
                });
            }
        } else {
            cleared = cleared.with(Features::until(case, usize::MAX));
        }
        examination.cases.push(
            failure.map_or_else(
                || case.verdict().passed(),
                |failure| case.verdict().failed(failure, rules_right),
            ),
        );
    }
    examination.findings.splice(0..0, suspects.into_iter().map(|suspect| suspect.finding));
    examination
}

fn reason_to_skip(
    cases: &[Case],
    earlier: &[Result<Judgement, &str>],
    index: usize,
    habits: &Habits,
) -> Option<&'static str> {
    let shows_nothing =
        |judgement: &Result<Judgement, _>| judgement.as_ref().is_ok_and(|own| own.shows_nothing);
    if habits.opening.is_none()
        && earlier.get(..PATIENCE).is_some_and(|first| first.iter().all(shows_nothing))
    {
        return Some("the program never got as far as its first board");
    }
    let hangs = cases.iter().zip(earlier).filter_map(|(case, judgement)| {
        let judgement = judgement.as_ref().ok()?;
        let is_endless = matches!(judgement.failure.as_ref()?.kind, FailureKind::Hang | FailureKind::Flood);
        is_endless
            .then(|| Features::until(case, judgement.fault.as_ref().map_or(0, |fault| fault.after_moves)))
    });
    let (hangs, features): (Vec<_>, _) = (hangs.collect(), Features::until(&cases[index], usize::MAX));
    let is_alike = hangs.len() >= PATIENCE && hangs.iter().any(|&hang| features.includes(hang));
    (is_alike || hangs.len() >= MAX_HANGS).then_some("the program did not end in earlier cases like them")
}

/// The same failure in a smaller game, if the case is a random or a named one.
fn shrunk(
    case: &Case,
    fault: &Fault,
    tries_left: &mut u32,
    play: impl Fn(&Case) -> Judgement,
) -> Option<Failure> {
    let allowed = if fault.kind == FindingKind::Hang { 0 } else { SHRINKING_TRIES.0.min(*tries_left) };
    let mut tries = allowed;
    let same =
        |case: &Case| play(case).fault.filter(|own| (own.kind, own.value) == (fault.kind, fault.value));
    if let Some(template) = &case.template
        && fault.kind != FindingKind::Hang
    {
        return same(template).map(|fault| Failure { shrunk: true, ..fault.failure });
    }
    let smaller = shrink(case.clone(), &mut tries, same);
    *tries_left -= allowed - tries;
    smaller.map(|(_, fault)| Failure { shrunk: true, ..fault.failure })
}
