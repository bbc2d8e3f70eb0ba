//! What a whole order of attacks would cost, to find the ships that have not been hit.
//!
//! The model takes each ship's places with their exact chances, but the ships as independent, and the order
//! as fixed whatever it finds. That is crude, but it is planned afresh at every move.

use crate::Chart;
use crate::exact::{FLEET, Instructions, Survey};

pub(super) const SQUARES: usize = 128;
/// A square's gain stays below this, so that with its favour and its number it fits 31 bits.
const GAIN_SCALE: f32 = 60_000.0;
/// The misses in sinking a ship that could lie through its first hit in every way.
const FINISHING_MISSES: f32 = 1.5;
/// What it costs that a ship is still unfound at an attack: sinking it would have cleared some water.
const UNFOUND_COST: f32 = 0.05;

/// How much each square is preferred, from 1 to 127.
pub(super) type Favour = [i32; SQUARES];

struct Place {
    ship: usize,
    chance: f32,
    first: u8,
    step: u8,
    size: u8,
}

impl Place {
    #[inline(always)]
    fn squares(&self) -> impl Iterator<Item = usize> + use<> {
        let Self { first, step, size, .. } = *self;
        (0..size).map(move |along| usize::from(first + along * step) % SQUARES)
    }
}

/// The ships still to find.
pub(super) struct Hunt {
    sizes: Vec<u8>,
    /// For each ship, the chance that it has been hit already.
    damaged: [f32; FLEET],
    places: Vec<Place>,
    /// For each square, the places on it.
    on_square: Vec<Vec<u16>>,
}

/// What each place and each square is worth to a greedy order.
pub(super) struct Gains {
    of_place: Vec<i32>,
    pub(super) of_square: [i32; SQUARES],
}

/// An order of attacks that leaves no ship a place.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) first: usize,
    pub(super) squares: u128,
    /// About how many attacks it takes to find every ship, and the misses in finishing them.
    pub(super) cost: f32,
}

impl Hunt {
    pub(super) fn new(chart: &Chart, survey: &Survey) -> Self {
        let (cols, mut damaged) = (chart.ocean().cols(), [0.0; FLEET]);
        let (mut sizes, mut places, mut on_square) = (Vec::new(), Vec::new(), vec![Vec::new(); SQUARES]);
        for (ship, berths) in survey.afloat.iter().enumerate() {
            sizes.push(berths[0].0.size());
            for &(berth, uses) in berths {
                let step = if berth.first.row == berth.last.row { 1 } else { cols };
                let chance = (uses as f64 / survey.census.layouts as f64) as f32;
                if berth.squares().any(|square| chart.is_attacked(square)) {
                    damaged[ship] += chance;
                    continue;
                }
                let place = Place {
                    ship,
                    chance,
                    first: berth.first.row * cols + berth.first.col,
                    step,
                    size: berth.size(),
                };
                place.squares().for_each(|square| on_square[square].push(places.len() as u16));
                places.push(place);
            }
        }
        Self { sizes, damaged, places, on_square }
    }

    pub(super) fn smallest(&self) -> u8 {
        self.sizes.iter().copied().min().unwrap_or(1)
    }

    /// A ship counts in inverse proportion to the square of its size, as the small ones are found last.
    pub(super) fn gains(&self) -> Gains {
        let weights: Vec<_> =
            self.sizes.iter().map(|&size| 1.0 / (f32::from(size) * f32::from(size))).collect();
        let scale = GAIN_SCALE / weights.iter().sum::<f32>();
        let of_place: Vec<_> =
            self.places.iter().map(|place| 1 + (place.chance * weights[place.ship] * scale) as i32).collect();
        let mut of_square = [0; SQUARES];
        for (place, gain) in self.places.iter().zip(&of_place) {
            place.squares().for_each(|square| of_square[square] += gain);
        }
        Gains { of_place, of_square }
    }

    /// Starts at `first` if that is given, and goes on to the square of the most favoured gain each time.
    pub(super) fn plan(&self, gains: &Gains, favour: &Favour, first: Option<usize>) -> Plan {
        Instructions::Best.run(
            #[inline(always)]
            || {
                let (mut left, mut of_place) = (gains.of_square, gains.of_place.clone());
                let mut plan =
                    Plan { first: first.or_else(|| best(&left, favour)).unwrap_or(0), squares: 0, cost: 0.0 };
                let (mut next, mut found) = (Some(plan.first), self.damaged);
                while let Some(square) = next {
                    let found_so_far = &found[..self.sizes.len()];
                    plan.cost += 1.0 - found_so_far.iter().product::<f32>();
                    plan.cost += UNFOUND_COST * found_so_far.iter().map(|chance| 1.0 - chance).sum::<f32>();
                    plan.squares |= 1 << square;
                    let (mut chances, mut ways) = ([0.0f32; FLEET], [0.0f32; FLEET]);
                    for &number in &self.on_square[square] {
                        let (gain, place) = (
                            std::mem::take(&mut of_place[usize::from(number)]),
                            &self.places[usize::from(number)],
                        );
                        if gain > 0 {
                            chances[place.ship] += place.chance;
                            ways[place.ship] += 1.0;
                            place.squares().for_each(|square| left[square] -= gain);
                        }
                    }
                    for (ship, &size) in self.sizes.iter().enumerate() {
                        found[ship] += chances[ship];
                        // The more ways a ship can lie through its first hit, the more misses it takes to sink.
                        plan.cost +=
                            FINISHING_MISSES * chances[ship] * (ways[ship] - 1.0) / f32::from(2 * size - 1);
                    }
                    next = best(&left, favour);
                }
                plan
            },
        )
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
