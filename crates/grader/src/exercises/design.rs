//! The handout's design rules. Each is a case of the group `design`, or only a note if the rubric gives it no weight.

use super::DESIGN;
use crate::report::{Examination, Failure, FailureKind, Finding, FindingKind, Status, Verdict};

/// The rule of a breach that leaves no rule kept.
const EVERY_RULE: &str = "*";
const MAX_LISTED: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct DesignRule {
    pub(super) name: &'static str,
    pub(super) rule: &'static str,
}

impl DesignRule {
    pub(super) fn verdict(&self) -> Verdict {
        Verdict::new(self.name, self.rule, None, DESIGN)
    }
}

/// A place where a program breaks the rule of this name. A doubtful one names no rule.
pub(crate) struct Breach {
    pub(super) rule: String,
    pub(super) sentence: String,
}

impl Breach {
    pub(super) fn doubtful(sentence: &str) -> Self {
        Self { rule: String::new(), sentence: sentence.to_owned() }
    }
}

/// Adds a verdict for each of the `marked` rules, and turns the other breaches into notes.
pub(super) fn judge(marked: &[DesignRule], examination: &mut Examination) {
    let mut breaches = std::mem::take(&mut examination.breaches);
    if examination.cases.iter().all(|case| case.status == Status::Skipped)
        && let Some(reason) = examination.cases.first().and_then(|case| case.skip_reason.clone())
    {
        examination.cases.extend(marked.iter().map(|rule| rule.verdict().skipped(&reason)));
        return;
    }
    let breaks_all = breaches.iter().any(|breach| breach.rule == EVERY_RULE);
    for rule in marked {
        let (name, broken) = if breaks_all { (marked[0].name, EVERY_RULE) } else { (rule.name, rule.name) };
        let own = breaches.iter().filter(|breach| breach.rule == broken);
        let sentences: Vec<_> = own.map(|breach| breach.sentence.as_str()).collect();
        if sentences.is_empty() {
            examination.cases.push(rule.verdict().passed());
            continue;
        }
        let failure = Failure::new(FailureKind::Output, in_short(&sentences));
        examination.cases.push(rule.verdict().failed(failure.clone(), false));
        examination.add(Finding {
            rule: Some(rule.rule.to_owned()),
            cases: vec![rule.name.to_owned()],
            ..Finding::new(FindingKind::Design, name, DESIGN, failure)
        });
    }
    breaches.retain(|breach| marked.iter().all(|rule| !breaks_all && rule.name != breach.rule));
    for alike in breaches.chunk_by(|one, other| one.rule == other.rule) {
        let sentences: Vec<_> = alike.iter().map(|breach| breach.sentence.as_str()).collect();
        examination.notes.push(in_short(&sentences));
    }
}

fn in_short(sentences: &[&str]) -> String {
    match sentences.split_at_checked(MAX_LISTED) {
        Some((first, rest @ [_, ..])) => format!("{} And {} more like this.", first.join(" "), rest.len()),
        _ => sentences.join(" "),
    }
}
