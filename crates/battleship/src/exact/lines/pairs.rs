//! Two ships across the lines, which is most of the work. Each lane takes one pair of offsets, so that all
//! lanes cross the same lines and need no lookups of their own.

use std::ops::Range;

use super::cuts::{Cuts, RunningSums};
use super::frame::{Frame, Weighing};
use super::lanes::{LANES, Lanes, Ring, Word};
use super::polynomial::{ALL_SHIPS, Polynomial};

/// The three ships that lie along the lines need only 8 coefficients of the 32.
type Trio<W> = Polynomial<Lanes<W>, 8>;

/// The sets of one to three ships.
const TRIO_SETS: [usize; 25] =
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 18, 19, 20, 21, 22, 24, 25, 26, 28];

/// The running sums for a cut at the lower offset, at the higher one, and at both.
const LOW: usize = 0;
const HIGH: usize = 1;
const BOTH: usize = 2;

/// One ship's places on the same lines, at each lane's offset.
struct Crosser<W> {
    lines: Range<usize>,
    weight: Lanes<W>,
    uses: Lanes<W>,
    /// Its part of the logarithm for the other three ships.
    log: Trio<W>,
    log_gradient: Trio<W>,
}

/// Up to eight pairs of offsets.
struct Group<'a, W> {
    frame: &'a Frame,
    offsets: &'a [[usize; 2]],
    /// 1 where a lane's two offsets differ.
    is_apart: Lanes<W>,
    sums: [RunningSums<Lanes<W>>; 3],
    gradients: [RunningSums<Lanes<W>>; 3],
    /// For each side, ship and first line: the weight and the uses.
    places: [Vec<[Lanes<W>; 2]>; 2],
}

#[inline(always)]
pub(super) fn weigh<W: Word>(
    frame: &Frame,
    cuts: &Cuts<W>,
    gradients: &mut Cuts<W>,
    weighing: &mut Weighing<W>,
) {
    let offsets: Vec<_> = (0..frame.length).flat_map(|high| (0..=high).map(move |low| [low, high])).collect();
    let (ships, sums) = (frame.sizes.len(), || [(); 3].map(|()| RunningSums::zero(frame.lines)));
    let places = [(); 2].map(|()| vec![[Lanes::ZERO; 2]; ships * frame.lines]);
    let mut group =
        Group { frame, offsets: &[], is_apart: Lanes::ZERO, sums: sums(), gradients: sums(), places };
    let mut scratch = Scratch {
        crossers: [Vec::new(), Vec::new()],
        both: [(); 2].map(|()| RunningSums::zero(frame.lines)),
    };
    let mut uncut_gradient = Polynomial::ZERO;
    for offsets in offsets.chunks(LANES) {
        group.gather(offsets, cuts, weighing);
        for low_ship in 0..ships {
            for high_ship in (0..ships).filter(|&ship| ship != low_ship) {
                group.cross([low_ship, high_ship], &cuts.uncut, &mut uncut_gradient, &mut scratch);
            }
        }
        group.scatter(gradients, weighing);
    }
    for set in 0..=ALL_SHIPS {
        for word in uncut_gradient[set].0 {
            gradients.uncut[set] += word;
        }
    }
}

/// Room that every pair of ships reuses.
struct Scratch<W> {
    crossers: [Vec<Crosser<W>>; 2],
    /// The trio's sums for both cuts, and their gradients.
    both: [RunningSums<Lanes<W>, 8>; 2],
}

