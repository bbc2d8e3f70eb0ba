//! Two ships across the lines, which is most of the work. Each lane takes one pair of offsets, so that all
//! lanes cross the same lines and need no lookups of their own.

use std::num::Wrapping;
use std::ops::Range;

use super::cuts::{Cuts, RunningSums};
use super::frame::{Frame, ShipPair, Weighing};
use super::lanes::{Lanes, Ring, Word};
use super::polynomial::{ALL_SHIPS, Polynomial};

/// The three ships that lie along the lines need only 8 coefficients of the 32.
type Trio<V> = Polynomial<V, 8>;

/// The sets of one to three ships.
const TRIO_SETS: [usize; 25] =
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 18, 19, 20, 21, 22, 24, 25, 26, 28];

/// The running sums for a cut at the lower offset, at the higher one, and at both.
const LOW: usize = 0;
const HIGH: usize = 1;
const BOTH: usize = 2;

/// One ship's places on the same lines, at each lane's offset.
struct Crosser<V> {
    lines: Range<usize>,
    weight: V,
    uses: V,
    /// Its part of the logarithm for the other three ships.
    log: Trio<V>,
    log_gradient: Trio<V>,
}

/// A pair of offsets for each lane.
struct Group<'a, V> {
    frame: &'a Frame,
    offsets: &'a [[usize; 2]],
    /// 1 where a lane's two offsets differ.
    is_apart: V,
    sums: [RunningSums<V>; 3],
    gradients: [RunningSums<V>; 3],
    /// For each side, ship and first line: the weight and the uses.
    places: [Vec<[V; 2]>; 2],
}

#[inline(always)]
pub(super) fn weigh<V: Lanes>(frame: &Frame, cuts: &Cuts, gradients: &mut Cuts, weighing: &mut Weighing) {
    let offsets: Vec<_> = (0..frame.length).flat_map(|high| (0..=high).map(move |low| [low, high])).collect();
    let (ships, sums) = (frame.sizes.len(), || [(); 3].map(|()| RunningSums::zero(frame.lines)));
    let places = [(); 2].map(|()| vec![[V::ZERO; 2]; ships * frame.lines]);
    let mut group: Group<V> =
        Group { frame, offsets: &[], is_apart: V::ZERO, sums: sums(), gradients: sums(), places };
    let mut scratch = Scratch {
        crossers: [Vec::new(), Vec::new()],
        both: [(); 2].map(|()| RunningSums::zero(frame.lines)),
    };
    let mut uncut_gradient = Polynomial::<V>::ZERO;
    for offsets in offsets.chunks(V::COUNT) {
        group.gather(offsets, cuts, weighing);
        for &pair in &frame.ship_pairs {
            group.cross(pair, &cuts.uncut, &mut uncut_gradient, &mut scratch);
        }
        group.scatter(gradients, weighing);
    }
    for set in 0..=ALL_SHIPS {
        for lane in 0..V::COUNT {
            gradients.uncut[set] += uncut_gradient[set][lane];
        }
    }
}

/// Room that every pair of ships reuses.
struct Scratch<V> {
    crossers: [Vec<Crosser<V>>; 2],
    /// The trio's sums for both cuts, and their gradients.
    both: [RunningSums<V, 8>; 2],
}

