//! What is saved, listed and exported as one thing: a game or a match.

use fogbound_battleship::{Match, MatchError, Terms};
use fogbound_engine::{Record, RecordError, Status};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::{AnySession, Refusal};

/// How many moves back the log goes.
const LOG_MOVES: usize = 40;
const MAX_GAMES: usize = Match::MAX_SEATS * Match::ROUNDS[Match::ROUNDS.len() - 1];

/// A game or a match.
#[derive(Debug)]
#[non_exhaustive]
pub enum Item {
    /// One player's game.
    Game(Box<dyn AnySession>),
    /// A Battleship match.
    Match(Match),
}

/// Something that changes an [`Item`].
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "order", content = "action", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// An action, or `resign`.
    Play(String),
    /// Takes back a move.
    Undo,
    /// Plays it again.
    Redo,
    /// Takes back every move.
    Restart,
    /// Notes that a hint or an advisor's overlay is about to be shown.
    Assist,
    /// Notes that the secrets are about to be handed out.
    Export,
    /// The computer takes its turn in a match.
    Computer,
}

fogbound_engine::list_limit!(records, MAX_GAMES);

#[derive(Serialize, Deserialize)]
struct MatchFile {
    version: u32,
    #[serde(rename = "match")]
    terms: Terms,
    #[serde(deserialize_with = "records")]
    records: Vec<Record>,
}

impl Item {
    /// Opens a match on these `terms`, or else a single game, by replaying it.
    ///
    /// # Errors
    /// If the records break the rules.
    pub fn open(terms: Option<Terms>, records: &[Record]) -> Result<Self, RecordError> {
        match (terms, records) {
            (None, [record]) => crate::open(record).map(Self::Game),
            (None, _) => Err(RecordError::Match("its terms are missing".to_owned())),
            (Some(terms), _) => {
                Match::from_records(terms, records).map(Self::Match).map_err(|error| match error {
                    MatchError::Record(error) => error,
                    _ => RecordError::Match(error.to_string()),
                })
            }
        }
    }

    /// Opens what [`Item::to_json`] wrote.
    ///
    /// # Errors
    /// If the text is not a record or a match, breaks the rules, or a newer release wrote it.
    pub fn from_json(json: &str) -> Result<Self, RecordError> {
        #[derive(Deserialize)]
        struct Kind {
            #[serde(rename = "match")]
            terms: Option<IgnoredAny>,
        }
        Record::check_version(json)?;
        if serde_json::from_str::<Kind>(json)?.terms.is_none() {
            return Self::open(None, &[Record::from_json(json)?]);
        }
        let file: MatchFile = serde_json::from_str(json)?;
        Self::open(Some(file.terms), &file.records)
    }

    /// A game's record, or a match's terms and records. It holds the secrets: obey [`Order::Export`] first.
    pub fn to_json(&self) -> String {
        match self {
            Self::Game(game) => game.record().to_json(),
            Self::Match(contest) => {
                let records = self.games().iter().map(|game| game.record()).collect();
                let file = MatchFile { version: Record::VERSION, terms: contest.terms().clone(), records };
                serde_json::to_string(&file).expect("a match is plain data")
            }
        }
    }

    /// Its one game, or those of a match in order.
    pub fn games(&self) -> Vec<&dyn AnySession> {
        match self {
            Self::Game(game) => vec![&**game],
            Self::Match(contest) => contest.games().iter().map(|game| game as &dyn AnySession).collect(),
        }
    }

    /// Its last moves in words, oldest first.
    pub fn log(&self) -> Vec<String> {
        match self {
            Self::Game(game) => {
                game.story(LOG_MOVES).iter().map(|(number, told)| format!("{number}. {told}")).collect()
            }
            Self::Match(contest) => contest.story(LOG_MOVES),
        }
    }

    /// A finished match counts as won if a person is among its winners.
    pub fn status(&self) -> Status {
        match self {
            Self::Game(game) => game.status(),
            Self::Match(contest) if contest.turn().is_some() => Status::Playing,
            Self::Match(contest) if contest.winners().any(|seat| !seat.computer) => Status::Won,
            Self::Match(_) => Status::Lost,
        }
    }

    /// Carries out `order`.
    ///
    /// # Errors
    /// If the rules forbid it. Nothing changes then.
    pub fn obey(&mut self, order: &Order) -> Result<(), Refusal> {
        match (self, order) {
            (Self::Game(game), Order::Play(action)) => game.play(action)?,
            (Self::Game(game), Order::Undo) => game.undo()?,
            (Self::Game(game), Order::Redo) => game.redo()?,
            (Self::Game(game), Order::Restart) if game.position() == 0 => {
                return Err(Refusal::new("the game is at its start already"));
            }
            (Self::Game(game), Order::Restart) => game.restart(),
            (Self::Game(game), Order::Assist) if game.status().is_over() => {
                return Err(Refusal::new("the game is over"));
            }
            (Self::Game(game), Order::Export) if game.status().is_over() => {}
            (Self::Game(game), Order::Assist | Order::Export) => game.mark_assisted(),
            (Self::Game(_), Order::Computer) => return Err(Refusal::new("this is not a match")),
            (Self::Match(contest), Order::Play(action)) => contest.play(action).map_err(Refusal::new)?,
            (Self::Match(contest), Order::Computer) => contest.play_computer().map_err(Refusal::new)?,
            (Self::Match(contest), Order::Export) => drop(contest.export()),
            (Self::Match(_), _) => return Err(Refusal::new("a match allows no hint, undo or heat map")),
        }
        Ok(())
    }
}
