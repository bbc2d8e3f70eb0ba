//! Judging one run of one case: its rules, and apart from them its messages and layout.

use super::case::Case;
use super::difference::first_difference;
use super::probe::{Dialogue, Habits};
use super::rules::{self, Comparison, Value, WrongValue};
use super::slips::{self, Nature, Slip};
use super::transcript::{Part, Turn};
use crate::report::{Difference, Failure, FailureKind, FindingKind};
use crate::run::{Run, Trouble};

/// Why a case's rules are not right.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) kind: FindingKind,
    pub(super) value: Option<Value>,
    /// How many lines the program had been given.
    pub(super) after_moves: usize,
    pub(super) failure: Failure,
}

#[derive(Debug, Default)]
pub(super) struct Judgement {
    pub(super) fault: Option<Fault>,
    pub(super) slips: Vec<Slip>,
    /// A crash or a hang once the game had ended as it should.
    pub(super) bad_exit: Option<Failure>,
    pub(super) lacks_result: bool,
    /// Values that could not be checked, so that the rules do not count as right even without a fault.
    pub(super) unseen: Vec<Value>,
    /// `None` if the case passed.
    pub(super) failure: Option<Failure>,
    pub(super) shows_nothing: bool,
}

pub(super) fn judge(case: &Case, run: &Run, habits: &Habits, ignore_style: bool) -> Judgement {
    let judgement = judge_as(case, run, habits, ignore_style);
    let badness =
        |own: &Judgement| (own.fault.as_ref().map(|fault| usize::MAX - fault.after_moves), own.slips.len());
    let Some(other) = case.read_by_whole_lines().filter(|_| judgement.failure.is_some()) else {
        return judgement;
    };
    let mut by_whole_lines = judge_as(&other, run, habits, ignore_style);
    by_whole_lines.failure.iter_mut().for_each(|failure| failure.moves.clone_from(&case.lines));
    if badness(&by_whole_lines) < badness(&judgement) { by_whole_lines } else { judgement }
}

