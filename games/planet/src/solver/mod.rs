//! The exact solver, which knows the traps.
//!
//! It searches over pairs of a cell and a world, which is all of the planet but the player. Worlds are
//! stepped by the real rules, once for all the cells where the player might be.

mod allowance;
mod bounds;
mod cost;
mod lava;
mod roaming;
mod search;
mod stage;
mod sure_burns;
mod timeline;
mod tree;
mod worlds;

use fogbound_engine::Budget;
use serde::{Serialize, Serializer};

use self::allowance::{Allowance, STATE_WORK};
use self::bounds::DIJKSTRA_WORK;
use self::search::{Order, Search};
pub(crate) use self::sure_burns::SureBurns;
use crate::generator::routes::Routes;
use crate::{Direction, Level};

/// Finds the win with the most HP left and then the most oxygen, or proves that there is no win.
///
/// Its work is counted, not timed, so its answer is the same on every machine.
///
/// ```
/// use fogbound_planet::{Level, Solution, Solver};
///
/// // The trap cannot be avoided.
/// let level: Level = "1 3 9 2 0 1 0\nPPP\n0 1".parse()?;
/// let Solution::Win(win) = Solver::new().solve(&level) else { panic!("it can be won") };
/// assert_eq!((win.moves().len(), win.hp(), win.oxygen(), win.is_optimal()), (2, 1, 6, true));
/// assert_eq!(Solver::new().max_states(1).solve(&level), Solution::Undecided);
/// # Ok::<(), fogbound_engine::FileError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Solver {
    max_states: u64,
    any_win_will_do: bool,
}

/// What a [`Solver`] found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// The level can be won like this.
    Win(Win),
    /// Every way of playing loses.
    NoWin,
    /// The states ran out before a win was found or ruled out.
    Undecided,
}

/// A winning game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    moves: Vec<Direction>,
    hp: u32,
    oxygen: u32,
    optimal: bool,
}

impl Win {
    /// Every move from the start. There is none on a map of one cell.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// The moves as one word, such as "RRU".
    pub fn letters(&self) -> String {
        self.moves.iter().map(|step| step.letter()).collect()
    }

    /// The HP left at the spaceship.
    pub fn hp(&self) -> u32 {
        self.hp
    }

    /// The oxygen left at the spaceship.
    pub fn oxygen(&self) -> u32 {
        self.oxygen
    }

    /// Whether it is proved that no win scores higher.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }
}

/// Its `result` is `win`, `no-win` or `undecided`, and a win has `moves`, `hp`, `oxygen` and `optimal`.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(tag = "result", rename_all = "kebab-case")]
        enum Json {
            Win { moves: String, hp: u32, oxygen: u32, optimal: bool },
            NoWin,
            Undecided,
        }
        let json = match *self {
            Self::Win(ref win @ Win { hp, oxygen, optimal, .. }) => {
                Json::Win { moves: win.letters(), hp, oxygen, optimal }
            }
            Self::NoWin => Json::NoWin,
            Self::Undecided => Json::Undecided,
        };
        json.serialize(serializer)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The most memory that the search takes for each state of its limit.
    pub const BYTES_PER_STATE: u64 = 125;
    /// As many states as fit in 500 MB.
    pub const DEFAULT_MAX_STATES: u64 = 500_000_000 / Self::BYTES_PER_STATE;

    /// A solver that looks for the best win, within [`Solver::DEFAULT_MAX_STATES`].
    pub fn new() -> Self {
        Self { max_states: Self::DEFAULT_MAX_STATES, any_win_will_do: false }
    }

    /// Limits memory and time. Moving many goblins counts as the states that would cost as much.
    pub fn max_states(self, max_states: u64) -> Self {
        Self { max_states, ..self }
    }

    /// Settles for any win, which is often far quicker to find than the best.
    pub fn stop_at_first_win(self) -> Self {
        Self { any_win_will_do: true, ..self }
    }

    /// Solves `level`. If the states run out, it gives the best win that it has found, if any.
    pub fn solve(&self, level: &Level) -> Solution {
        self.solve_within(level, &Budget::unlimited())
    }

    /// As [`Solver::solve`], with no more states than `budget` pays for.
    pub(crate) fn solve_within(&self, level: &Level, budget: &Budget<'_>) -> Solution {
        let grid = level.map().grid();
        budget.charge(Routes::work(grid) + DIJKSTRA_WORK * grid.area() as u64);
        let mut search = Search::new(level, self.any_win_will_do, budget);
        // States are numbered in 32 bits.
        let states = self.max_states.min(budget.left() / STATE_WORK).min(u32::MAX.into());
        // Either order settles the matter if it has the states. One is quick to prove, and the other to find. Most
        // maps are proved at once. On the rest, a win that is known spares the proof every way that is no better.
        let passes = if self.any_win_will_do {
            &[(Order::Hasty, states - states / 2), (Order::BestFirst, states / 2)][..]
        } else {
            let short = states / 8;
            &[
                (Order::BestFirst, short / 4),
                (Order::Hasty, 2 * short),
                (Order::BestFirst, states - 2 * short - short / 4),
            ]
        };
        let finished =
            passes.iter().any(|&(order, states)| search.run(order, Allowance::new(states, budget)).is_ok());
        match search.into_win() {
            Some(win) => Solution::Win(win),
            None if finished => Solution::NoWin,
            None => Solution::Undecided,
        }
    }
}
