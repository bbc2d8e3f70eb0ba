//! Levels and views as JSON. Areas go by name, and a seed is a string, which JavaScript cannot round.

use std::fmt::Display;
use std::str::FromStr;

use fogbound_engine::{Name, list_limit};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ts_rs::TS;

use crate::rules::draft::{AreaDraft, CharacterDraft, Draft, Placed, Turns};
use crate::rules::level::{Identity, Scenario};
use crate::{AreaName, Favours, Figure, Level, Points, Portrait, Qualities, Quality, View};

#[derive(Serialize, TS)]
#[ts(rename = "Standing")]
struct StandingOut<'a> {
    area: &'a AreaName,
    qualities: Qualities,
}

impl<'a> From<Figure<'a>> for StandingOut<'a> {
    fn from(figure: Figure<'a>) -> Self {
        Self { area: figure.area().name(), qualities: figure.qualities() }
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "View")]
pub(crate) struct ViewOut<'a> {
    turn: u32,
    player: StandingOut<'a>,
    foreign: StandingOut<'a>,
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ViewOut { turn: self.turn(), player: self.player().into(), foreign: self.foreign().into() }
            .serialize(serializer)
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "Scenario")]
pub(crate) struct ScenarioOut<'a> {
    turns: u32,
    defeat_at: Points,
    hunts: bool,
    player: CharacterOut<'a>,
    foreign: CharacterOut<'a>,
    areas: Vec<AreaOut<'a>>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Character")]
struct CharacterOut<'a> {
    name: &'a Name,
    portrait: Option<Portrait>,
    #[serde(flatten)]
    start: StandingOut<'a>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Area")]
struct AreaOut<'a> {
    name: &'a AreaName,
    favours: Favours,
    doors: Vec<&'a AreaName>,
}

impl Serialize for Scenario {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let character = |identity, standing| {
            let figure = Figure::new(&self.house, identity, standing);
            CharacterOut { name: figure.name(), portrait: figure.portrait(), start: figure.into() }
        };
        let areas = self.house.areas().map(|area| AreaOut {
            name: area.name(),
            favours: area.favours(),
            doors: area.doors().map(|door| door.name()).collect(),
        });
        let out = ScenarioOut {
            turns: self.turns,
            defeat_at: self.defeat_at,
            hunts: self.hunts,
            player: character(&self.player, self.start.player),
            foreign: character(&self.foreign, self.start.foreign),
            areas: areas.collect(),
        };
        out.serialize(serializer)
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Out<'a> {
            #[serde(with = "fogbound_engine::seed_as_string")]
            seed: u64,
            #[serde(flatten)]
            scenario: &'a Scenario,
        }
        Out { seed: self.seed, scenario: &self.scenario }.serialize(serializer)
    }
}

list_limit!(areas, crate::House::MAX_AREAS);
list_limit!(favours, Quality::ALL.len());
list_limit!(doors, crate::House::MAX_AREAS);

/// Unlike a scenario file it has no defaults, so a record never depends on a preset.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelIn {
    #[serde(with = "fogbound_engine::seed_as_string")]
    seed: u64,
    turns: Turns,
    defeat_at: Points,
    hunts: bool,
    player: CharacterIn,
    foreign: CharacterIn,
    #[serde(deserialize_with = "areas")]
    areas: Vec<AreaIn>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CharacterIn {
    name: Name,
    portrait: Option<Parsed<Portrait>>,
    area: AreaName,
    qualities: QualitiesIn,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct QualitiesIn {
    concentration: Points,
    stamina: Points,
    intelligence: Points,
    patience: Points,
    strength: Points,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AreaIn {
    name: AreaName,
    #[serde(deserialize_with = "favours")]
    favours: Vec<Parsed<Quality>>,
    #[serde(deserialize_with = "doors")]
    doors: Vec<AreaName>,
}

/// A string read by `FromStr`, so that it is refused in the same words as in a file.
struct Parsed<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}

impl From<CharacterIn> for CharacterDraft {
    fn from(CharacterIn { name, portrait, area, qualities }: CharacterIn) -> Self {
        let QualitiesIn { concentration, stamina, intelligence, patience, strength } = qualities;
        Self {
            identity: Identity { name, portrait: portrait.map(|Parsed(portrait)| portrait) },
            area: Placed::nowhere(area),
            values: Placed::nowhere([concentration, stamina, intelligence, patience, strength]),
        }
    }
}

impl From<AreaIn> for AreaDraft {
    fn from(AreaIn { name, favours, doors }: AreaIn) -> Self {
        Self {
            name: Placed::nowhere(name),
            favours: favours.into_iter().map(|Parsed(quality)| quality).collect(),
            doors: doors.into_iter().map(Placed::nowhere).collect(),
        }
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let level = LevelIn::deserialize(deserializer)?;
        let seed = level.seed;
        let draft = Draft {
            turns: level.turns,
            defeat_at: Placed::nowhere(level.defeat_at),
            hunts: level.hunts,
            player: level.player.into(),
            foreign: level.foreign.into(),
            areas: level.areas.into_iter().map(AreaDraft::from).collect(),
        };
        draft.check(seed).map_err(|fault| D::Error::custom(fault.cause))
    }
}
