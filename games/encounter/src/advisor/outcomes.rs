//! Every way that a turn can end, with its chance. It is the turn's state machine without the dice.

use crate::rules::foreign::{Choice, Options};
use crate::rules::legal_action::LegalAction;
use crate::rules::level::Scenario;
use crate::rules::position::Position;
use crate::rules::{engagement, foreign};

/// Calls `visit` with each position that `action` can lead to, and its chance. Positions may repeat.
pub(super) fn each(
    scenario: &Scenario,
    start: Position,
    action: LegalAction,
    mut visit: impl FnMut(Position, f64),
) {
    before_engagement(scenario, start, action, |position, chance| {
        if !position.have_met() {
            return visit(position, chance);
        }
        let mut after = engaged(scenario, position);
        if after.defeated(scenario.defeat_at).is_some() {
            return visit(after, chance);
        }
        let landings = engagement::landings(&scenario.house, position.player.area);
        let share = chance / landings.len() as f64;
        for area in landings {
            after.player.area = area;
            visit(after, share);
        }
    });
}

/// As [`each`], but it stops where the characters meet.
pub(super) fn before_engagement(
    scenario: &Scenario,
    mut position: Position,
    action: LegalAction,
    mut visit: impl FnMut(Position, f64),
) {
    if let LegalAction::Go(area) = action {
        position.player.area = area;
        if position.have_met() {
            return visit(position, 1.0);
        }
    }
    let options = Options::new(&scenario.house, scenario.hunts, position);
    let lot = 1.0 / f64::from(options.total_weight());
    for (choice, weight) in options.weighted() {
        let mut next = position;
        match choice {
            Choice::Walk(area) => next.foreign.area = area,
            Choice::Stay => next.foreign.qualities = foreign::reallocation(&scenario.house, position.foreign),
        }
        if let LegalAction::Reallocate(wanted) = action
            && !next.have_met()
        {
            next.player.qualities = wanted;
        }
        visit(next, lot * f64::from(weight));
    }
}

/// `position` after an engagement in the area that the two share.
pub(super) fn engaged(scenario: &Scenario, mut position: Position) -> Position {
    let favours = scenario.house.area(position.player.area).favours();
    let outcome = engagement::engage(position.player.qualities, position.foreign.qualities, favours);
    (position.player.qualities, position.foreign.qualities) = (outcome.player, outcome.foreign);
    position
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use fogbound_engine::{Game, Rng};

    use super::*;
    use crate::Encounter;

    #[test]
    fn the_chances_are_those_of_real_turns() {
        const TURNS: u32 = 2000;
        for seed in 0..60 {
            let mut rng = Rng::new(seed);
            let preset = ["normal", "hard"][seed as usize % 2];
            let mut state = Encounter::start(&Encounter::generate(preset, seed).unwrap());
            for turn in 0..=seed % 12 {
                let mut legal = Vec::new();
                Encounter::legal(state.view(), &mut legal);
                let Some(action) = rng.pick(&legal) else { break };
                if turn == seed % 12 {
                    let mut gaps = HashMap::<_, f64>::new();
                    let legal = LegalAction::new(state.view(), action).unwrap();
                    each(&state.visible.scenario, state.visible.position, legal, |next, chance| {
                        *gaps.entry(next).or_default() += chance;
                    });
                    for _ in 0..TURNS {
                        let mut played = state.view().supposing(rng.next_u64());
                        Encounter::apply(&mut played, action, &mut Vec::new()).unwrap();
                        *gaps.get_mut(&played.visible.position).unwrap() -= 1.0 / f64::from(TURNS);
                    }
                    assert!(gaps.values().all(|gap| gap.abs() < 0.05), "seed {seed}: {gaps:?}");
                }
                Encounter::apply(&mut state, action, &mut Vec::new()).unwrap();
            }
        }
    }
}
