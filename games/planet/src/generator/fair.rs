//! Whether a level can be won with no guess and no hit.

use fogbound_engine::{Budget, Game};

use crate::Direction::{self, Down, Left, Right, Up};
use crate::generator::inference::Knowledge;
use crate::generator::inference::incremental::IncrementalInference;
use crate::generator::safe_player::{Groundwork, SafePlayer, SafeTrip};
use crate::generator::shortcuts::Shortcuts;
use crate::{Level, MAX_AMOUNT, Planet, View};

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
/// Units of [`Budget`] for a move, besides its inference, forecast and searches.
const MOVE_WORK: u64 = 2_000;

/// The least oxygen with which `level` is fair, whatever oxygen it has now.
///
/// A level is fair if a safe player, who sees only the view and enters only cells proved safe, wins
/// without losing HP in each of eight fixed orders of breaking ties. `None` means that such a player
/// gave up, or that the level is too large to tell. That serves a generator; [`crate::Fairness`] tries harder.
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
    let planner = Planner::new(Planet::start(level).view(), budget);
    ORDERS.iter().try_fold(Run::default(), |worst, order| {
        let run = safe_run(level, planner.clone(), order, limit, budget)?;
        Some(Run { needed: worst.needed.max(run.needed), planned: worst.planned.max(run.planned) })
    })
}

/// What a safe player needs who reads each count by itself. `None` if the level's oxygen is too little.
pub(super) fn oxygen_by_single_counts(level: &Level) -> Option<u32> {
    let (mut state, budget) = (Planet::start(level), &Budget::unlimited());
    let mut earlier = None;
    while !Planet::status(&state).is_over() {
        let view = state.view();
        let (knowledge, _) = Knowledge::from_single_counts(view, budget);
        let groundwork = Groundwork::new(view, knowledge, earlier, budget);
        let limit = view.player().oxygen as u32 - 1;
        let plan = SafePlayer::new(view, &groundwork).plan(&ORDERS[0], limit, None, budget)?;
        earlier = Some(groundwork);
        Planet::apply(&mut state, &plan.first, &mut Vec::new()).ok()?;
    }
    Planet::score(&state).map(|_| level.map().oxygen() - state.visible.player.oxygen as u32 + 1)
}

fn safe_run(
    level: &Level,
    mut planner: Planner,
    order: &[Direction],
    limit: u32,
    budget: &Budget<'_>,
) -> Option<Run> {
    let mut state = Planet::start(level);
    state.visible.player.oxygen = MAX_AMOUNT as i32;
    let (mut events, mut planned) = (Vec::new(), 0);
    for _ in 0..MAX_SURVEYED / level.map().grid().area().max(1 << 12) {
        let player = state.visible.player;
        let spent = MAX_AMOUNT - player.oxygen as u32;
        if player.hp < level.map().hp().max(1) as i32 {
            return None;
        }
        if Planet::score(&state).is_some() {
            return Some(Run { needed: spent + 1, planned: planned + 1 });
        }
        let plan = planner
            .plan(state.view(), order, limit.checked_sub(spent)?, budget)
            .filter(|_| !budget.ran_out())?;
        planned = planned.max(spent + plan.oxygen);
        events.clear();
        Planet::apply(&mut state, &plan.first, &mut events).ok()?;
    }
    None
}

/// The safe player of one run, with all that it keeps from move to move.
#[derive(Clone)]
pub(crate) struct Planner {
    inference: IncrementalInference,
    pub(crate) groundwork: Option<Groundwork>,
    shortcuts: Option<Shortcuts>,
}

impl Planner {
    /// Ready for the first move, so that every run can start with a copy.
    pub(crate) fn new(view: View<'_>, budget: &Budget<'_>) -> Self {
        let mut planner =
            Self { inference: IncrementalInference::new(view), groundwork: None, shortcuts: None };
        planner.plan(view, &[], 0, budget);
        planner
    }

    pub(crate) fn plan(
        &mut self,
        view: View<'_>,
        order: &[Direction],
        limit: u32,
        budget: &Budget<'_>,
    ) -> Option<SafeTrip> {
        budget.charge(MOVE_WORK + view.map().grid().area() as u64 / 8);
        let groundwork =
            Groundwork::new(view, self.inference.knowledge(view, budget), self.groundwork.take(), budget);
        let player = SafePlayer::new(view, self.groundwork.insert(groundwork));
        self.shortcuts = Shortcuts::new(&player, self.shortcuts.take(), budget);
        player.plan(order, limit, self.shortcuts.as_mut(), budget)
    }
}

#[cfg(test)]
mod tests {
    use fogbound_engine::Rng;

    use super::*;
    use crate::generator::{RECIPES, random_cell};
    use crate::{Cell, Grid, Patrol, Volcano};

    /// A draft, fair or not. An unruly one also has goblins that drift and die, and volcanoes of any frequency.
    fn draft(is_unruly: bool, rng: &mut Rng) -> Level {
        let grid = Grid::new(rng.between(7, 18) as u16, rng.between(7, 18) as u16);
        let mut level = std::iter::repeat_with(|| RECIPES[1].draft(grid, rng)).flatten().next().unwrap();
        let (map, start) = (std::sync::Arc::make_mut(&mut level.map), grid.start());
        for pos in (0..if is_unruly { 6 } else { 0 }).map(|_| random_cell(grid, rng)).collect::<Vec<_>>() {
            let is_taken =
                map.patrols.iter().any(|own| own.start == pos) || level.traps.iter().any(|own| own.0 == pos);
            if map.cell(pos) == Cell::Mountain {
                map.cells[grid.index(pos)] = Cell::Volcano;
                map.volcanoes.push(Volcano {
                    pos,
                    frequency: *rng.pick(&[1, 5, 7, 97]).unwrap(),
                    ground: Cell::Mountain,
                });
            } else if map.cell(pos).is_walkable() && !is_taken && pos != start && rng.chance(1, 3) {
                map.patrols.push(Patrol {
                    start: pos,
                    route: (0..3).map(|_| Direction::ALL[rng.below(4) as usize]).collect(),
                });
            }
        }
        level
    }

    #[test]
    fn a_run_that_reuses_its_work_plans_as_one_that_starts_afresh() {
        let (mut rng, mut plans) = (Rng::new(1), 0);
        for (order, case) in ORDERS.iter().cycle().zip(0..120) {
            let level = draft(case % 3 == 0, &mut rng);
            let (mut state, budget) = (Planet::start(&level), &Budget::unlimited());
            let mut run = Planner::new(state.view(), budget);
            while !Planet::status(&state).is_over() {
                let view = state.view();
                let groundwork = Groundwork::new(view, Knowledge::new(view, budget), None, budget);
                let plain = SafePlayer::new(view, &groundwork).plan(order, 80, None, budget);
                let step = |plan: SafeTrip| (plan.first, plan.oxygen);
                assert_eq!(
                    run.plan(view, order, 80, budget).map(step),
                    plain.map(step),
                    "round {} of\n{level}",
                    view.round()
                );
                let kept = run.groundwork.as_ref().unwrap();
                assert_eq!(kept.routes, groundwork.routes);
                assert!(
                    view.map()
                        .grid()
                        .cells()
                        .all(|pos| kept.knowledge.verdict(pos) == groundwork.knowledge.verdict(pos))
                );
                let Some(plan) = plain else { break };
                Planet::apply(&mut state, &plan.first, &mut Vec::new()).unwrap();
                plans += 1;
            }
        }
        assert!(plans > 2000, "{plans}");
    }
}
