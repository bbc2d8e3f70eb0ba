//! Oddities that a level can be played with, but its author should know of.

use std::fmt::{self, Display};

use fogbound_engine::Budget;

use crate::generator::forecast::Rehearsal;
use crate::{Cell, Event, Level, Map, Obstacle, Part, Patrol, Pos, State};

/// An oddity in a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    part: Part,
    oddity: Oddity,
}

/// It is put into words only when it is shown, as a map can have a million.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Oddity {
    OpenRoute { start: Pos },
    Meeting { start: Pos, round: u32 },
    TrappedSpaceship,
    LowVolcano { pos: Pos, ground: Cell },
}

impl Warning {
    /// What it is about.
    pub fn part(&self) -> Part {
        self.part
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.oddity {
            Oddity::OpenRoute { start } => {
                write!(f, "the route of the goblin at {start} does not return to its start")
            }
            Oddity::Meeting { start, round } => {
                write!(f, "patrols meet: another goblin blocks the one from {start} in round {round}")
            }
            Oddity::TrappedSpaceship => f.write_str(
                "there is a trap on the spaceship, so every win costs 1 HP unless a goblin springs it",
            ),
            Oddity::LowVolcano { pos, ground } => {
                write!(
                    f,
                    "the volcano at {pos} is on a {}, not a mountain; the cell becomes one",
                    ground.word()
                )
            }
        }
    }
}

impl Level {
    /// The level's oddities, in the order of a map file's lines.
    pub fn warnings(&self) -> Vec<Warning> {
        self.warnings_within(&Budget::default())
    }

    /// As [`Level::warnings`]. If `budget` runs out, more patrols may meet in later rounds.
    pub(crate) fn warnings_within(&self, budget: &Budget<'_>) -> Vec<Warning> {
        let map = self.map();
        let mut warnings = Vec::new();
        let mut warn = |part, oddity| warnings.push(Warning { part, oddity });
        for (index, (patrol, meeting)) in map.patrols.iter().zip(first_meetings(self, budget)).enumerate() {
            let (part, start) = (Part::Goblin(index), patrol.start);
            if !returns_to_start(map, patrol) {
                warn(part, Oddity::OpenRoute { start });
            }
            if let Some(round) = meeting {
                warn(part, Oddity::Meeting { start, round });
            }
        }
        if let Some(index) = self.traps.iter().position(|trap| trap.pos() == map.grid.spaceship()) {
            warn(Part::Trap(index), Oddity::TrappedSpaceship);
        }
        for (index, volcano) in map.volcanoes.iter().enumerate() {
            if volcano.ground != Cell::Mountain {
                warn(Part::Volcano(index), Oddity::LowVolcano { pos: volcano.pos, ground: volcano.ground });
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
fn first_meetings(level: &Level, budget: &Budget<'_>) -> Vec<Option<u32>> {
    let (map, start) = (level.map(), State::new(level));
    let mut meetings = vec![None; map.patrols.len()];
    let mut rehearsal = Rehearsal::new(start.view());
    // No game outlasts its oxygen.
    for round in 1..=map.oxygen {
        if rehearsal.goblins().len() < 2 || budget.spend(Rehearsal::work_per_round(start.view())).is_none() {
            break;
        }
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
