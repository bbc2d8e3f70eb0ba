//! The paired difference between two contestants.

use fogbound_catalog::Entry;
use serde::Serialize;

use super::verdict::{Leads, Test, Verdict};
use crate::play::GameResult;
use crate::statistics::{Mean, Sample};
use crate::tally::{Figure, Figures};

/// Ours less theirs. Moves and scores count only where both won, as giving up takes few moves.
#[derive(Default)]
pub(super) struct Comparison {
    pub(super) leads: Leads,
    moves: Sample,
    figures: Figures,
    is_scored_by_moves: bool,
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
        self.leads.wins.add(i64::from(ours.is_win()) - i64::from(theirs.is_win()));
        let (Some(our_score), Some(their_score)) = (&ours.score, &theirs.score) else { return };
        let moves = ours.moves as i64 - theirs.moves as i64;
        self.moves.add(moves);
        let pairs =
            game.score_figures(our_score.merit).into_iter().zip(game.score_figures(their_score.merit));
        let gaps: Vec<_> = pairs.map(|((name, ours), (_, theirs))| (name, ours - theirs)).collect();
        self.leads.add_score(our_score.merit - their_score.merit, gaps.iter().map(|&(_, gap)| gap));
        self.figures.add(gaps);
        self.is_scored_by_moves = our_score.merit == -(ours.moves as i64);
    }

    pub(super) fn difference(&self, test: Test, is_one_game: bool) -> Difference {
        let copies = if is_one_game { self.leads.wins.size() as f64 } else { 1.0 };
        let moves = self.moves.mean_with_copies(copies);
        let verdict = match self.leads.verdict(test) {
            _ if is_one_game => None,
            Some(Verdict::BetterScore) if self.is_scored_by_moves => Some(Verdict::FewerMoves),
            Some(Verdict::WorseScore) if self.is_scored_by_moves => Some(Verdict::MoreMoves),
            verdict => verdict,
        };
        Difference {
            mean: moves.map(|moves| moves.mean),
            standard_error: moves.and_then(|moves| moves.standard_error),
            both_won: self.moves.size(),
            only_ours_won: self.leads.wins.count_of(1),
            only_theirs_won: self.leads.wins.count_of(-1),
            scores: self.figures.means(copies),
            verdict,
        }
    }
}

impl Difference {
    pub(super) fn moves(&self) -> Option<Mean> {
        Some(Mean { mean: self.mean?, standard_error: self.standard_error })
    }
}
