//! Every decision that two of Fogbound's apps could make differently: what a viewer may see, what starts or
//! resumes a game, what counts as help, what ranks, and whose turn it is.
//!
//! An app turns its input into a call on the [`Service`], and draws the reply. Nothing here has a thread, a clock,
//! a file, a socket or SQL: a [`fogbound_catalog::Host`] gives the time and seeds, a [`Storage`] keeps the saves,
//! and slow work comes back as a [`Job`].
//!
//! ```
//! use fogbound_app::{MemoryStorage, Service, Start};
//! use fogbound_catalog::{Order, System};
//!
//! let service = Service::new(MemoryStorage::default(), System);
//! let shown = service.start(Start::Id("battleship:small:1".into()))?;
//! let shown = service.table(&shown.save).order(&shown.version, &Order::Play("3 4".into()))?;
//! assert_eq!(shown.moves, 1);
//! # Ok::<(), fogbound_app::AppError>(())
//! ```
#![allow(
    clippy::missing_errors_doc,
    reason = "any request fails if it is refused, or the storage is at fault"
)]

mod error;
pub mod games;
mod job;
mod lobby;
mod page_settings;
mod players;
mod progress;
mod service;
mod sharing;
mod storage;
mod table;
mod typescript;
mod unsaved;

pub use error::{AppError, ErrorKind, StoreError};
pub use job::{AnyJob, Job, JobKind};
pub use lobby::{GameTitle, Home, PresetView, SavesPage, Titled, Unfinished};
pub use players::daily::Daily;
pub use players::portraits::{Likeness, MAX_PICTURE_BYTES, Picture};
pub use players::profile::{Player, Profile, ProfileChange};
pub use players::ranking::Ranking;
pub use players::rivalry::Rivalry;
pub use players::tries::level_key;
pub use progress::calendar::{Calendar, CalendarDay};
pub use progress::leads::{Goal, Lead};
pub use progress::puzzles::{NEXT_PUZZLE, PuzzleGrade, PuzzleOffer, PuzzleVerdict, PuzzleView, puzzle_id};
pub use progress::rating::{Rated, Rating, RatingJob, Ratings, Stars};
pub use progress::statistics::{Figures, Period, PresetStatistics, Statistics, Trend};
pub use service::Service;
pub use sharing::all_saves::Restored;
pub use sharing::archive::is_archive;
pub use sharing::link::{LinkReply, MAX_LINK_LENGTH};
pub use sharing::{Export, Opened};
pub use storage::identity::{Id, Identity};
pub use storage::listing::{Listing, Origin};
pub use storage::memory::MemoryStorage;
pub use storage::notes::{Marks, Notes};
pub use storage::setting::Setting;
pub use storage::stored_save::StoredSave;
pub use storage::upgrade::{ByName, Upgrade};
pub use storage::{Commit, Filter, Invitation, Progress, Seen, Storage};
pub use table::AtTable;
pub use table::game_view::GameView;
pub use table::guests::Stamp;
pub use table::help::{Hint, HintJob, HintReply, OverlayJob, OverlayReply};
pub use table::invitation::{Hosting, InvitationView};
pub use table::outbox::{Outbox, OutgoingLink, Topics};
pub use table::replay::{Replay, ReplayChoice, ReplayStep, Replays};
pub use table::review::{GameReview, MoveReview, Retry, RetryJob, ReviewJob, Verdict};
pub use table::save::{Declined, Save};
pub use table::start::Start;
pub use table::view::{SaveView, Stage};
pub use typescript::typescript;
