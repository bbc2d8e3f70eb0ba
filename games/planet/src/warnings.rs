//! Oddities that a level can be played with, but its author should know of.

use std::fmt::{self, Display};

use crate::generator::forecast::Rehearsal;
use crate::{Cell, Event, Level, Map, Obstacle, Part, Patrol, State};

/// Moves of goblins and ticks of volcanoes to rehearse in the search for patrols that meet.
const MAX_REHEARSED: usize = 20_000_000;

/// An oddity in a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    part: Part,
    message: String,
}

impl Warning {
    /// What it is about.
    pub fn part(&self) -> Part {
        self.part
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Level {
    /// The level's oddities, in the order of a map file's lines.
    pub fn warnings(&self) -> Vec<Warning> {
        let map = self.map();
        let mut warnings = Vec::new();
        let mut warn = |part, message| warnings.push(Warning { part, message });
        for (index, (patrol, meeting)) in map.patrols.iter().zip(first_meetings(self)).enumerate() {
            let (part, start) = (Part::Goblin(index), patrol.start);
            if !returns_to_start(map, patrol) {
                warn(part, format!("the route of the goblin at {start} does not return to its start"));
            }
            if let Some(round) = meeting {
                warn(
                    part,
                    format!("patrols meet: another goblin blocks the one from {start} in round {round}"),
                );
            }
        }
        if let Some(index) = self.traps.iter().position(|trap| trap.pos() == map.grid.spaceship()) {
            warn(
                Part::Trap(index),
                "there is a trap on the spaceship, so every win costs 1 HP unless a goblin springs it"
                    .to_owned(),
            );
        }
        for (index, volcano) in map.volcanoes.iter().enumerate() {
            if volcano.ground != Cell::Mountain {
                let (pos, ground) = (volcano.pos, volcano.ground.word());
                warn(
                    Part::Volcano(index),
                    format!("the volcano at {pos} is on a {ground}, not a mountain; the cell becomes one"),
                );
            }
        }
        warnings
    }
}

/// Both on paper and on the ground, where a blocked step can throw a balanced route off.
fn returns_to_start(map: &Map, patrol: &Patrol) -> bool {
    let drift = patrol.route.iter().fold((0, 0), |(rows, cols), step| {
        (rows + i32::from(step.offset().0), cols + i32::from(step.offset().1))
    });
    let end = patrol.route.iter().fold(patrol.start, |pos, &step| map.walk(pos, step).unwrap_or(pos));
    drift == (0, 0) && end == patrol.start
}

/// For each goblin, the first round in which another is in its way.
fn first_meetings(level: &Level) -> Vec<Option<u32>> {
    let map = level.map();
    let mut meetings = vec![None; map.patrols.len()];
    let mut rehearsal = Rehearsal::new(State::new(level).view());
    // No game outlasts its oxygen.
    let rounds = map.oxygen.min((MAX_REHEARSED / (1 + map.patrols.len() + map.volcanoes.len())) as u32);
    for round in 1..=rounds {
        for event in rehearsal.play_round() {
            if let Event::GoblinBlocked { goblin, by: Obstacle::Goblin, .. } = *event {
                meetings[goblin as usize].get_or_insert(round);
            }
        }
        if rehearsal.goblins_repeat().is_some() {
            break;
        }
    }
    meetings
}
