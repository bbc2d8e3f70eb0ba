//! A scenario before it is checked. Presets, files and JSON all become levels through here.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use fogbound_engine::text;
use serde::Deserialize;
use serde::de::{self, Deserializer};

use crate::rules::house::AreaId;
use crate::rules::level::{Identity, Scenario};
use crate::rules::position::{Position, Standing};
use crate::{AreaName, Favours, House, Level, Points, Qualities};

const MAX_TURNS: u32 = 1_000_000;

/// The bytes of a file that gave a value, if a file did.
pub(crate) type Span = Option<Range<usize>>;

/// A value, and where to point if it turns out to be at fault.
pub(crate) struct Placed<T> {
    pub(crate) value: T,
    pub(crate) span: Span,
}

impl<T> Placed<T> {
    pub(crate) fn nowhere(value: T) -> Self {
        Self { value, span: None }
    }

    fn fault(&self, cause: impl Display) -> Fault {
        Fault { span: self.span.clone(), cause: cause.to_string() }
    }
}

/// Why a draft is not playable.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) span: Span,
    pub(crate) cause: String,
}

impl Fault {
    /// Two values that clash are blamed on whichever of them the file gave.
    fn or_at<T>(self, other: &Placed<T>) -> Self {
        Self { span: self.span.or(other.span.clone()), ..self }
    }
}

pub(crate) struct Draft {
    pub(crate) turns: Turns,
    pub(crate) defeat_at: Placed<Points>,
    pub(crate) hunts: bool,
    pub(crate) player: CharacterDraft,
    pub(crate) foreign: CharacterDraft,
    pub(crate) areas: Vec<AreaDraft>,
}

pub(crate) struct CharacterDraft {
    pub(crate) identity: Identity,
    pub(crate) area: Placed<AreaName>,
    pub(crate) values: Placed<[Points; 5]>,
}

pub(crate) struct AreaDraft {
    pub(crate) name: Placed<AreaName>,
    pub(crate) favours: Favours,
    pub(crate) doors: Vec<Placed<AreaName>>,
}

impl Draft {
    pub(crate) fn check(self, seed: u64) -> Result<Level, Fault> {
        if self.defeat_at.value > Points::MAX_AT_START {
            return Err(self.defeat_at.fault("defeat_at is over the limit of 1,000,000 points"));
        }
        let house = self.house()?;
        let start = Position {
            player: self.standing(&self.player, &house)?,
            foreign: self.standing(&self.foreign, &house)?,
        };
        let first_area = quoted(house.area(start.player.area).name());
        if start.have_met() {
            let cause = format!("both characters start in the same area, {first_area}");
            return Err(self.foreign.area.fault(cause).or_at(&self.player.area));
        }
        let reachable = house.reachable_from(start.player.area);
        if let Some((AreaDraft { name, .. }, _)) =
            self.areas.iter().zip(0..).find(|&(_, id)| !reachable.contains(id))
        {
            return Err(
                name.fault(format!("the area {} cannot be reached from {first_area}", quoted(&name.value)))
            );
        }
        let scenario = Scenario {
            house,
            turns: self.turns.0,
            defeat_at: self.defeat_at.value,
            hunts: self.hunts,
            player: self.player.identity,
            foreign: self.foreign.identity,
            start,
        };
        Ok(Level { scenario: Arc::new(scenario), seed })
    }

    fn house(&self) -> Result<House, Fault> {
        if let Some(extra) = self.areas.get(House::MAX_AREAS) {
            let cause = format!("{} areas are over the limit of {}", self.areas.len(), House::MAX_AREAS);
            return Err(extra.name.fault(cause));
        }
        let mut house = House::empty();
        for AreaDraft { name, favours, .. } in &self.areas {
            if house.find_strictly(name.value.as_str()).is_some() {
                return Err(name.fault(format!("the area {} is listed twice", quoted(&name.value))));
            }
            house.add_area(name.value.clone(), *favours);
        }
        for (area, id) in self.areas.iter().zip(0..) {
            for door in &area.doors {
                let other = look_up(&house, door, "a door leads to")?;
                if other == id {
                    return Err(door.fault(format!("a door leads from {} to itself", quoted(&door.value))));
                }
                house.add_door(id, other);
            }
        }
        Ok(house)
    }

    fn standing(&self, character: &CharacterDraft, house: &House) -> Result<Standing, Fault> {
        let CharacterDraft { identity, area, values } = character;
        let name = text::quote(identity.name.as_str());
        let area = look_up(house, area, &format!("{name} starts in"))?;
        let qualities = Qualities::new(values.value)
            .ok()
            .filter(|qualities| qualities.sum() <= Points::MAX_AT_START)
            .ok_or_else(|| values.fault(format!("{name} is over the limit of 1,000,000 points")))?;
        let (sum, defeat_at) = (qualities.sum(), self.defeat_at.value);
        if sum <= defeat_at {
            let cause =
                format!("{name} is already defeated, with a sum of {sum} when defeat_at is {defeat_at}");
            return Err(values.fault(cause).or_at(&self.defeat_at));
        }
        Ok(Standing { area, qualities })
    }
}

fn look_up(house: &House, name: &Placed<AreaName>, mention: &str) -> Result<AreaId, Fault> {
    let found = house.find(name.value.as_str()).map(|area| area.id());
    found.ok_or_else(|| name.fault(format!("{mention} the unknown area {}", quoted(&name.value))))
}

fn quoted(name: &AreaName) -> String {
    text::quote(name.as_str())
}

/// A turn limit from 1 to [`MAX_TURNS`].
pub(crate) struct Turns(pub(crate) u32);

impl<'de> Deserialize<'de> for Turns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let count = i64::deserialize(deserializer)?;
        match u32::try_from(count) {
            Ok(turns @ 1..=MAX_TURNS) => Ok(Self(turns)),
            _ => Err(de::Error::custom(format!(
                "turns must be from 1 to {}, not {count}",
                text::grouped(MAX_TURNS)
            ))),
        }
    }
}
