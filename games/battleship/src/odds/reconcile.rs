//! Making a chart of shots that someone wrote down, or finding the one that cannot be true.

use std::sync::Arc;

use fogbound_engine::{Budget, Rng, sort, text};

use crate::odds::Effort;
use crate::odds::evidence::Evidence;
use crate::odds::exact::{self, Counter};
use crate::odds::sampler::{Sampler, Scan};
use crate::rules::placement::Placement;
use crate::rules::report::Clue;
use crate::{Chart, Notation, Ocean, Report, Square, Told};

/// Each hit that is tried as a sinking may cost a count.
const MAX_SUSPECTS: usize = 20;
/// Units of [`Budget`] for listing the places of a large fleet.
const EVIDENCE_WORK: u64 = 1_000_000;

/// Shots that may be true.
pub(crate) struct Reconciled {
    pub(crate) chart: Chart,
    /// Whether they were to be taken in order, and fit only without one.
    pub(crate) is_reordered: bool,
}

/// A shot that cannot be true together with the others.
pub(crate) struct Contradiction {
    /// Its place among the reports.
    pub(crate) culprit: usize,
    /// Whether all would fit in a game where sinkings are not told.
    pub(crate) fits_unannounced: bool,
    /// The latest plain hit that would make all fit by being a sinking. That is the commonest slip.
    pub(crate) untold_sinking: Option<Square>,
}

/// The squares of `reports` must be on the ocean, and all differ. A fleet that would not fit even without
/// shots is no shot's fault, and is left for the odds to report.
pub(crate) fn reconcile(
    ocean: &Arc<Ocean>,
    reports: &[Report],
    is_ordered: bool,
    budget: &Budget<'_>,
) -> Result<Reconciled, Contradiction> {
    let fits = |reports: &[Report]| may_fit(&Chart::after(ocean, reports), budget);
    // A remedy is not offered on the strength of a count that was left out.
    let is_remedy = |reports: &[Report]| fits(reports) && !budget.ran_out();
    let sorted = in_any_order(reports);
    let readings = [is_ordered.then(|| reports.to_vec()), Some(sorted.clone()), as_wrecks(ocean, reports)];
    for (reading, rank) in readings.into_iter().zip(0..) {
        if let Some(reading) = reading.filter(|reading| fits(reading)) {
            return Ok(Reconciled {
                chart: Chart::after(ocean, &reading),
                is_reordered: is_ordered && rank > 0,
            });
        }
    }
    let first_false = |reports: &[Report]| {
        let lengths: Vec<_> = (0..reports.len()).collect();
        Some(reports[lengths.partition_point(|&length| fits(&reports[..length])).checked_sub(1)?])
    };
    // A sinking that is only written too early is not what is wrong.
    let in_order =
        is_ordered.then(|| first_false(reports)).flatten().filter(|report| report.told != Told::Sunk);
    let culprit = in_order.or_else(|| first_false(&sorted));
    let Some(culprit) = reports.iter().position(|&report| Some(report) == culprit) else {
        return Ok(Reconciled { chart: Chart::after(ocean, reports), is_reordered: false });
    };
    let unannounced = |&report: &Report| match report.told {
        Told::Hit => Report { told: Told::HitOrSunk, ..report },
        _ => report,
    };
    let fits_unannounced = is_remedy(&sorted.iter().map(unannounced).collect::<Vec<_>>());
    let fits_as_sinking = |hit: &&Report| {
        let sunk =
            |&report: &Report| if report == **hit { Report { told: Told::Sunk, ..report } } else { report };
        is_remedy(&in_any_order(&reports.iter().map(sunk).collect::<Vec<_>>()))
    };
    let hits = reports.iter().rev().filter(|report| fits_unannounced && report.told == Told::Hit);
    let untold_sinking = hits.take(MAX_SUSPECTS).find(fits_as_sinking).map(|hit| hit.square);
    Err(Contradiction { culprit, fits_unannounced, untold_sinking })
}

/// A layout fits some order of the shots just if it fits this one, which has the sinkings last.
fn in_any_order(reports: &[Report]) -> Vec<Report> {
    let mut sorted = reports.to_vec();
    sort::by_key(&mut sorted, |report| report.told);
    sorted
}

/// Many people and apps mark every square of a sunk ship. `None` if no two such marks lie side by side.
fn as_wrecks(ocean: &Ocean, reports: &[Report]) -> Option<Vec<Report>> {
    let is_marked = |square: Square, clue: Clue| reports.contains(&Report { square, told: Told::Sunk, clue });
    let reread = |&report: &Report| {
        let Report { square, told, clue } = report;
        let end = |down: i8, right: i8| {
            let next = |at: &Square| {
                let next = Square::new(at.row.wrapping_add_signed(down), at.col.wrapping_add_signed(right));
                is_marked(next, clue).then_some(next)
            };
            std::iter::successors(Some(square), next).last().unwrap_or(square)
        };
        let lines = [(0, 1), (1, 0)]
            .map(|(down, right)| Placement { first: end(-down, -right), last: end(down, right) });
        let wreck = lines
            .into_iter()
            .filter(|line| line.size() > 1 && told == Told::Sunk)
            .max_by_key(|line| line.size());
        match wreck.filter(|wreck| report.suspects(ocean) & ocean.ships_of_size(wreck.size()) != 0) {
            Some(wreck) if wreck.last == square => Report { clue: Clue::Outline(wreck), ..report },
            Some(_) => Report { told: Told::Hit, ..report },
            None => report,
        }
    };
    let wrecks: Vec<_> = reports.iter().map(reread).collect();
    (wrecks != reports).then(|| in_any_order(&wrecks))
}

/// False only if it is certain that no layout fits.
fn may_fit(chart: &Chart, budget: &Budget<'_>) -> bool {
    let evidence = Evidence::new(chart);
    let reach = evidence.reach();
    // One layout settles the matter, and is usually much quicker to find than all are to count.
    let finds_one = || !Sampler::new(&evidence).draw(16, Scan::Full, &mut Rng::new(0), budget).is_empty();
    let counts_one =
        || exact::count(chart, Counter::Quickest, Effort::THOROUGH, budget).is_none_or(|all| all.layouts > 0);
    evidence.placements.iter().all(|placements| !placements.is_empty())
        && evidence.hits.iter().all(|&hit| reach.contains(hit))
        && (budget.spend(EVIDENCE_WORK).is_none() || finds_one() || counts_one())
}

/// What a report claims, to start a sentence.
pub(crate) fn claim(report: Report, ocean: &Ocean, notation: Notation) -> String {
    let details = report.details(ocean);
    let ship = details.ship.as_ref().map_or_else(|| details.in_words(), |name| text::quote(name.as_str()));
    let what = match (report.told, report.clue) {
        (Told::Miss, _) => "a miss".to_owned(),
        (Told::Sunk, _) => format!("the sinking of {ship}"),
        (Told::Hit, Clue::Nothing) => "a hit that sinks nothing".to_owned(),
        (_, Clue::Nothing) => "a hit".to_owned(),
        _ => format!("a hit on {ship}"),
    };
    format!("{what} at {}", notation.square(report.square))
}
