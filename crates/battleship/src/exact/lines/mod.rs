//! Counting line by line, for ships that may touch.
//!
//! Of five ships, at most two lie across the direction of the rest. So in each [`frame`], rows and then
//! columns, only the [`crossings`] are tried one by one. They leave the lines in separate [`stretches`],
//! whose counts multiply as [`polynomial`]s, and so add as logarithms, which [`cuts`] keeps as running sums.
//!
//! That gives the total, in which a layout is worth the product of its places' weights. The same steps run
//! backwards give its gradient, and a place's weight times its gradient is the worth of the layouts that use
//! it. The gradient of a polynomial is kept as the polynomial of everything else: multiplying it by a small
//! change, and reading off the whole fleet's coefficient, gives the change in the total.

mod crossings;
mod cuts;
mod frame;
mod polynomial;
mod stretches;
mod trio;

use std::num::Wrapping;

use self::cuts::Cuts;
use self::frame::{Frame, Weighing};
use self::polynomial::{Number, ONE, ZERO};
use self::stretches::PerStretch;
use super::position::{Position, Tally};
use crate::Orientation;

/// Counts stay below 2^40, and dividing by 20! costs 18 of the 64 bits.
const MAX_HITS: u32 = 20;

// Rough times, in nanoseconds.
const PER_CROSSING_PAIR: u64 = 10;
const PER_STRETCH: u64 = 1_000;

pub(super) struct Lines<'a> {
    position: &'a Position,
    frames: [Frame; 2],
}

impl<'a> Lines<'a> {
    /// `None` if the method does not serve the position.
    pub(super) fn new(position: &'a Position) -> Option<Self> {
        let serves =
            position.touching && !position.ships.is_empty() && position.hits.count_ones() <= MAX_HITS;
        let frames = || [Orientation::Horizontal, Orientation::Vertical].map(|way| Frame::new(position, way));
        serves.then(|| Self { position, frames: frames() })
    }

    /// About how many nanoseconds [`Lines::count`] takes.
    pub(super) fn cost(&self) -> u64 {
        let cost_of = |frame: &Frame| {
            let stretches = frame.lines * frame.length * (frame.length + 1) / 2;
            PER_CROSSING_PAIR * frame.crossing_pairs() + PER_STRETCH * stretches as u64
        };
        u64::from(self.position.hits.count_ones() + 1) * self.frames.iter().map(cost_of).sum::<u64>()
    }

    /// With a weight of `t` for each hit that a place covers, every total is a polynomial in `t`. Only the
    /// layouts that cover all `h` hits reach the power `h`, and the `h`th finite difference picks them out.
    pub(super) fn count(&self) -> Tally {
        let hits = u64::from(self.position.hits.count_ones());
        let places = self.position.ships.iter().flatten();
        let covered: Vec<_> = places.map(|place| (place.squares & self.position.hits).count_ones()).collect();
        let (mut layouts, mut uses, mut binomial) = (ZERO, vec![ZERO; covered.len()], 1);
        for t in 0..=hits {
            let weighing = self.weigh(covered.iter().map(|&hits| Wrapping(t.wrapping_pow(hits))).collect());
            let factor = if (hits - t).is_multiple_of(2) { Wrapping(binomial) } else { -Wrapping(binomial) };
            layouts += factor * weighing.total;
            for (uses, (weight, gradient)) in
                uses.iter_mut().zip(weighing.weights.iter().zip(weighing.gradients))
            {
                *uses += factor * weight * gradient;
            }
            binomial = binomial * (hits - t) / (t + 1);
        }
        let divide = divider((1..=hits).product());
        let mut uses = uses.into_iter().map(&divide);
        let uses = self.position.ships.iter().map(|places| uses.by_ref().take(places.len()).collect());
        Tally { layouts: divide(layouts), uses: uses.collect() }
    }

    fn weigh(&self, weights: Vec<Number>) -> Weighing {
        let mut weighing = Weighing::new(weights);
        for frame in &self.frames {
            let ways: Vec<_> = frame.along.iter().map(|ending| PerStretch::ways(ending, &weighing)).collect();
            let mut cuts = Cuts::zero(frame);
            for (line, ways) in ways.iter().enumerate() {
                cuts.add_line(line, &ways.logs());
            }
            let mut gradients = crossings::weigh(frame, &cuts, &mut weighing);
            for (line, ways) in ways.iter().enumerate().rev() {
                ways.pass_back(&gradients.take_line(line), &frame.along[line], &mut weighing);
            }
        }
        weighing
    }
}

/// Divides a multiple of `divisor` that may have wrapped: by the inverse of its odd part, then by a shift.
fn divider(divisor: u64) -> impl Fn(Number) -> u64 {
    let twos = divisor.trailing_zeros();
    let odd = Wrapping(divisor >> twos);
    // Each of Newton's steps doubles the number of correct bits, from one.
    let inverse = (0..6).fold(ONE, |inverse, _| inverse * (Wrapping(2) - odd * inverse));
    move |multiple| (multiple * inverse).0 >> twos
}
