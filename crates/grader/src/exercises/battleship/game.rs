//! The results of a whole game, and two moments in it at which a report can be judged.

use fogbound_battleship::{GameStats, Outcome};
use fogbound_engine::Rng;

use super::berth::{SIZES, draw};
use super::quantity::Quantity;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    BeforeSinking,
    AfterSinking,
}

pub(super) struct Game {
    pub(super) fleet: usize,
    /// Up to the first moment, up to the second, and up to the last sinking.
    pub(super) parts: [Vec<Outcome>; 3],
}

impl Game {
    /// Every quantity that has begun to count differs between the two moments, so no fixed number can pass.
    pub(super) fn draw(stage: Stage, rng: &mut Rng) -> Self {
        loop {
            let fleet = draw(5..=8, rng);
            let results = results(fleet, rng);
            let mut stats = GameStats::new(fleet);
            let mut moments = Vec::new();
            for (&result, attacks) in results.iter().zip(1..) {
                stats.update(result);
                if is_telling(&stats, stage) {
                    moments.push((attacks, stats));
                }
            }
            let Some(&(first, earlier)) = rng.pick(&moments[..moments.len().div_ceil(2)]) else { continue };
            let has_changed = |later: &GameStats| {
                later.hits() > earlier.hits()
                    && later.misses() > earlier.misses()
                    && (later.sunk() > earlier.sunk() || stage == Stage::BeforeSinking)
                    && (later.accuracy() - earlier.accuracy()).abs() > 0.02
            };
            if let Some(&(second, _)) = moments.iter().find(|(_, later)| has_changed(later)) {
                let parts = [&results[..first], &results[first..second], &results[second..]];
                return Self { fleet, parts: parts.map(<[_]>::to_vec) };
            }
        }
    }
}

/// Each ship takes a hit for each of its squares, and the game ends when the last one sinks.
fn results(fleet: usize, rng: &mut Rng) -> Vec<Outcome> {
    let mut unhit: Vec<_> = (0..fleet).map(|_| draw(SIZES, rng)).collect();
    let misses = draw(8..=30, rng);
    let mut targets = vec![None; misses];
    for (ship, &size) in unhit.iter().enumerate() {
        targets.extend(vec![Some(ship); size]);
    }
    rng.shuffle(&mut targets);
    while targets.last() == Some(&None) {
        targets.pop();
    }
    let result = |target: Option<usize>| {
        let Some(ship) = target else { return Outcome::Miss };
        unhit[ship] -= 1;
        if unhit[ship] == 0 { Outcome::Sunk } else { Outcome::Hit }
    };
    targets.into_iter().map(result).collect()
}

/// Whether no number can be taken for another. None is 0 or 1 either, which a report may put in words.
fn is_telling(stats: &GameStats, stage: Stage) -> bool {
    let mut counts = vec![stats.attacks(), stats.hits(), stats.misses(), stats.afloat()];
    match stage {
        Stage::BeforeSinking if stats.sunk() > 0 => return false,
        Stage::BeforeSinking => {}
        Stage::AfterSinking => {
            counts.extend([stats.sunk(), stats.sunk() + stats.afloat(), stats.hits() - stats.sunk()]);
        }
    }
    // Near a half, the share of misses would pass for the share of hits.
    let percent = Quantity::Accuracy.of(stats);
    let is_apart = |(index, &count): (usize, &usize)| {
        count >= 2 && !counts[..index].contains(&count) && (percent - count as f64).abs() >= 2.0
    };
    (6.0..=30.0).contains(&(percent - 50.0).abs()) && counts.iter().enumerate().all(is_apart)
}
