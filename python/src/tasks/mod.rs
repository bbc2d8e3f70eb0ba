//! Each game as a task for reinforcement learning. Everything here is made from the view alone.

mod battleship;
mod encounter;
mod planet;

use fogbound_engine::{Game, Status};

/// The sizes and bounds that all the levels of one preset or file share.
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

pub(crate) trait Task: Game {
    /// How many levels to make beforehand. With none, each episode makes its own.
    const DEFAULT_POOL: u32 = 0;
    /// Whether a level file leaves nothing to the seed.
    const FILES_ARE_FIXED: bool = false;

    fn shape(view: Self::View<'_>) -> Shape;

    /// Writes all of an observation.
    fn observe(view: Self::View<'_>, out: Observation<'_>);

    /// Brings the last observation up to date after `events`. It must agree with [`Task::observe`].
    fn update(view: Self::View<'_>, _events: &[Self::Event], out: Observation<'_>) {
        Self::observe(view, out);
    }

    /// The action of a number that the mask allows.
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

/// One observation by itself: the board's shape, the board and the status.
pub(crate) fn observation<G: Task>(view: G::View<'_>) -> ([usize; 3], Vec<u8>, Vec<f32>) {
    let shape = G::shape(view);
    let (mut board, mut status) = (vec![0; shape.cells()], vec![0.0; shape.status_high.len()]);
    G::observe(
        view,
        Observation { board: &mut board, status: &mut status, mask: &mut vec![0; shape.actions] },
    );
    (shape.board, board, status)
}
