//! Hints and the worth of a move.
//!
//! While a safe way exists, the advisor is one of the safe players that the generator tries, so it wins
//! every generated level. Otherwise it weighs guesses and hits.

mod chances;
mod outlook;
mod proof;
mod puzzle;
mod reasons;
mod survey;

use fogbound_engine::{
    Advice, Advisor, AdvisorCache, Appraisal, Budget, BuiltInPlayer, Notation, Puzzle, ReviewedMove, Rng,
    Scale, Score,
};

pub(crate) use self::chances::draw_traps;
use self::outlook::{HIT, Outlook, Scout};
use self::reasons::Reasons;
pub use self::survey::Survey;
use crate::game::MERIT_OF_ONE_HP;
use crate::generator::fair::ORDERS;
use crate::generator::routes::Routes;
use crate::generator::safe_player::{Groundwork, SafePlayer, SafeTrip};
use crate::{Direction, Level, Planet, Solution, Solver, Verdict, View};

// The shares of a job's budget. They are fixed, so that a review gives the same advice as a hint.
/// For each of the two plans of a safe player, which is enough for any generated level.
const PLAN_WORK: u64 = Budget::JOB / 10;
/// For the outlooks of all the moves.
const OUTLOOK_WORK: u64 = Budget::JOB / 4;
/// For the proofs in a reason.
const REASON_WORK: u64 = Budget::JOB / 14;

/// What a lost HP counts as against par.
const OXYGEN_PER_HP: i64 = 10;

impl Advisor for Planet {
    const SLIPS: &'static [(&'static str, &'static str)] = &[
        ("trap", "Stepping on a proved trap"),
        ("guess", "Guessing without need"),
        ("goblin", "Walking into a goblin"),
        ("lava", "Walking into lava"),
        ("dead-end", "Leaving no safe way on"),
        ("detour", "Taking a detour"),
    ];
    const PUZZLE_PRESET: Option<&'static str> = Some("normal");
    /// A wasted step and the step back are doubtful; any risk or hit that could be avoided is a mistake.
    const SCALE: Scale = Scale::new("trap risk, HP and oxygen", 2.0, 100.0);

    const PLAYERS: &'static [BuiltInPlayer<Self>] = &[
        BuiltInPlayer::new("direct", || {
            Box::new(|view, rng| {
                Routes::over(view.map(), |_| true).direct_step(view.map(), view.player().pos, rng)
            })
        }),
        BuiltInPlayer::new("dodger", || Box::new(crate::players::dodger)),
        BuiltInPlayer::new("wary", || Box::new(crate::players::wary)),
        BuiltInPlayer::new("explorer", || Box::new(crate::players::explorer)),
        BuiltInPlayer::new("heedless", || Box::new(crate::players::heedless)),
    ];

    fn advise(view: View<'_>) -> Option<Advice<Direction>> {
        Self::advise_within(view, &Budget::default(), &AdvisorCache::default(), Notation::default())
    }

    fn appraise(view: View<'_>, direction: &Direction) -> Option<Appraisal<Direction>> {
        Self::appraise_within(
            view,
            direction,
            &Budget::default(),
            &AdvisorCache::default(),
            Notation::default(),
        )
    }

    fn advise_within(
        view: View<'_>,
        budget: &Budget<'_>,
        cache: &AdvisorCache,
        _: Notation,
    ) -> Option<Advice<Direction>> {
        decide(view, budget, cache, |decision, _| Some(decision.advice))
    }

    fn appraise_within(
        view: View<'_>,
        &direction: &Direction,
        budget: &Budget<'_>,
        cache: &AdvisorCache,
        _: Notation,
    ) -> Option<Appraisal<Direction>> {
        view.map().walk(view.player().pos, direction)?;
        decide(view, budget, cache, |decision, budget| decision.appraise(direction, budget))
    }

    fn for_par(view: View<'_>, _: &[ReviewedMove], _: Score) -> Option<Score> {
        let oxygen = i64::from(view.map().oxygen()) - i64::from(view.player().oxygen);
        let hp = i64::from(view.map().hp()) - i64::from(view.player().hp);
        let words = match hp {
            0 => format!("{oxygen} oxygen"),
            _ => format!("{oxygen} oxygen and {hp} HP (as {} more)", hp * OXYGEN_PER_HP),
        };
        Some(Score::new(-oxygen - hp * OXYGEN_PER_HP, words))
    }

    fn is_unbeatable(level: &Level, score: &Score, budget: &Budget<'_>) -> bool {
        let Solution::Win(best) = Solver::new().solve_within(level, budget) else { return false };
        best.is_optimal()
            && score.merit() == i64::from(best.hp()) * MERIT_OF_ONE_HP + i64::from(best.oxygen())
    }

    fn pose<'a>(view: Self::View<'a>, slip: Option<&Direction>) -> Option<Puzzle<'a>> {
        puzzle::pose(view, slip.copied())
    }

    fn stroll(view: View<'_>, rng: &mut Rng) -> Option<Direction> {
        puzzle::stroll(view, rng)
    }
}

/// The advice, and what it took to find it.
struct Decision<'a> {
    safe_player: &'a SafePlayer<'a>,
    survey: &'a Survey,
    advice: Advice<Direction>,
    basis: Basis,
    is_cut_short: bool,
}

enum Basis {
    Plan(SafeTrip),
    /// The outlook of each legal move.
    Gamble(Vec<Outlook>),
}

