//! Matches: several players take turns, each at a fleet of their own.

mod standings;
mod terms;

use fogbound_engine::{
    Advisor, LevelError, Move, Name, Notation, Record, RecordError, Rng, Session, Status, text,
};

pub use self::standings::Standing;
pub use self::terms::{Seat, Terms, Turns};
use crate::Battleship;

/// Why a match did not begin, open or move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// There are too few or too many players.
    #[error("a match has 2 to 8 players")]
    Seats,
    /// The number of rounds is not one of [`Match::ROUNDS`].
    #[error("a match has 1, 3 or 5 rounds")]
    Rounds,
    /// The turns are [`Turns::Salvo`].
    #[error("only a duel has salvos, as a match's players have no ships of their own")]
    Salvo,
    /// Two players have this name.
    #[error("two players are called {}", text::quote(.0.as_str()))]
    SameName(Name),
    /// The preset is at fault.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// One of the records does not open.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// The records open, but are not those of a match on these terms.
    #[error("the records do not make a match: {0}")]
    Mismatch(&'static str),
    /// The move was refused, for the reason given.
    #[error("{0}")]
    Refused(String),
}

/// Players take turns until all have sunk their fleets, round after round. The fewest
/// attacks in all wins. There is no hint and no undo.
///
/// ```
/// use fogbound_battleship::{Match, Seat, Terms};
///
/// let seats = vec![Seat::new("Ann".parse()?, false), Seat::new("Computer".parse()?, true)];
/// let mut the_match = Match::new(Terms::new("small", 1, 7, seats), 0)?;
/// the_match.play("resign")?;
/// while the_match.awaits_computer() {
///     the_match.play_computer()?;
/// }
/// assert_eq!(the_match.winners().map(|seat| seat.name.as_str()).collect::<Vec<_>>(), ["Computer"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    terms: Terms,
    /// Round by round, and seat by seat within a round.
    games: Vec<Session<Battleship>>,
    /// The game that each move was made in, in order.
    turns: Vec<usize>,
}

impl Match {
    /// The most players.
    pub const MAX_SEATS: usize = 8;
    /// The numbers of rounds to choose from.
    pub const ROUNDS: [usize; 3] = [1, 3, 5];

    /// Draws every fleet. `started` is in seconds since 1970-01-01 00:00 UTC.
    ///
    /// # Errors
    /// If the terms break the rules.
    pub fn new(terms: Terms, started: i64) -> Result<Self, MatchError> {
        terms.check(|one, other| one.matches(other.as_str()))?;
        Ok(Self { games: Self::draw_games(&terms, started)?, terms, turns: Vec::new() })
    }

    fn draw_games(terms: &Terms, started: i64) -> Result<Vec<Session<Battleship>>, LevelError> {
        let mut seeds = Rng::new(terms.seed);
        let mut games = Vec::new();
        for seat in terms.seats.iter().cycle().take(terms.rounds * terms.seats.len()) {
            let mut game = Session::generate(&terms.preset, seeds.next_u64())?;
            game.sign(seat.name.clone(), started);
            games.push(game);
        }
        Ok(games)
    }

    /// Opens a match by replaying its records, in the order of [`Match::games`], turn by turn.
    ///
    /// # Errors
    /// If the terms or a record break the rules, or a move was made out of turn.
    pub fn from_records(terms: Terms, records: &[Record]) -> Result<Self, MatchError> {
        // A stored match may have names that only look alike.
        terms.check(|one, other| one.as_str().to_lowercase() == other.as_str().to_lowercase())?;
        if records.len() != terms.rounds * terms.seats.len() {
            return Err(MatchError::Mismatch("there must be one for each player and round"));
        }
        let mut games = Vec::new();
        for (record, seat) in records.iter().zip(terms.seats.iter().cycle()) {
            if record.name != seat.name {
                return Err(MatchError::Mismatch("their names are not those of the players"));
            }
            if record.position != record.actions.len() {
                return Err(MatchError::Mismatch("a move has been undone"));
            }
            let mut unplayed = record.clone();
            (unplayed.actions, unplayed.position) = (Vec::new(), 0);
            games.push(Session::from_record(&unplayed)?);
        }
        let mut the_match = Self { terms, games, turns: Vec::new() };
        while let Some(game) = the_match.turn()
            && let Some(action) = records[game].actions.get(the_match.games[game].position())
        {
            let number = the_match.games[game].position() + 1;
            let fault = |error: MatchError| RecordError::Move {
                number,
                action: action.clone(),
                cause: error.to_string(),
            };
            the_match.make(game, action).map_err(fault)?;
        }
        if the_match.turns.len() < records.iter().map(|record| record.position).sum() {
            return Err(MatchError::Mismatch("a move was made out of turn"));
        }
        Ok(the_match)
    }

    /// Checks that its levels are those that its terms give.
    ///
    /// # Errors
    /// If one is not.
    pub fn check_levels(&self) -> Result<(), MatchError> {
        let level = |game: &Session<Battleship>| (game.id().cloned(), game.record().level.get().to_owned());
        if Self::draw_games(&self.terms, 0)?.iter().map(level).eq(self.games.iter().map(level)) {
            return Ok(());
        }
        Err(MatchError::Mismatch("their oceans and fleets are not those of its preset and its seed"))
    }

