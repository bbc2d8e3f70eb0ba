//! Fleets from a seed. **This folder is frozen.**
//!
//! A game ID names the same fleet in every release. Besides the rules, everything that decides which fleet
//! is here: the presets, the order of a ship's placements, and each random draw. Different behaviour needs
//! new code under new preset names. The odds and the advisor may call this code, but it never calls them.

pub(crate) mod placing;
pub(crate) mod presets;

use std::sync::Arc;

use fogbound_engine::{Budget, Rng};

use crate::rules::level::check_fixed;
use crate::rules::placement::Placement;
use crate::{Level, Ocean, OceanError, Orientation};

/// One job's budget pays for them all. The `flotilla` preset needs some 20,000.
const MAX_DRAWS: u32 = 20_000_000;

impl Level {
    /// Keeps the placements given, one for each ship, and draws the rest uniformly. On a crowded ocean it may
    /// give up for one `rng` and not for another.
    pub(crate) fn with_fixed(
        ocean: Ocean,
        fixed: &[Option<Placement>],
        rng: &mut Rng,
        budget: &Budget<'_>,
    ) -> Result<Self, OceanError> {
        check_fixed(&ocean, fixed)?;
        let is_clear = |placement: &Placement| {
            fixed.iter().flatten().all(|&taken| !placement.comes_within(ocean.gap(), taken))
        };
        let choices = ocean.ships().iter().zip(fixed).map(|(class, fixed)| match fixed {
            Some(placement) => vec![*placement],
            None => ocean.placements(class.size()).filter(is_clear).collect(),
        });
        let layout = placing::draw_layout(&choices.collect::<Vec<_>>(), ocean.gap(), MAX_DRAWS, rng, budget);
        Ok(Self::of_layout(Arc::new(ocean), &layout.ok_or(OceanError::Crowded)?))
    }
}

impl Ocean {
    /// Every placement for a ship of `size`. Game IDs depend on their order.
    pub(crate) fn placements(&self, size: u8) -> impl Iterator<Item = Placement> {
        let orientations = [Orientation::Horizontal, Orientation::Vertical].into_iter().take(size.into());
        orientations
            .flat_map(move |way| self.squares().map(move |first| Placement::new(first, way, size)))
            .filter(|placement| self.contains(placement.last))
    }
}
