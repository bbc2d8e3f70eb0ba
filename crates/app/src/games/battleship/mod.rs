//! Battleship's assistant and ocean editor, choosing a match or a duel, and placing a fleet.

pub(crate) mod assistant;
mod duel_setup;
mod editor;
mod fleet;
mod match_setup;
mod rules;

pub use self::assistant::{AssistJob, AssistantAdvice, AssistantOrder, AssistantView};
pub use self::duel_setup::{DuelOffer, DuelSetup, OpponentOnOffer};
pub use self::editor::{OceanCheck, OceanCheckJob, open_ocean};
pub use self::fleet::{FleetChange, FleetCheck};
pub use self::match_setup::{MatchOffer, MatchSetup, SeatSetup};
pub use self::rules::{Rule, RulesOnOffer};

pub(super) type Messages = (
    AssistantView,
    AssistantOrder,
    AssistantAdvice,
    DuelOffer,
    FleetChange,
    FleetCheck,
    MatchOffer,
    MatchSetup,
    OceanCheck,
);
