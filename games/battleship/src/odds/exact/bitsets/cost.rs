//! Foreseeing how long the search will take.

use super::{Partial, Search};

// Rough times in nanoseconds, which are units of budget too.
pub(super) const PER_STEP: u64 = 90;
/// For each open place of the last ships, by how many ships those are.
pub(super) const PER_PLACE: [u64; 4] = [0, 2, 10, 54];

impl Search<'_> {
    /// About how many nanoseconds [`Search::count`] takes.
    pub(in crate::odds::exact) fn cost(&self) -> u64 {
        self.cost_from(&self.start())
    }

    /// Follows the search, but lets one place stand for all of a ship's that cover the same hits.
    fn cost_from(&self, partial: &Partial) -> u64 {
        if self.budget.spend(4 * PER_STEP).is_none() {
            return PER_STEP;
        }
        let branching = |ship: usize, places: super::PlaceSet| {
            let mut choices = Vec::new();
            places.for_each(|place| {
                choices.push((self.position.ships[ship][place].squares & partial.hits, place))
            });
            choices.sort_unstable();
            let cost_of = |alike: &[(_, usize)]| {
                alike.len() as u64 * self.cost_from(&self.with(partial, ship, alike[alike.len() / 2].1))
            };
            choices.chunk_by(|a, b| a.0 == b.0).map(cost_of).sum::<u64>()
        };
        let (ships, count) = partial.by_freedom();
        let below = match (partial.first_hit(), PER_PLACE.get(count)) {
            (Some(hit), _) => {
                self.on_hit(partial, hit).map(|(ship, places, _)| branching(ship, places)).sum()
            }
            (None, Some(per_place)) => per_place * partial.open_places(),
            (None, None) => branching(ships[0], partial.open[ships[0]]),
        };
        PER_STEP + below
    }
}
