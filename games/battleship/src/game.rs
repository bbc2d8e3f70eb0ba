//! Battleship as a game of the engine.

use std::fmt::{self, Display};
use std::sync::Arc;

use fogbound_engine::{
    Budget, FileError, Game, LevelError, Notation, Preset, Rng, Score, SquareWords, Status, text,
};
use serde::Serialize;
use ts_rs::TS;

use crate::formats::ocean_file;
use crate::generator::presets;
use crate::{Chart, Level, Ocean, Outcome, Report, Ship, ShipDetails, ShipName, Square, Told};

/// The rules of Battleship.
#[derive(Clone, Copy, Debug)]
pub struct Battleship;

/// A game of Battleship at one moment, the fleet's places included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    chart: Chart,
    ships: Vec<Ship>,
}

impl State {
    pub(crate) fn ships(&self) -> &[Ship] {
        &self.ships
    }

    #[inline]
    fn attack(&mut self, square: Square) -> Report {
        let mut outcomes =
            self.ships.iter_mut().map(|ship| ship.attack(square.row.into(), square.col.into()));
        let report = match outcomes.by_ref().enumerate().find(|&(_, outcome)| outcome != Outcome::Miss) {
            None => Report::new(square, Told::Miss),
            Some((ship, outcome)) => Report::of_hit(
                self.chart.ocean(),
                square,
                ship,
                self.ships[ship].placement,
                outcome == Outcome::Sunk,
            ),
        };
        self.chart.mark(report);
        report
    }
}

/// What an attack did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    /// It found water.
    Miss(Square),
    /// It hit a ship, and no more is told.
    Hit(Square),
    /// It sank a ship, which is named.
    Sunk {
        /// Where it fell.
        #[serde(flatten)]
        square: Square,
        /// The ship.
        ship: ShipName,
    },
    /// A hit or a sinking, told by another rule than the default.
    #[serde(untagged)]
    Announced(Box<Announcement>),
}

/// See [`Event::Announced`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Announcement {
    /// A hit or a sinking.
    #[serde(rename = "type")]
    pub outcome: Outcome,
    /// Where it fell.
    #[serde(flatten)]
    pub square: Square,
    /// What is told of the ship.
    #[serde(flatten)]
    pub details: ShipDetails,
}

impl Event {
    /// What the attacker was told.
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Miss(_) => Outcome::Miss,
            Self::Hit(_) => Outcome::Hit,
            Self::Sunk { .. } => Outcome::Sunk,
            Self::Announced(told) => told.outcome,
        }
    }

    /// Where the attack fell.
    pub fn square(&self) -> Square {
        match self {
            Self::Miss(square) | Self::Hit(square) | Self::Sunk { square, .. } => *square,
            Self::Announced(told) => told.square,
        }
    }

    /// It as a sentence.
    pub fn in_words(&self, notation: Notation) -> String {
        let place = notation.square(self.square());
        match self {
            Self::Miss(_) => format!("A miss at {place}."),
            Self::Hit(_) => format!("A hit at {place}!"),
            Self::Sunk { ship, .. } => format!("A hit at {place} sinks the {ship}!"),
            Self::Announced(told) if told.outcome == Outcome::Sunk => {
                format!("A hit at {place} sinks {}!", told.details.in_words())
            }
            Self::Announced(told) => format!("A hit at {place} damages {}!", told.details.in_words()),
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Notation::default()))
    }
}

/// Why an attack was ignored. It is not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.in_words(Notation::default()))]
#[non_exhaustive]
pub enum Illegal {
    /// The square is not on the ocean.
    OffOcean {
        /// The square attacked.
        square: Square,
        /// The ocean's bottom-right square.
        last: Square,
    },
    /// This square was attacked before.
    Repeat(Square),
    /// Every ship has sunk.
    Over,
}

impl Illegal {
    pub(crate) fn in_words(&self, notation: Notation) -> String {
        match *self {
            Self::OffOcean { square, last } => {
                let [square, first, last] = [square, Square::new(0, 0), last].map(|own| notation.square(own));
                format!("{square} is off the ocean, which runs from {first} to {last}")
            }
            Self::Repeat(square) => format!("{} has been attacked already", notation.square(square)),
            Self::Over => "the game is over".to_owned(),
        }
    }
}

