//! What the page needs of each game beyond its view, so that it repeats none of the rules.

mod battleship;
pub(crate) mod encounter;
pub(crate) mod planet;

use fogbound_battleship::Battleship;
use fogbound_catalog::AnySession;
use fogbound_encounter::Encounter;
use fogbound_planet::Planet;
use serde_json::Value;

/// What follows from the view, and is no help.
pub(crate) fn extras(game: &dyn AnySession) -> Option<Value> {
    let of_planet = game.downcast::<Planet>().map(|game| planet::extras(game.view()));
    of_planet.or_else(|| game.downcast::<Encounter>().map(|game| encounter::extras(game.view())))
}

/// What the advisor makes of the view.
pub(crate) fn overlay(game: &dyn AnySession) -> Option<Value> {
    let of_planet = game.downcast::<Planet>().map(|game| planet::overlay(game.view()));
    of_planet.or_else(|| battleship::overlay(game.downcast::<Battleship>()?.view()))
}
