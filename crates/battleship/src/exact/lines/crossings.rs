//! Trying every way for no ship, one ship or two to lie across the lines.

use std::ops::Range;

use super::cuts::{Cuts, RunningSums};
use super::frame::{Frame, Span, Weighing};
use super::polynomial::{ALL_SHIPS, Number, ONE, Polynomial, ZERO};
use super::trio::{Trio, TrioPolynomial};
use crate::exact::position::FLEET;

/// Adds the frame's layouts to the total, and finds the gradients of the crossing places and of the cuts.
pub(super) fn weigh(frame: &Frame, cuts: &Cuts, weighing: &mut Weighing) -> Cuts {
    // A smaller fleet is made up with ships that have one place, in nobody's way.
    let mut uncut = cuts.uncut;
    (frame.ships..FLEET).for_each(|phantom| uncut[1 << phantom] = ONE);

    let mut crossings = Crossings { frame, cuts, uncut, weighing, gradients: Cuts::zero(frame) };
    crossings.none();
    if frame.most_crossing >= 1 {
        (0..frame.ships).for_each(|ship| crossings.one(ship));
    }
    frame.ship_pairs().for_each(|pair| crossings.two(pair));
    crossings.gradients
}

struct Crossings<'a> {
    frame: &'a Frame,
    cuts: &'a Cuts,
    uncut: Polynomial,
    weighing: &'a mut Weighing,
    gradients: Cuts,
}

/// A place for one of two crossing ships.
struct Crosser {
    number: usize,
    lines: Range<usize>,
    weight: Number,
    /// Its part of the logarithm for the other three ships.
    log: TrioPolynomial,
    weight_gradient: Number,
    log_gradient: TrioPolynomial,
}

impl Crossings<'_> {
    fn none(&mut self) {
        let ways = self.uncut.exp();
        self.weighing.total += ways[ALL_SHIPS];
        self.gradients.uncut += ways;
    }

    fn one(&mut self, ship: usize) {
        for (offset, spans) in self.frame.across[ship].iter().enumerate() {
            for span in spans {
                let ways = (self.uncut + self.cuts.single[offset].over(&span.range)).exp();
                let mut joined = Polynomial::ZERO;
                joined.add_joined(&ways, ship, self.weighing.weights[span.number]);
                self.weighing.total += joined[ALL_SHIPS];
                self.weighing.gradients[span.number] += ways[ALL_SHIPS ^ 1 << ship];
                self.gradients.uncut += joined;
                self.gradients.single[offset].credit(&span.range, joined);
            }
        }
    }

    fn two(&mut self, [first, second]: [usize; 2]) {
        let trio = Trio::without([first, second]);
        // The first ship carries the uncut logarithm, which saves adding it for every pair.
        let mut firsts = self.crossers(first, &trio, self.uncut);
        let mut seconds = self.crossers(second, &trio, Polynomial::ZERO);
        let (mut double, mut gradients) =
            (RunningSums::zero(self.frame.lines), RunningSums::zero(self.frame.lines));
        for high in 0..self.frame.length {
            pair_up(&mut firsts[high], &mut seconds[high], None);
            for low in 0..high {
                for (narrow, wide) in double.0.iter_mut().zip(&self.cuts.double[high][low].0) {
                    *narrow = trio.narrow(wide);
                }
                gradients.0.fill(Polynomial::ZERO);
                pair_up(&mut firsts[low], &mut seconds[high], Some((&double, &mut gradients)));
                pair_up(&mut firsts[high], &mut seconds[low], Some((&double, &mut gradients)));
                for (wide, narrow) in self.gradients.double[high][low].0.iter_mut().zip(&gradients.0) {
                    trio.add_gradient(wide, narrow);
                }
            }
        }
        for crosser in firsts.iter().flatten() {
            self.weighing.total += crosser.weight * crosser.weight_gradient;
            trio.add_gradient(&mut self.gradients.uncut, &crosser.log_gradient);
        }
        for (offset, crossers) in firsts.iter().enumerate().chain(seconds.iter().enumerate()) {
            for crosser in crossers {
                let mut gradient = Polynomial::ZERO;
                trio.add_gradient(&mut gradient, &crosser.log_gradient);
                self.gradients.single[offset].credit(&crosser.lines, gradient);
                self.weighing.gradients[crosser.number] += crosser.weight_gradient;
            }
        }
    }

    /// The crossing places of `ship`, by their offset.
    fn crossers(&self, ship: usize, trio: &Trio, base: Polynomial) -> Vec<Vec<Crosser>> {
        let crosser = |span: &Span, cut: &RunningSums| Crosser {
            number: span.number,
            lines: span.range.clone(),
            weight: self.weighing.weights[span.number],
            log: trio.narrow(&(base + cut.over(&span.range))),
            weight_gradient: ZERO,
            log_gradient: Polynomial::ZERO,
        };
        let offsets = self.frame.across[ship].iter().zip(&self.cuts.single);
        offsets.map(|(spans, cut)| spans.iter().map(|span| crosser(span, cut)).collect()).collect()
    }
}

/// The inner loop of the method. `double` holds the sums for cuts at both offsets, and their gradients. It is
/// `None` if the offset is the same, so that ships which share a line overlap.
#[inline]
fn pair_up(
    firsts: &mut [Crosser],
    seconds: &mut [Crosser],
    mut double: Option<(&RunningSums<8>, &mut RunningSums<8>)>,
) {
    for first in firsts {
        for second in seconds.iter_mut() {
            let shared = first.lines.start.max(second.lines.start)..first.lines.end.min(second.lines.end);
            if shared.is_empty() {
                weigh_pair(first, second, Polynomial::ZERO);
            } else if let Some((sums, gradients)) = &mut double {
                gradients.credit(&shared, weigh_pair(first, second, sums.over(&shared)));
            }
        }
    }
}

/// Returns the gradient of the logarithm.
#[inline(always)]
fn weigh_pair(first: &mut Crosser, second: &mut Crosser, double_cut: TrioPolynomial) -> TrioPolynomial {
    let (ways, gradient) = (first.log + second.log + double_cut).complete(first.weight * second.weight);
    first.weight_gradient += second.weight * ways;
    second.weight_gradient += first.weight * ways;
    first.log_gradient += gradient;
    second.log_gradient += gradient;
    gradient
}
