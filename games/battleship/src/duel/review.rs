//! Grading one side's attacks in a duel, on what it could know when it chose them.

use std::cmp::Reverse;

use fogbound_engine::{Advisor, Budget, Move, ReviewedMove, Session, Side, sort};

use crate::{Battleship, Chart, Duel, DuelAction, Odds, Square};

impl Duel {
    /// Each answered attack of `side`, numbered among the attacks of both. It is `None` before the end.
    ///
    /// `go_on` is asked before each attack, and `false` abandons the review.
    pub fn review(&self, side: Side, go_on: &mut dyn FnMut() -> bool) -> Option<Vec<ReviewedMove>> {
        self.review_within(side, &Budget::unlimited(), go_on)
    }

    /// As [`Duel::review`]. Each attack gets one job's part of `budget`, and cancelling that abandons the review.
    pub fn review_within(
        &self,
        side: Side,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Option<Vec<ReviewedMove>> {
        let Some(fleet) = self.fleet(side.other()) else { return self.is_over().then(Vec::new) };
        let (mut solo, mut reviewed) = (Session::<Battleship>::new(fleet), Vec::new());
        let (mut salvo, mut answered) = (Vec::new(), 0);
        for logged in self.session.log() {
            if let (true, Move::Action(DuelAction::Attack(square))) = (logged.side == side, &logged.played) {
                salvo.push(*square);
            }
            if logged.side == side && !logged.events.is_empty() {
                let odds = (salvo.len() > 1)
                    .then(|| Odds::within(solo.view(), &budget.part(Budget::JOB)).ok())
                    .flatten();
                for (square, number) in salvo[..logged.events.len()].iter().zip(answered + 1..) {
                    let mut verdict = go_on()
                        .then(|| solo.review_action_within(square, &budget.part(Budget::JOB)))?
                        .filter(|_| !budget.is_cancelled())?;
                    verdict.number = number;
                    odds.iter().for_each(|odds| judge_in_salvo(&mut verdict, &salvo, solo.view(), odds));
                    reviewed.push(verdict);
                }
                salvo.drain(..).for_each(|square| drop(solo.apply(square)));
            }
            answered += logged.events.len();
        }
        Some(reviewed)
    }
}

/// Only one attack of a salvo can take the best square, so each is held against the last that a salvo of the
/// likeliest squares would take.
fn judge_in_salvo(verdict: &mut ReviewedMove, salvo: &[Square], chart: &Chart, odds: &Odds) {
    let mut likeliest: Vec<_> = chart.open_squares().collect();
    sort::by_key(&mut likeliest, |&square| Reverse(odds.count(square)));
    likeliest.truncate(salvo.len());
    verdict.loss = (likeliest.last().map_or(0.0, |&last| odds.chance(last)) - verdict.value).max(0.0);
    verdict.grade = Battleship::SCALE.grade(verdict.loss);
    let better = likeliest.into_iter().find(|square| verdict.loss > 0.0 && !salvo.contains(square));
    verdict.better = better.map(|better| better.to_string());
    verdict.why = better
        .map(|better| format!("The salvo left it out, and its chance was {}.", odds.percentage(better)));
    verdict.evidence.clear();
}
