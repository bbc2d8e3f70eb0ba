//! What a whole order of attacks would cost, to find the ships that have not been hit.
//!
//! The model takes each ship's places with their exact chances, but the ships as independent, and the order
//! as fixed whatever it finds. That is crude, but it is planned afresh at every move.

use super::afloat::{Place, Quarry, SQUARES, total_chance};
use super::tuning::Constants;
use crate::odds::exact::{FLEET, Instructions};

/// A square's gain stays below this, so that with its favour and its number it fits 31 bits.
const GAIN_SCALE: f32 = 60_000.0;

/// How much each square is preferred, from 1 to 127.
pub(super) type Favour = [i32; SQUARES];

/// Some ships still to find.
pub(super) struct Hunt {
    pub(super) constants: Constants,
    sizes: Vec<u8>,
    /// For each ship, the chance that it has been hit already.
    damaged: [f32; FLEET],
    /// Each with its ship.
    places: Vec<(usize, Place)>,
    /// For each square, the places on it.
    on_square: Vec<Vec<u16>>,
    /// What each place is worth to a greedy order.
    place_gains: Vec<i32>,
    /// For each square, the sum of that over its places.
    pub(super) gains: [i32; SQUARES],
}

/// An order of attacks that leaves no ship a place.
#[derive(Clone, Copy, Default)]
pub struct Plan {
    pub(super) first: usize,
    pub(super) squares: u128,
    /// About how many attacks it takes to find every ship.
    pub attacks: f32,
    /// For each ship, how many of those are made for its sake alone.
    pub(super) delays: [f32; FLEET],
    /// The attacks, and the misses in sinking what they find.
    pub cost: f32,
}

/// The share of a ship's worst finishing misses that are left when it can lie in so many `ways` through a hit.
#[inline(always)]
pub(super) fn openness(ways: f32, size: u8) -> f32 {
    (ways - 1.0) / f32::from(2 * size - 1)
}

impl Hunt {
    /// With `are_unhit`, each of the ships is taken to be undamaged if it can be.
    pub(super) fn new<'a>(
        ships: impl Iterator<Item = &'a Quarry>,
        are_unhit: bool,
        constants: Constants,
    ) -> Self {
        let (mut sizes, mut places, mut damaged) = (Vec::new(), Vec::new(), [0.0; FLEET]);
        for (ship, quarry) in ships.enumerate() {
            sizes.push(quarry.size);
            let is_unhit = are_unhit && !quarry.hidden.is_empty();
            damaged[ship] = if is_unhit { 0.0 } else { total_chance(&quarry.damaged) + quarry.sunk };
            let whole = if is_unhit { total_chance(&quarry.hidden) } else { 1.0 };
            for mut place in quarry.hidden.iter().copied() {
                place.chance /= whole;
                places.push((ship, place));
            }
        }
        let weights: Vec<_> =
            sizes.iter().map(|&size| f32::from(size).powi(-constants.size_power as i32)).collect();
        let scale = GAIN_SCALE / weights.iter().sum::<f32>();
        let place_gains: Vec<_> =
            places.iter().map(|(ship, place)| 1 + (place.chance * weights[*ship] * scale) as i32).collect();
        let (mut gains, mut on_square) = ([0; SQUARES], vec![Vec::new(); SQUARES]);
        for (((_, place), gain), number) in places.iter().zip(&place_gains).zip(0..) {
            for square in place.squares() {
                gains[square] += gain;
                on_square[square].push(number);
            }
        }
        Self { constants, sizes, damaged, places, on_square, place_gains, gains }
    }

    /// The size of the smallest ship that may be unfound.
    pub(super) fn smallest(&self) -> u8 {
        self.places.iter().map(|&(ship, _)| self.sizes[ship]).min().unwrap_or(1)
    }

    /// Starts at `first` if that is given, and goes on to the square of the most favoured gain each time.
    pub(super) fn plan(&self, favour: &Favour, first: Option<usize>) -> Plan {
        Instructions::Best.run(
            #[inline(always)]
            || {
                let (mut left, mut place_gains) = (self.gains, self.place_gains.clone());
                let mut next = first.or_else(|| best(&left, favour));
                let mut plan = Plan { first: next.unwrap_or(0), ..Plan::default() };
                // A ship that is not in the hunt counts as found.
                let mut found = [1.0; FLEET];
                found[..self.sizes.len()].copy_from_slice(&self.damaged[..self.sizes.len()]);
                while let Some(square) = next {
                    plan.charge(square, &found, self.constants.unfound_cost);
                    let (mut chances, mut ways) = ([0.0f32; FLEET], [0.0f32; FLEET]);
                    for &number in &self.on_square[square] {
                        let gain = std::mem::take(&mut place_gains[usize::from(number)]);
                        if gain > 0 {
                            let (ship, place) = &self.places[usize::from(number)];
                            chances[*ship] += place.chance;
                            ways[*ship] += 1.0;
                            place.squares().for_each(|square| left[square] -= gain);
                        }
                    }
                    for (ship, &size) in self.sizes.iter().enumerate() {
                        found[ship] += chances[ship];
                        plan.cost +=
                            self.constants.finishing_misses * chances[ship] * openness(ways[ship], size);
                    }
                    next = best(&left, favour);
                }
                plan
            },
        )
    }
}

impl Plan {
    /// Adds an attack, which is made unless every ship has been `found`.
    #[inline(always)]
    fn charge(&mut self, square: usize, found: &[f32; FLEET], unfound_cost: f32) {
        let all_found = found.iter().product::<f32>();
        self.squares |= 1 << square;
        self.attacks += 1.0 - all_found;
        self.cost += 1.0 - all_found + unfound_cost * found.iter().map(|chance| 1.0 - chance).sum::<f32>();
        for ship in 0..FLEET {
            let mut with_it_found = *found;
            with_it_found[ship] = 1.0;
            self.delays[ship] += with_it_found.iter().product::<f32>() - all_found;
        }
    }
}

/// The first of the squares with the most favoured gain, unless none has any.
#[inline(always)]
fn best(gains: &[i32; SQUARES], favour: &Favour) -> Option<usize> {
    let mut top = 0;
    for square in 0..SQUARES {
        top = top.max((gains[square] * favour[square]) << SQUARES.ilog2() | (SQUARES - 1 - square) as i32);
    }
    (top >= SQUARES as i32).then(|| SQUARES - 1 - top as usize % SQUARES)
}
