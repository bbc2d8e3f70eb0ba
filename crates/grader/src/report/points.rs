//! From verdicts and findings to points.
//!
//! A group earns its weight, times the share of its cases that are right, halved for each finding in it. So a
//! mistake is charged once in full, and only a little more for each further case that it spoils.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Finding, FindingKind, Status, Verdict};
use crate::exercises::{DESIGN, Group, GroupKind};

pub(crate) const MAX_POINTS: f64 = 100.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GroupPoints {
    pub(crate) name: String,
    pub(crate) points: f64,
    pub(crate) max_points: f64,
}

pub(crate) fn to_tenth(points: f64) -> f64 {
    (points * 10.0).round() / 10.0
}

/// Shares `points` by the `weights`, in tenths that add up to them.
fn share(points: f64, weights: &[f64]) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    let (mut weight_so_far, mut points_so_far) = (0.0, 0.0);
    let mut shares = Vec::new();
    for weight in weights {
        weight_so_far += weight;
        let reached = to_tenth(points * weight_so_far / total);
        shares.push(to_tenth(reached - points_so_far));
        points_so_far = reached;
    }
    shares
}

/// What each of the `groups` is worth, out of `points`.
pub(crate) fn shares_of(groups: &[Group], points: f64) -> Vec<f64> {
    share(points, &groups.iter().map(|group| group.weight).collect::<Vec<_>>())
}

/// The cases that count for `group`, and whether each is right for it.
fn judged<'a>(group: &Group, cases: &'a [Verdict]) -> Vec<(&'a Verdict, bool)> {
    if group.kind == GroupKind::Presentation {
        return cases.iter().filter(|case| case.group != DESIGN).map(|case| (case, case.completed)).collect();
    }
    cases.iter().filter(|case| case.group == group.name).map(|case| (case, case.rules_right)).collect()
}

/// An untouched skeleton keeps most design rules, so they count in full only if half of the cases get to their end.
fn share_of_design(cases: &[Verdict]) -> f64 {
    let played = cases.iter().filter(|case| case.group != DESIGN);
    let completed = played.clone().filter(|case| case.completed).count();
    (2.0 * completed as f64 / played.count() as f64).min(1.0)
}

pub(super) fn by_group(
    groups: &[Group],
    max_points: f64,
    cases: &[Verdict],
    findings: &[Finding],
) -> Vec<GroupPoints> {
    let mark = |(group, max_points): (&Group, f64)| {
        let own = judged(group, cases);
        let right = own.iter().filter(|(_, is_right)| *is_right).count();
        let factor = if group.kind == GroupKind::Design {
            share_of_design(cases)
        } else {
            0.5f64.powi(findings.iter().filter(|finding| finding.group == group.name).count() as i32)
        };
        let tenths = ((10.0 * max_points).round() * right as f64 / own.len().max(1) as f64 * factor).floor();
        GroupPoints { name: group.name.to_owned(), points: tenths / 10.0, max_points }
    };
    groups.iter().zip(shares_of(groups, max_points)).map(mark).collect()
}

/// Shares each group's lost points among the findings that lost them, so that the costs add up.
pub(super) fn charge(groups: &[Group], earned: &[GroupPoints], cases: &[Verdict], findings: &mut [Finding]) {
    for (group, earned) in groups.iter().zip(earned) {
        let own = judged(group, cases);
        let mut blames: Vec<_> = findings.iter().map(|finding| blame(finding, group, &own)).collect();
        if group.kind == GroupKind::Design {
            // What is lost for cases that do not get to their end is the fault of what stops them.
            let counted = share_of_design(cases);
            for (blame, finding) in blames.iter_mut().zip(&*findings) {
                *blame = if finding.stops_runs() { 1.0 - counted } else { *blame * counted };
            }
        }
        if let (0.0, Some(first)) = (blames.iter().sum::<f64>(), blames.first_mut()) {
            *first = 1.0;
        }
        for (finding, cost) in findings.iter_mut().zip(share(earned.max_points - earned.points, &blames)) {
            finding.cost = Some(to_tenth(finding.cost.unwrap_or_default() + cost));
        }
    }
}

/// The share of `group` that `finding` would lose if it were the only one, roughly.
fn blame(finding: &Finding, group: &Group, cases: &[(&Verdict, bool)]) -> f64 {
    let halving = if finding.group == group.name && group.kind != GroupKind::Design { 0.5 } else { 0.0 };
    if matches!(finding.kind, FindingKind::Message | FindingKind::Layout) {
        return halving;
    }
    let names: HashSet<_> = finding.cases.iter().collect();
    let spoiled = cases.iter().filter(|(case, is_right)| {
        !is_right && (names.contains(&case.name) || finding.stops_runs() && case.status == Status::Skipped)
    });
    halving + spoiled.count() as f64 / cases.len().max(1) as f64
}