impl<'a, V: Lanes> Group<'a, V> {
    #[inline(always)]
    fn gather(&mut self, offsets: &'a [[usize; 2]], cuts: &Cuts, weighing: &Weighing) {
        let frame = self.frame;
        self.offsets = offsets;
        for side in [LOW, HIGH] {
            self.places[side].fill([V::ZERO; 2]);
        }
        for gradients in &mut self.gradients {
            gradients.0.fill(Polynomial::ZERO);
        }
        // A line at a time, so that its vectors stay in the cache until all their lanes are filled.
        for (kind, sums) in self.sums.iter_mut().enumerate() {
            for (line, all) in sums.0.iter_mut().enumerate() {
                for (lane, &[low, high]) in offsets.iter().enumerate() {
                    let one = match kind {
                        BOTH if low == high => continue,
                        BOTH => &cuts.double[high][low].0[line],
                        _ => &cuts.single[[low, high][kind]].0[line],
                    };
                    for set in TRIO_SETS {
                        all[set][lane] = one[set];
                    }
                }
            }
        }
        for (lane, &[low, high]) in offsets.iter().enumerate() {
            self.is_apart[lane] = if low < high { Word::ONE } else { Word::ZERO };
            for (places, offset) in self.places.iter_mut().zip([low, high]) {
                for (ship, places) in places.chunks_mut(frame.lines).enumerate() {
                    for (line, [weight, _]) in places.iter_mut().enumerate() {
                        weight[lane] = weighing.weights[frame.across(ship, line, offset)];
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn scatter(&self, gradients: &mut Cuts, weighing: &mut Weighing) {
        for (kind, sums) in self.gradients.iter().enumerate() {
            for (line, all) in sums.0.iter().enumerate() {
                for (lane, &[low, high]) in self.offsets.iter().enumerate() {
                    let one = match kind {
                        BOTH if low == high => continue,
                        BOTH => &mut gradients.double[high][low].0[line],
                        _ => &mut gradients.single[[low, high][kind]].0[line],
                    };
                    for set in TRIO_SETS {
                        one[ALL_SHIPS ^ set] += all[ALL_SHIPS ^ set][lane];
                    }
                }
            }
        }
        for (lane, &[low, high]) in self.offsets.iter().enumerate() {
            for (places, offset) in self.places.iter().zip([low, high]) {
                for (ship, places) in places.chunks(self.frame.lines).enumerate() {
                    for (line, [_, uses]) in places.iter().enumerate() {
                        weighing.uses[self.frame.across(ship, line, offset)] += uses[lane];
                    }
                }
            }
        }
    }

    /// Weighs the layouts in which just these ships cross.
    #[inline(always)]
    fn cross(
        &mut self,
        ShipPair { ships, copies }: ShipPair,
        uncut: &Polynomial<Word>,
        uncut_gradient: &mut Polynomial<V>,
        scratch: &mut Scratch<V>,
    ) {
        let crossing = 1 << ships[LOW] | 1 << ships[HIGH];
        let mut others = (0..=ALL_SHIPS).filter(|set| set & crossing == 0);
        // For each set of the trio, the same set as ships of the fleet.
        let sets: [usize; 8] = std::array::from_fn(|_| others.next().unwrap_or_default());
        let Scratch { crossers, both: [both, both_gradients] } = scratch;

        for side in [LOW, HIGH] {
            crossers[side].clear();
            // One side carries the uncut logarithm and the copies, which saves a step for every pair.
            let (base, copies) = match side {
                LOW => {
                    (Polynomial(sets.map(|set| V::from_fn(|_| uncut[set]))), V::from_fn(|_| Wrapping(copies)))
                }
                _ => (Trio::ZERO, V::ONE),
            };
            let (size, sums) = (self.frame.sizes[ships[side]], &self.sums[side].0);
            for (line, &[weight, _]) in
                self.places[side][ships[side] * self.frame.lines..][..self.frame.lines].iter().enumerate()
            {
                if weight == V::ZERO {
                    continue;
                }
                let (mut log, after, before) = (base, &sums[line + size], &sums[line]);
                for set in 1..8 {
                    log[set] += after[sets[set]] - before[sets[set]];
                }
                crossers[side].push(Crosser {
                    lines: line..line + size,
                    weight: weight * copies,
                    uses: V::ZERO,
                    log,
                    log_gradient: Trio::ZERO,
                });
            }
        }
        for (narrow, wide) in both.0.iter_mut().zip(&self.sums[BOTH].0) {
            for set in 1..8 {
                narrow[set] = wide[sets[set]];
            }
        }
        both_gradients.0.fill(Trio::ZERO);

        pair_up(crossers, self.is_apart, both, both_gradients);

        // In a gradient for the whole fleet, the crossing ships count as placed.
        let placed = sets.map(|set| set | crossing);
        let mut base_gradient = Trio::ZERO;
        for crosser in &crossers[LOW] {
            base_gradient += crosser.log_gradient;
        }
        for set in 0..7 {
            uncut_gradient[placed[set]] += base_gradient[set];
        }
        for (wide, narrow) in self.gradients[BOTH].0.iter_mut().zip(&both_gradients.0) {
            for set in 0..7 {
                wide[placed[set]] += narrow[set];
            }
        }
        for side in [LOW, HIGH] {
            for Crosser { lines, uses, log_gradient, .. } in &crossers[side] {
                self.places[side][ships[side] * self.frame.lines + lines.start][1] += *uses;
                let (earlier, later) = self.gradients[side].0.split_at_mut(lines.end);
                let (before, after) = (&mut earlier[lines.start], &mut later[0]);
                for set in 0..7 {
                    after[placed[set]] += log_gradient[set];
                    before[placed[set]] -= log_gradient[set];
                }
            }
        }
    }
}

/// The inner loop of the method.
#[inline(always)]
fn pair_up<V: Lanes>(
    [lows, highs]: &mut [Vec<Crosser<V>>; 2],
    is_apart: V,
    both: &RunningSums<V, 8>,
    both_gradients: &mut RunningSums<V, 8>,
) {
    for low in lows {
        // At one offset, the two must not overlap, and each layout is counted with the earlier ship as `low`.
        let weights = [low.weight * is_apart, low.weight];
        for high in highs.iter_mut() {
            let weight = weights[usize::from(low.lines.end <= high.lines.start)] * high.weight;
            let shared = low.lines.start.max(high.lines.start)..low.lines.end.min(high.lines.end);
            if shared.is_empty() {
                weigh_pair(low, high, weight, Trio::ZERO);
            } else {
                both_gradients.credit(&shared, weigh_pair(low, high, weight, both.over(&shared)));
            }
        }
    }
}

/// The ways to place the trio are the top coefficient of the exponential. Returns the logarithm's gradient.
#[inline(always)]
fn weigh_pair<V: Lanes>(
    low: &mut Crosser<V>,
    high: &mut Crosser<V>,
    weight: V,
    both_cuts: Trio<V>,
) -> Trio<V> {
    let [_, a, b, ab, c, ac, bc, abc] = (low.log + high.log + both_cuts).0;
    let (weighed_a, weighed_b, weighed_c) = (weight * a, weight * b, weight * c);
    let (with_ab, with_ac, with_bc) =
        (weighed_a * b + weight * ab, weighed_a * c + weight * ac, weighed_b * c + weight * bc);
    let worth = a * with_bc + weighed_b * ac + weighed_c * ab + weight * abc;
    let gradient = Polynomial([weight, weighed_a, weighed_b, with_ab, weighed_c, with_ac, with_bc, V::ZERO]);
    low.uses += worth;
    high.uses += worth;
    low.log_gradient += gradient;
    high.log_gradient += gradient;
    gradient
}
