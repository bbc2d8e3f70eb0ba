//! How a finished game compares with the advisor's on the same level.

use serde::Serialize;
use ts_rs::TS;

use crate::{Advisor, Grade, ReviewedMove, Score, text};

/// What a finished game has earned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Par {
    /// How much worse than par the win was, in the game's own unit. It is negative for a better one.
    pub over: Option<i64>,
    /// Whether it was played to its end with no mistake.
    pub is_sound: bool,
    /// The comparison, in a sentence or two.
    pub words: String,
}

/// How the advisor's own game went.
pub(crate) enum Yardstick {
    Won(Score),
    Lost,
    /// The work ran out.
    Unknown,
}

impl Par {
    /// `own` is the player's win, as [`Advisor::for_par`] counts it.
    pub(crate) fn new<G: Advisor>(
        own: Option<Score>,
        yardstick: Yardstick,
        moves: &[ReviewedMove],
        has_resigned: bool,
    ) -> Self {
        let has_mistake = moves.iter().any(|reviewed| reviewed.counts() && reviewed.grade == Grade::Mistake);
        let is_sound = !has_mistake && !has_resigned && moves.iter().all(|reviewed| reviewed.judged);
        let (over, words) = match (own, yardstick) {
            (_, Yardstick::Unknown) => (None, "Par is not known, as the work reached its limit.".to_owned()),
            (None, Yardstick::Lost) => (None, "The advisor does not win this level either.".to_owned()),
            (Some(_), Yardstick::Lost) => {
                (Some(0), "The advisor does not win this level, so any win makes par.".to_owned())
            }
            (None, Yardstick::Won(par)) => {
                (None, text::sentence(format!("{}the advisor's par is {par}", G::PAR_PREFACE)))
            }
            (Some(own), Yardstick::Won(par)) => {
                let over = par.merit() - own.merit();
                let words = text::sentence(format!(
                    "{}you used {own}, and the advisor's par is {par}",
                    G::PAR_PREFACE
                ));
                if over < 0 && has_mistake {
                    // Otherwise the best way to beat par would be to gamble until it pays.
                    (Some(0), words + " A game with a mistake cannot go under par.")
                } else {
                    (Some(over), words)
                }
            }
        };
        Self { over, is_sound, words }
    }
}
