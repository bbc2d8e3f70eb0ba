//! Hints and the worth of a move.
//!
//! While a safe way exists, the advisor is one of the safe players that the generator tries, so it wins
//! every generated level. Otherwise it weighs guesses and hits.

mod chances;
mod outlook;
mod proof;
mod reasons;
mod survey;

use fogbound_engine::{Advice, Advisor, Appraisal, BuiltInPlayer, Scale};

pub(crate) use self::chances::draw_traps;
use self::outlook::{HIT, Scout};
use self::reasons::Reasons;
pub use self::survey::Survey;
use crate::generator::fair::ORDERS;
use crate::generator::routes::Routes;
use crate::generator::safe_player::{SafePlayer, SafeTrip};
use crate::{Direction, Planet, View};

impl Advisor for Planet {
    /// A wasted step and the step back are doubtful; any risk or hit that could be avoided is a mistake.
    const SCALE: Scale = Scale::new("trap risk, HP and oxygen", 2.0, 100.0);

    const PLAYERS: &'static [BuiltInPlayer<Self>] = &[BuiltInPlayer::new("direct", || {
        Box::new(|view, rng| Routes::over(view.map(), |_| true).direct_step(view.player().pos, rng))
    })];

    fn advise(view: View<'_>) -> Option<Advice<Direction>> {
        (!view.status().is_over()).then(|| advice(&SafePlayer::new(view)))?
    }

    fn appraise(view: View<'_>, &direction: &Direction) -> Option<Appraisal<Direction>> {
        if view.status().is_over() {
            return None;
        }
        let safe_player = SafePlayer::new(view);
        let (advice, scout) = (advice(&safe_player)?, Scout::new(&safe_player));
        let (advised, played) = (scout.outlook(advice.action)?, scout.outlook(direction)?);
        let planned = |direction| harmless_plan(&safe_player, &[direction]).map(|plan| plan.oxygen);
        // The advisor finishes safely when it can, so a hoped-for short cut does not raise the bar.
        let (advised_cost, advised_harm) =
            planned(advice.action).map_or((advised.cost(), advised.trip.harm), |oxygen| (oxygen, 0));
        let cost = match planned(direction) {
            Some(oxygen) => oxygen.min(played.cost()),
            // Saving some oxygen does not make up for a needless risk.
            None if played.trip.harm > advised_harm => played.cost().max(advised_cost + HIT),
            None => played.cost(),
        };
        let mut reasons = Reasons::new(&safe_player);
        let remark = reasons.remark(&played, &advised, cost.saturating_sub(advised_cost));
        let is_hopeless = !advised.can_win && !played.can_win;
        let mut appraisal = Appraisal::new(advice, -f64::from(advised_cost), -f64::from(cost), remark);
        (appraisal.evidence, appraisal.is_hopeless) = (reasons.evidence(), is_hopeless);
        Some(appraisal)
    }
}

fn advice(safe_player: &SafePlayer<'_>) -> Option<Advice<Direction>> {
    let mut reasons = Reasons::new(safe_player);
    if let Some(plan) = harmless_plan(safe_player, &ORDERS[0]) {
        return Some(Advice::new(plan.first, reasons.for_plan(plan)).pointing_at(reasons.evidence()));
    }
    let scout = Scout::new(safe_player);
    let best = ORDERS[0].iter().filter_map(|&direction| scout.outlook(direction)).min_by_key(|o| o.cost())?;
    Some(Advice::new(best.first, reasons.for_gamble(&best)).pointing_at(reasons.evidence()))
}

/// The safe player's plan, if the oxygen allows it.
fn harmless_plan(safe_player: &SafePlayer<'_>, order: &[Direction]) -> Option<SafeTrip> {
    let affordable = |plan: &SafeTrip| i64::from(plan.oxygen) < safe_player.view.player().oxygen.into();
    safe_player
        .plan_to_finish(order)
        .filter(affordable)
        .or_else(|| safe_player.plan_to_explore(order).filter(affordable))
}
