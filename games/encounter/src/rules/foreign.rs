//! How the foreign character behaves.

use fogbound_engine::ShortRng;

use crate::rules::house::{AreaId, AreaSet};
use crate::rules::position::{Position, Standing};
use crate::{House, Qualities};

/// What he does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Stay,
    Walk(AreaId),
}

/// What he may do in some position, and how likely each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    /// Where he may walk, each with a weight of 1.
    doors: AreaSet,
    stay_weight: u32,
}

impl Options {
    /// `position` is after the player's move, and before the player's reallocation.
    pub(crate) fn new(house: &House, hunts: bool, position: Position) -> Self {
        let Position { player, foreign } = position;
        let doors = house.area(foreign.area).door_set();
        let favours = house.area(player.area).favours();
        if hunts
            && doors.contains(player.area)
            && player.qualities.sum_of(favours) < foreign.qualities.sum_of(favours)
        {
            Self { doors: AreaSet::only(player.area), stay_weight: 0 }
        } else {
            Self { doors, stay_weight: doors.len() }
        }
    }

    /// Whether he is sure to walk in on the player.
    pub(crate) fn is_hunt(self) -> bool {
        self.stay_weight == 0
    }

    /// Each possible choice with its chance, out of [`Options::total_weight`].
    pub(crate) fn weighted(self) -> impl Iterator<Item = (Choice, u32)> {
        let stay = (!self.is_hunt()).then_some((Choice::Stay, self.stay_weight));
        self.doors.iter().map(|area| (Choice::Walk(area), 1)).chain(stay)
    }

    /// Never 0, because every area has a door.
    pub(crate) fn total_weight(self) -> u32 {
        self.doors.len() + self.stay_weight
    }

    pub(crate) fn draw(self, rng: &mut ShortRng) -> Choice {
        let roll = rng.below(self.total_weight());
        self.doors.iter().nth(roll as usize).map_or(Choice::Stay, Choice::Walk)
    }
}

/// His qualities after he stays where he is.
pub(crate) fn reallocation(house: &House, foreign: Standing) -> Qualities {
    foreign.qualities.split_over(house.area(foreign.area).favours())
}
