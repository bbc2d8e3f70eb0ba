//! The win chance of a position where the search stops.

use crate::Points;
use crate::level::Scenario;
use crate::position::Position;

pub(super) static T: std::sync::LazyLock<Vec<f64>> = std::sync::LazyLock::new(|| std::env::var("T").unwrap_or("3 12 1 1500 0 2".into()).split(' ').map(|x| x.parse().unwrap()).collect());

pub(super) fn win_chance(scenario: &Scenario, position: Position, turns_left: u32) -> f64 {
    let points = |amount: Points| f64::from(amount.hundredths());
    let (yours, his) = (points(position.player.qualities.sum()), points(position.foreign.qualities.sum()));
    let line = points(scenario.defeat_at).max(2.0 * points(Points::TOLERANCE) - 1.0);
    let (mut blows, mut left) = (0.0, his);
    while left > line { blows += 1.0; left /= 2.0; }
    let blows = blows + (left / line - 0.5) * T[2];
    let weakness = (his / yours - 1.0).max(0.0);
    let needed = T[0] * blows + if his >= yours { T[5] + T[1] * weakness } else { 0.0 };
    let pace = needed / f64::from(turns_left);
    1.0 / (1.0 + pace * pace * pace)
}
