//! A match as the rest of Fogbound saves and plays it.

use fogbound_engine::{MatchRules, Multiplayer, Name, Record, RecordError, Session, Status};

use super::{Match, MatchError, Terms};
use crate::Battleship;

impl Multiplayer for Battleship {
    type Match = Match;
}

impl MatchRules for Match {
    type Game = Battleship;
    type Terms = Terms;
    type Error = MatchError;

    const MAX_GAMES: usize = Self::MAX_SEATS * Self::ROUNDS[Self::ROUNDS.len() - 1];

    fn open(terms: Terms, records: &[Record]) -> Result<Self, RecordError> {
        Self::from_records(terms, records).map_err(|error| match error {
            MatchError::Record(error) => error,
            _ => RecordError::Match(error.to_string()),
        })
    }

    fn check_levels(&self) -> Result<(), RecordError> {
        let agreed =
            Self::draw_games(&self.terms, 0).map_err(|error| RecordError::Match(error.to_string()))?;
        let level = |game: &Session<Battleship>| (game.id().cloned(), game.record().level.get().to_owned());
        if agreed.iter().map(level).eq(self.games.iter().map(level)) {
            return Ok(());
        }
        Err(RecordError::Match("its oceans and fleets are not those of its preset and its seed".to_owned()))
    }

    fn terms(&self) -> &Terms {
        &self.terms
    }

    fn players(&self) -> Vec<&Name> {
        self.terms.seats.iter().map(|seat| &seat.name).collect()
    }

    fn games(&self) -> &[Session<Battleship>] {
        &self.games
    }

    fn status(&self) -> Status {
        match self.turn() {
            Some(_) => Status::Playing,
            None if self.winners().any(|seat| !seat.computer) => Status::Won,
            None => Status::Lost,
        }
    }

    fn story(&self, moves: usize) -> Vec<String> {
        Self::story(self, moves)
    }

    fn play(&mut self, action: &str) -> Result<(), MatchError> {
        Self::play(self, action)
    }

    fn play_computer(&mut self) -> Result<(), MatchError> {
        Self::play_computer(self)
    }

    fn note_export(&mut self) {
        let status = self.status();
        self.games.iter_mut().for_each(|game| game.note_export(status));
    }
}
