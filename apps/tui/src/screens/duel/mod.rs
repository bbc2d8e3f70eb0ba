//! Battleship's duel: choosing one, placing a fleet, firing, and the replay.

mod aiming;
mod guard;
mod oceans;
mod placing;
mod play;
mod replay;
mod setup;
mod shown_duel;

use fogbound_app::{DuelSetup, Request};
use fogbound_catalog::games::battleship::OceanDraft;

pub(super) use self::play::play;
pub(super) use self::replay::replay;
pub(super) use self::setup::setup;
use crate::app::{Context, Screen};

/// A new duel. The first player starts placing from `fleet`, if there is one.
pub(crate) fn start(
    setup: DuelSetup,
    fleet: Option<OceanDraft>,
    context: &Context,
) -> Result<Box<dyn Screen>, String> {
    context.ask(Request::StartDuel(setup)).map(|view| play(view, fleet, context))
}
