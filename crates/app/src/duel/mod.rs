//! The duel, as every app plays it: who may see and do what, and the words for each stage.

mod fleet;
mod replay;
mod request;
mod rivalry;
mod setup;
mod view;

pub use self::fleet::FleetCheck;
pub(crate) use self::replay::DuelCopy;
pub use self::replay::{DuelReplay, DuelReview, DuelStep};
pub use self::request::{DuelOrder, DuelRequest};
pub use self::rivalry::Rivalry;
pub(crate) use self::rivalry::finished_duels;
pub use self::setup::{DuelOffer, DuelSetup, OpponentOnOffer};
pub(crate) use self::view::{Audience, version};
pub use self::view::{DuelBoard, DuelStage, DuelStamp, DuelView, InvitationView};
