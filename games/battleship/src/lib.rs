//! Battleship: sink a hidden fleet in as few attacks as possible.
//!
//! An attack on a square is a miss, a hit, or the sinking of a ship. A hit doesn't say which ship was hit;
//! a sinking names the ship, but not its squares. No square is attacked twice. The game is won when every
//! ship has sunk. A random fleet is uniform over all legal layouts.
//!
//! [`Odds`] gives the chance of a ship on each square of a [`Chart`], and the advisor plans its search by them.
//!
//! ```
//! use fogbound_battleship::{Battleship, Square};
//! use fogbound_engine::Session;
//!
//! let mut game = Session::<Battleship>::generate("small", 7)?;
//! game.apply(Square::new(3, 4))?;
//! assert_eq!(game.view().stats().attacks(), 1);
//! assert!(game.apply(Square::new(3, 4)).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advisor;
mod berth;
mod chart;
mod estimate;
mod evidence;
mod exact;
mod game;
mod hunt;
mod level;
mod matches;
mod ocean;
mod ocean_file;
mod odds;
mod openings;
mod placing;
mod presentation;
mod presets;
mod sampler;
mod ship;
mod shots_file;
mod square;
mod square_set;
mod stats;
mod tactics;

pub use berth::Orientation;
pub use chart::{Answer, Chart, Shot};
#[doc(hidden)]
pub use exact::Counter;
pub use game::{Battleship, Event, Illegal, Secrets, State};
pub use level::Level;
pub use matches::{Match, MatchError, Seat, Standing, Terms};
pub use ocean::{MAX_SHIPS, MAX_SIDE, Ocean, OceanError, ShipClass, ShipName};
pub use odds::{NoLayout, Odds};
pub use ship::{Outcome, Ship};
pub use square::{Square, SquareError};
pub use stats::GameStats;