fn judge_as(case: &Case, run: &Run, habits: &Habits, ignore_style: bool) -> Judgement {
    let output = run.text();
    if output == case.expected() && run.trouble.is_none() {
        return Judgement::default();
    }
    let reference = Habits { dialogue: habits.dialogue, ..Habits::classic() };
    let expected = reference.turns(case, case.expected(), None);
    // The last line of a flood is cut short, and would show wrong values.
    let whole_lines = output.rfind('\n').filter(|_| run.trouble == Some(Trouble::Flood));
    let actual =
        habits.turns(case, &output[..whole_lines.map_or(output.len(), |end| end + 1)], Some(expected.len()));
    let difference = first_difference(&expected, &actual, ignore_style);
    if difference.is_none() && run.trouble.is_none() {
        return Judgement::default();
    }
    let after_moves = |turn: usize| match habits.dialogue {
        Dialogue::Unprompted => expected[..=turn].iter().flat_map(|turn| turn.parts(Part::Prompt)).count(),
        _ => turn,
    };
    let in_case = |failure: Failure| Failure { map: case.map.clone(), moves: case.lines.clone(), ..failure };
    let trouble = run.trouble.as_ref().map(|trouble| {
        let failure = Failure::of_trouble(trouble, run.prompts == 0 && !case.lines.is_empty());
        (FindingKind::of_trouble(trouble), in_case(failure))
    });
    let wrong_value = |turn: usize, wrong: WrongValue| {
        let failure = in_case(wrong_value_failure(&wrong, &expected[turn], after_moves(turn), case));
        Fault { kind: FindingKind::Rule, value: Some(wrong.value), after_moves: after_moves(turn), failure }
    };

    let mut judgement =
        Judgement { shows_nothing: !actual.iter().any(Turn::shows_anything), ..Judgement::default() };
    let mut sound_turns = expected.len();
    match (rules::compare(&expected, &actual), trouble) {
        (_, None) if judgement.shows_nothing => {
            let reason = if run.prompts == 0 {
                "the program ended without a prompt"
            } else {
                "the program prints no board and no status line"
            };
            let failure = in_case(Failure::new(FailureKind::NoPrompt, reason.to_owned()));
            (judgement.fault, sound_turns) =
                (Some(Fault { kind: FindingKind::Missing, value: None, after_moves: 0, failure }), 0);
        }
        (Comparison::Agree, trouble) if !judgement.shows_nothing => {
            judgement.bad_exit = trouble.map(|(_, failure)| failure)
        }
        (Comparison::Wrong(turn, wrong), _) if !judgement.shows_nothing => {
            (judgement.fault, sound_turns) = (Some(wrong_value(turn, wrong)), turn)
        }
        (comparison, Some((kind, failure))) => {
            let turn = if let Comparison::Stops(turn) = comparison { turn } else { 0 };
            let reason = format!("{}{}", failure.reason, when(case, after_moves(turn)));
            let failure = Failure { reason, after_moves: Some(after_moves(turn)), ..failure };
            (judgement.fault, sound_turns) =
                (Some(Fault { kind, value: None, after_moves: after_moves(turn), failure }), turn);
        }
        (Comparison::Stops(turn), None) if expected[turn].goes_on => {
            let wrong = WrongValue {
                value: Value::Result,
                expected: rules::state_in_words(None),
                actual: "over".to_owned(),
            };
            (judgement.fault, sound_turns) = (Some(wrong_value(turn, wrong)), turn);
        }
        (_, None) => judgement.lacks_result = true,
    }

    if judgement.fault.is_none() {
        judgement.unseen = rules::unseen(&expected, &actual);
    }

    let turns = expected.iter().zip(&actual).take(sound_turns).enumerate();
    judgement.slips = turns
        .flat_map(|(turn, (expected, actual))| slips::between(expected, actual, after_moves(turn)))
        .collect();
    judgement.slips.retain(|slip| !ignore_style || slip.nature != Nature::Style);

    judgement.failure = match (&judgement.fault, &judgement.bad_exit, difference) {
        (Some(fault), _, _) if fault.failure.difference.is_some() => Some(fault.failure.clone()),
        (Some(Fault { failure, .. }), _, difference) | (None, Some(failure), difference) => {
            Some(Failure { difference, ..failure.clone() })
        }
        (None, None, difference) => {
            let (kind, reason) = match &difference {
                Some(found) if first_difference(&expected, &actual, true).is_some() => {
                    (FailureKind::Output, format!("the output differs at {}", found.part))
                }
                _ => (FailureKind::Style, "only the colours or the spacing differ".to_owned()),
            };
            Some(Failure { difference, ..in_case(Failure::new(kind, reason)) })
        }
    };
    judgement
}

fn wrong_value_failure(wrong: &WrongValue, turn: &Turn, after_moves: usize, case: &Case) -> Failure {
    let WrongValue { value, expected, actual } = wrong;
    let part = value.in_words();
    let reason = match value {
        Value::Result => format!("the game is {actual}{}, but should be {expected}", when(case, after_moves)),
        Value::Goblins | Value::Volcanoes => {
            let things = part.trim_start_matches("where ").trim_end_matches(" are");
            let should = if expected == "nowhere" {
                "there should be none".to_owned()
            } else {
                format!("should be at {expected}")
            };
            format!("{things} are at {actual}{}, but {should}", when(case, after_moves))
                .replace("at nowhere", "gone")
        }
        _ => format!("{part} is {actual}{}, but should be {expected}", when(case, after_moves)),
    };
    let place = if Value::STATUS.contains(value) { Part::Status } else { Part::Row };
    let line = turn
        .parts(place)
        .next()
        .filter(|_| *value != Value::Result)
        .or(turn.lines.last())
        .map_or(1, |line| line.number);
    let (expected, actual) = (Some(expected.clone()), Some(actual.clone()));
    let difference =
        Difference { line, after_moves, part: part.to_owned(), expected, actual, is_value: true };
    Failure { difference: Some(difference), ..Failure::new(FailureKind::Output, reason) }
}

fn when(case: &Case, after_moves: usize) -> String {
    match after_moves.checked_sub(1).and_then(|last| case.lines.get(last)) {
        Some(typed) => format!(" after move {after_moves} ({})", fogbound_engine::text::excerpt(typed, 20)),
        None => " at the start".to_owned(),
    }
}
