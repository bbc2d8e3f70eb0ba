//! The ways in which ships fit along each stretch of a line, for several lines at once.

use std::ops::{Index, IndexMut, Range};

use super::cuts::Cuts;
use super::frame::{Frame, Weighing};
use super::lanes::{Lanes, Ring};
use super::polynomial::{ALL_SHIPS, Polynomial};

/// A polynomial for each range of offsets along a line. The empty ranges share one.
pub(super) struct PerStretch<T>(Vec<Polynomial<T>>);

impl<T: Ring> PerStretch<T> {
    #[inline(always)]
    pub(super) fn filled(length: usize, with: Polynomial<T>) -> Self {
        Self(vec![with; 1 + length * (length + 1) / 2])
    }
}

#[inline(always)]
fn slot(Range { start, end }: Range<usize>) -> usize {
    if start < end { 1 + end * (end - 1) / 2 + start } else { 0 }
}

impl<T> Index<Range<usize>> for PerStretch<T> {
    type Output = Polynomial<T>;

    #[inline(always)]
    fn index(&self, stretch: Range<usize>) -> &Polynomial<T> {
        &self.0[slot(stretch)]
    }
}

impl<T> IndexMut<Range<usize>> for PerStretch<T> {
    #[inline(always)]
    fn index_mut(&mut self, stretch: Range<usize>) -> &mut Polynomial<T> {
        &mut self.0[slot(stretch)]
    }
}

/// Neighbouring lines, a lane each.
pub(super) struct Band<'a, V> {
    frame: &'a Frame,
    lines: Range<usize>,
    /// For each ship and offset, the weights of its places that start there.
    weights: Vec<V>,
    /// The ways to place each set of ships within each stretch.
    ways: PerStretch<V>,
}

impl<'a, V: Lanes> Band<'a, V> {
    #[inline(always)]
    pub(super) fn new(frame: &'a Frame, first_line: usize, weighing: &Weighing) -> Self {
        let length = frame.length;
        let mut weights = Vec::with_capacity(frame.sizes.len() * length);
        for ship in 0..frame.sizes.len() {
            for offset in 0..length {
                weights
                    .push(V::from_fn(|lane| weighing.weights[frame.along(ship, first_line + lane, offset)]));
            }
        }
        let mut ways = PerStretch::filled(length, Polynomial::ONE);
        for start in 0..length {
            for end in start + 1..=length {
                // The last square is water, or the end of a ship.
                let mut here = ways[start..end - 1];
                for (ship, &size) in frame.sizes.iter().enumerate() {
                    if size <= end - start {
                        here.add_joined(&ways[start..end - size], ship, weights[ship * length + end - size]);
                    }
                }
                ways[start..end] = here;
            }
        }
        Self { frame, lines: first_line..frame.lines.min(first_line + V::COUNT), weights, ways }
    }

    /// Bands must be added in order.
    #[inline(always)]
    pub(super) fn add_to(&self, cuts: &mut Cuts) {
        let mut logs = PerStretch::filled(self.frame.length, Polynomial::ZERO);
        let mut side_by_side = Vec::with_capacity(logs.0.len());
        for ways in &self.ways.0 {
            side_by_side.push(ways.log());
        }
        for (lane, line) in self.lines.clone().enumerate() {
            for (log, all) in logs.0.iter_mut().zip(&side_by_side) {
                for set in 0..ALL_SHIPS + 1 {
                    log[set] = all[set][lane];
                }
            }
            cuts.add_line(line, &logs);
        }
    }

    /// Runs [`Self::add_to`] and [`Self::new`] backwards, to the places' uses. The last band must go first.
    #[inline(always)]
    pub(super) fn pass_back(&self, cut_gradients: &mut Cuts, weighing: &mut Weighing) {
        let (frame, length) = (self.frame, self.frame.length);
        let mut log_gradients = PerStretch::filled(length, Polynomial::<V>::ZERO);
        for (lane, line) in self.lines.clone().enumerate().rev() {
            for (all, gradient) in log_gradients.0.iter_mut().zip(&cut_gradients.take_line(line).0) {
                for set in 0..ALL_SHIPS + 1 {
                    all[set][lane] = gradient[set];
                }
            }
        }
        let mut weight_gradients = vec![V::ZERO; self.weights.len()];
        let mut gradients = vec![Polynomial::ZERO; length + 1];
        for start in 0..length {
            gradients[start..].fill(Polynomial::ZERO);
            for end in (start + 1..=length).rev() {
                let here = gradients[end] + log_gradients[start..end].over(&self.ways[start..end]);
                gradients[end - 1] += here;
                for (ship, &size) in frame.sizes.iter().enumerate() {
                    if size <= end - start {
                        let place = ship * length + end - size;
                        weight_gradients[place] += here.completions(&self.ways[start..end - size], ship);
                        gradients[end - size].add_joined(&here, ship, self.weights[place]);
                    }
                }
            }
        }
        for (place, (&weight, gradient)) in self.weights.iter().zip(weight_gradients).enumerate() {
            let uses = weight * gradient;
            for (lane, line) in self.lines.clone().enumerate() {
                weighing.uses[frame.along(place / length, line, place % length)] += uses[lane];
            }
        }
    }
}
