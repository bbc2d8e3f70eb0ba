//! Whether a level can be won with no guess and no hit.

use fogbound_engine::{Budget, Game};

use crate::Direction::{self, Down, Left, Right, Up};
use crate::generator::inference::Knowledge;
use crate::generator::safe_player::{Groundwork, SafePlayer};
use crate::{Level, MAX_AMOUNT, Planet};

/// The ways in which safe players break ties between equally good moves.
pub(crate) const ORDERS: [[Direction; 4]; 8] = [
    [Up, Right, Down, Left],
    [Right, Up, Left, Down],
    [Down, Left, Up, Right],
    [Left, Down, Right, Up],
    [Up, Left, Down, Right],
    [Right, Down, Left, Up],
    [Down, Right, Up, Left],
    [Left, Up, Right, Down],
];

/// Cells that one run may survey, over all its rounds. A 64×64 level gets 4,096 rounds.
const MAX_SURVEYED: usize = 1 << 24;

/// The least oxygen with which `level` is fair, whatever oxygen it has now.
///
/// A level is fair if a safe player, who sees only the view and enters only cells proved safe, wins
/// without losing HP in each of eight fixed orders of breaking ties. `None` means that such a player
/// would have to guess or take a hit, or that the level is too large to tell.
pub fn oxygen_for_fair_play(level: &Level) -> Option<u32> {
    oxygen_for_fair_play_within(level, &Budget::new(10 * Budget::JOB))
}

/// As [`oxygen_for_fair_play`], with the work counted against `budget`. If that runs out, `None` proves nothing.
pub fn oxygen_for_fair_play_within(level: &Level, budget: &Budget<'_>) -> Option<u32> {
    worst_safe_run(level, MAX_AMOUNT - 1, &budget.part(u64::MAX)).map(|run| run.needed)
}

/// Supplies of oxygen, each with the 1 that a player must have left on arrival.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    /// What it took to win.
    pub(crate) needed: u32,
    /// What it took never to be following a plan that looked too long.
    pub(crate) planned: u32,
}

/// The worst of each figure over all orders, unless some run fails or plans to spend over `limit`.
pub(crate) fn worst_safe_run(level: &Level, limit: u32, budget: &Budget<'_>) -> Option<Run> {
    ORDERS.iter().try_fold(Run::default(), |worst, order| {
        let run = safe_run(level, order, limit, budget)?;
        Some(Run { needed: worst.needed.max(run.needed), planned: worst.planned.max(run.planned) })
    })
}

fn safe_run(level: &Level, order: &[Direction], limit: u32, budget: &Budget<'_>) -> Option<Run> {
    let mut state = Planet::start(level);
    state.visible.player.oxygen = MAX_AMOUNT as i32;
    let (mut events, mut planned, mut earlier) = (Vec::new(), 0, None);
    for _ in 0..MAX_SURVEYED / level.map().grid().area().max(1 << 12) {
        let player = state.visible.player;
        let spent = MAX_AMOUNT - player.oxygen as u32;
        if player.hp < level.map().hp().max(1) as i32 {
            return None;
        }
        if Planet::score(&state).is_some() {
            return Some(Run { needed: spent + 1, planned: planned + 1 });
        }
        let view = state.view();
        let groundwork = Groundwork::new(view, Knowledge::new(view, budget), earlier, budget);
        let plan = SafePlayer::new(view, &groundwork).plan(order, limit.checked_sub(spent)?, budget);
        let plan = plan.filter(|_| !budget.ran_out())?;
        earlier = Some(groundwork);
        planned = planned.max(spent + plan.oxygen);
        events.clear();
        Planet::apply(&mut state, &plan.first, &mut events).ok()?;
    }
    None
}
