//! Each game as a task for reinforcement learning. Everything here is made from the view alone.

mod battleship;
pub(crate) mod encounter;
mod planet;

use fogbound_engine::{Advisor, Status};

use crate::one_hot::Plane;

/// The sizes, and the bounds of version 0, that all the levels of one preset or file share.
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
    pub(crate) status: &'a mut [f32],
    /// 1 for each legal action.
    pub(crate) mask: &'a mut [i8],
}

pub(crate) trait Task: Advisor {
    /// How many levels to make beforehand. With none, each episode makes its own.
    const DEFAULT_POOL: u32 = 0;
    /// Whether a level file leaves nothing to the seed.
    const FILES_ARE_FIXED: bool = false;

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
        match status {
            Status::Won => 1.0,
            Status::Lost => -1.0,
            Status::Playing if is_legal => 0.0,
            Status::Playing => -0.01,
        }
    }

    fn render(view: Self::View<'_>) -> String;
}

/// One observation by itself.
pub(crate) struct OwnedObservation {
    pub(crate) board_shape: [usize; 3],
    pub(crate) board: Vec<u8>,
    pub(crate) status: Vec<f32>,
    pub(crate) mask: Vec<i8>,
}

impl OwnedObservation {
    pub(crate) fn of<G: Task>(view: G::View<'_>) -> Self {
        let shape = G::shape(view);
        let (mut board, mut status) = (vec![0; shape.cells()], vec![0.0; shape.status_high.len()]);
        let mut mask = vec![0; shape.actions];
        G::observe(view, Observation { board: &mut board, status: &mut status, mask: &mut mask });
        Self { board_shape: shape.board, board, status, mask }
    }
}
