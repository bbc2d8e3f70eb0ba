//! Making a chart of shots that someone wrote down.

use std::sync::Arc;

use fogbound_engine::Budget;

use crate::odds::exact::{self, Counter};
use crate::odds::repair::Remedies;
use crate::odds::{Effort, fitting};
use crate::rules::placement::Placement;
use crate::rules::report::Clue;
use crate::{Chart, Ocean, Report, Square, Told};

/// Units of [`Budget`] for the search for one layout, before a count is tried.
const SEARCH_WORK: u64 = Budget::JOB / 20;
/// Units for each shot, in copying, sorting and looking through them.
const REPORT_WORK: u64 = 100;

/// Whether some layout fits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fit {
    Yes,
    No,
    /// The work ran out.
    Perhaps,
}

/// Shots that may be true.
pub(crate) struct Reconciled {
    pub(crate) chart: Chart,
    /// Whether they were to be taken in order, and fit only without one.
    pub(crate) is_reordered: bool,
    pub(crate) fit: Fit,
}

/// The squares of `reports` must be on the ocean, and all differ. A fleet that would not fit even without
/// shots is no shot's fault, and is left for the odds to report.
pub(crate) fn reconcile(
    ocean: &Arc<Ocean>,
    reports: &[Report],
    is_ordered: bool,
    budget: &Budget<'_>,
) -> Result<Reconciled, Remedies> {
    if let Some(reconciled) = reading(ocean, reports, is_ordered, &budget.part(budget.left() / 2)) {
        return Ok(reconciled);
    }
    if fit(ocean, &[], &budget.part(budget.left() / 2)) == Fit::No {
        return Ok(Reconciled { chart: Chart::after(ocean, reports), is_reordered: false, fit: Fit::No });
    }
    Err(Remedies::find(ocean, reports, is_ordered, budget))
}

/// The plainest way to take the `reports` that may fit.
pub(super) fn reading(
    ocean: &Arc<Ocean>,
    reports: &[Report],
    is_ordered: bool,
    budget: &Budget<'_>,
) -> Option<Reconciled> {
    let taken = |reading: &[Report], is_reordered| {
        let fit = fit(ocean, reading, budget);
        (fit != Fit::No).then(|| Reconciled { chart: Chart::after(ocean, reading), is_reordered, fit })
    };
    if is_ordered && let Some(as_written) = taken(reports, false) {
        return Some(as_written);
    }
    taken(&in_any_order(reports), is_ordered)
        .or_else(|| taken(&as_wrecks(ocean, reports, budget)?, is_ordered))
}

pub(super) fn fit(ocean: &Arc<Ocean>, reports: &[Report], budget: &Budget<'_>) -> Fit {
    budget.charge(REPORT_WORK * reports.len() as u64);
    let fits = match fitting::erasures(ocean, reports, 0, &budget.part(SEARCH_WORK)) {
        Ok(erasures) => Some(erasures.is_some()),
        // Where ships barely fit, a count proves sooner than the search that they do not.
        Err(_) if budget.left() > SEARCH_WORK => {
            let census =
                exact::count(&Chart::after(ocean, reports), Counter::Quickest, Effort::THOROUGH, budget);
            census.map(|census| census.layouts > 0)
        }
        Err(_) => None,
    };
    match fits {
        Some(true) => Fit::Yes,
        Some(false) => Fit::No,
        None => Fit::Perhaps,
    }
}

/// A layout fits some order of the shots just if it fits this one, which has the sinkings last.
pub(super) fn in_any_order(reports: &[Report]) -> Vec<Report> {
    let mut sorted = reports.to_vec();
    sorted.sort_by_key(|report| report.told);
    sorted
}

/// Many people and apps mark every square of a sunk ship. `None` if no two such marks lie side by side.
pub(super) fn as_wrecks(ocean: &Ocean, reports: &[Report], budget: &Budget<'_>) -> Option<Vec<Report>> {
    let sinkings: Vec<_> = reports.iter().copied().filter(|report| report.told == Told::Sunk).collect();
    budget.charge(REPORT_WORK / 5 * (reports.len() + sinkings.len().pow(2)) as u64);
    let is_marked =
        |square: Square, clue: Clue| sinkings.contains(&Report { square, told: Told::Sunk, clue });
    let reread = |&report: &Report| {
        let Report { square, told: Told::Sunk, clue } = report else { return report };
        let end = |down: i8, right: i8| {
            let next = |at: &Square| {
                let next = Square::new(at.row.wrapping_add_signed(down), at.col.wrapping_add_signed(right));
                is_marked(next, clue).then_some(next)
            };
            std::iter::successors(Some(square), next).last().unwrap_or(square)
        };
        let lines = [(0, 1), (1, 0)]
            .map(|(down, right)| Placement { first: end(-down, -right), last: end(down, right) });
        let wreck = lines.into_iter().filter(|line| line.size() > 1).max_by_key(|line| line.size());
        match wreck.filter(|wreck| report.suspects(ocean) & ocean.ships_of_size(wreck.size()) != 0) {
            Some(wreck) if wreck.last == square => Report { clue: Clue::Outline(wreck), ..report },
            Some(_) => Report { told: Told::Hit, ..report },
            None => report,
        }
    };
    let wrecks: Vec<_> = reports.iter().map(reread).collect();
    (wrecks != reports).then(|| in_any_order(&wrecks))
}
