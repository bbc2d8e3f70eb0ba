//! What a safe player's searches teach the later ones of the same run, on a planet that repeats itself.
//!
//! Past its target a trip may cross any cell but a known trap. A table starts with the cost of that part from each
//! cell at each moment, with no trap known. Traps are only ever added, so that, and whatever a search finds, is a
//! least figure for good (Adaptive A*). It also stays the exact figure while no new trap can lie on the way. So a
//! search ends within a few steps, and does not go on to the spaceship.
//!
//! What is learned of the part before the target holds only until something new is known. That serves the long walks
//! back over old ground.
//!
//! The first move and the oxygen of each plan are those of the plain search. Its target is not to be relied on.

use fogbound_engine::Budget;
use rustc_hash::FxHashMap;

use crate::generator::forecast::Moment;
use crate::generator::inference::Verdict;
use crate::generator::safe_player::SafePlayer;
use crate::{Grid, Pos};

/// Pairs of a cell and a moment, beyond which the table would take too much memory.
const MAX_PLACES: usize = 1 << 19;
/// Units of [`Budget`] for each of them in a new table.
const PLACE_WORK: u64 = 20;

/// A cell at a moment, and whether the trip is past its target there.
pub(crate) type Place = (Pos, Moment, bool);

/// A place that a search came to.
pub(crate) struct Visit {
    pub(crate) place: Place,
    /// Whether the trip has its target by the time that it leaves.
    pub(crate) has_target: bool,
    /// The oxygen until then.
    pub(crate) spent: u32,
}

/// What is known of the oxygen from a cell at a moment to the spaceship.
#[derive(Clone, Copy)]
struct Ahead {
    least: u32,
    /// If that was exact, how many traps were known at the time.
    exact_with: Option<u16>,
}

#[derive(Clone)]
pub(crate) struct Shortcuts {
    grid: Grid,
    period: usize,
    /// The place of this round in the period.
    phase: usize,
    goblins: usize,
    /// In the order found, each with the least oxygen from it to the spaceship.
    traps: Vec<(Pos, u32)>,
    /// The counts read and the cells settled, which `before_target` was learned with.
    known: (usize, usize),
    before_target: FxHashMap<usize, Ahead>,
    /// For each cell, a figure for each round of the period.
    table: Vec<Ahead>,
}

impl Shortcuts {
    /// `earlier` must be from the move before. `None` if the planet does not repeat itself, or is too large.
    pub(crate) fn new(player: &SafePlayer<'_>, earlier: Option<Self>, budget: &Budget<'_>) -> Option<Self> {
        let SafePlayer { view, knowledge, forecast, groundwork } = *player;
        let (grid, period, goblins) = (view.map().grid(), forecast.period()?, view.goblins().len());
        (grid.area() * period <= MAX_PLACES && knowledge.trapped.len() <= u16::MAX.into()).then_some(())?;
        let still_hold = |own: &Self| {
            (own.period, own.goblins) == (period, goblins)
                && own.traps.iter().all(|&(pos, _)| knowledge.verdict(pos) == Verdict::Trapped)
        };
        let mut own = earlier.filter(still_hold).unwrap_or_else(|| {
            budget.charge(PLACE_WORK * (grid.area() * period) as u64);
            let table = without_traps(player, period);
            Self {
                grid,
                period,
                phase: 0,
                goblins,
                traps: Vec::new(),
                known: (0, 0),
                before_target: FxHashMap::default(),
                table,
            }
        });
        own.phase = view.round() as usize % period;
        let known = (view.clues().len(), knowledge.settled);
        if std::mem::replace(&mut own.known, known) != known {
            own.before_target = FxHashMap::default();
        }
        for &pos in &knowledge.trapped {
            if own.traps.len() < knowledge.trapped.len() && own.traps.iter().all(|known| known.0 != pos) {
                own.traps.push((pos, groundwork.bare_routes.oxygen_from(pos).unwrap_or(0)));
            }
        }
        Some(own)
    }

    #[inline]
    fn index(&self, pos: Pos, moment: Moment) -> usize {
        let phase = self.phase + moment.rounds_ahead();
        self.grid.index(pos) * self.period + if phase < self.period { phase } else { phase - self.period }
    }