    /// A finished match counts as won if a person is among its winners.
    pub fn status(&self) -> Status {
        match self.turn() {
            Some(_) => Status::Playing,
            None if self.winners().any(|seat| !seat.computer) => Status::Won,
            None => Status::Lost,
        }
    }

    /// Gives a seat another name.
    ///
    /// # Errors
    /// If another seat has it.
    pub fn rename(&mut self, seat: usize, name: Name) -> Result<(), MatchError> {
        let mut terms = self.terms.clone();
        terms.seats[seat].name = name.clone();
        terms.check(|one, other| one.matches(other.as_str()))?;
        for game in self.games.iter_mut().skip(seat).step_by(terms.seats.len()) {
            game.sign(name.clone(), game.started());
        }
        self.terms = terms;
        Ok(())
    }

    /// Sets how its sentences name squares.
    pub fn use_notation(&mut self, notation: Notation) {
        self.games.iter_mut().for_each(|game| game.use_notation(notation));
    }

    /// What was agreed. Its seed determines the fleets.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// Every game: round by round, and seat by seat within a round.
    pub fn games(&self) -> &[Session<Battleship>] {
        &self.games
    }

    /// For each move so far, the place in [`Match::games`] of the game that it was made in.
    pub fn turns(&self) -> &[usize] {
        &self.turns
    }

    /// The round, counted from 0, and the seat of the game at this place in [`Match::games`].
    pub fn round_and_seat(&self, game: usize) -> (usize, usize) {
        (game / self.terms.seats.len(), game % self.terms.seats.len())
    }

    /// The place in [`Match::games`] of the game to move in, or `None` when all have finished.
    pub fn turn(&self) -> Option<usize> {
        let resigned: Vec<_> = (0..self.terms.seats.len()).map(|seat| self.has_resigned(seat)).collect();
        let is_open =
            |&game: &usize| !self.games[game].status().is_over() && !resigned[self.round_and_seat(game).1];
        let open = (0..self.games.len()).filter(is_open);
        let turns_taken = |game: usize| match self.terms.turns {
            Turns::Single | Turns::Salvo => self.games[game].position(),
            Turns::Again => self.games[game].view().stats().misses(),
        };
        open.min_by_key(|&game| (self.round_and_seat(game).0, turns_taken(game)))
    }

    /// Whether the computer plays the game at this place in [`Match::games`].
    pub fn is_computers(&self, game: usize) -> bool {
        self.terms.seats[self.round_and_seat(game).1].computer
    }

    /// Whether it is the computer's turn.
    pub fn awaits_computer(&self) -> bool {
        self.turn().is_some_and(|game| self.is_computers(game))
    }

    /// Whether a person has a move still to make, in this round or a later one.
    pub fn needs_people(&self) -> bool {
        let is_person = |seat: usize| !self.terms.seats[seat].computer;
        self.standings().iter().any(|own| is_person(own.seat) && !own.resigned && own.afloat > 0)
    }

    /// Makes an attack for the person whose turn it is, or with `resign` gives up all their rounds.
    ///
    /// # Errors
    /// If it is no person's turn, or the attack is illegal. Nothing changes then.
    pub fn play(&mut self, action: &str) -> Result<(), MatchError> {
        match self.turn() {
            None => Err(MatchError::Refused("the match is over".to_owned())),
            Some(_) if self.awaits_computer() => {
                Err(MatchError::Refused("it is the computer's turn".to_owned()))
            }
            Some(game) => self.make(game, action),
        }
    }

    /// Makes the advisor's attack for the computer.
    ///
    /// # Errors
    /// If it is not the computer's turn.
    pub fn play_computer(&mut self) -> Result<(), MatchError> {
        let game = self.turn().filter(|_| self.awaits_computer());
        let attack = game.and_then(|game| Some((game, Battleship::advise(self.games[game].view())?.action)));
        let (game, square) =
            attack.ok_or_else(|| MatchError::Refused("it is not the computer's turn".to_owned()))?;
        self.make(game, &square.to_string())
    }

    fn make(&mut self, game: usize, action: &str) -> Result<(), MatchError> {
        let session = &mut self.games[game];
        if let Err(error) = session.play(action) {
            return Err(MatchError::Refused(session.refusal(error).to_string()));
        }
        self.turns.push(game);
        Ok(())
    }

    /// Calls [`Session::note_export`] on every game.
    pub fn note_export(&mut self) {
        let status = self.status();
        self.games.iter_mut().for_each(|game| game.note_export(status));
    }

    /// The last `moves` moves in words, oldest first.
    pub fn story(&self, moves: usize) -> Vec<String> {
        let mut later = vec![0; self.games.len()];
        let tell = |&game: &usize| {
            let session = &self.games[game];
            later[game] += 1;
            let (name, chart) = (session.name(), session.view());
            match chart.reports().nth(session.position() - later[game]) {
                Some(report) => {
                    format!("{name}: {}", report.event(chart.ocean()).in_words(session.notation()))
                }
                None => format!("{name} resigns."),
            }
        };
        let mut story: Vec<_> = self.turns.iter().rev().take(moves).map(tell).collect();
        story.reverse();
        story
    }

    fn games_of(&self, seat: usize) -> impl Iterator<Item = &Session<Battleship>> {
        self.games.iter().skip(seat).step_by(self.terms.seats.len())
    }

    fn has_resigned(&self, seat: usize) -> bool {
        self.games_of(seat).any(|game| game.moves().last() == Some(&Move::Resign))
    }
}
