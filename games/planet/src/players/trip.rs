//! The search that the built-in players share.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fogbound_engine::{Budget, Rng};
use rustc_hash::FxHashSet;

use crate::generator::forecast::{Forecast, Moment};
use crate::generator::routes::Routes;
use crate::{Direction, Pos, View};

/// Places in space and time that one search may visit.
const MAX_VISITS: usize = 1 << 16;
/// The rounds that a player looks past a goal, so as not to be cornered there.
const LOOKAHEAD: u32 = 6;

pub(super) fn forecast(view: View<'_>) -> Forecast {
    Forecast::new(view, view.player().oxygen as u32, &Budget::default())
}

/// What a player wants of a trip. Tolls and reluctance are in oxygen.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    pub(super) view: View<'a>,
    pub(super) routes: &'a Routes,
    /// `None` for a player who ignores goblins and lava.
    pub(super) forecast: Option<&'a Forecast>,
    /// How much the way on from the goal to the spaceship counts, up to [`Trip::FULL_PULL`].
    pub(super) pull: u32,
    /// What entering a cell costs. `None` keeps the player out.
    pub(super) toll: &'a dyn Fn(Pos) -> Option<u32>,
    /// What ending at a cell costs. `None` unless it is a goal.
    pub(super) reluctance: &'a dyn Fn(Pos) -> Option<u32>,
}

/// A part of a trip. The order of the fields is the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Leg {
    estimate: u32,
    /// The place of its first step in the shuffled directions.
    rank: usize,
    is_going_on: bool,
    oxygen: u32,
    tolls: u32,
    pos: Pos,
    moment: Moment,
}

impl Trip<'_> {
    pub(super) const FULL_PULL: u32 = 4;

    /// The first step of the cheapest harmless trip that leaves oxygen for the way on. Ties are broken at random.
    pub(super) fn first_step(&self, rng: &mut Rng) -> Option<Direction> {
        let (map, pos) = (self.view.map(), self.view.player().pos);
        let mut directions = Direction::ALL;
        rng.shuffle(&mut directions);
        let start =
            Leg { estimate: 0, rank: 0, is_going_on: true, oxygen: 0, tolls: 0, pos, moment: Forecast::NOW };
        let first = |rank| self.extend(Leg { rank, ..start }, map.walk(pos, directions[rank])?);
        let mut queue: BinaryHeap<_> = (0..directions.len()).filter_map(first).map(Reverse).collect();
        let mut seen = FxHashSet::default();
        while let Some(Reverse(leg)) = queue.pop()
            && seen.len() < MAX_VISITS
        {
            if !leg.is_going_on {
                return Some(directions[leg.rank]);
            }
            if !seen.insert((leg.pos, leg.moment)) {
                continue;
            }
            if let Some(reluctance) = (self.reluctance)(leg.pos)
                && self.can_move_on(leg.pos, leg.moment, LOOKAHEAD)
            {
                let estimate = leg.estimate + Self::FULL_PULL * reluctance;
                queue.push(Reverse(Leg { estimate, is_going_on: false, ..leg }));
            }
            queue.extend(map.exits(leg.pos).filter_map(|to| self.extend(leg, to)).map(Reverse));
        }
        None
    }

    fn extend(&self, from: Leg, to: Pos) -> Option<Leg> {
        let moment = self.enter(to, from.moment)?;
        let oxygen = from.oxygen + self.view.map().cell(from.pos).oxygen_cost();
        let tolls = from.tolls + (self.toll)(to)?;
        let ahead = self.routes.oxygen_from(to)?;
        let estimate = Self::FULL_PULL * (oxygen + tolls) + self.pull * ahead;
        let lasts = oxygen + ahead < self.view.player().oxygen as u32;
        lasts.then_some(Leg { estimate, oxygen, tolls, pos: to, moment, ..from })
    }

    /// The moment after a step onto `pos`, unless the player sees that it would hurt.
    fn enter(&self, pos: Pos, moment: Moment) -> Option<Moment> {
        let Some(forecast) = self.forecast else { return Some(moment) };
        (!forecast.hurts(pos, moment)).then(|| forecast.after(moment))
    }

    fn can_move_on(&self, pos: Pos, moment: Moment, rounds: u32) -> bool {
        let map = self.view.map();
        if rounds == 0 || pos == map.grid().spaceship() {
            return true;
        }
        let mut open = map.exits(pos).filter(|&to| (self.toll)(to).is_some());
        open.any(|to| self.enter(to, moment).is_some_and(|later| self.can_move_on(to, later, rounds - 1)))
    }
}
