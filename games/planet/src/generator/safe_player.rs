//! The safe player, by whom fairness is defined.
//!
//! It sees only the view, enters only cells proved safe, and never takes a hit. If such a way to the
//! spaceship exists, it takes the cheapest. Otherwise it goes to read a new count, at the cell that would
//! make the cheapest trip if no cell in doubt were trapped.
//!
//! Generated levels depend on its every move, so a change here changes what game IDs mean.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fogbound_engine::Budget;
use rustc_hash::FxHashSet;

use crate::generator::forecast::{Forecast, Moment, always_burning};
use crate::generator::inference::{Knowledge, Verdict};
use crate::generator::routes::Routes;
use crate::generator::shortcuts::{Shortcuts, Visit};
use crate::rules::cell_set::CellSet;
use crate::{Direction, Pos, View};

/// There is no waiting, so a cell is worth a visit only if the player can keep moving this long after.
const ESCAPE_ROUNDS: u32 = 6;
/// Places in space and time that one search may visit.
const MAX_VISITS: usize = 1 << 19;
/// Units of [`Budget`] for one of them.
const VISIT_WORK: u64 = 400;

/// The start of a harmless trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SafeTrip {
    pub(crate) first: Direction,
    /// The spaceship, or a cell with a count to read.
    pub(crate) target: Pos,
    /// For the whole trip, if the cells in doubt after the target prove safe.
    pub(crate) oxygen: u32,
}

/// What a safe player works out before a move, and mostly keeps for the next.
#[derive(Clone)]
pub(crate) struct Groundwork {
    pub(crate) knowledge: Knowledge,
    pub(crate) forecast: Forecast,
    pub(crate) always_burning: CellSet,
    /// Over the terrain alone.
    pub(crate) bare_routes: Routes,
    /// Round the known traps, and the cells that always burn.
    pub(crate) routes: Routes,
}

impl Groundwork {
    /// The most that [`Groundwork::new`] takes from a budget.
    pub(crate) fn max_work(view: View<'_>) -> u64 {
        3 * Routes::work(view.map().grid()) + Forecast::max_work(view)
    }

    /// The result is the same with any `earlier` groundwork or none, but that of the move before saves most work.
    pub(crate) fn new(
        view: View<'_>,
        knowledge: Knowledge,
        earlier: Option<Self>,
        budget: &Budget<'_>,
    ) -> Self {
        let map = view.map();
        let (forecast, always_burning, bare_routes, routes) = match earlier
            .filter(|own| own.forecast.is_of(map))
        {
            Some(Self { knowledge: known, forecast, always_burning, bare_routes, routes }) => {
                let still_hold = known.trapped.iter().all(|&pos| knowledge.verdict(pos) == Verdict::Trapped);
                (Some(forecast), always_burning, bare_routes, still_hold.then_some(routes))
            }
            None => {
                budget.charge(Routes::work(map.grid()));
                (None, always_burning(map), Routes::over(map, |_| true), None)
            }
        };
        let burning = always_burning.iter().take(if routes.is_some() { 0 } else { usize::MAX });
        let mut routes = routes.unwrap_or_else(|| bare_routes.clone());
        routes.close(map, burning.chain(knowledge.trapped.iter().copied()), budget);
        let ahead = bare_routes.oxygen_from(view.player().pos).unwrap_or(0);
        let forecast = forecast.and_then(|earlier| earlier.moved_on(view, ahead, budget));
        let forecast = forecast.unwrap_or_else(|| Forecast::new(view, ahead, budget));
        Self { knowledge, forecast, always_burning, bare_routes, routes }
    }
}

pub(crate) struct SafePlayer<'a> {
    pub(crate) view: View<'a>,
    pub(crate) knowledge: &'a Knowledge,
    pub(crate) forecast: &'a Forecast,
    pub(crate) groundwork: &'a Groundwork,
}

impl<'a> SafePlayer<'a> {
    pub(crate) fn new(view: View<'a>, groundwork: &'a Groundwork) -> Self {
        Self { view, knowledge: &groundwork.knowledge, forecast: &groundwork.forecast, groundwork }
    }

    /// The best plan that starts with one of `order`, the earliest on a tie, unless it takes over `limit` oxygen.
    pub(crate) fn plan(
        &self,
        order: &[Direction],
        limit: u32,
        shortcuts: Option<&mut Shortcuts>,
        budget: &Budget<'_>,
    ) -> Option<SafeTrip> {
        match self.plan_to_finish(order, u32::MAX, budget) {
            Some(plan) => (plan.oxygen <= limit).then_some(plan),
            None => self.plan_to_explore(order, limit, shortcuts, budget),
        }
    }

    pub(crate) fn plan_to_finish(
        &self,
        order: &[Direction],
        limit: u32,
        budget: &Budget<'_>,
    ) -> Option<SafeTrip> {
        let spaceship = self.view.map().grid().spaceship();
        // Without this check, the search would try every safe cell at every moment before it gave up.
        self.safe_ground_reaches(spaceship, budget)?
            .then(|| self.search(order, limit, None, budget, &|_, _| false))?
    }

