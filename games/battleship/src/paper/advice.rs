//! The odds and the best attack in a game played elsewhere, or the entry that cannot be true.

use fogbound_engine::{Budget, text};
use serde::Serialize;
use ts_rs::TS;

use super::PaperGame;
use crate::odds::Effort;
use crate::odds::exact::{self, Counter};
use crate::odds::reconcile::{self, Contradiction, Reconciled};
use crate::presentation::HeatMap;
use crate::{Notation, Odds, Square, advisor};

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
    /// The square whose entry cannot be true.
    pub fault: Option<Square>,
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
}

impl PaperGame {
    /// It takes up to one job's budget.
    pub fn advice(&self, notation: Notation) -> PaperAdvice {
        self.advice_within(notation, &Budget::default())
    }

    /// As [`PaperGame::advice`], with the work counted against `budget`.
    pub fn advice_within(&self, notation: Notation, budget: &Budget<'_>) -> PaperAdvice {
        let reports = self.reports();
        let Reconciled { chart, is_reordered } = match reconcile::reconcile(
            &self.ocean,
            &reports,
            true,
            &budget.part(budget.left() / 4 * 3),
        ) {
            Ok(reconciled) => reconciled,
            Err(Contradiction { untold_sinking: Some(hit), .. }) => {
                let place = notation.square(hit);
                let why = format!(
                    "your entries fit if the hit at {place} sank a ship, but not as they stand. Enter that, put \
                     another entry right, or say in the rules that sinkings are not told"
                );
                let advice = PaperAdvice::saying(&format!("Did {place} sink a ship?"), why);
                return PaperAdvice { fault: Some(hit), ..advice };
            }
            Err(Contradiction { culprit, fits_unannounced, .. }) => {
                let (report, claim) =
                    (reports[culprit], reconcile::claim(reports[culprit], &self.ocean, notation));
                let remedy = match fits_unannounced {
                    true => {
                        "Enter any sinkings that are missing. If your game does not tell of sinkings, say so in the rules"
                    }
                    false => "Change it, enter any hits that are missing, or check the rules",
                };
                let heading = format!("{} cannot be true", notation.square(report.square));
                let why =
                    format!("no layout of the fleet fits both {claim} and your other entries. {remedy}");
                return PaperAdvice { fault: Some(report.square), ..PaperAdvice::saying(&heading, why) };
            }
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
        let why = notation.restate(&advisor::advice(&chart, &decision).why);
        let order = if is_reordered { " Your entries are taken in any order." } else { "" };
        PaperAdvice {
            best: Some(decision.square),
            heat: decision.odds.as_ref().map(HeatMap::new),
            odds: decision.odds,
            ..PaperAdvice::saying(&format!("Attack {}", notation.square(decision.square)), why + order)
        }
    }
}
