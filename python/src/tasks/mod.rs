//! Each game as a task for reinforcement learning. Everything here is made from the view alone.

pub(crate) mod battleship;
pub(crate) mod encounter;
mod planet;

use fogbound_engine::{Presentation, Status};
use numpy::ndarray::ArrayView;
use numpy::{PyArray1, PyArrayMethods, ToPyArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::environment::reward_for_winning;
use crate::one_hot::{Plane, encode_board};

/// The sizes, and the bounds of version 0, that all the levels of one preset or file share.
#[derive(Clone)]
pub(crate) struct Shape {
    pub(crate) board: [usize; 3],
    pub(crate) board_high: u8,
    pub(crate) status_high: Vec<f32>,
    pub(crate) actions: usize,
}

impl Shape {
    #[inline]
    pub(crate) fn cells(&self) -> usize {
        self.board[0] * self.board[1] * self.board[2]
    }
}

pub(crate) struct Observation<'a> {
    pub(crate) board: &'a mut [u8],
    /// The width of `board`. In a mix of presets, it may be more than the level's.
    pub(crate) cols: usize,
    pub(crate) status: &'a mut [f32],
    /// 1 for each legal action.
    pub(crate) mask: &'a mut [i8],
}

pub(crate) trait Task: Presentation {
    /// How many levels to make beforehand. With none, each episode makes its own.
    const DEFAULT_POOL: u32 = 0;
    /// Whether a level file leaves nothing to the seed.
    const FILES_ARE_FIXED: bool = false;
    /// Whether it can write its observation on a board that is larger than its own.
    const CAN_PAD: bool = false;

    fn shape(view: Self::View<'_>) -> Shape;

    /// The most that each number of the status can be, on this level if it `is_fixed`, or else on any of its kind.
    fn status_bounds(view: Self::View<'_>, _is_fixed: bool) -> Vec<f32> {
        Self::shape(view).status_high
    }

    /// The bounds of the status, if the seeds of `preset` differ so much that no one level gives them, or is a
    /// short cut to another.
    fn varied_bounds(_preset: &str) -> Option<Vec<f32>> {
        None
    }

    /// The planes of version 1, where the status has so many numbers.
    fn planes(status_length: usize) -> Vec<Plane>;

    /// The start of the level that another seed gives, where `level` is a short cut to it.
    fn start_with_seed(_level: &Self::Level, _seed: u64) -> Option<Self::State> {
        None
    }

    /// Writes all of an observation.
    fn observe(view: Self::View<'_>, out: Observation<'_>);

    /// Brings the last observation up to date after `events`. It must agree with [`Task::observe`].
    fn update(view: Self::View<'_>, _events: &[Self::Event], out: Observation<'_>) {
        Self::observe(view, out);
    }

    /// Plays `action` if it is legal, and appends the events that [`Task::update`] needs.
    #[inline]
    fn play(state: &mut Self::State, action: &Self::Action, events: &mut Vec<Self::Event>) -> bool {
        Self::apply(state, action, events).is_ok()
    }

    /// The action of a number below [`Shape::actions`].
    fn action(view: Self::View<'_>, number: usize) -> Self::Action;

    #[inline]
    fn reward(status: Status, is_legal: bool) -> f64 {
        reward_for_winning(status, is_legal)
    }

    /// How promising a game in play looks, if it has a shaped reward.
    fn potential(_view: Self::View<'_>) -> Option<f64> {
        None
    }
}

/// One observation by itself.
pub(crate) struct OwnedObservation {
    pub(crate) board_shape: [usize; 3],
    pub(crate) board: Vec<u8>,
    pub(crate) status: Vec<f32>,
    pub(crate) mask: Vec<i8>,
}

impl OwnedObservation {
    pub(crate) fn blank(shape: &Shape) -> Self {
        Self {
            board_shape: shape.board,
            board: vec![0; shape.cells()],
            status: vec![0.0; shape.status_high.len()],
            mask: vec![0; shape.actions],
        }
    }

    pub(crate) fn parts(&mut self) -> Observation<'_> {
        let cols = self.board_shape[2];
        Observation { board: &mut self.board, cols, status: &mut self.status, mask: &mut self.mask }
    }

    pub(crate) fn of<G: Task>(view: G::View<'_>) -> Self {
        let mut seen = Self::blank(&G::shape(view));
        G::observe(view, seen.parts());
        seen
    }

    /// What an environment of this `game` and `version` gives. The duel has only one version.
    pub(crate) fn into_python<'py>(
        self,
        py: Python<'py>,
        game: &str,
        version: i64,
    ) -> PyResult<Bound<'py, PyDict>> {
        let board = ArrayView::from_shape(&self.board_shape[..], &self.board)
            .expect("it has that shape")
            .to_pyarray(py);
        let observation = PyDict::new(py);
        if game == crate::duel::NAME {
            observation.set_item(intern!(py, "observation"), board)?;
            observation.set_item(intern!(py, "action_mask"), PyArray1::from_slice(py, &self.mask))?;
        } else {
            let status = PyArray1::from_vec(py, self.status);
            observation.set_item("board", encode_board(game, version, board, status.to_dyn().clone())?)?;
            observation.set_item("status", status)?;
        }
        Ok(observation)
    }
}
