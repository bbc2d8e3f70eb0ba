//! Slow work, which an app runs where it likes.

use fogbound_catalog::Position;
use fogbound_engine::{Budget, Notation, Record};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::AppError;
use crate::games::battleship::{AssistJob, OceanCheckJob};
use crate::games::planet::MapCheckJob;
use crate::progress::rating::RatingJob;
use crate::table::help::{HintJob, OverlayJob};
use crate::table::review::{RetryJob, ReviewJob};

/// Slow work on a copy, so that the save stays free for moves.
pub trait Job: Into<AnyJob> + Send + 'static {
    /// What it gives.
    type Reply: Serialize + Send + 'static;

    /// Does the work, and counts it against `budget`. It keeps to a limit of its own too.
    fn work(self, budget: &Budget<'_>) -> Result<Self::Reply, AppError>;

    /// Does the work. It asks `is_wanted` every few milliseconds, and stops if that says no.
    fn run(self, is_wanted: &dyn Fn() -> bool) -> Result<Self::Reply, AppError> {
        let budget = Budget::cancellable(u64::MAX, is_wanted);
        let reply = self.work(&budget);
        if budget.is_cancelled() { Err(AppError::cancelled()) } else { reply }
    }
}

/// Which kind of slow work a job is. An app may give each kind a queue of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    /// A hint, an overlay, or the verdict on one move.
    Advice,
    /// A review of a whole game.
    Review,
    /// An editor's check of a level.
    Check,
}

macro_rules! jobs {
    ($($job:ident: $kind:ident,)*) => {
        /// A job whose reply goes out as JSON. It serializes, with the game's secrets, for a worker that shares no memory.
        #[derive(Debug, Serialize, Deserialize)]
        #[allow(missing_docs, reason = "each is its content")]
        pub enum AnyJob {
            $($job(Box<$job>),)*
        }

        $(impl From<$job> for AnyJob {
            fn from(job: $job) -> Self {
                Self::$job(job.into())
            }
        })*

        impl AnyJob {
            /// Which kind of work it is.
            pub fn kind(&self) -> JobKind {
                match self {
                    $(Self::$job(_) => JobKind::$kind,)*
                }
            }

            /// As [`Job::run`].
            pub fn run(self, is_wanted: &dyn Fn() -> bool) -> Result<String, AppError> {
                let json = match self {
                    $(Self::$job(job) => serde_json::to_string(&job.run(is_wanted)?),)*
                };
                Ok(json.expect("a reply is plain data"))
            }
        }
    };
}

jobs! {
    HintJob: Advice,
    OverlayJob: Advice,
    RetryJob: Advice,
    AssistJob: Advice,
    ReviewJob: Review,
    RatingJob: Review,
    MapCheckJob: Check,
    OceanCheckJob: Check,
}

/// A position that travels as its record.
#[derive(Debug)]
pub(crate) struct PositionCopy(pub(crate) Box<dyn Position>);

impl PositionCopy {
    pub(crate) fn of(position: &dyn Position) -> Self {
        Self(position.at(usize::MAX))
    }
}

impl Serialize for PositionCopy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.0.record(), self.0.slot_in_record(), self.0.notation().has_letter()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PositionCopy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (record, slot, has_letters): (Record, usize, bool) = Deserialize::deserialize(deserializer)?;
        let mut table = fogbound_catalog::open_table(None, &[record]).map_err(serde::de::Error::custom)?;
        table.use_notation(Notation::for_screen(has_letters));
        table.position(slot).map(Self::of).ok_or_else(|| serde::de::Error::custom("there is no such slot"))
    }
}