pub(crate) fn attack_in_words(square: &Square, notation: Notation) -> String {
    format!("attack {}", notation.square(*square))
}

/// One attack, or the hits and the sinkings of several.
pub(crate) fn narrate(events: &[Event], notation: Notation) -> String {
    if let [only] = events {
        return only.in_words(notation);
    }
    let hits = events.iter().filter(|event| event.outcome() != Outcome::Miss);
    let places: Vec<_> = hits.clone().map(|hit| notation.square(hit.square())).collect();
    let mut sentences = vec![match places.len() {
        0 => format!("No hit in {} attacks.", events.len()),
        hits => {
            format!(
                "{} in {} attacks, at {}.",
                text::count(hits, "hit", "hits"),
                events.len(),
                text::list(&places)
            )
        }
    }];
    sentences
        .extend(hits.filter(|hit| hit.outcome() == Outcome::Sunk).map(|sinking| sinking.in_words(notation)));
    sentences.join(" ")
}

/// What the player could not see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Secrets {
    /// The fleet in its places.
    pub ships: Vec<Ship>,
}

impl Game for Battleship {
    const NAME: &'static str = "battleship";
    const TITLE: &'static str = "Battleship";
    const SUMMARY: &'static str = "Sink a hidden fleet in the fewest attacks.";
    const PRESETS: &'static [Preset] = presets::PRESETS;
    const DEFAULT_PRESET: &'static str = "standard";
    const SQUARE_WORDS: Option<SquareWords<Self>> =
        Some(SquareWords { action: attack_in_words, events: narrate, refusal: Illegal::in_words });

    type Level = Level;
    type State = State;
    type Action = Square;
    type Event = Event;
    type Illegal = Illegal;
    type View<'a> = &'a Chart;
    type Secrets = Secrets;

    fn generate(preset: &str, seed: u64) -> Result<Level, LevelError> {
        if let Some(lesson) = presets::lesson(preset) {
            return Ok(lesson);
        }
        let ocean = Ocean::preset(preset)?;
        let fixed = vec![None; ocean.ships().len()];
        Level::with_fixed(ocean, &fixed, &mut Rng::new(seed), &Budget::unlimited())
            .map_err(|error| LevelError::Impossible(error.to_string()))
    }

    fn parse(text: &str, seed: u64) -> Result<Level, FileError> {
        ocean_file::read_level(text, &mut Rng::new(seed))
    }

    fn start(level: &Level) -> State {
        State { chart: Chart::new(Arc::clone(&level.ocean)), ships: level.ships().to_vec() }
    }

    #[inline]
    fn apply(state: &mut State, &square: &Square, events: &mut Vec<Event>) -> Result<(), Illegal> {
        state.chart.check_target(square)?;
        events.push(state.attack(square).event(state.chart.ocean()));
        Ok(())
    }

    fn ending(chart: &Chart, _: &[Event]) -> Option<String> {
        let (hits, misses) = (chart.stats().hits(), chart.stats().misses());
        let (hits, misses) = (text::count(hits, "hit", "hits"), text::count(misses, "miss", "misses"));
        Some(format!("You sank the whole fleet, with {hits} and {misses}."))
    }

    fn legal(chart: &Chart, actions: &mut Vec<Square>) {
        if chart.stats().afloat() > 0 {
            chart.open_squares().for_each(|square| actions.push(square));
        }
    }

    fn status(state: &State) -> Status {
        if state.chart.stats().afloat() == 0 { Status::Won } else { Status::Playing }
    }

    fn view(state: &State) -> &Chart {
        &state.chart
    }

    fn setting<'a>(chart: Self::View<'a>) -> impl Serialize + 'a {
        chart.ocean()
    }

    fn score(state: &State) -> Option<Score> {
        let attacks = state.chart.stats().attacks();
        let score = || Score::new(-(attacks as i64), text::count(attacks, "attack", "attacks"));
        Self::status(state).is_over().then(score)
    }

    fn reveal(state: &State) -> Secrets {
        Secrets { ships: state.ships.clone() }
    }

    fn resample(chart: &Chart, rng: &mut Rng) -> Option<State> {
        let mut state = Self::start(&Level::fitting(chart, rng)?);
        for shot in chart.shots() {
            state.attack(shot.square);
        }
        Some(state)
    }
}