/// Gives the decision to `use_it`, as it borrows the groundwork, which then goes back to the cache.
fn decide<T>(
    view: View<'_>,
    budget: &Budget<'_>,
    cache: &AdvisorCache,
    use_it: impl FnOnce(Decision<'_>, &Budget<'_>) -> Option<T>,
) -> Option<T> {
    if view.status().is_over() {
        return None;
    }
    let survey = Survey::within(view, budget);
    // What the cache saves is not passed on to the searches, or it could change the advice.
    let for_searches = budget.left().saturating_sub(Groundwork::max_work(view));
    let groundwork = Groundwork::new(view, survey.knowledge.clone(), cache.take(), budget);
    let budget = &budget.part(for_searches);
    let outcome = Decision::new(&SafePlayer::new(view, &groundwork), &survey, budget)
        .and_then(|own| use_it(own, budget));
    cache.keep(groundwork);
    outcome
}

impl<'a> Decision<'a> {
    fn new(safe_player: &'a SafePlayer<'a>, survey: &'a Survey, budget: &Budget<'_>) -> Option<Self> {
        let searches = budget.part(u64::MAX);
        let basis = match harmless_plan(safe_player, &ORDERS[0], &searches) {
            Some(plan) => Basis::Plan(plan),
            None => {
                Basis::Gamble(Scout::outlooks(safe_player, survey, &ORDERS[0], &searches.part(OUTLOOK_WORK)))
            }
        };
        let proofs = budget.part(REASON_WORK);
        let mut reasons = Reasons::new(safe_player, &proofs);
        let advice = match &basis {
            &Basis::Plan(plan) => Advice::new(plan.first, reasons.for_plan(plan)),
            Basis::Gamble(outlooks) => {
                let best = outlooks.iter().min_by_key(|outlook| outlook.cost())?;
                Advice::new(best.first, reasons.for_gamble(best))
            }
        };
        let (advice, is_cut_short) =
            (advice.pointing_at(reasons.evidence()), searches.ran_out() || survey.caveat().is_some());
        let advice = if is_cut_short { advice.cut_short() } else { advice };
        Some(Self { safe_player, survey, advice, basis, is_cut_short })
    }

    fn appraise(self, direction: Direction, budget: &Budget<'_>) -> Option<Appraisal<Direction>> {
        let Self { safe_player, survey, advice, basis, is_cut_short } = self;
        let searches = budget.part(u64::MAX);
        let (outlooks, advised_plan, played_plan) = match basis {
            Basis::Gamble(outlooks) => (outlooks, None, None),
            Basis::Plan(plan) => {
                let (moves, played_plan) = match direction == plan.first {
                    true => (&[direction][..], Some(plan)),
                    false => (
                        &[direction, plan.first][..],
                        harmless_plan(safe_player, &[direction], &searches.part(PLAN_WORK)),
                    ),
                };
                (
                    Scout::outlooks(safe_player, survey, moves, &searches.part(OUTLOOK_WORK * 3 / 4)),
                    Some(plan),
                    played_plan,
                )
            }
        };
        let is_cut_short = is_cut_short || searches.ran_out();
        let outlook = |first| {
            outlooks
                .iter()
                .find(|own| own.first == first)
                .map(|own| Outlook { is_rough: is_cut_short, ..*own })
        };
        let (advised, played) = (outlook(advice.action)?, outlook(direction)?);
        // The advisor finishes safely when it can, so a hoped-for short cut does not raise the bar.
        let (advised_cost, advised_harm) =
            advised_plan.map_or((advised.cost(), advised.trip.harm), |plan| (plan.oxygen, 0));
        let cost = match played_plan {
            // A search that did not end is no ground for blame, but the harm of the step itself is.
            _ if is_cut_short => advised_cost + played.first_harm.saturating_sub(advised.first_harm),
            Some(plan) => plan.oxygen.min(played.cost()),
            // Saving some oxygen does not make up for a needless risk.
            None if played.trip.harm > advised_harm => played.cost().max(advised_cost + HIT),
            None => played.cost(),
        };
        let proofs = budget.part(REASON_WORK / 4);
        let mut reasons = Reasons::new(safe_player, &proofs);
        let remark = reasons.remark(&played, &advised, cost.saturating_sub(advised_cost));
        let is_hopeless = !advised.can_win && !played.can_win && reasons.why_hopeless().is_some();
        let mut appraisal = Appraisal::new(advice, -f64::from(advised_cost), -f64::from(cost), remark);
        (appraisal.evidence, appraisal.is_hopeless) = (reasons.evidence(), is_hopeless);
        appraisal.slip = Some(match played {
            Outlook { risk: 1.0, .. } => "trap",
            Outlook { goblin: true, .. } => "goblin",
            Outlook { lava: true, .. } => "lava",
            _ if played.risk > 0.0 => "guess",
            _ if cost >= advised_cost + HIT => "dead-end",
            _ => "detour",
        });
        Some(if is_cut_short { appraisal.cut_short() } else { appraisal })
    }
}

/// The safe player's plan, if the oxygen allows it.
fn harmless_plan(safe_player: &SafePlayer<'_>, order: &[Direction], budget: &Budget<'_>) -> Option<SafeTrip> {
    let limit = safe_player.view.player().oxygen as u32 - 1;
    // A safe player takes the spaceship's cell as safe, whatever the counts say.
    if safe_player.knowledge.verdict(safe_player.view.map().grid().spaceship()) == Verdict::Trapped {
        return None;
    }
    safe_player
        .plan_to_finish(order, limit, &budget.part(PLAN_WORK))
        .or_else(|| safe_player.plan_to_explore(order, limit, None, &budget.part(PLAN_WORK)))
}
