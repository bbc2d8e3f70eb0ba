//! Grading a finished game, move by move, on what the player could know at the time.

use std::fmt::{self, Display};

use serde::Serialize;
use ts_rs::TS;

use crate::par::Yardstick;
use crate::review_budget::ReviewBudget;
use crate::{Advisor, AdvisorCache, Appraisal, Budget, Move, Par, Scale, Session, Status};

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
    /// The cells of the board that `remark` and `why` reason from, each as its row and column.
    pub evidence: Vec<(u16, u16)>,
    /// Whether the game could no longer be won. Such a move counts for nothing, whatever its `grade`.
    pub already_lost: bool,
    /// False if the work ran out before there was a verdict. Such a move counts for nothing either.
    pub judged: bool,
    /// Which of [`Advisor::SLIPS`] it was, unless it was good.
    pub slip: Option<&'static str>,
}

impl ReviewedMove {
    fn left_out(number: usize, played: &impl Display) -> Self {
        Self {
            number,
            played: played.to_string(),
            value: 0.0,
            loss: 0.0,
            grade: Grade::Good,
            remark: "The review reached its limit of work, so this move is not judged.".to_owned(),
            better: None,
            why: None,
            evidence: Vec::new(),
            already_lost: false,
            judged: false,
            slip: None,
        }
    }

    /// Whether its grade goes into the accuracy.
    pub fn counts(&self) -> bool {
        self.judged && !self.already_lost
    }
}

/// The verdict on a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The unit of values and losses, and the thresholds of the grades.
    pub scale: Scale,
    /// The share of good moves among those that count, from 0 to 1. `None` if there were none.
    pub accuracy: Option<f64>,
    /// The number of the move with the largest loss, the first of equals. `None` if all were good.
    pub turning_point: Option<usize>,
    /// Every move that stands, but for resigning.
    pub moves: Vec<ReviewedMove>,
    /// Why the game ended.
    pub ending: String,
    /// What else the game has to say of it, such as how much was luck.
    pub commentary: Vec<String>,
    /// How it compares with par. A game for two has none.
    pub par: Option<Par>,
}

impl Review {
    /// What a review says if [`Session::played_by_advisor`] runs out of work.
    pub const ADVISOR_LEFT_OUT: &'static str =
        "The advisor's own game on this level reached the limit of work, so its result is not known.";

    pub(crate) fn new(
        scale: Scale,
        moves: Vec<ReviewedMove>,
        ending: String,
        commentary: Vec<String>,
    ) -> Self {
        let counted = moves.iter().filter(|reviewed| reviewed.counts()).count();
        let slips = moves.iter().filter(|reviewed| reviewed.counts() && reviewed.grade != Grade::Good);
        let accuracy = (counted > 0).then(|| (counted - slips.clone().count()) as f64 / counted as f64);
        let turning_point = slips.min_by(|a, b| b.loss.total_cmp(&a.loss)).map(|reviewed| reviewed.number);
        Self { scale, accuracy, turning_point, moves, ending, commentary, par: None }
    }

    /// How many moves got `grade`, of those that count.
    pub fn count(&self, grade: Grade) -> usize {
        self.moves.iter().filter(|reviewed| reviewed.grade == grade && reviewed.counts()).count()
    }
}

impl<G: Advisor> Session<G> {
    /// Grades the game, or gives `None` if it has not ended, as the review would hold hints.
    ///
    /// `go_on` is asked before each move, so it can show progress; `false` abandons the review.
    pub fn review(&self, mut go_on: impl FnMut() -> bool) -> Option<Review> {
        self.review_showing(&Budget::unlimited(), &mut go_on, &mut |_| {})
    }

