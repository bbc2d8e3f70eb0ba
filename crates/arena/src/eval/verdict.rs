//! Which of two players is better. The wins decide first, and then each figure of the score, in the game's order.

use std::iter;

use serde::Serialize;

use crate::statistics::Sample;

#[cfg(test)]
mod tests;

/// A lead that is too small to matter: one win, or one HP, in 50 games. The last figure has [`Test::margin`].
const NEGLIGIBLE_LEAD: f64 = 0.02;

/// The largest deficit that may still be possible for a player whom a later figure favours. It is wider than
/// [`NEGLIGIBLE_LEAD`], which 100 games can never prove.
const POSSIBLE_DEFICIT: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    MoreWins,
    FewerWins,
    BetterScore,
    WorseScore,
    /// A better score, in a game whose score is its number of moves.
    FewerMoves,
    MoreMoves,
    Equal,
}

#[derive(Clone, Copy)]
pub(super) struct Test {
    /// Whether the leads are looked at after every game.
    pub(super) is_sequential: bool,
    /// The lead in the score's last figure that is too small to matter.
    pub(super) margin: f64,
    /// Whether each seed is two duels, which count as one trial. They have no score.
    pub(super) is_of_duels: bool,
}

/// By how much our player did better than theirs on each seed.
#[derive(Default)]
pub(super) struct Leads {
    pub(super) wins: Sample,
    figures: Vec<Sample>,
}

impl Leads {
    /// Adds a game that both won. As in the game's own ranking, a figure counts only if those before it are tied.
    pub(super) fn add_score(&mut self, lead_in_merit: i64, gaps: impl ExactSizeIterator<Item = i64>) {
        self.figures.resize_with(gaps.len(), Sample::default);
        for (figure, gap) in self.figures.iter_mut().zip(gaps) {
            // More HP is better, and more attacks are worse. The merit knows which.
            figure.add(gap.abs() * lead_in_merit.signum());
            if gap != 0 {
                break;
            }
        }
    }

    /// Whether a run may end here. The score ends it only once the wins are proved to be about equal.
    pub(super) fn is_decided(&self, test: Test) -> bool {
        self.judge(test).is_some_and(|(_, is_equal_before)| is_equal_before)
    }

    /// The verdict at the end of a run.
    pub(super) fn verdict(&self, test: Test) -> Option<Verdict> {
        self.judge(test).map(|(verdict, _)| verdict)
    }

    /// The verdict, and whether all that comes before the deciding figure is proved to be about equal.
    fn judge(&self, test: Test) -> Option<(Verdict, bool)> {
        let mut may_favour_ours = true;
        let mut may_favour_theirs = true;
        let mut is_equal = true;
        let games_of_a_seed = if test.is_of_duels { 2.0 } else { 1.0 };
        for (place, leads) in iter::once(&self.wins).chain(&self.figures).enumerate() {
            let [least, most] = leads.interval(test.is_sequential, games_of_a_seed)?;
            if least > 0.0 {
                let verdict = if place == 0 { Verdict::MoreWins } else { Verdict::BetterScore };
                return may_favour_ours.then_some((verdict, is_equal));
            }
            if most < 0.0 {
                let verdict = if place == 0 { Verdict::FewerWins } else { Verdict::WorseScore };
                return may_favour_theirs.then_some((verdict, is_equal));
            }
            let lead = leads.mean()?.mean;
            may_favour_ours &= lead >= 0.0 && least > -POSSIBLE_DEFICIT;
            may_favour_theirs &= lead <= 0.0 && most < POSSIBLE_DEFICIT;
            let is_last_figure = place > 0 && place == self.figures.len();
            let margin = if is_last_figure { test.margin } else { NEGLIGIBLE_LEAD };
            is_equal &= -margin < least && most < margin;
        }
        // Two players who never both won have shown no score.
        (is_equal && (test.is_of_duels || !self.figures.is_empty())).then_some((Verdict::Equal, true))
    }
}
