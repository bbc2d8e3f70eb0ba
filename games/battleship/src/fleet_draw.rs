//! Drawing a fleet on any ocean, so that whether it can be done never depends on the seed.

use fogbound_engine::{Budget, Rng};

use crate::odds::evidence::Evidence;
use crate::odds::sampler;
use crate::rules::placement::Placement;
use crate::{Chart, Level, Ocean, OceanError};

impl Level {
    /// A layout of the ocean's fleet, uniform over all that are legal. On an ocean that is barely large enough, it is
    /// very nearly uniform.
    ///
    /// # Errors
    /// If the fleet is too crowded to place in bounded time. That is so for every `rng`, or for none.
    pub fn random(ocean: Ocean, rng: &mut Rng) -> Result<Self, OceanError> {
        Self::random_within(ocean, rng, &Budget::unlimited())
    }

    /// As [`Level::random`], for work that may be cancelled.
    ///
    /// # Errors
    /// Also if the budget runs out.
    pub fn random_within(ocean: Ocean, rng: &mut Rng, budget: &Budget<'_>) -> Result<Self, OceanError> {
        let fixed = vec![None; ocean.ships().len()];
        Self::random_around(ocean, &fixed, rng, budget)
    }

    /// One seed decides for all whether a fleet can be placed, and its layout is the last resort of the others.
    pub(crate) fn proof_of_room(
        ocean: Ocean,
        fixed: &[Option<Placement>],
        budget: &Budget<'_>,
    ) -> Result<Self, OceanError> {
        Self::with_fixed(ocean, fixed, &mut Rng::new(0), budget)
    }

    /// Keeps the placements given, one for each ship, and draws the rest.
    pub(crate) fn random_around(
        ocean: Ocean,
        fixed: &[Option<Placement>],
        rng: &mut Rng,
        budget: &Budget<'_>,
    ) -> Result<Self, OceanError> {
        let proof = Self::proof_of_room(ocean.clone(), fixed, budget)?;
        if let Ok(level) = Self::with_fixed(ocean, fixed, rng, budget) {
            return Ok(level);
        }
        let mut evidence = Evidence::new(&Chart::new(proof.ocean.clone()));
        for (placements, fixed) in evidence.placements.iter_mut().zip(fixed) {
            placements.retain(|&placement| fixed.is_none_or(|fixed| fixed == placement));
        }
        match sampler::draw_one(&evidence, rng, &budget.part(Budget::JOB)) {
            Some(layout) => Ok(Self::of_layout(proof.ocean, &layout)),
            None => Ok(proof),
        }
    }
}
