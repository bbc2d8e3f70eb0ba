//! What to change, or else to erase, when some shots cannot all be true.

use std::sync::Arc;

use fogbound_engine::{Budget, Notation, Rng, text};
use serde::Serialize;
use ts_rs::TS;

use crate::odds::evidence::Evidence;
use crate::odds::exact::{self, Counter};
use crate::odds::reconcile::{self, Fit, Reconciled};
use crate::odds::sampler::Sampler;
use crate::odds::{Effort, fitting};
use crate::rules::report::Clue;
use crate::{Announce, Chart, Ocean, Report, Square, Told};

/// Most people note their shots in order, so a change that needs another order is this much less likely.
const OUT_OF_ORDER: f64 = 0.01;
/// Units of [`Budget`] for each pair of a ship and a square, in listing what could have happened on one square.
const ANSWER_WORK: u64 = 10;
/// The most units for weighing one change.
const WEIGHING_WORK: u64 = Budget::JOB / 40;

/// A change to one shot that makes all the shots fit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Repair {
    /// Where the shot fell.
    #[serde(flatten)]
    pub square: Square,
    /// What to enter for it, such as `miss` or `sunk Cruiser`.
    pub answer: String,
    /// The same in words, such as "H10 was a miss".
    pub words: String,
}

impl Repair {
    pub(crate) fn new(report: Report, ocean: &Ocean, notation: Notation) -> Self {
        let (place, ship) = (notation.square(report.square), report.details(ocean).in_words());
        let words = match (report.told, report.clue) {
            (Told::Miss, _) => format!("{place} was a miss"),
            (_, Clue::Outline(wreck)) => {
                format!(
                    "{place} sank a ship from {} to {}",
                    notation.square(wreck.first),
                    notation.square(wreck.last)
                )
            }
            (Told::Sunk, _) => format!("{place} sank {ship}"),
            (_, Clue::Nothing) => format!("{place} was a hit"),
            _ => format!("{place} was a hit on {ship}"),
        };
        Self { square: report.square, answer: report.answer(ocean), words }
    }
}

/// The ways out of shots that fit no layout.
pub(crate) struct Remedies {
    /// Each makes them fit by taking the place of the report on its square. The likeliest is first.
    pub(crate) changes: Vec<Report>,
    /// False if the work ran out, so that there may be other changes.
    is_complete: bool,
    /// If there is no change, the fewest squares found whose reports stand in the way.
    pub(crate) erasures: Vec<Square>,
    /// Whether all would fit in a game where sinkings are not told.
    pub(crate) fits_unannounced: bool,
}

impl Remedies {
    pub(crate) fn find(
        ocean: &Arc<Ocean>,
        reports: &[Report],
        is_ordered: bool,
        budget: &Budget<'_>,
    ) -> Self {
        let unannounced = |&report: &Report| match report.told {
            Told::Hit => Report { told: Told::HitOrSunk, ..report },
            _ => report,
        };
        let unannounced = reconcile::in_any_order(&reports.iter().map(unannounced).collect::<Vec<_>>());
        let fits_unannounced =
            reconcile::fit(ocean, &unannounced, &budget.part(budget.left() / 8)) == Fit::Yes;
        let (found, is_complete) = changes(ocean, reports, is_ordered, &budget.part(budget.left() / 3 * 2));
        let erasures = if found.is_empty() { fewest_erasures(ocean, reports, budget) } else { Vec::new() };

        let share = WEIGHING_WORK.min(budget.left() / found.len().max(1) as u64);
        let weigh = |Change { report, prior, chart }| (report, prior * layouts(&chart, &budget.part(share)));
        let mut weighed: Vec<_> = found.into_iter().map(weigh).collect();
        // Numbers that are not negative have the order of their bits.
        weighed.sort_by_key(|(_, weight)| std::cmp::Reverse(weight.to_bits()));
        let changes = weighed.into_iter().map(|(report, _)| report).collect();
        Self { changes, is_complete, erasures, fits_unannounced }
    }

    /// The square of the likeliest slip.
    pub(crate) fn suspect(&self) -> Option<Square> {
        self.changes.first().map(|change| change.square).or(self.erasures.first().copied())
    }

