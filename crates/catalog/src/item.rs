//! What is saved, listed and exported as one thing: a game, a match or a duel.

use fogbound_battleship::{Duel, Opponent};
use fogbound_engine::{MatchRules, Record, RecordError, Side, Status};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::{AnyMatch, AnySession, Order, Refusal};

type Terms = <AnyMatch as MatchRules>::Terms;

/// How many moves back the log goes.
const LOG_MOVES: usize = 40;

/// A game, a match or a duel.
#[derive(Debug)]
#[non_exhaustive]
pub enum Item {
    /// One player's game.
    Game(Box<dyn AnySession>),
    /// Several players' games, played in turns.
    Match(AnyMatch),
    /// Two players' game against each other.
    Duel(Duel),
}

impl Clone for Item {
    fn clone(&self) -> Self {
        match self {
            Self::Game(game) => Self::Game(game.duplicate()),
            Self::Match(played) => Self::Match(played.clone()),
            Self::Duel(duel) => Self::Duel(duel.clone()),
        }
    }
}

fogbound_engine::list_limit!(records, AnyMatch::MAX_GAMES);

#[derive(Serialize, Deserialize)]
struct MatchFile {
    version: u32,
    #[serde(rename = "match")]
    terms: Terms,
    #[serde(deserialize_with = "records")]
    records: Vec<Record>,
}

impl Item {
    /// Opens a match on these `terms`, or else a single game or a duel, by replaying it.
    ///
    /// # Errors
    /// If the records break the rules.
    pub fn open(terms: Option<Terms>, records: &[Record]) -> Result<Self, RecordError> {
        match (terms, records) {
            (None, [record]) if record.game == Duel::NAME => Duel::from_record(record).map(Self::Duel),
            (None, [record]) => crate::open(record).map(Self::Game),
            (None, _) => Err(RecordError::Match("its terms are missing".to_owned())),
            (Some(terms), _) => AnyMatch::open(terms, records).map(Self::Match),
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
        let played = AnyMatch::open(file.terms, &file.records)?;
        played.check_levels()?;
        Ok(Self::Match(played))
    }

    /// A game's or a duel's record, or a match's terms and records. It holds the secrets: apply [`Order::Export`] first.
    pub fn to_json(&self) -> String {
        match self {
            Self::Game(game) => game.record().to_json(),
            Self::Duel(duel) => duel.record().to_json(),
            Self::Match(played) => {
                let records = self.records();
                let file = MatchFile { version: Record::VERSION, terms: played.terms().clone(), records };
                serde_json::to_string(&file).expect("a match is plain data")
            }
        }
    }

    /// The record of each of its games, or of the duel.
    pub fn records(&self) -> Vec<Record> {
        match self {
            Self::Duel(duel) => vec![duel.record()],
            _ => self.games().iter().map(|game| game.record()).collect(),
        }
    }

    /// Whether its record must be withheld: it would show one person's fleet to another, who is still playing.
    pub fn is_sealed(&self) -> bool {
        matches!(self, Self::Duel(duel) if !duel.is_over() && !matches!(duel.terms().opponent, Opponent::Computer(_)))
    }

    /// Its one game, or those of a match in order. A duel has none.
    pub fn games(&self) -> Vec<&dyn AnySession> {
        match self {
            Self::Game(game) => vec![&**game],
            Self::Match(played) => played.games().iter().map(|game| game as &dyn AnySession).collect(),
            Self::Duel(_) => Vec::new(),
        }
    }

    /// Its last moves in words, oldest first.
    pub fn log(&self) -> Vec<String> {
        match self {
            Self::Game(game) => {
                game.story(LOG_MOVES).iter().map(|(number, told)| format!("{number}. {told}")).collect()
            }
            Self::Match(played) => played.story(LOG_MOVES),
            Self::Duel(duel) => duel.story(LOG_MOVES),
        }
    }

    /// A finished match counts as won if a person is among its winners, and a duel if side one won it.
    pub fn status(&self) -> Status {
        match self {
            Self::Game(game) => game.status(),
            Self::Match(played) => played.status(),
            Self::Duel(duel) => duel.status(Side::One),
        }
    }

    /// Who plays it, such as "Ann" or "Ann and Bo". Of a duel, only side one.
    pub fn players(&self) -> String {
        match self {
            Self::Game(game) => game.name().to_string(),
            Self::Match(played) => fogbound_engine::text::list(&played.players()),
            Self::Duel(duel) => duel.terms().name(Side::One).to_string(),
        }
    }

    /// A match's terms as JSON.
    pub fn terms_json(&self) -> Option<String> {
        let Self::Match(played) = self else { return None };
        serde_json::to_string(played.terms()).ok()
    }

    /// Carries out `order`.
    ///
    /// # Errors
    /// If the rules forbid it. Nothing changes then.
    pub fn apply(&mut self, order: &Order) -> Result<(), Refusal> {
        if *order == Order::Export && self.is_sealed() {
            return Err(Refusal::new(
                "a duel between two people can be exported when it has ended, as the file shows both fleets",
            ));
        }
        match (self, order) {
            (Self::Game(game), _) => game.apply(order)?,
            (Self::Match(played), Order::Play(action)) => played.play(action).map_err(Refusal::new)?,
            (Self::Match(played), Order::Computer) => played.play_computer().map_err(Refusal::new)?,
            (Self::Match(played), Order::Export) => played.note_export(),
            (Self::Match(_), _) => return Err(Refusal::new("a match allows no hint, undo or heat map")),
            (Self::Duel(duel), Order::Export) => duel.note_export(),
            (Self::Duel(_), _) => return Err(Refusal::new("a duel has orders of its own")),
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn obey(&mut self, order: &Order) -> Result<(), Refusal> {
        self.apply(order)
    }
}