    /// As [`Session::review`], with its limit of work taken from `budget`. Cancelling that abandons the review.
    /// `show` gets each move in order, as soon as its verdict is final.
    pub fn review_showing(
        &self,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
        show: &mut dyn FnMut(&ReviewedMove),
    ) -> Option<Review> {
        let ending = self.ending()?;
        let actions: Vec<_> = self.moves()[..self.position()].iter().filter_map(Move::action).collect();
        let (mut state, mut applied) = (self.start(), 0);
        let judge = |index: usize, budget: &Budget<'_>| {
            for action in &actions[applied..index] {
                G::apply(&mut state, action, &mut Vec::new())
                    .expect("a move that applied once applies again");
            }
            applied = index;
            self.review_move(G::view(&state), actions[index], index + 1, budget)
        };
        let moves = judge_moves(&actions, self.status() == Status::Won, budget, go_on, show, judge)?;
        let mut is_abandoned = false;
        let mut advised = Vec::new();
        let mut is_wanted = || {
            is_abandoned = !go_on();
            !is_abandoned
        };
        // If the work ran out on the player's moves, it would on the advisor's too.
        let mut ended = None;
        if moves.iter().all(|reviewed| reviewed.judged) {
            ended = self.advisors_game(moves.len(), budget, &mut is_wanted, Some(&mut advised));
        }
        let mut is_asked = false;
        let mut commentary = G::commentary(self.view(), &moves, &mut || {
            is_asked = true;
            G::score(ended.as_ref()?)
        });
        commentary.extend((is_asked && ended.is_none()).then(|| Review::ADVISOR_LEFT_OUT.to_owned()));
        let par = Some(self.par(&moves, ended.as_ref(), &advised, budget));
        (!is_abandoned && !budget.is_cancelled())
            .then(|| Review { par, ..Review::new(G::SCALE, moves, ending, commentary) })
    }

    /// The advisor's game had the `advised` moves, and `ended` there unless the work ran out.
    fn par(
        &self,
        moves: &[ReviewedMove],
        ended: Option<&G::State>,
        advised: &[ReviewedMove],
        budget: &Budget<'_>,
    ) -> Par {
        let own = self.score().map(|score| G::for_par(self.view(), moves, score));
        let yardstick = match ended.map(|state| (state, G::score(state))) {
            _ if own == Some(None) => Yardstick::Unknown,
            None => Yardstick::Unknown,
            Some((_, None)) => Yardstick::Lost,
            Some((state, Some(score))) => {
                G::for_par(G::view(state), advised, score).map_or(Yardstick::Unknown, Yardstick::Won)
            }
        };
        let has_resigned = moves.len() < self.position();
        let mut par = Par::new::<G>(own.flatten(), yardstick, moves, has_resigned);
        if self.score().is_some_and(|own| G::is_unbeatable(self.level(), &own, &budget.part(Budget::JOB / 4)))
        {
            par.words += " No win on this level is better.";
        }
        par
    }

    /// The verdict that `action` would get as the next move, or `None` if it does not apply. It holds a hint.
    pub fn review_action(&self, action: &G::Action) -> Option<ReviewedMove> {
        self.review_action_within(action, &Budget::default())
    }

    /// As [`Session::review_action`], with the work counted against `budget`.
    pub fn review_action_within(&self, action: &G::Action, budget: &Budget<'_>) -> Option<ReviewedMove> {
        self.review_move(self.view(), action, self.position() + 1, budget)
    }

    /// How this level ends if every hint is followed, for a review of so many `reviewed` moves.
    ///
    /// The work that it may take grows with the first 64 of them, so that the review of a short game is short.
    /// `None` if that runs out, or `go_on` says no.
    pub fn played_by_advisor(
        &self,
        reviewed: usize,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Option<G::State> {
        self.advisors_game(reviewed, budget, go_on, None)
    }

    /// The same, with each of its moves judged and put into `judged`.
    fn advisors_game(
        &self,
        reviewed: usize,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
        mut judged: Option<&mut Vec<ReviewedMove>>,
    ) -> Option<G::State> {
        let budget = budget.part(3 * Budget::JOB + reviewed.min(64) as u64 * Budget::JOB / 8);
        let mut state = self.start();
        // With the session's cache, how far the budget goes would depend on what was asked before.
        let cache = AdvisorCache::default();
        while !G::status(&state).is_over() {
            // A hint with less than a whole job's budget would not be the advisor's own.
            if budget.left() < Budget::JOB || !go_on() {
                return None;
            }
            let advice =
                G::advise_within(G::view(&state), &budget.part(Budget::JOB), &cache, self.notation())?;
            if let Some(judged) = judged.as_deref_mut() {
                let (view, part) = (G::view(&state), budget.part(Budget::JOB));
                let appraisal = G::appraise_within(view, &advice.action, &part, &cache, self.notation())?;
                judged.push(graded(appraisal, G::SCALE, &advice.action, judged.len() + 1));
            }
            G::apply(&mut state, &advice.action, &mut Vec::new()).ok()?;
        }
        Some(state)
    }

    fn review_move(
        &self,
        view: G::View<'_>,
        action: &G::Action,
        number: usize,
        budget: &Budget<'_>,
    ) -> Option<ReviewedMove> {
        let appraisal = G::appraise_within(view, action, budget, &self.advisor_cache, self.notation())?;
        Some(graded(appraisal, G::SCALE, action, number))
    }
}

/// Shares the work of a review among its `actions`. `judge` gets the index of each that there is work for, in order.
pub(crate) fn judge_moves(
    actions: &[&impl Display],
    is_won: bool,
    budget: &Budget<'_>,
    go_on: &mut dyn FnMut() -> bool,
    show: &mut dyn FnMut(&ReviewedMove),
    mut judge: impl FnMut(usize, &Budget<'_>) -> Option<ReviewedMove>,
) -> Option<Vec<ReviewedMove>> {
    let mut review_budget = ReviewBudget::new(budget, actions.len());
    let (mut moves, mut shown) = (Vec::new(), 0);
    for (index, action) in actions.iter().enumerate() {
        if budget.is_cancelled() || !go_on() {
            return None;
        }
        let verdict = review_budget.next_move().and_then(|part| judge(index, &part));
        moves.push(verdict.unwrap_or_else(|| ReviewedMove::left_out(index + 1, action)));
        // A move counts as already lost only if the game was lost and no later position could be won.
        if is_won || !moves[shown].already_lost || moves[index].counts() {
            for reviewed in &mut moves[shown..] {
                reviewed.already_lost = false;
                show(reviewed);
            }
            shown = moves.len();
        }
    }
    moves[shown..].iter().for_each(show);
    Some(moves)
}

pub(crate) fn graded<Action: Display>(
    mut appraisal: Appraisal<Action>,
    scale: Scale,
    action: &Action,
    number: usize,
) -> ReviewedMove {
    let loss = appraisal.loss();
    let grade = scale.grade(loss);
    let judged = appraisal.is_verdict();
    if grade != Grade::Good {
        appraisal.evidence.extend(appraisal.advice.evidence);
        appraisal.evidence.sort();
        appraisal.evidence.dedup();
    }
    let (better, why) =
        (loss > 0.0).then(|| (appraisal.advice.action.to_string(), appraisal.advice.why)).unzip();
    ReviewedMove {
        number,
        played: action.to_string(),
        value: appraisal.value,
        loss,
        grade,
        remark: appraisal.remark,
        better,
        why,
        evidence: appraisal.evidence,
        already_lost: appraisal.is_hopeless,
        judged,
        slip: appraisal.slip.filter(|_| grade != Grade::Good),
    }
}
