//! The least harmful trip that starts with a given move, guesses and hits allowed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fogbound_engine::{Budget, Game, Status};
use rustc_hash::FxHashMap;

use super::chances::CELLS_PER_TRAP;
use crate::generator::forecast::{Forecast, Moment, Rehearsal};
use crate::generator::safe_player::SafePlayer;
use crate::rules::cell_set::CellSet;
use crate::solver::SureBurns;
use crate::{Direction, Event, Planet, Pos, Survey, Verdict};

/// Costs are in units of oxygen. These are far apart, so that trap risk counts first, then HP.
const CERTAIN_TRAP: u32 = 10_000;
pub(super) const HIT: u32 = 100;
const NO_WIN_IN_SIGHT: u32 = 2 * CERTAIN_TRAP;
/// Units of [`Budget`] for a place in space and time that a search visits.
const VISIT_WORK: u64 = 700;

/// What a move leads to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    pub(super) first: Direction,
    pub(super) to: Pos,
    /// The chance that this move springs a trap.
    pub(super) risk: f64,
    /// Whether this move meets a goblin, and whether lava reaches it.
    pub(super) goblin: bool,
    pub(super) lava: bool,
    pub(super) ends_the_game: bool,
    pub(super) runs_out_of_oxygen: bool,
    /// Whether the supplies last for `trip`. If not, it is only the first step.
    pub(super) can_win: bool,
    pub(super) trip: Trip,
    /// What the first step alone does.
    pub(super) first_harm: u32,
    /// Whether the work ran out, so that `trip` and `can_win` rest on a rough search, or on the first step alone.
    pub(super) is_rough: bool,
}

impl Outlook {
    /// What is sure to hurt on this move, besides a trap.
    pub(super) fn danger(&self) -> Option<&'static str> {
        self.goblin.then_some("a goblin").or(self.lava.then_some("lava"))
    }

    pub(super) fn cost(&self) -> u32 {
        let defeats = u32::from(!self.can_win) + u32::from(!self.can_win && self.ends_the_game);
        self.trip.harm + self.trip.oxygen + defeats * NO_WIN_IN_SIGHT
    }
}

/// A trip under way. The order of the fields is the order in which trips are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trip {
    /// Done so far, plus the lava ahead that no timing avoids.
    pub(super) harm: u32,
    /// Spent so far, plus `ahead`.
    pub(super) oxygen: u32,
    ahead: u32,
    /// The HP that it is sure to cost.
    pub(super) hits: u32,
    pos: Pos,
    moment: Moment,
    /// Whether it has read a new count, and so may hope that cells in doubt prove safe.
    hopeful: bool,
    /// The first cell that it enters unproved, with the chance of a trap in percent.
    pub(super) guess: Option<(Pos, u32)>,
}

/// How closely the trips are searched.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Thoroughness {
    EveryMoment,
    /// It cannot wait for an opening, but its work is in proportion to the map.
    EachCellOnce,
}

/// A first step, and the forecast after it if it changes that.
struct Start {
    outlook: Outlook,
    forecast: Option<Forecast>,
}

pub(super) struct Scout<'a> {
    safe_player: &'a SafePlayer<'a>,
    survey: &'a Survey,
    sure_burns: SureBurns,
}