    /// What was found, in a sentence or two.
    pub(crate) fn summary(&self, ocean: &Ocean, notation: Notation) -> String {
        let squares: Vec<_> = self.erasures.iter().map(|&square| notation.square(square)).collect();
        let mut summary = match (self.changes.first(), self.changes.len()) {
            (Some(&only), 1) => format!("They fit if {}.", Repair::new(only, ocean, notation).words),
            (Some(&first), changes) => format!(
                "Each of {changes} changes makes them fit. The likeliest is that {}.",
                Repair::new(first, ocean, notation).words
            ),
            (None, _) if self.is_complete => "No single change makes them fit.".to_owned(),
            (None, _) => "No single change was found that makes them fit.".to_owned(),
        };
        if !squares.is_empty() {
            summary += &format!(" They fit without {}.", text::list(&squares));
        }
        if !self.is_complete {
            summary += " The work ran out before every change was tried.";
        }
        summary
    }
}

struct Change {
    report: Report,
    /// How likely the slip is that it undoes. That times the layouts that then fit is how likely it is to be right.
    prior: f64,
    chart: Chart,
}

/// Every change that fits, the latest shot first, and whether the work was enough to be sure of that.
fn changes(
    ocean: &Arc<Ocean>,
    reports: &[Report],
    is_ordered: bool,
    budget: &Budget<'_>,
) -> (Vec<Change>, bool) {
    // A player who notes no ship with a sinking was told of none.
    let has_bare_sinking = reports.iter().any(|report| *report == Report::new(report.square, Told::Sunk));
    let rules =
        Ocean::clone(ocean).announcing(if has_bare_sinking { Announce::Sunk } else { ocean.announce() });
    let (mut found, mut is_complete) = (Vec::new(), true);
    for (number, &written) in reports.iter().enumerate().rev() {
        if budget.spend(ANSWER_WORK * (ocean.area() * ocean.ships().len()) as u64).is_none() {
            return (found, false);
        }
        let budget = &budget.part(budget.left() / 2);
        let mut changed = reports.to_vec();
        changed[number] = Report::new(written.square, Told::HitOrSunk);
        // One search rules out every kind of hit, unless the change makes a wreck out of several sinkings.
        let may_be_hit = reconcile::fit(ocean, &reconcile::in_any_order(&changed), budget) != Fit::No;
        for report in Report::all_on(&rules, written.square).into_iter().filter(|&report| report != written) {
            changed[number] = report;
            if report.told != Told::Miss
                && !may_be_hit
                && reconcile::as_wrecks(ocean, &changed, budget).is_none()
            {
                continue;
            }
            match reconcile::reading(ocean, &changed, is_ordered, budget) {
                Some(Reconciled { fit: Fit::Yes, chart, is_reordered }) => {
                    let slip = likelihood(written.told, report.told);
                    found.push(Change {
                        report,
                        prior: if is_reordered { slip * OUT_OF_ORDER } else { slip },
                        chart,
                    });
                }
                Some(_) => is_complete = false,
                None => {}
            }
        }
    }
    (found, is_complete)
}

/// How likely people are to note `written` when they were told `truth`, beside mixing up a hit and a miss.
fn likelihood(written: Told, truth: Told) -> f64 {
    match (written, truth) {
        // They forget a sinking, or note the wrong ship.
        (Told::Hit | Told::Sunk, Told::Sunk) => 10.0,
        (Told::Miss, Told::Sunk) | (Told::Sunk, Told::Miss) => 0.1,
        _ => 1.0,
    }
}

/// How many layouts fit, by a count or else by an estimate.
fn layouts(chart: &Chart, budget: &Budget<'_>) -> f64 {
    match exact::count(chart, Counter::Quickest, Effort::QUICK, &budget.part(budget.left() / 2)) {
        Some(census) => census.layouts as f64,
        None => Sampler::new(&Evidence::new(chart)).estimate_layouts(&mut Rng::new(0), budget),
    }
}

/// Tries ever more erasures, which finds the fewest. If that takes too long, it betters a rough answer instead.
fn fewest_erasures(ocean: &Ocean, reports: &[Report], budget: &Budget<'_>) -> Vec<Square> {
    let reports = reconcile::in_any_order(reports);
    let upwards = budget.part(budget.left() / 2);
    for allowed in 1..=reports.len() {
        match fitting::erasures(ocean, &reports, allowed, &upwards) {
            Ok(Some(fewest)) => return fewest,
            Ok(None) => {}
            Err(_) => break,
        }
    }
    let (mut fewest, mut allowed) = (Vec::new(), reports.len());
    while let Ok(Some(fewer)) = fitting::erasures(ocean, &reports, allowed, budget) {
        allowed = fewer.len().saturating_sub(1);
        fewest = fewer;
    }
    fewest
}
