//! Placing a fleet uniformly at random.
//!
//! Each ship draws a berth without regard to the others, and any clash throws the whole draw away. Redrawing
//! only the ship that clashed would favour the layouts that leave later ships little room.

use fogbound_engine::Rng;

use crate::rules::berth::Berth;

/// Draws one of `choices` for each ship so that no two come within `gap`, in at most `max_draws` draws.
pub(crate) fn draw_layout(
    choices: &[Vec<Berth>],
    gap: u8,
    max_draws: u32,
    rng: &mut Rng,
) -> Option<Vec<Berth>> {
    let mut layout: Vec<Berth> = Vec::with_capacity(choices.len());
    for _ in 0..max_draws {
        let berth = *rng.pick(&choices[layout.len()])?;
        if layout.iter().any(|&earlier| berth.comes_within(gap, earlier)) {
            layout.clear();
            continue;
        }
        layout.push(berth);
        if layout.len() == choices.len() {
            return Some(layout);
        }
    }
    None
}
