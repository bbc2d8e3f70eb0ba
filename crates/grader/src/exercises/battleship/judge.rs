//! Comparing the driver's answers with ours.

use std::collections::HashSet;

use anstream::adapter::strip_str;
use fogbound_battleship::GameStats;
use fogbound_engine::text;

use super::case::{Call, Case, Expected};
use super::labels;
use super::numbers::{self, Place};
use super::quantity::Quantity;
use crate::report::{Difference, Failure, FailureKind, FindingKind};
use crate::run::Run;

/// The driver sends it for a line break, so that an answer is one line.
pub(super) const LINE_BREAK: &str = "\u{1e}";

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
    /// Of any quantity, since two labels that are swapped are one mistake.
    Label,
    /// What is missing, or the method that does not return.
    Member(String),
}

/// For each quantity, the places that have shown it in every report of the case so far.
type Trails = [Option<HashSet<Place>>; Quantity::ALL.len()];

pub(super) fn judge(case: &Case, run: &Run) -> Option<Fault> {
    let output = run.text();
    let mut answers = output.lines();
    let mut trails = Trails::default();
    let (index, mut fault) = case.calls.iter().enumerate().find_map(|(index, call)| {
        let answer = answers.next().unwrap_or_default();
        let fault = match (answer.strip_prefix("ok "), answer.strip_prefix("missing ")) {
            (Some(answer), _) => wrong_answer(call, answer, &mut trails)?,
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
    fault.failure.after_moves = Some(index + 1);
    if let Some(difference) = &mut fault.failure.difference {
        (difference.line, difference.after_moves) = (index + 1, index + 1);
    }
    Some(fault)
}

fn wrong_answer(call: &Call, answer: &str, trails: &mut Trails) -> Option<Fault> {
    let lines: Vec<_> = answer.split(LINE_BREAK).map(|line| strip_str(line).to_string()).collect();
    let actual = text::excerpt(&lines.join("\n").trim().replace('\n', " | ").replace('\t', " "), 300);
    let (symptom, part, expected, reason) = match &call.expected {
        Expected::Word(word) if word != answer => {
            let reason = match call.line.as_str() {
                "constants" => "two of the constants have the same value".to_owned(),
                "private" => format!("the course's program cannot use what is private: {actual}"),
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
            let report = lines.join("\n").to_lowercase();
            let (wrong, (symptom, cause)) = quantities.iter().find_map(|&quantity| {
                Some((quantity, why_wrong(&report, quantity, stats, &mut trails[quantity as usize])?))
            })?;
            let reason = format!("{} should be {}, {cause}", wrong.in_words(), wrong.shown(stats));
            (symptom, wrong.in_words(), wrong.shown(stats), reason)
        }
        _ => return None,
    };
    let (expected, actual) = (Some(expected), Some(actual));
    let difference =
        Difference { line: 0, after_moves: 0, part: part.to_owned(), expected, actual, is_value: true };
    let failure = Failure { difference: Some(difference), ..Failure::new(FailureKind::Output, reason) };
    Some(Fault { kind: FindingKind::Rule, symptom, failure })
}

/// A right number may be there by chance, so it counts only where the earlier reports had theirs.
fn why_wrong(
    report: &str,
    quantity: Quantity,
    stats: &GameStats,
    trail: &mut Option<HashSet<Place>>,
) -> Option<(Symptom, String)> {
    let mut places = numbers::places(&numbers::read(report), quantity, stats);
    if places.is_empty() {
        return Some((Symptom::Quantity(quantity), "which the report does not show".to_owned()));
    }
    if let Some(label) = labels::misplaced(report, quantity, stats) {
        return Some((
            Symptom::Label,
            format!("but the report has another number for {}", text::quote(&label)),
        ));
    }
    if let Some(earlier) = trail {
        places.retain(|place| earlier.contains(place));
    }
    if places.is_empty() {
        let cause = "but the two reports do not show the right number in the same place";
        return Some((Symptom::Quantity(quantity), cause.to_owned()));
    }
    *trail = Some(places);
    None
}

/// The calls in their order, which a mistake may depend on.
fn in_java(calls: &[Call]) -> Vec<String> {
    let told = |same: &[Call]| match same.len() {
        1 => same[0].java.clone(),
        times => format!("{}, {times} times", same[0].java),
    };
    calls.chunk_by(|one, other| one.java == other.java).map(told).collect()
}
