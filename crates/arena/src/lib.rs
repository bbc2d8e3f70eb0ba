//! Measures bots. An [`Evaluation`] plays many games with one, and can compare it with another on the same
//! seeds. A [`Tournament`] ranks many.
//!
//! ```
//! use fogbound_arena::{Contestant, Evaluation};
//! use fogbound_catalog::{Source, find};
//!
//! let game = find("battleship")?;
//! let mut evaluation = Evaluation::new(Source::preset(game, None)?, Contestant::built_in(game, "hunt")?, 10, 1);
//! evaluation.versus = Some(Contestant::built_in(game, "random")?);
//! println!("{}", evaluation.run(|| {})?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contestant;
mod error;
mod eval;
mod parallel;
mod play;
mod running_bot;
mod seat;
mod statistics;
mod tally;
mod tournament;

pub use contestant::Contestant;
pub use error::ArenaError;
pub use eval::{Evaluation, EvaluationReport};
pub use seat::{Limits, seconds};
pub use tournament::{Arrangements, Settings, Shard, Standings, Tournament};
