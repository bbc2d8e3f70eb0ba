//! Battleship: sink a hidden fleet in as few attacks as possible.
//!
//! An attack on a square is a miss, a hit, or the sinking of a ship. Unless [`Announce`] says otherwise, a hit
//! doesn't say which ship was hit, and a sinking names the ship, but not its squares.
//! No square is attacked twice. The game is won when every
//! ship has sunk. A random fleet is uniform over all legal layouts.
//!
//! In a [`Duel`], two sides each place a fleet and attack the other's.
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
mod duel;
mod fleet_draw;
mod formats;
mod game;
mod generator;
mod matches;
mod odds;
mod paper;
mod presentation;
mod rules;

/// The parts of the advisor that `tools/tuning` plays with.
#[doc(hidden)]
pub mod tunable {
    pub use crate::advisor::endgame::best_attack as best_endgame_attack;
    pub use crate::advisor::tactics;
    pub use crate::odds::exact::{Survey, survey};
}

pub use duel::Duel;
pub use duel::action::{DuelAction, DuelActionError};
pub use duel::opponent::{DuelSkill, Meeting};
pub use duel::rules::{BattleshipDuel, DuelIllegal, DuelPhase, DuelRules, DuelState, SideView};
pub use formats::ocean_draft::OceanDraft;
pub use formats::shots_file::{ShotsError, ShotsFile, ShotsOptions};
pub use game::{Announcement, Battleship, Event, Illegal, Secrets, State};
pub use matches::{Match, MatchError, Seat, Standing, Terms, Turns};
#[doc(hidden)]
pub use odds::exact::Counter;
pub use odds::repair::Repair;
pub use odds::{NoLayout, Odds};
pub use paper::{Choice, PaperAdvice, PaperError, PaperGame, PaperRules};
pub use presentation::Extras;
pub use rules::announce::{Announce, AnnounceError};
pub use rules::chart::{Answer, Chart, Shot};
pub use rules::level::Level;
pub use rules::ocean::{MAX_SHIPS, MAX_SIDE, Ocean, OceanError, ShipClass, ShipName};
pub use rules::placement::Orientation;
pub use rules::report::{Report, ShipDetails, Told};
pub use rules::ship::{Outcome, Ship};
pub use rules::square::{Square, SquareError};
pub use rules::stats::GameStats;
