//! What a batch needs of the episodes that it plays.

use std::borrow::Cow;

use fogbound_engine::{Score, Status};
use pyo3::PyResult;

use crate::duel::Duel;
use crate::tasks::{Observation, Shape};

/// The levels of a game for one, or duels under one set of rules. It never changes, so batches share it.
pub(crate) trait Environment: Send + Sync + 'static {
    type State: Clone + Send + Sync;
    type Event: Send + Sync;

    /// A duel's observation has other names, and its one number of status is the side that it is for.
    const IS_DUEL: bool = false;

    fn shape(&self) -> &Shape;

    /// The level's seed for one episode of the environment seeded with `seed`.
    fn draw(&self, seed: u64, episode: u64) -> u64;

    fn start(&self, level_seed: u64) -> PyResult<Cow<'_, Self::State>>;

    /// Writes all of an observation.
    fn observe(&self, state: &Self::State, out: Observation<'_>);

    /// Plays an action that the mask allows, and brings the observation up to date. `events` is room to work in.
    fn play(
        &self,
        state: &mut Self::State,
        number: usize,
        events: &mut Vec<Self::Event>,
        out: Observation<'_>,
    ) -> PyResult<Status>;

    fn reward(status: Status, is_legal: bool) -> f64;

    /// How promising a game in play looks to the player, if it has a shaped reward.
    fn potential(_state: &Self::State) -> Option<f64> {
        None
    }

    fn ending(&self, state: &Self::State) -> Ending;

    fn render(&self, state: &Self::State) -> String;

    /// A copy of the episode, if it is a duel.
    fn duel(&self, _state: &Self::State) -> Option<Duel> {
        None
    }
}

/// What `info` says of a game that has ended.
pub(crate) struct Ending {
    pub(crate) outcome: &'static str,
    pub(crate) score: f64,
}

impl Ending {
    pub(crate) fn new(status: Status, score: Option<Score>) -> Self {
        let outcome = if status == Status::Won { "won" } else { "lost" };
        // Gymnasium's batches keep scores in an array of one type, so having none must be a number too.
        Self { outcome, score: score.map_or(f64::NEG_INFINITY, |score| score.merit() as f64) }
    }
}

#[inline]
pub(crate) fn reward_for_winning(status: Status, is_legal: bool) -> f64 {
    match status {
        Status::Won => 1.0,
        Status::Lost => -1.0,
        Status::Playing if is_legal => 0.0,
        Status::Playing => -0.01,
    }
}
