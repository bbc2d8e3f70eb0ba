//! Choosing a match.

use fogbound_battleship::{Match, Seat, Terms, Turns};
use fogbound_catalog::Host;
use fogbound_engine::Preset;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::rules::Rule;
use crate::error::AppError;
use crate::service::Service;
use crate::storage::Storage;
use crate::storage::listing::Origin;
use crate::table::view::SaveView;

/// What a match can be.
#[derive(Debug, Serialize, TS)]
pub struct MatchOffer {
    presets: Vec<Preset>,
    rounds: Vec<usize>,
    turns: Vec<Rule<Turns>>,
    max_seats: usize,
}

impl Default for MatchOffer {
    fn default() -> Self {
        Self {
            presets: Match::presets().to_vec(),
            rounds: Match::ROUNDS.to_vec(),
            turns: Rule::of_turns(Turns::ALL),
            max_seats: Match::MAX_SEATS,
        }
    }
}

/// What the players of a match agree on. It is checked when the match starts.
#[derive(Clone, Debug, Deserialize, TS)]
#[allow(missing_docs, reason = "documented on Battleship's Terms")]
pub struct MatchSetup {
    pub preset: String,
    pub rounds: usize,
    pub seats: Vec<SeatSetup>,
    #[serde(default)]
    pub turns: Turns,
}

/// One player of a match.
#[derive(Clone, Debug, Deserialize, TS)]
#[allow(missing_docs, reason = "documented on Battleship's Seat")]
pub struct SeatSetup {
    pub name: String,
    pub computer: bool,
}

impl<S: Storage, H: Host> Service<S, H> {
    /// Starts a match.
    pub fn start_match(&self, setup: &MatchSetup) -> Result<SaveView, AppError> {
        let seat = |seat: &SeatSetup| seat.name.parse().map(|name| Seat::new(name, seat.computer));
        let seats = setup.seats.iter().map(seat).collect::<Result<_, _>>().map_err(AppError::refused)?;
        let mut terms = Terms::new(&setup.preset, setup.rounds, self.host.draw_seed(), seats);
        terms.turns = setup.turns;
        self.sit_down(Box::new(Match::new(terms, self.host.now()).map_err(AppError::refused)?), Origin::Drawn)
    }
}
