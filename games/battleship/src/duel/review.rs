//! Grading one side's attacks in a duel, on what it could know when it chose them.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::Range;

use fogbound_engine::{Advisor, Budget, Move, ReviewBudget, ReviewedMove, Session, Side};

use crate::{Battleship, Chart, Duel, DuelAction, Odds, Square};

impl Duel {
    /// Each answered attack of `side`, numbered among the attacks of both. It is `None` before the end.
    ///
    /// `go_on` is asked before each attack, and `false` abandons the review.
    pub fn review(&self, side: Side, go_on: &mut dyn FnMut() -> bool) -> Option<Vec<ReviewedMove>> {
        self.review_within(side, &Budget::unlimited(), go_on)
    }

    /// As [`Duel::review`], with a [`ReviewBudget`] taken from `budget`. Cancelling that abandons the review.
    pub fn review_within(
        &self,
        side: Side,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Option<Vec<ReviewedMove>> {
        self.review_showing(side, budget, go_on, &mut |_| {})
    }

    /// As [`Duel::review_within`]. `show` gets each attack as soon as it is judged.
    pub fn review_showing(
        &self,
        side: Side,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
        show: &mut dyn FnMut(&ReviewedMove),
    ) -> Option<Vec<ReviewedMove>> {
        let Some(fleet) = self.fleet(side.other()) else { return self.is_over().then(Vec::new) };
        let mut review_budget = ReviewBudget::new(budget, self.view(side).attacks.shots().len());
        let (mut solo, mut reviewed) = (Session::<Battleship>::new(fleet), Vec::new());
        for salvo in self.salvos(side) {
            for (square, number) in salvo.squares.iter().zip(salvo.numbers.clone()) {
                if !go_on() || budget.is_cancelled() {
                    return None;
                }
                let verdict = match review_budget.next_move() {
                    Some(part) => salvo.judge(number, &solo, &part)?,
                    None => ReviewedMove::left_out(number, square),
                };
                show(&verdict);
                reviewed.push(verdict);
            }
            salvo.fire(&mut solo);
        }
        (!budget.is_cancelled()).then_some(reviewed)
    }

    /// The one attack of [`Duel::review`] that has this `number`.
    pub fn review_attack(&self, side: Side, number: usize, budget: &Budget<'_>) -> Option<ReviewedMove> {
        let mut solo = Session::<Battleship>::new(self.fleet(side.other())?);
        for salvo in self.salvos(side) {
            if salvo.numbers.contains(&number) {
                return salvo.judge(number, &solo, budget);
            }
            salvo.fire(&mut solo);
        }
        None
    }

    fn salvos(&self, side: Side) -> Vec<Salvo> {
        let (mut salvos, mut squares, mut answered) = (Vec::new(), Vec::new(), 0);
        for logged in self.session.log() {
            if let (true, Move::Action(DuelAction::Attack(square))) = (logged.side == side, &logged.played) {
                squares.push(*square);
            }
            let numbers = answered + 1..answered + 1 + logged.events.len();
            answered += logged.events.len();
            if logged.side == side && !numbers.is_empty() {
                salvos.push(Salvo { squares: std::mem::take(&mut squares), numbers, odds: OnceCell::new() });
            }
        }
        salvos
    }
}

/// Attacks that were chosen together. Under most rules that is one.
struct Salvo {
    squares: Vec<Square>,
    /// Of those that were answered, which stops when the fleet has sunk.
    numbers: Range<usize>,
    odds: OnceCell<Option<Odds>>,
}

impl Salvo {
    fn fire(&self, solo: &mut Session<Battleship>) {
        self.squares.iter().for_each(|&square| drop(solo.apply(square)));
    }

    fn judge(
        &self,
        number: usize,
        before: &Session<Battleship>,
        budget: &Budget<'_>,
    ) -> Option<ReviewedMove> {
        let mut verdict = before.review_action_within(&self.squares[number - self.numbers.start], budget)?;
        verdict.number = number;
        if self.squares.len() > 1
            && let Some(odds) = self.odds.get_or_init(|| Odds::within(before.view(), budget).ok())
        {
            judge_in_salvo(&mut verdict, &self.squares, before.view(), odds);
        }
        Some(verdict)
    }
}

/// Only one attack of a salvo can take the best square, so each is held against the last that a salvo of the
/// likeliest squares would take.
fn judge_in_salvo(verdict: &mut ReviewedMove, salvo: &[Square], chart: &Chart, odds: &Odds) {
    let mut likeliest: Vec<_> = chart.open_squares().collect();
    likeliest.sort_by_key(|&square| Reverse(odds.count(square)));
    likeliest.truncate(salvo.len());
    verdict.loss = (likeliest.last().map_or(0.0, |&last| odds.chance(last)) - verdict.value).max(0.0);
    verdict.grade = Battleship::SCALE.grade(verdict.loss);
    let better = likeliest.into_iter().find(|square| verdict.loss > 0.0 && !salvo.contains(square));
    verdict.better = better.map(|better| better.to_string());
    verdict.why = better
        .map(|better| format!("The salvo left it out, and its chance was {}.", odds.percentage(better)));
    verdict.evidence.clear();
}
