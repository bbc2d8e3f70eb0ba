//! Where goblins and lava will be, worked out from a view by running the real rules ahead.

use std::collections::VecDeque;
use std::sync::Arc;

use fogbound_engine::Budget;

use crate::rules::cell_set::CellSet;
use crate::rules::engine::Engine;
use crate::{Event, Goblin, Map, Pos, State, View};

/// The planet left to itself: no player to run into.
#[derive(Clone)]
pub(crate) struct Rehearsal {
    pub(crate) state: State,
    events: Vec<Event>,
    /// An earlier moment to compare with, moved ever more rarely, so that any cycle is found.
    anchor: (u32, Vec<Goblin>),
    rounds: u32,
}

impl Rehearsal {
    /// With no traps.
    pub(crate) fn new(view: View<'_>) -> Self {
        Self::of(view.supposing(CellSet::new(view.map().grid())))
    }

    pub(crate) fn of(mut state: State) -> Self {
        state.visible.player.pos = Pos::new(u16::MAX, u16::MAX);
        Self { anchor: (0, state.visible.goblins.clone()), state, events: Vec::new(), rounds: 0 }
    }

    /// The units of [`Budget`] that a round takes, at most.
    pub(crate) fn work_per_round(view: View<'_>) -> u64 {
        30 + 18 * view.goblins().len() as u64 + 60 * view.map().volcanoes().len() as u64
    }

    pub(crate) fn goblins(&self) -> &[Goblin] {
        &self.state.visible.goblins
    }

    pub(crate) fn play_round(&mut self) -> &[Event] {
        if self.rounds >= 32 && self.rounds.is_power_of_two() {
            self.anchor = (self.rounds, self.state.visible.goblins.clone());
        }
        self.rounds += 1;
        self.events.clear();
        Engine::new(&mut self.state, &mut self.events).run_planet();
        &self.events
    }

    /// An earlier round of the rehearsal after which the goblins stood just as they do now.
    pub(crate) fn goblins_repeat(&self) -> Option<u32> {
        (self.rounds > self.anchor.0 && self.anchor.1 == self.goblins()).then_some(self.anchor.0)
    }

    /// Whether the volcanoes count down just as they did after round `since` of the rehearsal.
    pub(crate) fn volcanoes_repeat(&self, since: u32) -> bool {
        let volcanoes = self.state.visible.map.volcanoes();
        volcanoes.iter().all(|volcano| (self.rounds - since).is_multiple_of(volcano.frequency()))
    }

    /// Whether the living goblins' routes and the countdowns all start together within so many `rounds`.
    fn has_period_within(&self, rounds: usize) -> bool {
        let map = &self.state.visible.map;
        let routes = self.goblins().iter().map(|goblin| map.patrols[goblin.id()].route.len() as u32);
        let lengths = routes.chain(map.volcanoes.iter().map(|volcano| volcano.frequency));
        common_period(lengths, rounds as u32).is_some()
    }

    /// Plays a round, and gives the cells that cost HP to enter in it.
    pub(crate) fn harmful_cells(&mut self) -> CellSet {
        let grid = self.state.visible.map.grid;
        // A goblin hurts both where it stands when the player moves and where it goes afterwards.
        let mut cells = self.state.visible.occupied.clone();
        for event in self.play_round() {
            match *event {
                Event::GoblinMoved { to, .. } => cells.extend([to]),
                Event::Eruption { at } => cells.extend(grid.neighbours(at)),
                _ => {}
            }
        }
        cells
    }
}

/// The least common multiple of `lengths`, unless it is over `limit`.
pub(crate) fn common_period(mut lengths: impl Iterator<Item = u32>, limit: u32) -> Option<u32> {
    fn greatest_common_divisor(first: u32, second: u32) -> u32 {
        if second == 0 { first } else { greatest_common_divisor(second, first % second) }
    }
    lengths.try_fold(1, |period: u32, length| {
        period.checked_mul(length / greatest_common_divisor(period, length)).filter(|&both| both <= limit)
    })
}

/// The cells beside a volcano that erupts in every round.
pub(crate) fn always_burning(map: &Map) -> CellSet {
    let restless = map.volcanoes.iter().filter(|volcano| volcano.frequency == 1);
    CellSet::of(map.grid, restless.flat_map(|volcano| map.grid.neighbours(volcano.pos)))
}

/// A moment in a [`Forecast`]. Moments that will look the same for ever are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Moment(u16);

impl Moment {
    /// `rounds` must be within the forecast.
    pub(crate) fn ahead(rounds: usize) -> Self {
        Self(rounds as u16)
    }

    /// The first time that it comes.
    pub(crate) fn rounds_ahead(self) -> usize {
        self.0.into()
    }
}

