//! Counting line by line, for ships that may touch.
//!
//! Of five ships, at most two lie across the direction of the rest. So in each [`frame`], rows and then
//! columns, only the [`crossings`], of one ship or of [`pairs`], are tried in turn. They leave the lines in separate [`stretches`],
//! whose counts multiply as [`polynomial`]s, and so add as logarithms, which [`cuts`] keeps as running sums.
//!
//! That gives the total, in which a layout is worth the product of its places' weights. The same steps run
//! backwards give its gradient, and a place's weight times its gradient is the worth of the layouts that use
//! it. The gradient of a polynomial is kept as the polynomial of everything else: multiplying it by a small
//! change, and reading off the whole fleet's coefficient, gives the change in the total.

mod crossings;
mod cuts;
mod frame;
mod lanes;
mod pairs;
mod polynomial;
mod stretches;

use std::num::Wrapping;

use self::cuts::Cuts;
use self::frame::{Frame, ShipPair, Weighing};
use self::lanes::{Kernel, Lanes, Ring, Word};
use self::stretches::Band;
use super::position::{Place, Position, Tally};
use super::twins::Twins;
use super::vectors::Instructions;
use crate::Orientation;

/// The factorial of more, times a whole fleet of twins, would not fit 64 bits.
const MAX_HITS: u32 = 20;

// Rough times, in nanoseconds.
const PER_PAIR_OF_SQUARES: u64 = 5;
const PER_STRETCH: u64 = 550;

pub(super) struct Lines<'a> {
    position: &'a Position,
    hits: u64,
    twins: Twins,
}

impl<'a> Lines<'a> {
    /// `None` if the method does not serve the position.
    pub(super) fn new(position: &'a Position) -> Option<Self> {
        let hits = position.hits.count_ones();
        let has_places = !position.ships.is_empty() && position.ships.iter().all(|places| !places.is_empty());
        if !position.touching || !has_places || hits > MAX_HITS {
            return None;
        }
        // Sharing takes more room in the word, so some positions fit only without it.
        let sharing =
            |twins: fn(&Position) -> Twins| Self { position, hits: hits.into(), twins: twins(position) };
        [Twins::of, Twins::none].into_iter().map(sharing).find(Self::fits_a_word)
    }

    /// About how many nanoseconds [`Lines::count`] takes.
    pub(super) fn cost(&self) -> u64 {
        let (rows, cols) = (self.position.rows as u64, self.position.cols as u64);
        let frames_with_pairs = self.position.ships.len().saturating_sub(3);
        let pairs_of_ships = (frames_with_pairs * ShipPair::all(&self.twins).len()) as u64 / 2;
        let stretches = rows * cols * (rows + cols + 2) / 2;
        let once = PER_PAIR_OF_SQUARES * pairs_of_ships * (rows * cols).pow(2) + PER_STRETCH * stretches;
        (self.hits + 1) * once
    }

    /// Whether every place's uses fit, with room for the twos of the number that they are divided by.
    fn fits_a_word(&self) -> bool {
        let Position { ships, hits, .. } = self.position;
        // The most ways to place all the ships but some, were they never in each other's way.
        let ways_without = |left_out: usize, is_open: &dyn Fn(&&Place) -> bool| {
            let mut counts: Vec<_> =
                ships.iter().map(|places| places.iter().filter(is_open).count()).collect();
            counts.sort_unstable();
            counts.iter().skip(left_out).map(|&count| count as u64).product::<u64>()
        };
        // A place covers all the hits, and the other ships keep off them; or it leaves one to another ship.
        let alone = ways_without(1, &|place| place.squares & hits == 0);
        let places_on_a_hit: u64 = ships.iter().map(|places| 2 * u64::from(places[0].placement.size())).sum();
        let most = alone.max(places_on_a_hit * ways_without(2, &|_| true));
        let fits = |(_, twins)| most << self.divisor(twins).trailing_zeros() <= u32::MAX.into();
        self.twins.firsts(self.twins.fleet()).all(fits)
    }

    /// How many times over a layout is counted in the uses of a place by so many twins.
    fn divisor(&self, twins: u32) -> u64 {
        (1..=self.hits).product::<u64>() * u64::from(twins)
    }

    pub(super) fn count(&self, instructions: Instructions) -> Tally {
        let mut all = self.difference(instructions).into_iter();
        let ships = self.position.ships.iter();
        let multiples: Vec<Vec<_>> = ships.map(|places| all.by_ref().take(places.len()).collect()).collect();
        let uses = self.twins.share(&multiples, |twins| divider(self.divisor(twins)));
        // The total may not fit the word, but every layout uses one place of the first ship.
        Tally { layouts: uses[0].iter().sum(), uses }
    }

    /// With a weight of `t` for each hit that a place covers, its uses are a polynomial in `t`. Only the layouts
    /// that cover all `h` hits reach the power `h`, and the `h`th finite difference is `h!` times their number.
    fn difference(&self, instructions: Instructions) -> Vec<Word> {
        let Self { position, hits, .. } = *self;
        let frames = [Orientation::Horizontal, Orientation::Vertical]
            .map(|way| Frame::new(position, way, ShipPair::all(&self.twins)));
        let places = position.ships.iter().flatten();
        let covered: Vec<_> = places.map(|place| (place.squares & position.hits).count_ones()).collect();
        let (mut uses, mut binomial) = (vec![Word::ZERO; covered.len()], 1);
        for t in 0..=hits {
            let mut weighing = Weighing::new(covered.iter().map(|&hits| word(t.wrapping_pow(hits))));
            for frame in &frames {
                lanes::run(instructions, Weigh { frame, weighing: &mut weighing });
            }
            let factor =
                word(if (hits - t).is_multiple_of(2) { binomial } else { u64::wrapping_neg(binomial) });
            uses.iter_mut().zip(&weighing.uses[1..]).for_each(|(sum, &worth)| *sum += factor * worth);
            binomial = binomial * (hits - t) / (t + 1);
        }
        uses
    }
}

/// Adds one frame's layouts to the uses of the places.
struct Weigh<'a> {
    frame: &'a Frame,
    weighing: &'a mut Weighing,
}

impl Kernel for Weigh<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { frame, weighing } = self;
        let (mut bands, mut cuts) = (Vec::new(), Cuts::zero(frame));
        for first_line in (0..frame.lines).step_by(V::COUNT) {
            let band = Band::<V>::new(frame, first_line, weighing);
            band.add_to(&mut cuts);
            bands.push(band);
        }
        let mut gradients = crossings::weigh::<V>(frame, cuts, weighing);
        for band in bands.iter().rev() {
            band.pass_back(&mut gradients, weighing);
        }
    }
}

fn word(number: u64) -> Word {
    Wrapping(number as u32)
}

/// Divides a multiple of `divisor` that may have wrapped: by the inverse of its odd part, then by a shift.
fn divider(divisor: u64) -> impl Fn(Word) -> u64 {
    let twos = divisor.trailing_zeros();
    let odd = word(divisor >> twos);
    // Each of Newton's steps doubles the number of correct bits, from one.
    let inverse = (0..u32::BITS.ilog2()).fold(Word::ONE, |inverse, _| inverse * (word(2) - odd * inverse));
    move |multiple| u64::from((multiple * inverse).0 >> twos)
}
