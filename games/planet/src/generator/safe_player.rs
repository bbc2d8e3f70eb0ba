//! The safe player, by whom fairness is defined.
//!
//! It sees only the view, enters only cells proved safe, and never takes a hit. If such a way to the
//! spaceship exists, it takes the cheapest. Otherwise it goes to read a new count, at the cell that would
//! make the cheapest trip if no cell in doubt were trapped.
//!
//! Generated levels depend on its every move, so a change here changes what game IDs mean.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::generator::forecast::{Forecast, Moment};
use crate::generator::inference::{Knowledge, Verdict};
use crate::generator::routes::Routes;
use crate::rules::cell_set::CellSet;
use crate::{Direction, Pos, View};

/// There is no waiting, so a cell is worth a visit only if the player can keep moving this long after.
const ESCAPE_ROUNDS: u32 = 6;
/// Places in space and time that one search may visit.
const MAX_VISITS: usize = 1 << 19;

/// The start of a harmless trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SafeTrip {
    pub(crate) first: Direction,
    /// The spaceship, or a cell with a count to read.
    pub(crate) target: Pos,
    /// For the whole trip, if the cells in doubt after the target prove safe.
    pub(crate) oxygen: u32,
}

/// What a safe player works out before a move.
pub(crate) struct SafePlayer<'a> {
    pub(crate) view: View<'a>,
    pub(crate) knowledge: Knowledge,
    pub(crate) forecast: Forecast,
    /// Round the known traps.
    pub(crate) routes: Routes<'a>,
}

impl<'a> SafePlayer<'a> {
    pub(crate) fn new(view: View<'a>) -> Self {
        let knowledge = Knowledge::new(view);
        let routes = Routes::over(view.map(), |pos| knowledge.verdict(pos) != Verdict::Trapped);
        Self { view, knowledge, forecast: Forecast::new(view), routes }
    }

    /// The best plan that starts with one of `order`, the earliest on a tie.
    pub(crate) fn plan(&self, order: &[Direction]) -> Option<SafeTrip> {
        self.plan_to_finish(order).or_else(|| self.plan_to_explore(order))
    }

    pub(crate) fn plan_to_finish(&self, order: &[Direction]) -> Option<SafeTrip> {
        let spaceship = self.view.map().grid().spaceship();
        // Without this check, the search would try every safe cell at every moment before it gave up.
        self.safe_ground_reaches(spaceship).then(|| self.search(order, |_, _| false))?
    }

    pub(crate) fn plan_to_explore(&self, order: &[Direction]) -> Option<SafeTrip> {
        self.search(order, |pos, moment| {
            self.has_news(pos) && self.can_keep_moving(pos, moment, ESCAPE_ROUNDS)
        })
    }

    /// Whether the count at `pos` is unread, and covers a cell in doubt.
    pub(crate) fn has_news(&self, pos: Pos) -> bool {
        !self.view.is_visited(pos)
            && self.knowledge.around(pos, Verdict::InDoubt).any(|near| !self.knowledge.is_safe(near))
    }

    fn safe_ground_reaches(&self, goal: Pos) -> bool {
        let map = self.view.map();
        let (mut seen, mut pending) = (CellSet::of(map.grid(), [goal]), vec![goal]);
        while let Some(pos) = pending.pop() {
            if pos == self.view.player().pos {
                return true;
            }
            pending.extend(map.exits(pos).filter(|&next| self.knowledge.is_safe(next) && seen.insert(next)));
        }
        false
    }

    fn can_keep_moving(&self, pos: Pos, moment: Moment, rounds: u32) -> bool {
        let (map, later) = (self.view.map(), self.forecast.after(moment));
        let may_enter = |next| self.knowledge.is_safe(next) && !self.forecast.hurts(next, moment);
        rounds == 0
            || pos == map.grid().spaceship()
            || map.exits(pos).any(|next| may_enter(next) && self.can_keep_moving(next, later, rounds - 1))
    }

    /// A* over cells and moments, to the spaceship. A trip keeps to safe cells until it meets a target,
    /// and from there on it hopes that cells in doubt will prove safe.
    fn search(&self, order: &[Direction], is_target: impl Fn(Pos, Moment) -> bool) -> Option<SafeTrip> {
        let (map, here) = (self.view.map(), self.view.player().pos);
        let step = |from: &Trip, to: Pos| {
            let ahead = self.routes.oxygen_from(to)?;
            let allowed = from.target.is_some() || self.knowledge.is_safe(to);
            (allowed && !self.forecast.hurts(to, from.moment)).then(|| {
                let oxygen = from.oxygen - from.ahead + map.cell(from.pos).oxygen_cost() + ahead;
                Reverse(Trip { oxygen, ahead, pos: to, moment: self.forecast.after(from.moment), ..*from })
            })
        };
        let start = Trip { oxygen: 0, rank: 0, ahead: 0, pos: here, moment: Forecast::NOW, target: None };
        let mut queue: BinaryHeap<_> = (order.iter().zip(0..))
            .filter_map(|(&direction, rank)| step(&Trip { rank, ..start }, map.walk(here, direction)?))
            .collect();
        let mut seen = FxHashSet::default();
        while let Some(Reverse(mut trip)) = queue.pop().filter(|_| seen.len() < MAX_VISITS) {
            if !seen.insert((trip.pos, trip.moment, trip.target.is_some())) {
                continue;
            }
            trip.target = trip.target.or_else(|| is_target(trip.pos, trip.moment).then_some(trip.pos));
            if trip.pos == map.grid().spaceship() {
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
