//! The prospect of a position where the search stops. It uses only arithmetic that is the same everywhere.

use super::prospect::Prospect;
use crate::Points;
use crate::rules::level::Scenario;
use crate::rules::position::Position;

/// The turns that it takes to catch the foreign character and halve his points.
const TURNS_PER_BLOW: f64 = 3.0;
/// The turns that it takes to get ahead of an equal, and the further turns against one twice as strong.
const TURNS_TO_OVERTAKE: [f64; 2] = [2.0, 12.0];

/// An even chance where the turns left are just those needed, rising or falling with the cube of their ratio.
pub(super) fn prospect(scenario: &Scenario, position: Position, turns: u32, turns_left: u32) -> Prospect {
    let amount = |points: Points| f64::from(points.hundredths());
    let [yours, his] = [position.player, position.foreign].map(|standing| amount(standing.qualities.sum()));
    // Less than twice the tolerance is wiped out by halving.
    let line = amount(scenario.defeat_at).max(2.0 * amount(Points::TOLERANCE) - 1.0);
    let (mut blows, mut left) = (0.0, his);
    while left > line {
        blows += 1.0;
        left /= 2.0;
    }
    let mut needed = TURNS_PER_BLOW * (blows + left / line - 0.5);
    if his >= yours {
        needed += TURNS_TO_OVERTAKE[0] + TURNS_TO_OVERTAKE[1] * (his / yours - 1.0);
    }
    let pace = needed / f64::from(turns_left);
    Prospect::new(1.0 / (1.0 + pace * pace * pace), f64::from(turns) + needed.min(f64::from(turns_left)))
}
