//! What can be asked of one duel.

use fogbound_battleship::{OceanDraft, Square};
use fogbound_engine::Side;
use serde::Deserialize;

/// A request about one duel. Each names the type of its reply.
///
/// `side` says who is at the screen where two people share one. Any other viewer has one side, whatever they ask for.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are explained above")]
pub enum DuelRequest {
    /// A [`crate::DuelView`]. On a shared screen it is the hand-over, unless `side` is the one to move.
    Show { side: Option<Side> },
    /// A [`crate::DuelStamp`], to see cheaply whether the duel has changed.
    Stamp,
    /// Carries out an order, unless the side has moved since `version`: a [`crate::DuelView`].
    Order { side: Option<Side>, version: String, order: DuelOrder },
    /// A [`crate::FleetCheck`] of a fleet that is being placed.
    CheckFleet(OceanDraft),
    /// The same of a fleet that is drawn afresh.
    Shuffle,
    /// The same of the fleet in an ocean file's text.
    ReadFleet(String),
    /// A finished duel after so many attacks: a [`crate::DuelStep`].
    Step { side: Option<Side>, attacks: usize },
    /// A job that gives a finished duel's [`crate::DuelReview`].
    Review { side: Option<Side> },
    /// A job that gives the [`crate::MoveReview`] of the side's attack with this number.
    Judge { side: Option<Side>, number: usize },
    /// Starts the next duel of the same players: a [`crate::DuelView`]. It is not for guests.
    Rematch,
    /// Makes a new link for the guest, in place of any that there is: a [`crate::DuelView`]. It is not for guests.
    Invite,
    /// Stops the guest's link from working: a [`crate::DuelView`]. It is not for guests.
    Withdraw,
}

/// Something that changes a duel.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "order", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields say what they are")]
pub enum DuelOrder {
    /// Places the fleet for good.
    Place { fleet: OceanDraft },
    /// Makes an attack, or all those of a salvo.
    Attack { squares: Vec<Square> },
    /// Gives up.
    Resign,
    /// The computer makes its next attack or salvo, if it has one to make.
    Computer,
    /// A guest chooses their name, before they place their fleet.
    Name { name: String },
}
