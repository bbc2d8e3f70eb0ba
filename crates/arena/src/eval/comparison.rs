//! The paired difference between two contestants, and the sequential test on it.

use fogbound_catalog::Entry;
use serde::Serialize;

use crate::play::GameResult;
use crate::statistics::{Mean, Sample};
use crate::tally::{Figure, Figures};

/// For each of the two tests, so that a verdict is wrong at most about one time in twenty.
const RISK: f64 = 0.025;
/// The difference in the win rate that is too small to matter.
const WIN_RATE_MARGIN: f64 = 0.02;

/// Ours less theirs. Moves and scores count only where both won, as giving up takes few moves.
#[derive(Default)]
pub(super) struct Comparison {
    wins: Sample,
    moves: Sample,
    figures: Figures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    MoreWins,
    FewerWins,
    FewerMoves,
    MoreMoves,
    Equal,
}

#[derive(Debug, Serialize)]
pub(super) struct Difference {
    mean: Option<f64>,
    standard_error: Option<f64>,
    pub(super) both_won: u64,
    pub(super) only_ours_won: u64,
    pub(super) only_theirs_won: u64,
    pub(super) scores: Vec<Figure>,
    pub(super) verdict: Option<Verdict>,
}

impl Comparison {
    pub(super) fn add(&mut self, ours: &GameResult, theirs: &GameResult, game: &Entry) {
        self.wins.add(i64::from(ours.is_win()) - i64::from(theirs.is_win()));
        if let (Some(our_score), Some(their_score)) = (&ours.score, &theirs.score) {
            self.moves.add(ours.moves as i64 - theirs.moves as i64);
            let pairs =
                game.score_figures(our_score.merit).into_iter().zip(game.score_figures(their_score.merit));
            self.figures.add(pairs.map(|((name, ours), (_, theirs))| (name, ours - theirs)));
        }
    }

    /// Wins decide first. Moves never decide for a side that is behind in wins, unless that gap is proved small.
    pub(super) fn verdict(&self, margin: f64) -> Option<Verdict> {
        let ([least_wins, most_wins], lead) = (self.wins.sequential_interval(RISK)?, self.wins.mean()?.mean);
        let are_wins_equal = -WIN_RATE_MARGIN < least_wins && most_wins < WIN_RATE_MARGIN;
        match self.moves.sequential_interval(RISK) {
            _ if least_wins > 0.0 => Some(Verdict::MoreWins),
            _ if most_wins < 0.0 => Some(Verdict::FewerWins),
            Some([_, most]) if most < 0.0 && (lead >= 0.0 || are_wins_equal) => Some(Verdict::FewerMoves),
            Some([least, _]) if least > 0.0 && (lead <= 0.0 || are_wins_equal) => Some(Verdict::MoreMoves),
            Some([least, most]) if -margin < least && most < margin && are_wins_equal => Some(Verdict::Equal),
            _ => None,
        }
    }

    pub(super) fn difference(&self, margin: f64) -> Difference {
        let moves = self.moves.mean();
        Difference {
            mean: moves.map(|moves| moves.mean),
            standard_error: moves.map(|moves| moves.standard_error),
            both_won: self.moves.size(),
            only_ours_won: self.wins.count_of(1),
            only_theirs_won: self.wins.count_of(-1),
            scores: self.figures.means(),
            verdict: self.verdict(margin),
        }
    }
}

impl Difference {
    pub(super) fn moves(&self) -> Option<Mean> {
        Some(Mean { mean: self.mean?, standard_error: self.standard_error? })
    }
}
