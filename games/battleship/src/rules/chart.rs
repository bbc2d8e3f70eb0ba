//! What the player may know.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::rules::square_set::SquareSet;
use crate::{Event, GameStats, Illegal, Ocean, Outcome, ShipClass, ShipName, Square};

/// What the player is told after an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// Water.
    Miss,
    /// Some ship, which still floats.
    Hit,
    /// The last square of the ship at this place in [`Ocean::ships`].
    Sunk(usize),
}

impl Answer {
    /// The answer without the ship.
    pub(crate) fn outcome(self) -> Outcome {
        match self {
            Self::Miss => Outcome::Miss,
            Self::Hit => Outcome::Hit,
            Self::Sunk(_) => Outcome::Sunk,
        }
    }
}

/// An attack and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shot {
    /// Where it fell.
    pub square: Square,
    /// What it found.
    pub answer: Answer,
}

/// An ocean and the shots fired at it: the game's view.
#[derive(Clone, Debug, PartialEq, Eq, TS)]
#[ts(as = "ChartJson<'static>")]
pub struct Chart {
    pub(crate) ocean: Arc<Ocean>,
    shots: Vec<Shot>,
    attacked: SquareSet,
    stats: GameStats,
}

impl Chart {
    /// An ocean with no shots.
    pub fn new(ocean: impl Into<Arc<Ocean>>) -> Self {
        let ocean = ocean.into();
        Self {
            stats: GameStats::new(ocean.ships().len()),
            ocean,
            shots: Vec::new(),
            attacked: SquareSet::default(),
        }
    }

    /// The size, the fleet and the touching rule.
    pub fn ocean(&self) -> &Ocean {
        &self.ocean
    }

    /// The shots, in the order fired.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The tally so far.
    pub fn stats(&self) -> GameStats {
        self.stats
    }

    /// Whether a shot has fallen on `square`.
    #[inline]
    pub fn is_attacked(&self, square: Square) -> bool {
        self.ocean.contains(square) && self.attacked.contains(square)
    }

    /// The squares not yet attacked, row by row.
    pub fn open_squares(&self) -> impl Iterator<Item = Square> + Clone {
        self.ocean.squares().filter(|&square| !self.attacked.contains(square))
    }

    /// Whether the ship at this place in [`Ocean::ships`] has sunk.
    pub fn is_sunk(&self, ship: usize) -> bool {
        self.shots.iter().any(|shot| shot.answer == Answer::Sunk(ship))
    }

    /// The ships that have not sunk.
    pub fn afloat(&self) -> impl Iterator<Item = &ShipClass> + Clone {
        self.ocean.ships().iter().enumerate().filter(|&(ship, _)| !self.is_sunk(ship)).map(|(_, class)| class)
    }

    #[inline]
    pub(crate) fn event_of(&self, Shot { square, answer }: Shot) -> Event {
        match answer {
            Answer::Miss => Event::Miss(square),
            Answer::Hit => Event::Hit(square),
            Answer::Sunk(ship) => Event::Sunk { square, ship: self.ocean.ships()[ship].name().clone() },
        }
    }

    #[inline]
    pub(crate) fn check_target(&self, square: Square) -> Result<(), Illegal> {
        if self.stats.afloat() == 0 {
            Err(Illegal::Over)
        } else if !self.ocean.contains(square) {
            Err(Illegal::OffOcean { square, last: Square::new(self.ocean.rows() - 1, self.ocean.cols() - 1) })
        } else if self.attacked.contains(square) {
            Err(Illegal::Repeat(square))
        } else {
            Ok(())
        }
    }

    /// The shot's square must have passed [`Chart::check_target`].
    #[inline]
    pub(crate) fn mark(&mut self, shot: Shot) {
        self.attacked.insert(shot.square);
        self.stats.update(shot.answer.outcome());
        self.shots.push(shot);
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "Shot")]
struct ShotJson<'a> {
    #[serde(flatten)]
    square: Square,
    result: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    ship: Option<&'a ShipName>,
}

#[derive(Serialize, TS)]
struct ChartJson<'a> {
    shots: Vec<ShotJson<'a>>,
    stats: GameStats,
    afloat: Vec<&'a ShipName>,
}

impl Serialize for Chart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shots = self.shots.iter().map(|&Shot { square, answer }| {
            let ship =
                if let Answer::Sunk(ship) = answer { Some(self.ocean.ships()[ship].name()) } else { None };
            ShotJson { square, result: answer.outcome(), ship }
        });
        let afloat = self.afloat().map(ShipClass::name).collect();
        ChartJson { shots: shots.collect(), stats: self.stats, afloat }.serialize(serializer)
    }
}
