//! What a crossing ship does to the lines that it cuts.

use std::ops::Range;

use super::frame::Frame;
use super::lanes::{Ring, Word};
use super::polynomial::Polynomial;
use super::stretches::PerStretch;

/// For each line and one more, a sum over the lines before it, so that any run of lines costs one subtraction.
#[derive(Clone)]
pub(super) struct RunningSums<T, const SETS: usize = 32>(pub(super) Vec<Polynomial<T, SETS>>);

impl<T: Ring, const SETS: usize> RunningSums<T, SETS> {
    pub(super) fn zero(lines: usize) -> Self {
        Self(vec![Polynomial::ZERO; lines + 1])
    }

    #[inline(always)]
    pub(super) fn over(&self, lines: &Range<usize>) -> Polynomial<T, SETS> {
        self.0[lines.end] - self.0[lines.start]
    }

    /// The reverse of [`Self::over`], for sums that hold gradients.
    #[inline(always)]
    pub(super) fn credit(&mut self, lines: &Range<usize>, gradient: Polynomial<T, SETS>) {
        self.0[lines.end] += gradient;
        self.0[lines.start] -= gradient;
    }

    #[inline(always)]
    fn extend(&mut self, line: usize, change: Polynomial<T, SETS>) {
        self.0[line + 1] = self.0[line] + change;
    }

    /// The reverse of [`Self::extend`].
    #[inline(always)]
    fn retract(&mut self, line: usize) -> Polynomial<T, SETS> {
        let gradient = self.0[line + 1];
        self.0[line] += gradient;
        gradient
    }
}

/// The logarithm of the ways to place ships along all the lines, and how cuts change it; or the gradients of those.
pub(super) struct Cuts {
    pub(super) uncut: Polynomial<Word>,
    /// For each offset, the change from cutting there.
    pub(super) single: Vec<RunningSums<Word>>,
    /// For each offset and each lower one, what cutting at both adds to the two single changes.
    pub(super) double: Vec<Vec<RunningSums<Word>>>,
}

impl Cuts {
    pub(super) fn zero(frame: &Frame) -> Self {
        let sums = |count| vec![RunningSums::zero(frame.lines); count];
        Self {
            uncut: Polynomial::ZERO,
            single: sums(frame.length),
            double: (0..frame.length).map(sums).collect(),
        }
    }

    /// Lines must be added in order.
    #[inline(always)]
    pub(super) fn add_line(&mut self, line: usize, logs: &PerStretch<Word>) {
        let end = self.single.len();
        self.uncut += logs[0..end];
        for high in 0..end {
            self.single[high].extend(line, logs[0..high] + logs[high + 1..end] - logs[0..end]);
            for (low, sums) in self.double[high].iter_mut().enumerate() {
                sums.extend(line, logs[low + 1..high] - logs[low + 1..end] - logs[0..high] + logs[0..end]);
            }
        }
    }

    /// Runs [`Self::add_line`] backwards, for the gradients of a line's logarithms. The last line must go first.
    #[inline(always)]
    pub(super) fn take_line(&mut self, line: usize) -> PerStretch<Word> {
        let end = self.single.len();
        let mut logs = PerStretch::filled(end, Polynomial::ZERO);
        logs[0..end] += self.uncut;
        for high in 0..end {
            let gradient = self.single[high].retract(line);
            logs[0..high] += gradient;
            logs[high + 1..end] += gradient;
            logs[0..end] -= gradient;
            for (low, sums) in self.double[high].iter_mut().enumerate() {
                let gradient = sums.retract(line);
                logs[low + 1..high] += gradient;
                logs[low + 1..end] -= gradient;
                logs[0..high] -= gradient;
                logs[0..end] += gradient;
            }
        }
        logs
    }
}
