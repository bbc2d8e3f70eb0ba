//! Playing all the cases of a mode, and telling which of their failures are one and the same mistake.

use fogbound_planet::Mode;

use super::case::Case;
use super::features::Features;
use super::judge::{Fault, Judgement, judge};
use super::probe::{Dialogue, Habits};
use super::rules::Value;
use super::shrink::shrink;
use super::slips::{Nature, Slip};
use super::{ENDINGS, GAMES, GOBLINS, LAYOUT, MESSAGES, MOVEMENT, TRAPS, VOLCANOES};
use crate::report::{Examination, Failure, FailureKind, Finding, FindingKind};
use crate::run::{Program, Submission, run_cases};

/// After so many hangs, cases like them are not waited for. After so many first cases that show nothing, none is.
const PATIENCE: usize = 3;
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
            (true, true) => is_whole_game || has_all || self.is_specific && has_some,
            (true, false) => self.is_specific && has_all,
            (false, _) => false,
        }
    }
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
    let missing = missing_values(&habits, mode);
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
        let (mut failure, rules_right) = (judgement.failure.clone(), judgement.fault.is_none());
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
    examination
        .findings
        .splice(0..0, missing.into_iter().chain(suspects.into_iter().map(|suspect| suspect.finding)));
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
    let (count, common) =
        hangs.fold((0, Features::ALL), |(count, common), own| (count + 1, common.shared_with(own)));
    (count >= PATIENCE && Features::until(&cases[index], usize::MAX).includes(common))
        .then_some("the program did not end in three earlier cases like them")
}

/// The same failure in a smaller game, if the case is a random one.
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
    let smaller = shrink(case.clone(), &mut tries, same);
    *tries_left -= allowed - tries;
    smaller.map(|(_, fault)| Failure { shrunk: true, ..fault.failure })
}

/// A value that is never shown cannot be checked, so it costs as much as a wrong rule.
fn missing_values(habits: &Habits, mode: Mode) -> Vec<Finding> {
    let Some(opening) = &habits.opening else { return Vec::new() };
    let (is_extension, board) = (mode == Mode::Extension, opening.board.as_ref());
    let values = [
        (board.is_none_or(|board| board.player.is_none()), Value::Position, MOVEMENT),
        (!opening.status[0], Value::Oxygen, MOVEMENT),
        (!opening.status[1], Value::Hp, GOBLINS),
        (board.is_some_and(|board| board.goblins.is_none()), Value::Goblins, GOBLINS),
        (is_extension && !opening.status[2], Value::TrapCount, TRAPS),
        (is_extension && board.is_some_and(|board| board.volcanoes.is_none()), Value::Countdowns, VOLCANOES),
    ];
    values
        .into_iter()
        .filter(|&(is_missing, ..)| is_missing)
        .map(|(_, value, group)| missing(value, group))
        .collect()
}

fn missing(value: Value, group: &str) -> Finding {
    let reason = match value {
        Value::Result => "the program does not say whether the game is won or lost".to_owned(),
        _ => format!("the program does not show {}", value.in_words()),
    };
    Finding::new(FindingKind::Missing, value.name(), group, Failure::new(FailureKind::Output, reason))
}

/// `wordings` remembers under which name each change of wording was first seen.
fn presentation_findings(
    case: &Case,
    judgement: &Judgement,
    missing_values: &[Finding],
    wordings: &mut Vec<(Nature, &'static str)>,
) -> Vec<Finding> {
    let lacks = |values: &[Value]| {
        missing_values.iter().any(|own| values.iter().any(|value| own.name == value.name()))
    };
    let is_charged = |slip: &&Slip| match slip.name {
        "status-line" => lacks(&Value::STATUS),
        "board-rows" | "board-header" => lacks(&[Value::Position, Value::Goblins, Value::Countdowns]),
        "win-message" | "loss-message" => judgement.lacks_result,
        _ => false,
    };
    let mut findings: Vec<Finding> = Vec::new();
    for slip in judgement.slips.iter().filter(|slip| !is_charged(slip)) {
        let name = match wordings.iter().find(|(nature, _)| *nature == slip.nature) {
            Some(&(_, name)) => name,
            None => slip.name,
        };
        if matches!(slip.nature, Nature::Wording(..))
            && slip.kind == FindingKind::Message
            && name == slip.name
            && wordings.len() < 100
        {
            wordings.push((slip.nature.clone(), name));
            wordings.dedup();
        }
        if findings.iter().all(|own| (own.kind, own.name.as_str()) != (slip.kind, name)) {
            let kind = if slip.nature == Nature::Style { FailureKind::Style } else { FailureKind::Output };
            let moves = case.lines[..slip.difference.after_moves.min(case.lines.len())].to_vec();
            let evidence = Failure {
                map: case.map.clone(),
                moves,
                difference: Some(slip.difference.clone()),
                ..Failure::new(kind, slip.reason.clone())
            };
            findings.push(Finding::new(
                slip.kind,
                name,
                if slip.kind == FindingKind::Message { MESSAGES } else { LAYOUT },
                evidence,
            ));
        }
    }
    findings.extend(judgement.lacks_result.then(|| missing(Value::Result, ENDINGS)));
    findings.extend(judgement.bad_exit.clone().map(|failure| {
        let kind = if failure.kind == FailureKind::Crash { FindingKind::Crash } else { FindingKind::Hang };
        Finding::new(
            kind,
            "after-the-game",
            LAYOUT,
            Failure { reason: format!("{} after the game has ended", failure.reason), ..failure },
        )
    }));
    findings.iter_mut().for_each(|finding| finding.cases.push(case.name.clone()));
    findings
}
