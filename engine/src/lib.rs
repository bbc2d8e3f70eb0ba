//! What all of Fogbound's games share.
//!
//! A game implements [`Game`]: its rules, and nothing else. A [`Session`] adds undo, redo, restart and
//! resigning, and saves itself as a [`Record`]. A [`GameId`] names a generated level for good, because
//! all chance comes from [`Rng`]. The [`conformance`] kit checks that a game keeps the trait's contract.
//! An [`Advisor`] gives hints, and the values that a [`Review`] grades a finished game by. A
//! [`Presentation`] gives the apps its words. A game for two implements [`TwoPlayerGame`] instead, and is played as a [`Versus`].
//! A [`Budget`] bounds the work of each slow job.
//!
//! Nothing here touches a file, a clock, a terminal or a socket.

mod advisor;
mod advisor_cache;
mod budget;
mod checkpoints;
pub mod conformance;
mod file_error;
mod game;
mod id;
mod list_limit;
mod moves;
mod mutex;
mod name;
mod notation;
mod par;
mod presentation;
mod preset;
mod puzzle;
mod reading;
mod record;
mod review;
mod review_budget;
mod rng;
pub mod seed_as_string;
mod session;
mod standing;
pub mod text;
pub mod toml_file;
pub mod two_player;
#[doc(hidden)]
pub mod typescript;

pub use advisor::{Advice, Advisor, Appraisal, BuiltInPlayer, Scale, Strategy};
pub use advisor_cache::AdvisorCache;
pub use budget::Budget;
pub use file_error::FileError;
pub use game::{Game, SquareWords};
pub use id::{GameId, IdError};
#[doc(hidden)]
pub use list_limit::read_limited_list;
pub use moves::{Move, PlayError, Refusal};
#[doc(hidden)]
pub use mutex::lock;
pub use name::{Name, NameError};
pub use notation::{Labels, Notation};
pub use par::Par;
pub use presentation::{Presentation, Symbol};
pub use preset::{LevelError, Preset};
pub use puzzle::{Answer, Puzzle};
pub use reading::read_json;
pub use record::{Record, RecordError};
pub use review::{Grade, Review, ReviewedMove};
pub use rng::Rng;
#[doc(hidden)]
pub use rng::ShortRng;
pub use session::Session;
pub use standing::{Score, Status};
#[doc(inline)]
pub use two_player::{
    Letter, Opponent, Pact, Remote, Seating, Side, Skill, TwoPlayerAdvisor, TwoPlayerGame,
    TwoPlayerPresentation, TwoPlayerSession, Versus,
};
