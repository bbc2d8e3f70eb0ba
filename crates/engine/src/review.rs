//! Grading a finished game, move by move, on what the player could know at the time.

use std::fmt::{self, Display};

use serde::Serialize;
use ts_rs::TS;

use crate::{Advisor, Move, Scale, Session};

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// It gave up little or nothing.
    Good,
    /// It gave up at least [`Scale::doubtful`].
    Doubtful,
    /// It gave up at least [`Scale::mistake`].
    Mistake,
}

impl Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["good", "doubtful", "mistake"][*self as usize])
    }
}

/// The verdict on one move.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the game, counted from 1.
    pub number: usize,
    /// The action played.
    pub played: String,
    /// What it was worth.
    pub value: f64,
    /// What it gave up against the advisor's choice.
    pub loss: f64,
    /// What that loss amounts to.
    pub grade: Grade,
    /// What it offered or risked.
    pub remark: String,
    /// The advisor's choice, if that was worth more.
    pub better: Option<String>,
    /// The reason for `better`.
    pub why: Option<String>,
}

/// The verdict on a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The unit of values and losses, and the thresholds of the grades.
    pub scale: Scale,
    /// The share of good moves, from 0 to 1. `None` if there were no moves.
    pub accuracy: Option<f64>,
    /// The number of the move with the largest loss, the first of equals. `None` if no move lost anything.
    pub turning_point: Option<usize>,
    /// Every move that stands, but for resigning.
    pub moves: Vec<ReviewedMove>,
}

impl Review {
    /// How many moves got `grade`.
    pub fn count(&self, grade: Grade) -> usize {
        self.moves.iter().filter(|reviewed| reviewed.grade == grade).count()
    }
}

impl<G: Advisor> Session<G> {
    /// Grades the game, or gives `None` if it has not ended, as the review would hold hints.
    ///
    /// `go_on` is asked before each move, so it can show progress; `false` abandons the review.
    pub fn review(&self, mut go_on: impl FnMut() -> bool) -> Option<Review> {
        if !self.status().is_over() {
            return None;
        }
        let (mut state, mut moves) = (self.start(), Vec::new());
        for (played, number) in self.moves()[..self.position()].iter().zip(1..) {
            let Move::Action(action) = played else { break };
            if !go_on() {
                return None;
            }
            moves.extend(review_move::<G>(G::view(&state), action, number));
            G::apply(&mut state, action, &mut Vec::new()).expect("a move that applied once applies again");
        }
        let worst = moves.iter().filter(|m| m.loss > 0.0).min_by(|a, b| b.loss.total_cmp(&a.loss));
        let turning_point = worst.map(|reviewed| reviewed.number);
        let good = moves.iter().filter(|reviewed| reviewed.grade == Grade::Good).count();
        let accuracy = (!moves.is_empty()).then(|| good as f64 / moves.len() as f64);
        Some(Review { scale: G::SCALE, accuracy, turning_point, moves })
    }
}

fn review_move<G: Advisor>(view: G::View<'_>, action: &G::Action, number: usize) -> Option<ReviewedMove> {
    let appraisal = G::appraise(view, action)?;
    let loss = appraisal.loss();
    let grade = match loss {
        _ if loss >= G::SCALE.mistake => Grade::Mistake,
        _ if loss >= G::SCALE.doubtful => Grade::Doubtful,
        _ => Grade::Good,
    };
    let (better, why) =
        (loss > 0.0).then(|| (appraisal.advice.action.to_string(), appraisal.advice.why)).unzip();
    let (played, value, remark) = (action.to_string(), appraisal.value, appraisal.remark);
    Some(ReviewedMove { number, played, value, loss, grade, remark, better, why })
}
