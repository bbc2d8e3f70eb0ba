//! What the player may know.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::rules::report::Clue;
use crate::rules::square_set::SquareSet;
use crate::{GameStats, Illegal, Ocean, Outcome, Report, ShipClass, ShipDetails, ShipName, Square, Told};

/// What the player is told after an attack under the default rule. A [`Report`] says it under any rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// Water.
    Miss,
    /// Some ship, which is not known to have sunk, or whose size is not known.
    Hit,
    /// The last square of the ship at this place in [`Ocean::ships`]. Of ships of one size that the player
    /// cannot tell apart, the first are taken to be the sunk ones.
    Sunk(usize),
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
    /// In full, the shots that found a ship.
    hits: Vec<Report>,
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
            hits: Vec::new(),
            attacked: SquareSet::default(),
        }
    }

    /// The squares of `reports` must be on the ocean, and all differ.
    pub(crate) fn after(ocean: &Arc<Ocean>, reports: &[Report]) -> Self {
        let mut chart = Self::new(Arc::clone(ocean));
        reports.iter().for_each(|&report| chart.mark(report));
        chart
    }

    /// The size, the fleet and the rules.
    pub fn ocean(&self) -> &Ocean {
        &self.ocean
    }

    /// The shots, in the order fired.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The same shots, with all that was told of each.
    pub fn reports(&self) -> impl Iterator<Item = Report> + Clone {
        let mut hits = self.hits.iter().copied();
        self.shots.iter().filter_map(move |shot| match shot.answer {
            Answer::Miss => Some(Report::new(shot.square, Told::Miss)),
            _ => hits.next(),
        })
    }

    /// What was told of `square`, if it has been attacked. A ship whose outline was shown is sunk on all its squares.
    pub fn outcome_at(&self, square: Square) -> Option<Outcome> {
        let is_sunk_here = |hit: &Report| match hit.clue {
            Clue::Outline(wreck) => hit.told == Told::Sunk && wreck.covers(square),
            _ => hit.told == Told::Sunk && hit.square == square,
        };
        self.is_attacked(square).then(|| match self.hits.iter().any(|hit| hit.square == square) {
            true if self.hits.iter().any(is_sunk_here) => Outcome::Sunk,
            true => Outcome::Hit,
            false => Outcome::Miss,
        })
    }

    /// The reports of the shots that found a ship, in the order fired.
    pub(crate) fn hits(&self) -> &[Report] {
        &self.hits
    }

    /// Whether there are more hits than the sunk ships account for, whichever ships those are.
    pub(crate) fn is_damage_certain(&self) -> bool {
        let longest = |hit: &Report| {
            let suspects = hit.suspects(&self.ocean);
            let ships = self.ocean.ships().iter().enumerate().filter(|(ship, _)| suspects >> ship & 1 == 1);
            ships.map(|(_, class)| usize::from(class.size())).max().unwrap_or(0)
        };
        self.hits.len() > self.hits.iter().filter(|hit| hit.told != Told::Hit).map(longest).sum()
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

    /// Whether the ship at this place in [`Ocean::ships`] is known to have sunk. See [`Answer::Sunk`].
    pub fn is_sunk(&self, ship: usize) -> bool {
        self.stats.afloat() == 0 && ship < self.ocean.ships().len()
            || self.shots.iter().any(|shot| shot.answer == Answer::Sunk(ship))
    }

    /// The ships that are not known to have sunk.
    pub fn afloat(&self) -> impl Iterator<Item = &ShipClass> + Clone {
        self.ocean.ships().iter().enumerate().filter(|&(ship, _)| !self.is_sunk(ship)).map(|(_, class)| class)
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

    /// The square must be on the ocean, and not yet attacked.
    #[inline]
    pub(crate) fn mark(&mut self, report: Report) {
        self.attacked.insert(report.square);
        self.stats.update(report.told.outcome());
        let answer = if report.told == Told::Miss { Answer::Miss } else { self.note_hit(report) };
        self.shots.push(Shot { square: report.square, answer });
    }

    fn note_hit(&mut self, report: Report) -> Answer {
        self.hits.push(report);
        match report.told {
            Told::Sunk => return self.sunk_ship(report).map_or(Answer::Hit, Answer::Sunk),
            Told::HitOrSunk if self.hits.len() == self.ocean.fleet_squares() => self.stats.sink_all(),
            _ => {}
        }
        Answer::Hit
    }

    /// The ship that stands for the one in this sinking, if its size is known.
    fn sunk_ship(&mut self, report: Report) -> Option<usize> {
        let suspects = report.suspects(&self.ocean);
        let first = suspects.trailing_zeros() as usize;
        let alike = self.ocean.ships_of_size(self.ocean.ships().get(first)?.size());
        let taken = |shot: &Shot| if let Answer::Sunk(ship) = shot.answer { 1 << ship } else { 0 };
        let free = alike & !self.shots.iter().fold(0, |all, shot| all | taken(shot));
        if suspects & !alike != 0 || free == 0 {
            return None;
        }
        if suspects & free != 0 {
            return Some((suspects & free).trailing_zeros() as usize);
        }
        // The ship now named stood for an earlier one, of which only the size was told.
        let earlier = self.shots.iter_mut().find(|shot| shot.answer == Answer::Sunk(first))?;
        earlier.answer = Answer::Sunk(free.trailing_zeros() as usize);
        Some(first)
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "Shot")]
pub(crate) struct ShotJson {
    #[serde(flatten)]
    square: Square,
    result: Outcome,
    #[serde(flatten)]
    details: ShipDetails,
}

#[derive(Serialize, TS)]
struct ChartJson<'a> {
    shots: Vec<ShotJson>,
    stats: GameStats,
    afloat: Vec<&'a ShipName>,
}

impl Chart {
    pub(crate) fn shots_json(&self) -> Vec<ShotJson> {
        let shot = |report: Report| ShotJson {
            square: report.square,
            result: report.told.outcome(),
            details: report.details(&self.ocean),
        };
        self.reports().map(shot).collect()
    }
}

impl Serialize for Chart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let afloat = self.afloat().map(ShipClass::name).collect();
        ChartJson { shots: self.shots_json(), stats: self.stats, afloat }.serialize(serializer)
    }
}
