//! Telling which failures are one and the same mistake.

use super::GAMES;
use super::build::{CLASS_NAMES, PACKAGE};
use super::case::Case;
use super::judge::{Fault, Symptom};
use super::quantity::Quantity;
use crate::report::{Examination, Finding, FindingKind};

/// `results` has each case's fault, or the reason why it was skipped.
pub(super) fn examination(cases: &[Case], results: Vec<Result<Option<Fault>, &str>>) -> Examination {
    let mut verdicts = Vec::new();
    let mut suspects: Vec<(Symptom, Finding)> = Vec::new();
    for (case, result) in cases.iter().zip(results) {
        verdicts.push(match result {
            Err(reason) => case.verdict().skipped(reason),
            Ok(None) => case.verdict().passed(),
            Ok(Some(fault)) => {
                charge(&mut suspects, case, &fault);
                case.verdict().failed(fault.failure, false)
            }
        });
    }
    let findings = suspects.into_iter().map(|(_, finding)| finding).collect();
    Examination { cases: verdicts, findings, ..Examination::default() }
}

fn charge(suspects: &mut Vec<(Symptom, Finding)>, case: &Case, fault: &Fault) {
    // A class that is not there is a finding of the build.
    let lacks_class = |class: &&str| fault.symptom == Symptom::Member(format!("{PACKAGE}.{class}"));
    if fault.kind == FindingKind::Missing && CLASS_NAMES.iter().any(lacks_class) {
        return;
    }
    let explains = |symptom: &Symptom, finding: &Finding| {
        // The share of hits cannot be right where a count is wrong.
        let follows = fault.symptom == Symptom::Quantity(Quantity::Accuracy)
            && matches!(symptom, Symptom::Quantity(Quantity::Attacks | Quantity::Hits));
        *symptom == fault.symptom || follows || case.group == GAMES && finding.kind == fault.kind
    };
    if let Some((_, finding)) = suspects.iter_mut().find(|(symptom, finding)| explains(symptom, finding)) {
        finding.cases.push(case.name.clone());
        return;
    }
    let finding = Finding {
        rule: Some(case.rule.to_owned()),
        cases: vec![case.name.clone()],
        ..Finding::new(fault.kind, &case.name, case.group, fault.failure.clone())
    };
    suspects.push((fault.symptom.clone(), finding));
}
