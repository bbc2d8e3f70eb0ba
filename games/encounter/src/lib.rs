//! Encounter: a duel in a house, between two characters who spread their points over five qualities.
//!
//! A turn has up to three parts:
//!
//! 1. The player walks to an adjoining area, waits, or begins to reallocate points.
//! 2. Freddie, the foreign character, walks to a random adjoining area, or stays and puts his points in
//!    what his area favours. If he hunts, he always walks in on a weaker player next door.
//! 3. The player's reallocation takes effect.
//!
//! As soon as one walks in on the other, an engagement takes the place of the rest of the turn. The one
//! with more in the qualities that the area favours takes half of what the other has in them. Unless that
//! defeats the loser, the player then lands in a random other area. The player must defeat Freddie
//! before the turns run out. Only future chance is secret.
//!
//! ```
//! use fogbound_encounter::{Encounter, Points};
//! use fogbound_engine::{Game, Session, Status};
//!
//! let scenario = r#"
//!     defeat_at = 140
//!     player = { area = "living room", qualities = { concentration = 80 } }
//! "#;
//! let mut game = Session::<Encounter>::new(Encounter::parse(scenario, 1)?);
//! game.play("go study")?;
//! assert_eq!(game.view().foreign().qualities().sum(), Points::whole(135));
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Character`] can also be used by itself, with no game.

mod advisor;
mod floor_plan;
mod formats;
mod game;
mod generator;
#[cfg(test)]
mod house_selection;
mod one_quality;
mod presentation;
mod rules;

pub use game::{Encounter, Secrets};
#[doc(hidden)]
pub use presentation::Sums;
pub use rules::action::{Action, ActionError};
pub use rules::character::Character;
pub use rules::event::{Engagement, Event, Stake};
pub use rules::house::{Area, AreaName, House};
pub use rules::legal_action::Illegal;
pub use rules::level::Level;
pub use rules::points::{Points, PointsError};
pub use rules::portrait::{Portrait, UnknownPortrait};
pub use rules::position::Side;
pub use rules::qualities::{Qualities, QualitiesError};
pub use rules::quality::{Favours, Quality, UnknownQuality};
pub use rules::state::State;
pub use rules::view::{Figure, View};
