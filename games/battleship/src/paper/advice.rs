//! The odds and the best attack in a game played elsewhere, or how to put its entries right.

use fogbound_engine::{Budget, Notation, text};
use serde::Serialize;
use ts_rs::TS;

use super::PaperGame;
use crate::odds::Effort;
use crate::odds::exact::{self, Counter};
use crate::odds::reconcile::{self, Reconciled};
use crate::odds::repair::Remedies;
use crate::presentation::HeatMap;
use crate::{Ocean, Odds, Repair, Square, advisor};

/// What to show beside a [`PaperGame`].
#[derive(Debug, Default, Serialize, TS)]
#[non_exhaustive]
pub struct PaperAdvice {
    /// Such as "Attack E5".
    pub heading: String,
    /// A few sentences.
    pub why: String,
    /// The square to attack.
    pub best: Option<Square>,
    /// If the entries cannot all be true, the square of the likeliest slip.
    pub fault: Option<Square>,
    /// Then, every change to one entry that makes them all fit, the likeliest first.
    pub repairs: Vec<Repair>,
    /// If there is no such change, the fewest squares found whose entries stand in the way.
    pub erasures: Vec<Square>,
    /// Whether every ship has sunk.
    pub is_won: bool,
    /// The chance of a ship on each square.
    #[serde(skip)]
    pub odds: Option<Odds>,
    heat: Option<HeatMap>,
}

impl PaperAdvice {
    fn saying(heading: &str, why: impl std::fmt::Display) -> Self {
        Self { heading: heading.to_owned(), why: text::sentence(why), ..Self::default() }
    }

    fn offering(remedies: Remedies, ocean: &Ocean, notation: Notation) -> Self {
        let rules = match remedies.fits_unannounced {
            true => "If your game does not tell of sinkings, say so in the rules.",
            false => "If that is not it, enter any hit that is missing, or check the rules.",
        };
        let why = format!("{} {rules}", remedies.summary(ocean, notation));
        let repairs: Vec<_> =
            remedies.changes.iter().map(|&report| Repair::new(report, ocean, notation)).collect();
        Self {
            fault: remedies.suspect(),
            repairs,
            erasures: remedies.erasures,
            ..Self::saying("Your entries cannot all be true", why)
        }
    }
}

impl PaperGame {
    /// It takes up to one job's budget.
    pub fn advice(&self, notation: Notation) -> PaperAdvice {
        self.advice_within(notation, &Budget::default())
    }

    /// As [`PaperGame::advice`], with the work counted against `budget`.
    pub fn advice_within(&self, notation: Notation, budget: &Budget<'_>) -> PaperAdvice {
        let reports = self.reports();
        let Reconciled { chart, is_reordered, .. } =
            match reconcile::reconcile(&self.ocean, &reports, true, budget) {
                Ok(reconciled) => reconciled,
                Err(remedies) => return PaperAdvice::offering(remedies, &self.ocean, notation),
            };
        let Some(mut decision) = advisor::decide(&chart, budget) else {
            let why = format!("that took {}", text::count(reports.len(), "attack", "attacks"));
            return PaperAdvice { is_won: true, ..PaperAdvice::saying("The whole fleet has sunk", why) };
        };
        // A hint would not wait for this count, but here the exact odds are the point.
        if !decision.odds.as_ref().is_some_and(Odds::is_exact)
            && let Some(census) = exact::count(&chart, Counter::Quickest, Effort::THOROUGH, budget)
        {
            let Ok(odds) = Odds::exact(&chart, census) else {
                return PaperAdvice::saying(
                    "The fleet does not fit",
                    "choose a larger ocean or fewer ships in the rules",
                );
            };
            (decision.square, decision.odds) = (odds.best().unwrap_or(decision.square), Some(odds));
        }
        let why = advisor::advice(&chart, &decision, notation).why;
        let order = if is_reordered { " Your entries are taken in any order." } else { "" };
        PaperAdvice {
            best: Some(decision.square),
            heat: decision.odds.as_ref().map(HeatMap::new),
            odds: decision.odds,
            ..PaperAdvice::saying(&format!("Attack {}", notation.square(decision.square)), why + order)
        }
    }
}
