//! Grading one side's play in a finished game for two.

use super::{Side, TwoPlayerPresentation, Versus};
use crate::review::{graded, judge_moves};
use crate::{AdvisorCache, Budget, Move, Refusal, Review, ReviewedMove, Rng, Status};

impl<G: TwoPlayerPresentation> Versus<G> {
    /// As [`crate::Session::review_showing`], for the [open moves](super::TwoPlayerSession::open_moves) of `side`.
    pub fn review(
        &self,
        side: Side,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
        show: &mut dyn FnMut(&ReviewedMove),
    ) -> Option<Review> {
        let ending = self.verdict()?;
        let (log, places) = (self.session().log(), self.session().open_moves(side));
        let actions: Vec<_> = places.iter().filter_map(|&place| log[place].played.action()).collect();
        let cache = AdvisorCache::default();
        let judge = |index: usize, budget: &Budget<'_>| {
            self.judge(&self.after(places[index]), side, index, actions[index], budget, &cache)
        };
        let is_won = self.session().status(side) == Status::Won;
        let moves = judge_moves(&actions, is_won, budget, go_on, show, judge)?;
        let commentary = G::commentary(self, side, budget, go_on);
        (!budget.is_cancelled()).then(|| Review::new(G::SCALE, moves, ending, commentary))
    }

    /// The verdict that `action` would get after so many open `moves` of `side`.
    ///
    /// # Errors
    /// If it could not have been played there.
    pub fn review_action(
        &self,
        side: Side,
        moves: usize,
        action: &str,
        budget: &Budget<'_>,
    ) -> Result<Option<ReviewedMove>, Refusal> {
        let before = self.after(self.session().open_moves(side).get(moves).copied().unwrap_or(usize::MAX));
        let tried = before.session().clone().play(side, action, &mut Rng::new(0));
        tried.map_err(|error| self.refusal(error))?;
        let cache = AdvisorCache::default();
        Ok(action.parse().ok().and_then(|action| self.judge(&before, side, moves, &action, budget, &cache)))
    }

    /// `action` takes the place of the open move at `index`, among the others of its turn.
    fn judge(
        &self,
        before: &Self,
        side: Side,
        index: usize,
        action: &G::Action,
        budget: &Budget<'_>,
        cache: &AdvisorCache,
    ) -> Option<ReviewedMove> {
        let (log, places) = (self.session().log(), self.session().open_moves(side));
        let mut turns = places.split_inclusive(|&place| !log[place].events.is_empty());
        let own = places.get(index)?;
        let others = turns.find(|turn| turn.contains(own))?.iter().filter(|&place| place != own);
        let others = others.map(|&place| &log[place].played).filter_map(Move::action);
        let turn: Vec<_> = others.chain([action]).cloned().collect();
        let appraisal =
            G::appraise(before.session().view(side), action, &turn, budget, cache, self.notation())?;
        Some(graded(appraisal, G::SCALE, action, index + 1))
    }
}
