//! Expectimax: the player's best action at each turn, averaged over what chance may do.

use fogbound_engine::Budget;
use rustc_hash::FxHashMap;

use super::prospect::Prospect;
use super::{guess, outcomes};
use crate::rules::legal_action::LegalAction;
use crate::rules::level::Scenario;
use crate::rules::position::Position;
use crate::{Favours, Quality, Side, View};

/// The search goes a turn deeper while it expects to visit no more positions than this.
const MAX_VISITS: f64 = 60_000.0;
/// Units of [`Budget`] for one of them.
const VISIT_WORK: u64 = 60;
/// The most turns to look ahead, however few positions there are.
const MAX_DEPTH: u32 = 12;
/// What a win gives up for each turn that it takes, so that a sure win is not put off.
const HASTE: f64 = 1e-9;

/// Prospects from one position.
pub(super) struct Search<'a> {
    scenario: &'a Scenario,
    root: Position,
    turns_left: u32,
    /// How many turns ahead it looks.
    depth: u32,
    /// What the search allocates to after the first turn.
    targets: Vec<Favours>,
    /// The prospect of a position after so many turns.
    known: FxHashMap<(Position, u32), Prospect>,
    visits: u32,
    /// The visits that are paid for. Past them every chance is 0, and the result is thrown away.
    max_visits: u32,
    /// Whether a position beyond the search counts as lost, in place of a guess.
    is_strict: bool,
}

impl<'a> Search<'a> {
    /// Looks as deep as the budget allows, and gives the prospect of each of `actions`.
    pub(super) fn run(view: View<'a>, actions: &[LegalAction], budget: &Budget<'_>) -> (Self, Vec<Prospect>) {
        let scenario = view.scenario();
        let mut search = Self {
            scenario,
            root: view.position(),
            turns_left: view.turn_limit() - view.turn(),
            depth: 1,
            targets: targets(scenario),
            known: FxHashMap::default(),
            visits: 0,
            max_visits: u32::MAX,
            is_strict: false,
        };
        let root = search.root;
        let prospects_of =
            |search: &mut Self| actions.iter().map(|&action| search.after_action(root, action, 0)).collect();
        // One turn is always searched: the largest house has some 13,000 ways for it to end.
        let (mut prospects, mut last_visits) = (prospects_of(&mut search), actions.len() as u32);
        budget.charge(VISIT_WORK * u64::from(search.visits));
        loop {
            let growth = f64::from(search.visits) / f64::from(last_visits.max(actions.len() as u32));
            if search.depth == search.turns_left.min(MAX_DEPTH)
                || f64::from(search.visits) * growth > MAX_VISITS
            {
                return (search, prospects);
            }
            // The next turn may bring far more positions than the last, where a corridor opens into a hall.
            let mut deeper = Self { depth: search.depth + 1, ..search.afresh() };
            let Some(found) = deeper.paid_for(budget, prospects_of) else { return (search, prospects) };
            (last_visits, search, prospects) = (search.visits, deeper, found);
        }
    }

    /// The prospect of playing `action` now. `None` if the budget runs out, which spoils the search.
    pub(super) fn prospect(&mut self, action: LegalAction, budget: &Budget<'_>) -> Option<Prospect> {
        self.paid_for(budget, |search| search.after_action(search.root, action, 0))
    }

    /// Whether it is proved that `action`, with its `win_chance`, leads to a win whatever chance does.
    pub(super) fn is_sure_win(&self, action: LegalAction, win_chance: f64, budget: &Budget<'_>) -> bool {
        let sure = 1.0 - HASTE * f64::from(MAX_DEPTH + 1);
        let strict = || Self { is_strict: true, ..self.afresh() };
        win_chance >= sure && strict().prospect(action, budget).is_some_and(|proved| proved.chance >= sure)
    }

    fn afresh(&self) -> Self {
        Self { targets: self.targets.clone(), known: FxHashMap::default(), ..*self }
    }

    /// Does `work` with up to a quarter of what is left of `budget`, or gives `None`.
    fn paid_for<T>(&mut self, budget: &Budget<'_>, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.visits, self.max_visits) = (0, (budget.left().min(Budget::JOB) / 4 / VISIT_WORK) as u32);
        let result = work(self);
        budget.charge(VISIT_WORK * u64::from(self.visits));
        if self.visits > self.max_visits {
            budget.note_running_out();
            return None;
        }
        Some(result)
    }

    fn after_action(&mut self, position: Position, action: LegalAction, turns: u32) -> Prospect {
        let mut mean = Prospect::default();
        if self.visits > self.max_visits {
            return mean;
        }
        outcomes::each(self.scenario, position, action, |next, chance| {
            mean.add(chance, self.of_position(next, turns + 1));
        });
        mean
    }

    fn of_position(&mut self, position: Position, turns: u32) -> Prospect {
        self.visits += 1;
        match position.defeated(self.scenario.defeat_at) {
            Some(Side::Foreign) => return Prospect::new(1.0 - HASTE * f64::from(turns), turns.into()),
            Some(Side::Player) => return Prospect::default(),
            None if turns == self.turns_left => return Prospect::default(),
            None if turns == self.depth && self.is_strict => return Prospect::default(),
            None if turns == self.depth => {
                return guess::prospect(self.scenario, position, turns, self.turns_left - turns);
            }
            None => {}
        }
        if let Some(&prospect) = self.known.get(&(position, turns)) {
            return prospect;
        }
        let mut best = self.after_action(position, LegalAction::Wait, turns);
        for area in self.scenario.house.area(position.player.area).door_set().iter() {
            best = best.or_better(self.after_action(position, LegalAction::Go(area), turns));
        }
        // A reallocation takes effect as a turn ends, so on the last turn searched it equals waiting.
        for index in 0..if turns + 1 < self.depth { self.targets.len() } else { 0 } {
            let wanted = position.player.qualities.split_over(self.targets[index]);
            if wanted != position.player.qualities {
                best = best.or_better(self.after_action(position, LegalAction::Reallocate(wanted), turns));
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
