//! Matches: several games of one kind, played in turns and saved as one thing.

use std::error::Error;
use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Advisor, Name, Record, RecordError, Session, Status};

/// A game that can be played as a match.
pub trait Multiplayer: Advisor {
    /// Its kind of match.
    type Match: MatchRules<Game = Self>;
}

/// What saving, listing and playing need of a match.
pub trait MatchRules: Clone + Debug + Sized {
    /// The game that each player plays.
    type Game: Advisor;
    /// What the players agree on. It determines the levels.
    type Terms: Clone + Serialize + DeserializeOwned;
    /// Why a move was refused.
    type Error: Error;

    /// The most games in one match.
    const MAX_GAMES: usize;

    /// Opens a match by replaying the records of its games.
    ///
    /// # Errors
    /// If the terms or the records break the rules.
    fn open(terms: Self::Terms, records: &[Record]) -> Result<Self, RecordError>;

    /// Checks that its levels are those that its terms give.
    ///
    /// # Errors
    /// If one is not.
    fn check_levels(&self) -> Result<(), RecordError>;

    /// What was agreed.
    fn terms(&self) -> &Self::Terms;

    /// The players, in the order of their turns.
    fn players(&self) -> Vec<&Name>;

    /// Every game, in a fixed order.
    fn games(&self) -> &[Session<Self::Game>];

    /// A finished match counts as won if a person is among its winners.
    fn status(&self) -> Status;

    /// The last `moves` moves in words, oldest first.
    fn story(&self, moves: usize) -> Vec<String>;

    /// Makes a move for the person whose turn it is.
    ///
    /// # Errors
    /// If it is no person's turn, or the move is illegal.
    fn play(&mut self, action: &str) -> Result<(), Self::Error>;

    /// Makes the computer's move.
    ///
    /// # Errors
    /// If it is not the computer's turn.
    fn play_computer(&mut self) -> Result<(), Self::Error>;

    /// Calls [`Session::note_export`] on every game.
    fn note_export(&mut self);
}
