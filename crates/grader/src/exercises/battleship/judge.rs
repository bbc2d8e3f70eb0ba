//! Comparing the driver's answers with ours.

use fogbound_engine::text;

use super::case::{Call, Case, Expected};
use super::numbers::Quantity;
use crate::report::{Difference, Failure, FailureKind, FindingKind};
use crate::run::Run;

/// The first call of a case that went wrong.
pub(super) struct Fault {
    pub(super) kind: FindingKind,
    /// The same for failures that are probably one mistake.
    pub(super) symptom: Symptom,
    pub(super) failure: Failure,
}

#[derive(Clone, PartialEq)]
pub(super) enum Symptom {
    Answer {
        expected: String,
        actual: String,
    },
    Quantity(Quantity),
    /// What is missing, or the method that does not return.
    Member(String),
}

pub(super) fn judge(case: &Case, run: &Run, is_asked_for: impl Fn(Quantity) -> bool) -> Option<Fault> {
    let output = run.text();
    let mut answers = output.lines();
    let (index, mut fault) = case.calls.iter().enumerate().find_map(|(index, call)| {
        let answer = answers.next().unwrap_or_default();
        let fault = match (answer.strip_prefix("ok "), answer.strip_prefix("missing ")) {
            (Some(answer), _) => wrong_answer(call, answer, &is_asked_for)?,
            (_, Some(member)) => {
                let member = text::excerpt(&member.replace(".<init>", "").replace("java.lang.", ""), 100);
                let failure = Failure::new(FailureKind::Output, format!("there is no {member}"));
                Fault { kind: FindingKind::Missing, symptom: Symptom::Member(member), failure }
            }
            _ => {
                let stopped = || Failure::new(FailureKind::Crash, "the program exited".to_owned());
                let failure =
                    run.trouble.as_ref().map_or_else(stopped, |trouble| Failure::of_trouble(trouble, false));
                let failure = Failure { reason: format!("{} in {}", failure.reason, call.java), ..failure };
                let method = call.line.split('\t').next().unwrap_or_default().to_owned();
                let kind = run.trouble.as_ref().map_or(FindingKind::Crash, FindingKind::of_trouble);
                Fault { kind, symptom: Symptom::Member(method), failure }
            }
        };
        Some((index, fault))
    })?;
    fault.failure.moves = in_java(&case.calls[..=index]);
    if let Some(difference) = &mut fault.failure.difference {
        (difference.line, difference.after_moves) = (index + 1, index + 1);
    }
    Some(fault)
}

fn wrong_answer(call: &Call, answer: &str, is_asked_for: impl Fn(Quantity) -> bool) -> Option<Fault> {
    let actual = text::excerpt(&answer.trim().replace('\t', " | "), 300);
    let (symptom, part, expected, reason) = match &call.expected {
        Expected::Word(word) if word != answer => {
            let reason = match call.line.as_str() {
                "constants" => "two of the constants have the same value".to_owned(),
                _ => format!("the call {} gives {actual}, but should give {word}", call.java),
            };
            (
                Symptom::Answer { expected: word.clone(), actual: actual.clone() },
                "the answer",
                word.clone(),
                reason,
            )
        }
        Expected::Numbers(stats, quantities) => {
            let &wrong = quantities
                .iter()
                .find(|&&quantity| is_asked_for(quantity) && !quantity.is_in(answer, stats))?;
            let reason = format!(
                "{} should be {}, which the report does not show",
                wrong.in_words(),
                wrong.shown(stats)
            );
            (Symptom::Quantity(wrong), wrong.in_words(), wrong.shown(stats), reason)
        }
        _ => return None,
    };
    let (expected, actual) = (Some(expected), Some(actual));
    let difference =
        Difference { line: 0, after_moves: 0, part: part.to_owned(), expected, actual, is_value: true };
    let failure = Failure { difference: Some(difference), ..Failure::new(FailureKind::Output, reason) };
    Some(Fault { kind: FindingKind::Rule, symptom, failure })
}

/// A run of updates is told as its totals.
fn in_java(calls: &[Call]) -> Vec<String> {
    let is_update = |call: &Call| call.line.starts_with("update");
    let told = |run: &[Call]| {
        let mut distinct: Vec<_> = run.iter().map(|call| call.java.as_str()).collect();
        distinct.sort_unstable();
        let with_count = |same: &[&str]| {
            if is_update(&run[0]) {
                format!("{}, {}", same[0], text::count(same.len(), "time", "times"))
            } else {
                same[0].to_owned()
            }
        };
        distinct.chunk_by(|one, other| one == other).map(with_count).collect::<Vec<_>>()
    };
    calls.chunk_by(|one, other| is_update(one) && is_update(other)).flat_map(told).collect()
}
