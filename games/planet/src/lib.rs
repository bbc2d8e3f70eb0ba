//! Strange Planet: cross a grid from the bottom-left cell to the spaceship at the top-right, before
//! oxygen or health points (HP) run out.
//!
//! A round has four parts:
//!
//! 1. The player moves one cell, paying the oxygen of the cell left: 1 for plain, 2 for swamp. Walking
//!    onto a goblin kills it and costs 1 HP. Walking onto a trap removes it and costs 1 HP and 1 oxygen.
//! 2. Each goblin tries the next step of its route. Edges, mountains, volcanoes and other goblins block
//!    it. It dies on a trap, which goes too, and on the player, who loses 1 HP.
//! 3. Each volcano counts down. At 0 it erupts on its eight neighbours: goblins die, the player loses 1 HP.
//! 4. With no HP or no oxygen the player has lost; otherwise, at the spaceship, won.
//!
//! Traps are the only secret. The player is told how many lie on the eight neighbouring cells.
//!
//! ```
//! use fogbound_engine::{Session, Status};
//! use fogbound_planet::{Direction, Level, Planet};
//!
//! let level: Level = "2 2 9 1 0\nPP\nSM".parse()?;
//! let mut game = Session::<Planet>::new(level);
//! game.apply(Direction::Up)?;
//! game.apply(Direction::Right)?;
//! assert_eq!(game.status(), Status::Won);
//! assert_eq!(game.view().player().oxygen, 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advisor;
mod check;
mod doubt;
mod ending;
mod fairness;
mod formats;
mod game;
mod generator;
mod players;
mod presentation;
mod rules;
mod solver;
mod warnings;

pub use advisor::Survey;
pub use check::Check;
pub use fairness::Fairness;
pub use formats::classic::{Classic, Mode};
pub use formats::json::StoredLevel;
pub use formats::parse::MapFile;
pub use game::{Illegal, Planet, Secrets};
pub use generator::fair::{oxygen_for_fair_play, oxygen_for_fair_play_within};
pub use generator::inference::Verdict;
pub use rules::builder::{BuildError, Builder, MAX_AMOUNT, MAX_SIDE, Part};
pub use rules::event::{Event, Obstacle};
pub use rules::grid::{Direction, DirectionError, Grid, Pos};
pub use rules::level::{Level, Trap};
pub use rules::map::{Cell, Map, Patrol, Volcano};
pub use rules::state::{Clue, Goblin, Player, State};
pub use rules::view::View;
pub use solver::{Solution, Solver, Win};
pub use warnings::Warning;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/typing.md")]
struct TypingPage;
