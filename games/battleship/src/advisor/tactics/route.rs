//! The cheapest plan found for a hunt, and what it costs to stray from it.

use super::afloat::{Quarry, SQUARES, total_chance};
use super::plan::{Favour, Hunt, Plan};

/// The favour of an ordinary square.
const PLAIN: i32 = 32;
/// What is added for lying on a stripe, from a hint to nearly a rule.
const STRIPE_BOOSTS: [i32; 3] = [8, 24, 90];

pub struct Route {
    hunt: Hunt,
    /// It leans to the squares of the plan.
    favour: Favour,
    pub plan: Plan,
}

fn favouring(squares: u128, boost: i32) -> Favour {
    std::array::from_fn(|square| PLAIN + boost * (squares >> square & 1) as i32)
}

fn cheaper(one: Plan, other: Plan) -> Plan {
    if other.cost < one.cost { other } else { one }
}

impl Route {
    /// Tries the plain greedy plan, and those that lean to diagonals as far apart as the smallest ship is
    /// long. For a ship of two squares those make a checkerboard.
    pub(super) fn new(hunt: Hunt, cols: usize) -> Self {
        let (spacing, boost) = (usize::from(hunt.smallest()), hunt.constants.plan_boost as i32);
        let mut plan = hunt.plan(&favouring(0, 0), None);
        for slope in [1, spacing - 1].into_iter().take(spacing - 1) {
            for phase in 0..spacing {
                let is_on = |&square: &usize| (square / cols + slope * (square % cols)) % spacing == phase;
                let stripes = (0..SQUARES).filter(is_on).fold(0, |all, square| all | 1 << square);
                let plans = STRIPE_BOOSTS.map(|boost| hunt.plan(&favouring(stripes, boost), None));
                plan = plans.into_iter().fold(plan, cheaper);
            }
        }
        plan = cheaper(plan, hunt.plan(&favouring(plan.squares, boost), None));
        Self { hunt, favour: favouring(plan.squares, boost), plan }
    }

    /// How much dearer the hunt is if it starts at `square`. One attack can waste no more than itself.
    pub(super) fn detour(&self, square: usize) -> f32 {
        if self.plan.squares == 0 {
            1.0
        } else if square == self.plan.first {
            0.0
        } else {
            (self.hunt.plan(&self.favour, Some(square)).cost - self.plan.cost).clamp(0.0, 1.0)
        }
    }

    /// How well `square` suits the hunt and its plan, by the measure that plans are built with.
    pub(super) fn appeal(&self, square: usize) -> i32 {
        self.hunt.gains[square] * self.favour[square]
    }

    /// For each of the hunt's `ships`, the attacks saved if its first hit comes now.
    pub fn savings(&self, ships: &[Quarry]) -> impl Iterator<Item = f32> {
        let unhit = ships.iter().map(|ship| total_chance(&ship.hidden));
        unhit.zip(self.plan.delays).map(|(unhit, delay)| if unhit > 0.0 { delay / unhit } else { 0.0 })
    }
}
