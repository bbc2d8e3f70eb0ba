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
    both_won: u64,
    only_ours_won: u64,
    only_theirs_won: u64,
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
    /// Adds all of a game but the lead in wins, which goes by the seed. A duel has no `game`.
    pub(super) fn add(&mut self, ours: &GameResult, theirs: &GameResult, game: Option<&Entry>) {
        match (ours.is_win(), theirs.is_win()) {
            (true, true) => self.both_won += 1,
            (true, false) => self.only_ours_won += 1,
            (false, true) => self.only_theirs_won += 1,
            (false, false) => {}
        }
        if let Some((ours, theirs)) = ours.moves_of_win().zip(theirs.moves_of_win()) {
            self.moves.add(ours - theirs);
        }
        let (Some(game), Some(our_score), Some(their_score)) = (game, &ours.score, &theirs.score) else {
            return;
        };
        let pairs =
            game.score_figures(our_score.merit).into_iter().zip(game.score_figures(their_score.merit));
        let gaps: Vec<_> = pairs.map(|((name, ours), (_, theirs))| (name, ours - theirs)).collect();
        self.leads.add_score(our_score.merit - their_score.merit, gaps.iter().map(|&(_, gap)| gap));
        self.figures.add(gaps);
        self.is_scored_by_moves = our_score.merit == -(ours.moves as i64);
    }

    /// `repeats` is how often each game was played, if neither player met any chance.
    pub(super) fn difference(&self, test: Test, repeats: Option<f64>) -> Difference {
        let copies = repeats.unwrap_or(1.0);
        let moves = self.moves.mean_with_copies(copies);
        let verdict = match self.leads.verdict(test) {
            _ if repeats.is_some() => None,
            Some(Verdict::BetterScore) if self.is_scored_by_moves => Some(Verdict::FewerMoves),
            Some(Verdict::WorseScore) if self.is_scored_by_moves => Some(Verdict::MoreMoves),
            verdict => verdict,
        };
        Difference {
            mean: moves.map(|moves| moves.mean),
            standard_error: moves.and_then(|moves| moves.standard_error),
            both_won: self.both_won,
            only_ours_won: self.only_ours_won,
            only_theirs_won: self.only_theirs_won,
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
