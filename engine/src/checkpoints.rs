//! The few past states that undo replays from.

/// Moves between the newest checkpoints. An undo mostly replays fewer than this.
const SPACING: usize = 16;

/// Copies of the state, dense near the present and ever sparser further back.
///
/// A game of n moves keeps about log2(n) of them, and undoing all of it replays O(n log n) moves.
#[derive(Clone, Debug)]
pub(crate) struct Checkpoints<S> {
    kept: Vec<(usize, S)>,
    /// Where a replay is bound. A state that would be dropped before then is not worth copying.
    goal: usize,
}

/// The rounder a position is in binary, the longer it is kept.
fn lasts_until(position: usize, later: usize) -> bool {
    later.saturating_sub(position) < 2 << position.trailing_zeros()
}

impl<S: Clone> Checkpoints<S> {
    pub(crate) fn new() -> Self {
        Self { kept: Vec::new(), goal: 0 }
    }

    /// Notes that play will go straight on to `position`.
    pub(crate) fn head_for(&mut self, position: usize) {
        self.goal = position;
    }

    /// Notes that play has gone forward to `position`.
    pub(crate) fn reached(&mut self, position: usize, state: &S) {
        if position.is_multiple_of(SPACING) && lasts_until(position, self.goal) {
            self.kept.retain(|&(kept, _)| lasts_until(kept, position));
            self.kept.push((position, state.clone()));
        }
    }

    /// Forgets all after `position`, and gives the latest checkpoint left.
    pub(crate) fn rewind(&mut self, position: usize) -> Option<(usize, S)> {
        self.head_for(position);
        self.kept.retain(|&(kept, _)| kept <= position);
        self.kept.last().cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_states_are_kept_and_undoing_everything_replays_little() {
        const MOVES: usize = 100_000;
        let mut checkpoints = Checkpoints::new();
        (1..=MOVES).for_each(|position| checkpoints.reached(position, &()));
        let mut replayed = 0;
        for target in (0..MOVES).rev() {
            let from = checkpoints.rewind(target).map_or(0, |(position, ())| position);
            (from + 1..=target).for_each(|position| checkpoints.reached(position, &()));
            replayed += target - from;
            assert!(checkpoints.kept.len() <= 14);
        }
        assert!(replayed < 16 * MOVES, "{replayed}");
    }

    #[test]
    fn a_replay_copies_only_the_states_that_it_keeps() {
        struct Counted<'a>(&'a std::cell::Cell<usize>);
        impl Clone for Counted<'_> {
            fn clone(&self) -> Self {
                self.0.set(self.0.get() + 1);
                Self(self.0)
            }
        }
        let (copies, mut checkpoints) = (std::cell::Cell::new(0), Checkpoints::new());
        checkpoints.head_for(100_000);
        (1..=100_000).for_each(|position| checkpoints.reached(position, &Counted(&copies)));
        assert!((10..=14).contains(&copies.get()) && copies.get() == checkpoints.kept.len(), "{copies:?}");
    }
}