    pub(crate) fn plan_to_explore(
        &self,
        order: &[Direction],
        limit: u32,
        shortcuts: Option<&mut Shortcuts>,
        budget: &Budget<'_>,
    ) -> Option<SafeTrip> {
        self.search(order, limit, shortcuts, budget, &|pos, moment| {
            self.has_news(pos) && self.can_keep_moving(pos, moment, ESCAPE_ROUNDS, budget)
        })
    }

    /// Whether the count at `pos` is unread, and covers a cell in doubt.
    pub(crate) fn has_news(&self, pos: Pos) -> bool {
        !self.view.is_visited(pos)
            && self.knowledge.around(pos, Verdict::InDoubt).any(|near| !self.knowledge.is_safe(near))
    }

    fn safe_ground_reaches(&self, goal: Pos, budget: &Budget<'_>) -> Option<bool> {
        let map = self.view.map();
        let (mut seen, mut pending) = (CellSet::of(map.grid(), [goal]), vec![goal]);
        while let Some(pos) = pending.pop() {
            if pos == self.view.player().pos {
                return Some(true);
            }
            budget.spend(VISIT_WORK / 12)?;
            pending.extend(map.exits(pos).filter(|&next| self.knowledge.is_safe(next) && seen.insert(next)));
        }
        Some(false)
    }

    fn can_keep_moving(&self, pos: Pos, moment: Moment, rounds: u32, budget: &Budget<'_>) -> bool {
        budget.charge(VISIT_WORK / 12);
        let (map, later) = (self.view.map(), self.forecast.after(moment));
        let may_enter = |next| self.knowledge.is_safe(next) && !self.forecast.hurts(next, moment);
        rounds == 0
            || pos == map.grid().spaceship()
            || map
                .exits(pos)
                .any(|next| may_enter(next) && self.can_keep_moving(next, later, rounds - 1, budget))
    }

    /// A* over cells and moments, to the spaceship. A trip keeps to safe cells until it meets a target,
    /// and from there on it hopes that cells in doubt will prove safe.
    pub(crate) fn search(
        &self,
        order: &[Direction],
        limit: u32,
        shortcuts: Option<&mut Shortcuts>,
        budget: &Budget<'_>,
        is_target: &dyn Fn(Pos, Moment) -> bool,
    ) -> Option<SafeTrip> {
        let (map, here) = (self.view.map(), self.view.player().pos);
        if self.groundwork.always_burning.contains(map.grid().spaceship()) {
            return None;
        }
        let step = |from: &Trip, to: Pos| {
            let (by_routes, moment) =
                (self.groundwork.routes.oxygen_from(to)?, self.forecast.after(from.moment));
            let allowed = from.target.is_some() || self.knowledge.is_safe(to);
            (allowed && !self.forecast.hurts(to, from.moment)).then(|| {
                let ahead = shortcuts.as_ref().map_or(by_routes, |known| {
                    known.least((to, moment, from.target.is_some())).max(by_routes)
                });
                let oxygen = from.oxygen - from.ahead + map.cell(from.pos).oxygen_cost() + ahead;
                Reverse(Trip { oxygen, ahead, pos: to, moment, ..*from })
            })
        };
        let start = Trip { oxygen: 0, rank: 0, ahead: 0, pos: here, moment: Forecast::NOW, target: None };
        let mut queue: BinaryHeap<_> = (order.iter().zip(0..))
            .filter_map(|(&direction, rank)| step(&Trip { rank, ..start }, map.walk(here, direction)?))
            .collect();
        let (mut seen, mut visits) = (FxHashSet::default(), Vec::new());
        while let Some(Reverse(mut trip)) =
            queue.pop().filter(|next| next.0.oxygen <= limit && seen.len() < MAX_VISITS)
        {
            let place = (trip.pos, trip.moment, trip.target.is_some());
            if !seen.insert(place) {
                continue;
            }
            budget.spend(VISIT_WORK)?;
            trip.target = trip.target.or_else(|| is_target(trip.pos, trip.moment).then_some(trip.pos));
            let mut is_settled = trip.pos == map.grid().spaceship();
            if let Some(known) = &shortcuts {
                let has_target = trip.target.is_some();
                visits.push(Visit { place, has_target, spent: trip.oxygen - trip.ahead });
                is_settled |= known.exact((trip.pos, trip.moment, has_target)) == Some(trip.ahead);
            }
            if is_settled {
                shortcuts.into_iter().for_each(|known| known.learn(self, trip.oxygen, &visits));
                let (first, target) = (order[usize::from(trip.rank)], trip.target.unwrap_or(trip.pos));
                return Some(SafeTrip { first, target, oxygen: trip.oxygen });
            }
            queue.extend(map.exits(trip.pos).filter_map(|to| step(&trip, to)));
        }
        None
    }
}

/// A trip under way. The order of the fields is the order in which trips are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Trip {
    /// Spent so far, plus `ahead`.
    oxygen: u32,
    /// The place of its first move in the order of preference.
    rank: u8,
    /// The least that is still to be spent.
    ahead: u32,
    pos: Pos,
    moment: Moment,
    target: Option<Pos>,
}
