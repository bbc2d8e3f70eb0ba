//! From verdicts and findings to points.
//!
//! A group earns its weight, times the share of its cases that are right, halved for each finding in it. So a
//! mistake is charged once in full, and only a little more for each further case that it spoils.

use serde::{Deserialize, Serialize};

use super::{Finding, Verdict};
use crate::exercises::Group;

pub(super) const MAX_POINTS: f64 = 100.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GroupPoints {
    pub(crate) name: String,
    pub(crate) points: f64,
    pub(crate) max_points: f64,
}

/// Each group's points, in tenths, so that the columns add up to the total that is shown.
pub(super) fn by_group(groups: &[Group], cases: &[Verdict], findings: &[Finding]) -> Vec<GroupPoints> {
    let total: f64 = groups.iter().map(|group| group.weight).sum();
    let (mut weight_so_far, mut tenths_so_far) = (0.0, 0.0);
    let mark = |group: &Group| {
        weight_so_far += group.weight;
        let tenths = (10.0 * MAX_POINTS * weight_so_far / total).round() - tenths_so_far;
        tenths_so_far += tenths;

        let own = cases.iter().filter(|case| group.is_presentation || case.group == group.name);
        let right =
            own.clone().filter(|case| if group.is_presentation { case.completed } else { case.rules_right });
        let halvings = findings.iter().filter(|finding| finding.group == group.name).count();
        let earned =
            (tenths * right.count() as f64 / own.count() as f64 * 0.5f64.powi(halvings as i32)).floor();
        GroupPoints { name: group.name.to_owned(), points: earned / 10.0, max_points: tenths / 10.0 }
    };
    groups.iter().map(mark).collect()
}

pub(super) fn total(groups: &[GroupPoints]) -> f64 {
    (groups.iter().map(|group| group.points).sum::<f64>() * 10.0).round() / 10.0
}
