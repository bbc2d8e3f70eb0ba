//! Expectimax: the player's best action at each turn, averaged over what chance may do.

use rustc_hash::FxHashMap;

use super::{guess, outcomes};
use crate::rules::legal_action::LegalAction;
use crate::rules::level::Scenario;
use crate::rules::position::Position;
use crate::{Favours, Quality, Side, View};

/// The search goes a turn deeper while it expects to visit no more positions than this.
const MAX_VISITS: f64 = 60_000.0;
/// The most turns to look ahead, however few positions there are.
const MAX_DEPTH: u32 = 12;
/// What a win gives up for each turn that it takes, so that a sure win is not put off.
const HASTE: f64 = 1e-9;

/// Win chances from one position.
pub(super) struct Search<'a> {
    scenario: &'a Scenario,
    root: Position,
    turns_left: u32,
    /// How many turns ahead it looks.
    depth: u32,
    /// What the search allocates to after the first turn.
    targets: Vec<Favours>,
    /// The win chance of a position after so many turns.
    known: FxHashMap<(Position, u32), f64>,
    visits: u32,
    /// Whether a position beyond the search counts as lost, in place of a guess.
    is_strict: bool,
}

impl<'a> Search<'a> {
    /// Looks as deep as the budget allows, and gives the win chance of each of `actions`.
    pub(super) fn run(view: View<'a>, actions: &[LegalAction]) -> (Self, Vec<f64>) {
        let scenario = view.scenario();
        let mut search = Self {
            scenario,
            root: view.position(),
            turns_left: view.turn_limit() - view.turn(),
            depth: 0,
            targets: targets(scenario),
            known: FxHashMap::default(),
            visits: 0,
            is_strict: false,
        };
        let mut last_visits = 0;
        loop {
            search.depth += 1;
            search.known.clear();
            search.visits = 0;
            let chances = actions.iter().map(|&action| search.win_chance(action)).collect();
            let growth = f64::from(search.visits) / f64::from(last_visits.max(actions.len() as u32));
            last_visits = search.visits;
            if search.depth == search.turns_left.min(MAX_DEPTH)
                || f64::from(search.visits) * growth > MAX_VISITS
            {
                return (search, chances);
            }
        }
    }

    /// The win chance of playing `action` now.
    pub(super) fn win_chance(&mut self, action: LegalAction) -> f64 {
        self.after_action(self.root, action, 0)
    }

    /// Whether `action`, with its `win_chance`, leads to a win whatever chance does.
    pub(super) fn is_sure_win(&self, action: LegalAction, win_chance: f64) -> bool {
        let sure = 1.0 - HASTE * f64::from(MAX_DEPTH + 1);
        let strict =
            || Self { targets: self.targets.clone(), known: FxHashMap::default(), is_strict: true, ..*self };
        win_chance >= sure && strict().win_chance(action) >= sure
    }

    fn after_action(&mut self, position: Position, action: LegalAction, turns: u32) -> f64 {
        let mut mean = 0.0;
        outcomes::each(self.scenario, position, action, |next, chance| {
            mean += chance * self.of_position(next, turns + 1);
        });
        mean
    }

    fn of_position(&mut self, position: Position, turns: u32) -> f64 {
        self.visits += 1;
        match position.defeated(self.scenario.defeat_at) {
            Some(Side::Foreign) => return 1.0 - HASTE * f64::from(turns),
            Some(Side::Player) => return 0.0,
            None if turns == self.turns_left => return 0.0,
            None if turns == self.depth && self.is_strict => return 0.0,
            None if turns == self.depth => {
                return guess::win_chance(self.scenario, position, self.turns_left - turns);
            }
            None => {}
        }
        if let Some(&chance) = self.known.get(&(position, turns)) {
            return chance;
        }
        let mut best = self.after_action(position, LegalAction::Wait, turns);
        for area in self.scenario.house.area(position.player.area).door_set().iter() {
            best = best.max(self.after_action(position, LegalAction::Go(area), turns));
        }
        // A reallocation takes effect as a turn ends, so on the last turn searched it equals waiting.
        for index in 0..if turns + 1 < self.depth { self.targets.len() } else { 0 } {
            let wanted = position.player.qualities.split_over(self.targets[index]);
            if wanted != position.player.qualities {
                best = best.max(self.after_action(position, LegalAction::Reallocate(wanted), turns));
            }
        }
        self.known.insert((position, turns), best);
        best
    }
}

/// Each quality that counts somewhere, unless another counts in all the same areas.
fn targets(scenario: &Scenario) -> Vec<Favours> {
    let areas_of = |quality: Quality| {
        let favouring = scenario.house.areas().filter(|area| area.favours().contains(quality));
        favouring.fold(0u64, |areas, area| areas | 1 << area.id())
    };
    let outdone = |quality: Quality| {
        let areas = areas_of(quality);
        let covers =
            |other: Quality| areas & !areas_of(other) == 0 && (areas_of(other) != areas || other < quality);
        areas == 0 || Quality::ALL.into_iter().any(covers)
    };
    Quality::ALL.into_iter().filter(|&quality| !outdone(quality)).map(Favours::only).collect()
}