    #[inline]
    fn ahead(&self, (pos, moment, is_past_target): Place) -> Ahead {
        let index = self.index(pos, moment);
        let least = self.table[index].least;
        if is_past_target {
            return self.table[index];
        }
        match self.before_target.get(&index) {
            Some(&own) if own.least >= least => own,
            _ => Ahead { least, exact_with: None },
        }
    }

    /// No trip from `place` takes less oxygen.
    #[inline]
    pub(crate) fn least(&self, place: Place) -> u32 {
        self.ahead(place).least
    }

    /// The oxygen of the best trip from `place`, if that is known.
    #[inline]
    pub(crate) fn exact(&self, place: Place) -> Option<u32> {
        let (Ahead { least, exact_with }, pos) = (self.ahead(place), place.0);
        let is_off_the_way = |&(trap, onwards): &(Pos, u32)| {
            least < u32::from(pos.row.abs_diff(trap.row) + pos.col.abs_diff(trap.col)) + onwards
        };
        self.traps[exact_with?.into()..].iter().all(is_off_the_way).then_some(least)
    }

    /// Learns from a search whose best trip takes `oxygen`, and ended at the last of its `visits`.
    pub(crate) fn learn(&mut self, player: &SafePlayer<'_>, oxygen: u32, visits: &[Visit]) {
        let (map, forecast) = (player.view.map(), player.forecast);
        for (&Visit { place, has_target: is_past_target, spent }, rank) in visits.iter().rev().zip(0..) {
            let (pos, moment, was_past_target) = place;
            let least = self.least((pos, moment, is_past_target)).max(oxygen - spent);
            let leads_on = |to| {
                let onwards = self.exact((to, forecast.after(moment), is_past_target));
                onwards.is_some_and(|onwards| onwards + map.cell(pos).oxygen_cost() == least)
                    && !forecast.hurts(to, moment)
            };
            let is_exact = rank == 0 || map.exits(pos).any(leads_on);
            let (index, ahead) = (
                self.index(pos, moment),
                Ahead { least, exact_with: is_exact.then_some(self.traps.len() as u16) },
            );
            if is_past_target {
                self.table[index] = ahead;
            }
            if !was_past_target {
                self.before_target.insert(index, ahead);
            }
        }
    }
}

/// The table while no trap is known, by a search backwards from the spaceship like that of `Routes`.
fn without_traps(player: &SafePlayer<'_>, period: usize) -> Vec<Ahead> {
    const NO_WAY: u32 = u32::MAX / 4;
    let (map, round, here) = (player.view.map(), player.view.round() as usize, player.view.player().pos);
    let (grid, spaceship) = (map.grid(), map.grid().spaceship());
    let mut table = vec![Ahead { least: NO_WAY, exact_with: None }; grid.area() * period];
    let index = |pos, rounds_ahead: usize| grid.index(pos) * period + (round + rounds_ahead) % period;
    // Each move changes the colour of the player's cell on a checkerboard, so half the moments may never come.
    let steps = usize::from(here.row + (spaceship.col - here.col));
    let arrivals = (0..period).filter(|rounds| period % 2 == 1 || rounds % 2 == steps % 2);
    let mut buckets = [arrivals.map(|rounds| (spaceship, rounds)).collect(), Vec::new(), Vec::new()];
    for &(pos, rounds) in &buckets[0] {
        table[index(pos, rounds)] = Ahead { least: 0, exact_with: Some(0) };
    }
    let mut oxygen = 0;
    while buckets.iter().any(|bucket| !bucket.is_empty()) {
        while let Some((pos, rounds)) = buckets[0].pop() {
            let before = rounds.checked_sub(1).unwrap_or(period - 1);
            if player.forecast.hurts(pos, Moment::ahead(before)) {
                continue;
            }
            for from in map.exits(pos) {
                let (ahead, cost) = (&mut table[index(from, before)], map.cell(from).oxygen_cost());
                if ahead.least == NO_WAY {
                    *ahead = Ahead { least: oxygen + cost, exact_with: Some(0) };
                    buckets[cost as usize].push((from, before));
                }
            }
        }
        buckets.rotate_left(1);
        oxygen += 1;
    }
    table
}
