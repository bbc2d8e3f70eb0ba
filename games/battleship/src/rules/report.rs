//! What the player is told of one attack, under any rule of announcing.

use serde::Serialize;
use ts_rs::TS;

use crate::rules::placement::Placement;
use crate::{Announce, Announcement, Event, Ocean, Outcome, ShipName, Square};

/// What an attack is said to have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Told {
    /// It found water.
    Miss,
    /// It hit a ship that still floats.
    Hit,
    /// It hit a ship, in a game where sinkings are not told.
    HitOrSunk,
    /// It hit a ship's last square.
    Sunk,
}

impl Told {
    /// As the player heard it.
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Miss => Outcome::Miss,
            Self::Hit | Self::HitOrSunk => Outcome::Hit,
            Self::Sunk => Outcome::Sunk,
        }
    }
}

/// What is said of the ship that was hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Clue {
    Nothing,
    /// The place in the fleet of the first ship of that name.
    Name(u8),
    Size(u8),
    Outline(Placement),
}

/// An attack, and all that the player was told of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Report {
    /// Where it fell.
    pub square: Square,
    /// What it did.
    pub told: Told,
    pub(crate) clue: Clue,
}

/// What was said of a ship, in JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct ShipDetails {
    /// Its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub ship: Option<ShipName>,
    /// Its size.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub size: Option<u8>,
    /// Its squares, from the top or left end.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub squares: Option<Vec<Square>>,
}

impl Report {
    #[inline]
    pub(crate) fn new(square: Square, told: Told) -> Self {
        Self { square, told, clue: Clue::Nothing }
    }

    /// What the rules of `ocean` tell of a hit on the `ship` at this place in the fleet.
    #[inline]
    pub(crate) fn of_hit(
        ocean: &Ocean,
        square: Square,
        ship: usize,
        placement: Placement,
        sinks: bool,
    ) -> Self {
        let name = Clue::Name(ocean.namesakes(ship).trailing_zeros() as u8);
        let (told, clue) = match (ocean.announce(), sinks) {
            (Announce::None, _) => (Told::HitOrSunk, Clue::Nothing),
            (Announce::HitName, false) => (Told::Hit, name),
            (_, false) => (Told::Hit, Clue::Nothing),
            (Announce::HitName | Announce::SunkName, true) => (Told::Sunk, name),
            (Announce::SunkOutline, true) => (Told::Sunk, Clue::Outline(placement)),
            (Announce::SunkSize, true) => (Told::Sunk, Clue::Size(placement.size())),
            (Announce::Sunk, true) => (Told::Sunk, Clue::Nothing),
        };
        Self { square, told, clue }
    }

    /// All that the rules of `ocean` could tell of an attack on `square`.
    pub(crate) fn all_on(ocean: &Ocean, square: Square) -> Vec<Self> {
        let mut reports = Vec::new();
        for report in Self::each_on(ocean, square) {
            if !reports.contains(&report) {
                reports.push(report);
            }
        }
        reports
    }

    /// The same, with repeats.
    pub(crate) fn each_on(ocean: &Ocean, square: Square) -> impl Iterator<Item = Self> {
        let hits = ocean.ships().iter().enumerate().flat_map(move |(ship, class)| {
            let placements = ocean.placements(class.size()).filter(move |placement| placement.covers(square));
            placements.flat_map(move |placement| {
                [false, true].map(|sinks| Self::of_hit(ocean, square, ship, placement, sinks))
            })
        });
        [Self::new(square, Told::Miss)].into_iter().chain(hits)
    }

    /// As a shots file says it, such as `sunk Cruiser`. The assistant stores it.
    pub(crate) fn answer(self, ocean: &Ocean) -> String {
        let word = self.told.outcome().to_string().to_lowercase();
        match self.clue {
            Clue::Nothing => word,
            Clue::Name(ship) => format!("{word} {}", ocean.ships()[usize::from(ship)].name()),
            Clue::Size(size) => format!("{word} {size}"),
            Clue::Outline(Placement { first, last }) => format!("{word} {first} {last}"),
        }
    }

    /// A bit for each ship of the fleet that this may be about.
    pub(crate) fn suspects(self, ocean: &Ocean) -> u32 {
        match self.clue {
            Clue::Nothing => (1 << ocean.ships().len()) - 1,
            Clue::Name(ship) => ocean.namesakes(ship.into()),
            Clue::Size(size) => ocean.ships_of_size(size),
            Clue::Outline(placement) => ocean.ships_of_size(placement.size()),
        }
    }

    /// Whether it shows its ship somewhere else than on `placement`.
    #[inline]
    pub(crate) fn rules_out(self, placement: Placement) -> bool {
        matches!(self.clue, Clue::Outline(outline) if outline != placement)
    }

    /// The place in the fleet of the first ship with the name that was told, if one was.
    pub fn named_ship(self) -> Option<usize> {
        if let Clue::Name(ship) = self.clue { Some(ship.into()) } else { None }
    }

    /// What was said of the ship.
    pub fn details(self, ocean: &Ocean) -> ShipDetails {
        let nothing = ShipDetails::default();
        match self.clue {
            Clue::Nothing => nothing,
            Clue::Name(ship) => {
                ShipDetails { ship: Some(ocean.ships()[usize::from(ship)].name().clone()), ..nothing }
            }
            Clue::Size(size) => ShipDetails { size: Some(size), ..nothing },
            Clue::Outline(placement) => ShipDetails {
                size: Some(placement.size()),
                squares: Some(placement.squares().collect()),
                ..nothing
            },
        }
    }

    #[inline]
    pub(crate) fn event(self, ocean: &Ocean) -> Event {
        let Self { square, told, clue } = self;
        match (told.outcome(), clue) {
            (Outcome::Miss, _) => Event::Miss(square),
            (Outcome::Hit, Clue::Nothing) => Event::Hit(square),
            (Outcome::Sunk, Clue::Name(ship)) => {
                Event::Sunk { square, ship: ocean.ships()[usize::from(ship)].name().clone() }
            }
            (outcome, _) => {
                Event::Announced(Box::new(Announcement { outcome, square, details: self.details(ocean) }))
            }
        }
    }
}

impl ShipDetails {
    /// The ship in a sentence, such as "the Cruiser" or "a ship of 3 squares".
    pub(crate) fn in_words(&self) -> String {
        match (&self.ship, self.size) {
            (Some(name), _) => format!("the {name}"),
            (None, Some(size)) => {
                format!("a ship of {}", fogbound_engine::text::count(size, "square", "squares"))
            }
            (None, None) => "a ship".to_owned(),
        }
    }
}
