//! A game in progress.

use std::sync::Arc;

use crate::Level;
use crate::rules::level::Scenario;
use crate::rules::position::Position;

/// A game in progress, with its secret. Cloning it allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) visible: VisibleState,
    pub(crate) seed: u64,
}

/// All of a state but the seed. A view borrows only this, so it cannot give the future away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct VisibleState {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) position: Position,
    pub(crate) turn: u32,
}

impl State {
    pub(crate) fn new(Level { scenario, seed }: &Level) -> Self {
        Self {
            visible: VisibleState { scenario: scenario.clone(), position: scenario.start, turn: 0 },
            seed: *seed,
        }
    }
}