impl<'a> Scout<'a> {
    /// The outlook of each of `moves` that is legal. They are all searched alike, so that they can be compared.
    pub(super) fn outlooks(
        safe_player: &'a SafePlayer<'a>,
        survey: &'a Survey,
        moves: &[Direction],
        budget: &Budget<'_>,
    ) -> Vec<Outlook> {
        let burning = &safe_player.groundwork.always_burning;
        let sure_burns = SureBurns::new(safe_player.view.map(), burning, budget);
        let scout = Self { safe_player, survey, sure_burns };
        let starts: Vec<_> = moves.iter().filter_map(|&first| scout.start(first, budget)).collect();
        let search_all = |thoroughness, budget: Budget<'_>| {
            let searched = starts.iter().map(|Start { outlook, forecast }| {
                let trip = match forecast {
                    Some(forecast) => scout.search(
                        Trip { moment: Forecast::NOW, ..outlook.trip },
                        forecast,
                        thoroughness,
                        &budget,
                    ),
                    None => scout.search(outlook.trip, safe_player.forecast, thoroughness, &budget),
                };
                let is_rough = thoroughness == Thoroughness::EachCellOnce;
                Outlook { can_win: trip.is_some(), trip: trip.unwrap_or(outlook.trip), is_rough, ..*outlook }
            });
            Some(searched.collect()).filter(|_| !budget.ran_out())
        };
        search_all(Thoroughness::EveryMoment, budget.part(budget.left() / 3 * 2))
            .or_else(|| search_all(Thoroughness::EachCellOnce, budget.part(u64::MAX)))
            .unwrap_or_else(|| starts.iter().map(|start| start.outlook).collect())
    }

    /// `None` if the move is illegal.
    fn start(&self, first: Direction, budget: &Budget<'_>) -> Option<Start> {
        let view = self.safe_player.view;
        let (grid, before) = (view.map().grid(), view.player());
        let to = view.map().walk(before.pos, first)?;

        // The forecast says only whether a cell hurts, so the first round is played by the real rules.
        budget.charge(Rehearsal::work_per_round(view));
        let known_trap = Some(to).filter(|&to| self.survey.verdict(to) == Verdict::Trapped);
        let (mut after, mut events) = (view.supposing(CellSet::of(grid, known_trap)), Vec::new());
        after.visible.clues.clear();
        Planet::apply(&mut after, &first, &mut events).ok()?;
        let hits = (before.hp - after.visible.player.hp) as u32;

        let (pos, moment) = (before.pos, Forecast::NOW);
        let harm = self.harm_ahead(pos);
        let start = Trip { harm, oxygen: 0, ahead: 0, hits: 0, pos, moment, hopeful: false, guess: None };
        let step =
            self.step(&start, to, hits - u32::from(known_trap.is_some()), None, self.safe_player.forecast);
        // A goblin that the first move has killed would still haunt the old forecast.
        let is_haunted = after.view().goblins().len() < view.goblins().len() && hits > 0;
        let forecast = (is_haunted && budget.left() > Forecast::max_work(view))
            .then(|| Forecast::new(after.view(), step.ahead, budget));
        let outlook = Outlook {
            first,
            to,
            risk: self.survey.risk(to),
            goblin: events
                .iter()
                .any(|e| matches!(e, Event::GoblinFought { .. } | Event::GoblinAttacked { .. })),
            lava: events.iter().any(|event| matches!(event, Event::PlayerBurned { .. })),
            ends_the_game: after.view().status() != Status::Playing,
            runs_out_of_oxygen: after.visible.player.oxygen <= 0 && after.visible.player.hp > 0,
            can_win: self.lasts(&step),
            trip: step,
            first_harm: step.harm - self.harm_ahead(to),
            is_rough: true,
        };
        Some(Start { outlook, forecast })
    }

    fn harm_ahead(&self, pos: Pos) -> u32 {
        HIT * self.sure_burns.from(pos)
    }

    fn lasts(&self, trip: &Trip) -> bool {
        let player = self.safe_player.view.player();
        (trip.oxygen as i32) < player.oxygen && (trip.hits as i32) < player.hp
    }

    /// `sprung` is a known trap that the trip has used up.
    fn step(&self, from: &Trip, to: Pos, hits: u32, sprung: Option<Pos>, forecast: &Forecast) -> Trip {
        let (risk, is_trap) = match sprung == Some(to) {
            true => (0.0, false),
            false => (self.survey.risk(to), self.survey.verdict(to) == Verdict::Trapped),
        };
        let is_guess = risk > 0.0 && !is_trap && !from.hopeful;
        let counted_risk = match from.guess {
            _ if is_trap || is_guess => risk,
            // One guess is no reason to hope that all the rest go well.
            Some(_) => (risk - 1.0 / f64::from(CELLS_PER_TRAP)).max(0.0) / 2.0,
            None => 0.0,
        };
        // Whole percents, so that cells of equal risk tie whatever the rounding.
        let percent = ((100.0 * counted_risk).round() as u32).max(is_guess.into());
        let ahead = self.safe_player.groundwork.bare_routes.oxygen_from(to).unwrap_or(0);
        let spent = self.safe_player.view.map().cell(from.pos).oxygen_cost() + u32::from(is_trap);
        Trip {
            harm: from.harm - self.harm_ahead(from.pos)
                + self.harm_ahead(to)
                + percent * (CERTAIN_TRAP / 100)
                + hits * HIT,
            oxygen: from.oxygen - from.ahead + spent + ahead,
            ahead,
            hits: from.hits + hits + u32::from(is_trap),
            pos: to,
            moment: forecast.after(from.moment),
            hopeful: from.hopeful || is_guess || self.safe_player.has_news(to),
            guess: from.guess.or(is_guess.then_some((to, percent))),
        }
    }

    /// The least harmful trip that the supplies last for. If the budget runs out, `None` proves nothing.
    fn search(
        &self,
        first: Trip,
        forecast: &Forecast,
        thoroughness: Thoroughness,
        budget: &Budget<'_>,
    ) -> Option<Trip> {
        let (map, lasts) = (self.safe_player.view.map(), |trip: &Trip| self.lasts(trip));
        self.safe_player.groundwork.bare_routes.oxygen_from(first.pos)?;
        let mut queue: BinaryHeap<_> = Some(first).filter(lasts).map(Reverse).into_iter().collect();
        let sprung = (self.survey.verdict(first.pos) == Verdict::Trapped).then_some(first.pos);
        let mut least_oxygen = FxHashMap::default();
        let place = |trip: &Trip| {
            let moment = if thoroughness == Thoroughness::EveryMoment { trip.moment } else { Forecast::NOW };
            (trip.pos, moment, trip.hopeful, trip.hits)
        };
        while let Some(Reverse(trip)) = queue.pop() {
            if trip.pos == map.grid().spaceship() {
                return Some(trip);
            }
            // Trips come in order of harm, so a later one is of use only if it has saved oxygen.
            let least = least_oxygen.entry(place(&trip)).or_insert(u32::MAX);
            if trip.oxygen < *least {
                *least = trip.oxygen;
                budget.spend(VISIT_WORK)?;
                let step = |to| {
                    let hits = forecast.hurts(to, trip.moment).into();
                    let next = self.step(&trip, to, hits, sprung, forecast);
                    // After one hit the forecast may be showing a dead goblin, so later ones are not sure.
                    Trip { hits: if trip.hits > first.hits { next.hits - hits } else { next.hits }, ..next }
                };
                let is_new =
                    |next: &Trip| least_oxygen.get(&place(next)).is_none_or(|&least| next.oxygen < least);
                queue.extend(map.exits(trip.pos).map(step).filter(lasts).filter(is_new).map(Reverse));
            }
        }
        None
    }
}