/// The cells that cost HP to enter, for each coming round.
///
/// It holds while the player keeps clear and no goblin meets a trap. If the planet does not repeat itself within
/// the horizon, the time after it is unknown. On a long trip it looks harmless, as the trip must reach into it.
/// On a short one it looks harmful, or else the player would wait for an opening that may never come.
#[derive(Clone)]
pub(crate) struct Forecast {
    harmful: VecDeque<CellSet>,
    /// The round that follows the last.
    again_from: u16,
    /// The goblins as each round begins, to tell whether a later view is the one foreseen.
    goblins: VecDeque<Vec<Goblin>>,
    map: Arc<Map>,
    round: u32,
    /// The planet at the horizon, if it has not repeated itself.
    last: Option<Rehearsal>,
}

impl Forecast {
    pub(crate) const NOW: Moment = Moment(0);
    const MAX_ROUNDS: u64 = 512;
    /// Units of [`Budget`], over all rounds.
    const MAX_WORK: u64 = Budget::JOB / 6;

    /// `oxygen_ahead` is the least that the trip to the spaceship takes.
    pub(crate) fn new(view: View<'_>, oxygen_ahead: u32, budget: &Budget<'_>) -> Self {
        let (mut last, mut harmful, mut goblins) = (Rehearsal::new(view), VecDeque::new(), VecDeque::new());
        let (map, round) = (Arc::clone(&last.state.visible.map), view.round());
        let horizon = Self::horizon(view);
        while harmful.len() < horizon {
            budget.charge(Self::work_per_round(view));
            goblins.push_back(last.goblins().to_vec());
            harmful.push_back(last.harmful_cells());
            let since = if last.goblins() == view.goblins() { Some(0) } else { last.goblins_repeat() };
            if let Some(since) = since.filter(|&since| last.volcanoes_repeat(since)) {
                return Self { harmful, again_from: since as u16, goblins, map, round, last: None };
            }
        }
        harmful.push_back(Self::past_the_horizon(view, oxygen_ahead));
        Self { harmful, again_from: horizon as u16, goblins, map, round, last: Some(last) }
    }

    /// The same as a new forecast for `view`, in one round's work. `None` unless `view` is of the same map, at
    /// most a round later, and all went as foreseen.
    pub(crate) fn moved_on(mut self, view: View<'_>, oxygen_ahead: u32, budget: &Budget<'_>) -> Option<Self> {
        budget.charge(2 * Self::work_per_round(view));
        if self.round + 1 == view.round() {
            self.round += 1;
            self.goblins.rotate_left(1);
            match &mut self.last {
                None if self.again_from == 0 => self.harmful.rotate_left(1),
                None => return None,
                Some(last) => {
                    last.goblins().clone_into(self.goblins.back_mut()?);
                    self.harmful.pop_front();
                    self.harmful.insert(self.harmful.len() - 1, last.harmful_cells());
                }
            }
        }
        if let Some(last) = &self.last {
            let horizon = Self::horizon(view);
            if horizon != usize::from(self.again_from) || last.has_period_within(horizon) {
                return None;
            }
            self.harmful[horizon] = Self::past_the_horizon(view, oxygen_ahead);
        }
        (self.round == view.round() && self.goblins[0] == view.goblins()).then_some(self)
    }

    /// After how many rounds the planet will be just as it is now, if that is foreseen.
    pub(crate) fn period(&self) -> Option<usize> {
        (self.again_from == 0).then_some(self.harmful.len())
    }

    /// Whether it foresees so many `rounds`.
    pub(crate) fn covers(&self, rounds: u32) -> bool {
        self.last.is_none() || rounds <= self.again_from.into()
    }

    /// The most that it takes from a budget to try [`Forecast::moved_on`], and then make a new one.
    pub(crate) fn max_work(view: View<'_>) -> u64 {
        (Self::horizon(view) as u64 + 2) * Self::work_per_round(view)
    }

    /// The very map that it is for.
    pub(crate) fn is_of(&self, map: &Map) -> bool {
        std::ptr::eq(&*self.map, map)
    }

    fn work_per_round(view: View<'_>) -> u64 {
        // The cells are charged for their memory, so that a forecast takes under 50 MB.
        Rehearsal::work_per_round(view) + view.map().grid().area() as u64 / 4
    }

    fn horizon(view: View<'_>) -> usize {
        (Self::MAX_WORK / Self::work_per_round(view)).clamp(1, Self::MAX_ROUNDS) as usize
    }

    fn past_the_horizon(view: View<'_>, oxygen_ahead: u32) -> CellSet {
        match 2 * oxygen_ahead as usize > Self::horizon(view) {
            true => always_burning(view.map()),
            false => CellSet::full(view.map().grid()),
        }
    }

    /// Whether moving onto `pos` at `moment` costs HP by the end of that round.
    #[inline]
    pub(crate) fn hurts(&self, pos: Pos, moment: Moment) -> bool {
        self.harmful[usize::from(moment.0)].contains(pos)
    }

    /// One round after `moment`.
    #[inline]
    pub(crate) fn after(&self, moment: Moment) -> Moment {
        Moment(if usize::from(moment.0) + 1 == self.harmful.len() { self.again_from } else { moment.0 + 1 })
    }
}
