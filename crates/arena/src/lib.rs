//! Measures bots. An [`Evaluation`] plays many games with one, and can compare it with another on the same
//! seeds. A [`Tournament`] ranks many.
//!
//! ```
//! use fogbound_arena::{Contestant, Evaluation, Rules};
//!
//! let rules = Rules::choose("battleship", None, None, None, None)?;
//! let [hunt, random] = ["hunt", "random"].map(|name| Contestant::built_in(&rules, name));
//! let mut evaluation = Evaluation::new(rules, hunt?, 10, 1);
//! evaluation.versus = Some(random?);
//! println!("{}", evaluation.run(|| {})?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contestant;
mod duel;
mod error;
mod eval;
mod move_times;
mod play;
mod rules;
mod running_bot;
mod seat;
mod statistics;
mod tally;
mod tournament;

pub use contestant::Contestant;
pub use error::ArenaError;
pub use eval::{Evaluation, EvaluationReport};
pub use rules::Rules;
pub use seat::{Limits, seconds};
pub use tournament::{Arrangements, Settings, Shard, Standings, Tournament};
