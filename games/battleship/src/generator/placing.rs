//! Placing a fleet uniformly at random.
//!
//! Each ship draws a placement without regard to the others, and any clash throws the whole draw away.
//! Redrawing only the ship that clashed would favour the layouts that leave later ships little room.

use fogbound_engine::{Budget, Rng};

use crate::rules::placement::Placement;

/// Units of [`Budget`] for a draw. They are paid for many at once, as paying takes about as long as one.
const DRAW_WORK: u64 = 16;
const DRAWS_PER_PAYMENT: u32 = 1024;

/// Draws one of `choices` for each ship so that no two come within `gap`, in at most `max_draws` draws.
pub(crate) fn draw_layout(
    choices: &[Vec<Placement>],
    gap: u8,
    max_draws: u32,
    rng: &mut Rng,
    budget: &Budget<'_>,
) -> Option<Vec<Placement>> {
    let mut layout: Vec<Placement> = Vec::with_capacity(choices.len());
    for draw in 0..max_draws {
        if draw.is_multiple_of(DRAWS_PER_PAYMENT) {
            budget.spend(DRAW_WORK * u64::from(DRAWS_PER_PAYMENT))?;
        }
        let placement = *rng.pick(&choices[layout.len()])?;
        if layout.iter().any(|&earlier| placement.comes_within(gap, earlier)) {
            layout.clear();
            continue;
        }
        layout.push(placement);
        if layout.len() == choices.len() {
            return Some(layout);
        }
    }
    None
}
