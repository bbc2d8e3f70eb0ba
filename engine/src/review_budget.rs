//! The limit of work for a whole review.

use crate::Budget;

/// Shares a review's work among its moves.
///
/// Some is there from the start, and each move adds a share. A move may take all that has gathered, up to one job's
/// budget. So an ordinary game is judged as hints would judge it, and a slow one is judged roughly, or in samples.
pub(crate) struct ReviewBudget<'a> {
    whole: Budget<'a>,
    granted: u64,
    share: u64,
}

impl<'a> ReviewBudget<'a> {
    const AT_THE_START: u64 = 2 * Budget::JOB;
    /// The sum of the shares, at most.
    const IN_SHARES: u64 = 20 * Budget::JOB;
    /// A whole share. With less than this, a verdict could not be trusted.
    const SHARE: u64 = Budget::JOB / 80;

    /// For a review of so many `moves`, within `budget`.
    pub(crate) fn new(budget: &'a Budget<'a>, moves: usize) -> Self {
        let share = Self::SHARE.min(Self::IN_SHARES / moves.max(1) as u64);
        Self { whole: budget.part(u64::MAX), granted: Self::AT_THE_START, share }
    }

    /// The budget of the next move, or `None` if it must be left out.
    pub(crate) fn next_move(&mut self) -> Option<Budget<'_>> {
        self.granted += self.share;
        let gathered = self.granted.saturating_sub(self.whole.spent());
        (gathered >= Self::SHARE).then(|| self.whole.part(gathered.min(Budget::JOB)))
    }
}

#[test]
fn a_review_takes_a_bounded_amount_however_much_its_moves_want() {
    for (moves, most_jobs) in [(1, 1), (200, 5), (1_000_000, 22)] {
        let budget = Budget::unlimited();
        let mut review = ReviewBudget::new(&budget, moves);
        let mut judged = Vec::new();
        for number in 0..moves {
            if let Some(part) = review.next_move() {
                part.charge(part.left());
                judged.push(number);
            }
        }
        assert!(budget.spent() <= most_jobs * Budget::JOB, "{moves}: {}", budget.spent());
        assert!(judged.last().unwrap() + moves / 100 + 1 >= moves, "the end of a game is judged too");
    }
}
