//! The findings that are not about rules: slips, values that are never shown, and a bad exit.

use fogbound_planet::Mode;

use super::case::Case;
use super::judge::Judgement;
use super::probe::Habits;
use super::rules::Value;
use super::slips::{Nature, Slip};
use super::{ENDINGS, GOBLINS, LAYOUT, MESSAGES, MOVEMENT, TRAPS, VOLCANOES};
use crate::report::{Failure, FailureKind, Finding, FindingKind};

/// A value that is never shown cannot be checked, so it counts as a wrong rule.
pub(super) fn missing_values(habits: &Habits, mode: Mode) -> Vec<Finding> {
    let Some(opening) = &habits.opening else { return Vec::new() };
    let (is_extension, board) = (mode == Mode::Extension, opening.board.as_ref());
    let values = [
        (board.is_none_or(|board| board.player.is_none()), Value::Position),
        (!opening.status[0], Value::Oxygen),
        (!opening.status[1], Value::Hp),
        (board.is_some_and(|board| board.goblins.is_none()), Value::Goblins),
        (is_extension && !opening.status[2], Value::TrapCount),
        (is_extension && board.is_some_and(|board| board.volcanoes.is_none()), Value::Countdowns),
    ];
    values.into_iter().filter(|&(is_missing, _)| is_missing).map(|(_, value)| missing(value)).collect()
}

fn missing(value: Value) -> Finding {
    let group = match value {
        Value::Position | Value::Oxygen => MOVEMENT,
        Value::Hp | Value::Goblins => GOBLINS,
        Value::TrapCount => TRAPS,
        Value::Volcanoes | Value::Countdowns => VOLCANOES,
        Value::Result => ENDINGS,
    };
    let reason = match value {
        Value::Result => "the program does not say whether the game is won or lost".to_owned(),
        _ => format!("the program does not show {}", value.in_words()),
    };
    Finding::new(FindingKind::Missing, value.name(), group, Failure::new(FailureKind::Output, reason))
}

/// `wordings` remembers under which name each change of wording was first seen.
pub(super) fn presentation_findings(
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
        "extra-output" => {
            judgement.bad_exit.as_ref().is_some_and(ran_out_of_input)
                && slip.difference.actual.as_ref().is_some_and(|line| !line.ends_with("\\n"))
        }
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
    findings.extend(judgement.lacks_result.then(|| missing(Value::Result)));
    findings.extend(judgement.unseen.iter().copied().map(missing));
    findings.extend(judgement.bad_exit.clone().map(bad_exit));
    findings.iter_mut().for_each(|finding| finding.cases.push(case.name.clone()));
    findings
}

/// The game itself was right, so this counts as a slip of layout.
fn bad_exit(failure: Failure) -> Finding {
    let (kind, reason) = match failure.kind {
        FailureKind::Crash if ran_out_of_input(&failure) => {
            (FindingKind::Layout, "the program asks for another line after the game has ended".to_owned())
        }
        FailureKind::Crash if failure.stderr.is_empty() => (
            FindingKind::Layout,
            "the program should exit with status 0 after a game, even a lost one".to_owned(),
        ),
        FailureKind::Crash => (FindingKind::Crash, format!("{} after the game has ended", failure.reason)),
        _ => (FindingKind::Hang, format!("{}, though the game has ended", failure.reason)),
    };
    Finding::new(kind, "after-the-game", LAYOUT, Failure { reason, ..failure })
}

fn ran_out_of_input(failure: &Failure) -> bool {
    failure.stderr.iter().any(|line| line.contains("EOFError") || line.contains("NoSuchElementException"))
}
