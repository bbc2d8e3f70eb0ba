//! The ways in which ships fit along each stretch of a line.

use std::ops::{Index, IndexMut, Range};

use super::frame::{Span, Weighing};
use super::polynomial::Polynomial;

/// A polynomial for each range of offsets along a line. The empty ranges share one.
pub(super) struct PerStretch(Vec<Polynomial>);

impl PerStretch {
    pub(super) fn filled(length: usize, with: Polynomial) -> Self {
        Self(vec![with; 1 + length * (length + 1) / 2])
    }

    #[inline]
    fn slot(Range { start, end }: Range<usize>) -> usize {
        if start < end { 1 + end * (end - 1) / 2 + start } else { 0 }
    }

    /// The ways to place each set of ships within each stretch. `ending` holds the line's places, by their end.
    pub(super) fn ways(ending: &[Vec<Span>], weighing: &Weighing) -> Self {
        let length = ending.len() - 1;
        let mut ways = Self::filled(length, Polynomial::ONE);
        for start in 0..length {
            for (end, spans) in ending.iter().enumerate().skip(start + 1) {
                // The last square is water, or the end of a ship.
                let mut here = ways[start..end - 1];
                for span in spans.iter().filter(|span| span.range.start >= start) {
                    here.add_joined(&ways[start..span.range.start], span.ship, weighing.weights[span.number]);
                }
                ways[start..end] = here;
            }
        }
        ways
    }

    pub(super) fn logs(&self) -> Self {
        Self(self.0.iter().map(Polynomial::log).collect())
    }

    /// Runs [`Self::logs`] and [`Self::ways`] backwards, from the gradients of the logarithms to the places'.
    pub(super) fn pass_back(&self, log_gradients: &Self, ending: &[Vec<Span>], weighing: &mut Weighing) {
        let mut gradients = vec![Polynomial::ZERO; ending.len()];
        for start in 0..ending.len() - 1 {
            gradients[start..].fill(Polynomial::ZERO);
            for (end, spans) in ending.iter().enumerate().skip(start + 1).rev() {
                let here = gradients[end] + log_gradients[start..end].over(&self[start..end]);
                gradients[end - 1] += here;
                for span in spans.iter().filter(|span| span.range.start >= start) {
                    weighing.gradients[span.number] +=
                        here.completions(&self[start..span.range.start], span.ship);
                    gradients[span.range.start].add_joined(&here, span.ship, weighing.weights[span.number]);
                }
            }
        }
    }
}

impl Index<Range<usize>> for PerStretch {
    type Output = Polynomial;

    #[inline]
    fn index(&self, stretch: Range<usize>) -> &Polynomial {
        &self.0[Self::slot(stretch)]
    }
}

impl IndexMut<Range<usize>> for PerStretch {
    #[inline]
    fn index_mut(&mut self, stretch: Range<usize>) -> &mut Polynomial {
        &mut self.0[Self::slot(stretch)]
    }
}
