//! Every decision that two of Fogbound's apps could make differently: what a viewer may see, what starts or
//! resumes a game, what counts as help, what ranks, and whose turn it is.
//!
//! An app turns its input into a [`Request`], and draws the [`Reply`]. Nothing here has a thread, a clock, a
//! file, a socket or SQL: a [`Host`] gives the time and seeds, a [`Storage`] keeps the saves, and slow work
//! comes back as a [`Job`].
//!
//! ```
//! use fogbound_app::{Host, MemoryStorage, Order, Request, SaveView, Service, Start, Viewer};
//!
//! struct Fixed;
//! impl Host for Fixed {
//!     fn now(&self) -> i64 { 0 }
//!     fn today(&self) -> u64 { 20_270_101 }
//!     fn draw_seed(&self) -> u64 { 7 }
//! }
//!
//! let (service, viewer) = (Service::new(MemoryStorage::default(), Fixed), Viewer::default());
//! let start = Start::Id("battleship:small:1".into());
//! let SaveView { save, version, .. } = service.ask(&viewer, Request::Start(start))?;
//! let order = Order::Play("3 4".into());
//! let shown: SaveView = service.ask(&viewer, Request::Order { save, version, order })?;
//! assert_eq!(shown.game.position, 1);
//! # Ok::<(), fogbound_app::AppError>(())
//! ```

mod archive;
mod assistant;
mod challenge;
mod daily;
mod duel;
mod editor;
mod ending;
mod error;
mod job;
mod letters;
mod link;
mod lists;
mod match_view;
mod open_saves;
mod portraits;
mod replay;
mod reply;
mod request;
mod review;
mod save;
mod service;
mod storage;
mod views;

#[doc(no_inline)]
pub use fogbound_catalog::{Host, Item, Order};

pub use archive::is_archive;
pub use assistant::{AssistantAdvice, AssistantOrder, AssistantView, Rule, RulesOnOffer};
pub use daily::Daily;
pub use duel::{
    DuelBoard, DuelOffer, DuelOrder, DuelReplay, DuelRequest, DuelReview, DuelSetup, DuelStage, DuelStamp,
    DuelStep, DuelView, FleetCheck, InvitationView, OpponentOnOffer, Rivalry,
};
pub use editor::{MAX_EDITOR_BYTES, map::LevelCheck, ocean::OceanCheck};
pub use ending::{Ending, NextGame};
pub use error::{AppError, ErrorKind, StoreError};
pub use job::{Job, JobKind};
pub use link::MAX_LINK_LENGTH;
pub use lists::{Listing, Ranking};
pub use match_view::{LastMove, MatchGame, MatchView, StandingView};
pub use portraits::{Likeness, MAX_PICTURE_BYTES};
pub use replay::{Replay, ReplayStep, Replays};
#[doc(hidden)]
pub use reply::typescript;
pub use reply::{
    Adjusted, Export, GameTitle, Hint, HintReply, Home, LinkReply, MatchLimits, OverlayReply, Picture,
    PresetView, Profile, Reply, Restored, SavesPage, Titled, Unfinished, Uploaded,
};
pub use request::{Adjustment, MatchSetup, ProfileChange, Request, SeatSetup, Start, Viewer};
pub use review::{GameReview, MoveReview, Retry, Verdict};
#[doc(hidden)]
pub use save::level_key;
pub use save::{Declined, Marks, Origin, Save};
pub use service::Service;
#[doc(hidden)]
pub use storage::conformance;
pub use storage::{
    Commit, Filter, GameProgress, Invitation, MemoryStorage, NewSave, Progress, Setting, Storage, StoredSave,
};
pub use views::{GameView, SaveView};
