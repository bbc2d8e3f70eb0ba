//! The few past states that undo replays from.

/// Moves between the newest checkpoints. An undo mostly replays fewer than this.
const SPACING: usize = 16;

/// Copies of the state, dense near the present and ever sparser further back.
///
/// A game of n moves keeps about log2(n) of them, and undoing all of it replays O(n log n) moves.
#[derive(Clone, Debug)]
pub(crate) struct Checkpoints<S>(Vec<(usize, S)>);

impl<S: Clone> Checkpoints<S> {
    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    /// Notes that play has gone forward to `position`.
    pub(crate) fn reached(&mut self, position: usize, state: &S) {
        if position.is_multiple_of(SPACING) {
            // The rounder a position is in binary, the longer it is kept.
            self.0.retain(|&(kept, _)| position - kept < 2 << kept.trailing_zeros());
            self.0.push((position, state.clone()));
        }
    }

    /// Forgets all after `position`, and gives the latest checkpoint left.
    pub(crate) fn rewind(&mut self, position: usize) -> Option<(usize, S)> {
        self.0.retain(|&(kept, _)| kept <= position);
        self.0.last().cloned()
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
            assert!(checkpoints.0.len() <= 14);
        }
        assert!(replayed < 16 * MOVES, "{replayed}");
    }
}