impl<'a, W: Word> Group<'a, W> {
    #[inline(always)]
    fn gather(&mut self, offsets: &'a [[usize; 2]], cuts: &Cuts<W>, weighing: &Weighing<W>) {
        let frame = self.frame;
        self.offsets = offsets;
        for side in [LOW, HIGH] {
            self.places[side].fill([Lanes::ZERO; 2]);
        }
        for gradients in &mut self.gradients {
            gradients.0.fill(Polynomial::ZERO);
        }
        for (lane, &[low, high]) in offsets.iter().enumerate() {
            self.is_apart.0[lane] = if low < high { W::ONE } else { W::ZERO };
            let sources = [Some(&cuts.single[low]), Some(&cuts.single[high]), cuts.double[high].get(low)];
            for (sums, source) in self.sums.iter_mut().zip(sources) {
                for (all, one) in sums.0.iter_mut().zip(source.map_or(&[][..], |source| &source.0)) {
                    for set in TRIO_SETS {
                        all[set].0[lane % LANES] = one[set];
                    }
                }
            }
            for (places, offset) in self.places.iter_mut().zip([low, high]) {
                for (ship, places) in places.chunks_mut(frame.lines).enumerate() {
                    for (line, [weight, _]) in places.iter_mut().enumerate() {
                        weight.0[lane] = weighing.weights[frame.across(ship, line, offset)];
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn scatter(&self, gradients: &mut Cuts<W>, weighing: &mut Weighing<W>) {
        for (lane, &[low, high]) in self.offsets.iter().enumerate() {
            for (kind, source) in self.gradients.iter().enumerate() {
                let target = match kind {
                    BOTH if low == high => continue,
                    BOTH => &mut gradients.double[high][low],
                    _ => &mut gradients.single[[low, high][kind]],
                };
                for (one, all) in target.0.iter_mut().zip(&source.0) {
                    for set in TRIO_SETS {
                        one[ALL_SHIPS ^ set] += all[ALL_SHIPS ^ set].0[lane % LANES];
                    }
                }
            }
            for (places, offset) in self.places.iter().zip([low, high]) {
                for (ship, places) in places.chunks(self.frame.lines).enumerate() {
                    for (line, [_, uses]) in places.iter().enumerate() {
                        weighing.uses[self.frame.across(ship, line, offset)] += uses.0[lane];
                    }
                }
            }
        }
    }

    /// Weighs the layouts in which just these ships cross, the first at the lower offset.
    #[inline(always)]
    fn cross(
        &mut self,
        ships: [usize; 2],
        uncut: &Polynomial<W>,
        uncut_gradient: &mut Polynomial<Lanes<W>>,
        scratch: &mut Scratch<W>,
    ) {
        let crossing = 1 << ships[LOW] | 1 << ships[HIGH];
        let mut others = (0..=ALL_SHIPS).filter(|set| set & crossing == 0);
        // For each set of the trio, the same set as ships of the fleet.
        let sets: [usize; 8] = std::array::from_fn(|_| others.next().unwrap_or_default());
        let Scratch { crossers, both: [both, both_gradients] } = scratch;

        for side in [LOW, HIGH] {
            crossers[side].clear();
            // One side carries the uncut logarithm, which saves adding it for every pair.
            let base =
                if side == LOW { Polynomial(sets.map(|set| Lanes([uncut[set]; LANES]))) } else { Trio::ZERO };
            let (size, sums) = (self.frame.sizes[ships[side]], &self.sums[side].0);
            for (line, &[weight, _]) in
                self.places[side][ships[side] * self.frame.lines..][..self.frame.lines].iter().enumerate()
            {
                if weight == Lanes::ZERO {
                    continue;
                }
                let (mut log, after, before) = (base, &sums[line + size], &sums[line]);
                for set in 1..8 {
                    log[set] += after[sets[set]] - before[sets[set]];
                }
                crossers[side].push(Crosser {
                    lines: line..line + size,
                    weight,
                    uses: Lanes::ZERO,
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
fn pair_up<W: Word>(
    [lows, highs]: &mut [Vec<Crosser<W>>; 2],
    is_apart: Lanes<W>,
    both: &RunningSums<Lanes<W>, 8>,
    both_gradients: &mut RunningSums<Lanes<W>, 8>,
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
fn weigh_pair<W: Word>(
    low: &mut Crosser<W>,
    high: &mut Crosser<W>,
    weight: Lanes<W>,
    both_cuts: Trio<W>,
) -> Trio<W> {
    let [_, a, b, ab, c, ac, bc, abc] = (low.log + high.log + both_cuts).0;
    let (weighed_a, weighed_b, weighed_c) = (weight * a, weight * b, weight * c);
    let (with_ab, with_ac, with_bc) =
        (weighed_a * b + weight * ab, weighed_a * c + weight * ac, weighed_b * c + weight * bc);
    let worth = a * with_bc + weighed_b * ac + weighed_c * ab + weight * abc;
    let gradient =
        Polynomial([weight, weighed_a, weighed_b, with_ab, weighed_c, with_ac, with_bc, Lanes::ZERO]);
    low.uses += worth;
    high.uses += worth;
    low.log_gradient += gradient;
    high.log_gradient += gradient;
    gradient
}
