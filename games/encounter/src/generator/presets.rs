//! The built-in scenarios. Game IDs name them, so they must never change.

use std::fmt::Debug;
use std::str::FromStr;

use fogbound_engine::Preset;

use super::houses;
use crate::Quality::{self, Concentration, Patience, Stamina, Strength};
use crate::formats::parse;
use crate::rules::draft::{AreaDraft, CharacterDraft, Draft, Placed, Turns};
use crate::rules::level::Identity;
use crate::{Level, Points, Portrait};

pub(crate) const PRESETS: &[Preset] = &[
    Preset::seeded("classic", "An even match, fought to the last point, with 300 turns"),
    Preset::seeded("normal", "Bring a stronger Freddie down to 50 points in 30 turns"),
    Preset::seeded("hard", "Only 18 turns, and Freddie hunts you when you are weak"),
    Preset::seeded("houses", "A new house and opponent each time, where one quality is not enough"),
    Preset::fixed(
        "lesson-1",
        "The blow: walk in with the larger sum, and take half of what he has in the favoured qualities",
    ),
    Preset::fixed(
        "lesson-2",
        "Reallocating: move your points to what his area favours, choose Reallocate, then walk in",
    ),
    Preset::fixed("lesson-3", "Timing: wait until he walks, and strike before he moves his points"),
    Preset::fixed(
        "lesson-4",
        "The hunt: he walks in on a weaker player next door, so be strong where you stand",
    ),
];

/// Each scenario, and the seed that it always has.
const LESSONS: [(&str, u64); 4] = [
    (include_str!("../../levels/lesson-1.toml"), 1),
    (include_str!("../../levels/lesson-2.toml"), 1),
    (include_str!("../../levels/lesson-3.toml"), 1),
    (include_str!("../../levels/lesson-4.toml"), 1),
];

pub(crate) fn lesson(preset: &str) -> Option<Level> {
    let number: usize = preset.strip_prefix("lesson-")?.parse().ok()?;
    let &(scenario, seed) = LESSONS.get(number.checked_sub(1)?)?;
    Some(parse::level(scenario, seed).expect("the tests read every lesson"))
}

/// Each area with what it favours. Every door is listed once, at the earlier of its two areas.
const HOUSE: [(&str, &[Quality], &[&str]); 6] = [
    ("dressing room", &[], &["courtyard", "dungeon"]),
    ("courtyard", &[Stamina, Strength], &["kitchen", "living room"]),
    ("kitchen", &[Concentration], &[]),
    ("living room", &[Concentration, Stamina], &["study"]),
    ("study", &[Concentration], &["dungeon"]),
    ("dungeon", &[Stamina, Patience], &[]),
];

pub(crate) fn draft(preset: &str, seed: u64) -> Option<Draft> {
    match preset {
        "classic" => Some(Draft {
            turns: Turns(300),
            defeat_at: Placed::nowhere(Points::ZERO),
            foreign: freddie(20),
            ..normal()
        }),
        "normal" => Some(normal()),
        "hard" => Some(Draft { turns: Turns(18), hunts: true, ..normal() }),
        "houses" => Some(houses::draft(seed)),
        _ => None,
    }
}

pub(crate) fn normal() -> Draft {
    let areas = HOUSE.iter().map(|(name, favours, doors)| AreaDraft {
        name: Placed::nowhere(built_in(name)),
        favours: favours.iter().copied().collect(),
        doors: doors.iter().map(|door| Placed::nowhere(built_in(door))).collect(),
    });
    Draft {
        turns: Turns(30),
        defeat_at: Placed::nowhere(Points::whole(50)),
        hunts: false,
        player: character("Elena", Portrait::Knight, "dressing room", 20),
        foreign: freddie(30),
        areas: areas.collect(),
    }
}

fn freddie(points_in_each: u16) -> CharacterDraft {
    character("Freddie", Portrait::Rogue, "study", points_in_each)
}

fn character(name: &str, portrait: Portrait, area: &str, points_in_each: u16) -> CharacterDraft {
    CharacterDraft {
        identity: Identity { name: built_in(name), portrait: Some(portrait) },
        area: Placed::nowhere(built_in(area)),
        values: Placed::nowhere([Points::whole(points_in_each); 5]),
    }
}

pub(super) fn built_in<N: FromStr<Err: Debug>>(name: &str) -> N {
    name.parse().expect("the built-in names are valid")
}
