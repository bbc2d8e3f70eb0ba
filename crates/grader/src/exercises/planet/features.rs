//! Which rules a game has used so far. Failures that share one are probably the same mistake.

use fogbound_engine::{Game, Status};
use fogbound_planet::{Cell, Direction, Event, Illegal, Obstacle, Planet};

use super::case::Case;

#[derive(Clone, Copy)]
enum Feature {
    LargeMap,
    /// A row or column of two digits in the map file.
    FarThing,
    /// A count of two digits in its header.
    ManyThings,
    UntidyMap,
    Goblin,
    Trap,
    Volcano,
    Move,
    Swamp,
    /// Any line that starts no round.
    Refused,
    IntoObstacle,
    OffMap,
    InvalidCommand,
    LowerCase,
    LongWord,
    GoblinStep,
    GoblinAtEdge,
    GoblinBlocked,
    GoblinFought,
    GoblinAttacked,
    GoblinTrapped,
    GoblinBurned,
    TrapSprung,
    Eruption,
    PlayerBurned,
    AtSpaceship,
    NoOxygen,
    NoHp,
    BelowZero,
    LostAtSpaceship,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Features(u64);

impl Features {
    pub(super) const GOBLIN_STEP: Self = Self(1 << Feature::GoblinStep as u32);

    /// Those of `case` before any line, and then up to and with each line.
    pub(super) fn by_turn(case: &Case) -> Vec<Self> {
        let (map, mut state) = (case.level.map(), Planet::start(&case.level));
        let mut seen = Self::default();
        let goblins = map.patrols().iter().map(|patrol| patrol.start());
        let places: [Vec<_>; 3] = [
            goblins.collect(),
            case.level.traps().iter().map(|trap| trap.pos()).collect(),
            map.volcanoes().iter().map(|volcano| volcano.pos()).collect(),
        ];
        seen.add(Feature::FarThing, places.iter().flatten().any(|pos| pos.row.max(pos.col) >= 10));
        seen.add(Feature::ManyThings, places.iter().any(|kind| kind.len() >= 10));
        seen.add(Feature::LargeMap, map.grid().rows().max(map.grid().cols()) > 10);
        seen.add(Feature::UntidyMap, case.map != case.level.to_string());
        seen.add(Feature::Goblin, !map.patrols().is_empty());
        seen.add(Feature::Trap, !case.level.traps().is_empty());
        seen.add(Feature::Volcano, !map.volcanoes().is_empty());
        let mut turns = vec![seen];
        for line in &case.lines {
            let (word, mut events) = (line.split_whitespace().next().unwrap_or_default(), Vec::new());
            match Direction::ALL
                .iter()
                .find(|step| step.to_string() == word)
                .map(|step| Planet::apply(&mut state, step, &mut events))
            {
                None => {
                    seen.add(Feature::InvalidCommand, true);
                    seen.add(
                        if word.len() > 1 { Feature::LongWord } else { Feature::LowerCase },
                        word.len() > 1 || "udlr".contains(word),
                    );
                }
                Some(Err(Illegal::OffMap)) => seen.add(Feature::OffMap, true),
                Some(Err(Illegal::Over) | Ok(())) => {}
                Some(Err(_)) => seen.add(Feature::IntoObstacle, true),
            }
            seen.add(Feature::Refused, events.is_empty() && !Planet::status(&state).is_over());
            for event in events {
                if let Event::Moved { from, to, .. } = event {
                    seen.add(Feature::Swamp, [from, to].iter().any(|&pos| map.cell(pos) == Cell::Swamp));
                    seen.add(Feature::AtSpaceship, to == map.grid().spaceship());
                }
                seen.add(of_event(event), true);
            }
            if Planet::status(&state) == Status::Lost {
                let view = Planet::view(&state);
                let player = view.player();
                seen.add(Feature::NoOxygen, player.oxygen <= 0);
                seen.add(Feature::LostAtSpaceship, player.pos == map.grid().spaceship());
                seen.add(Feature::NoHp, player.hp <= 0);
                seen.add(Feature::BelowZero, player.hp.min(player.oxygen) < 0);
            }
            turns.push(seen);
        }
        turns
    }

    /// Those of `case` up to and with line number `turn`.
    pub(super) fn until(case: &Case, turn: usize) -> Self {
        Self::by_turn(case)[turn.min(case.lines.len())]
    }

    fn add(&mut self, feature: Feature, is_present: bool) {
        self.0 |= u64::from(is_present) << feature as u32;
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(super) fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn includes(self, other: Self) -> bool {
        other.without(self).is_empty()
    }
}

fn of_event(event: Event) -> Feature {
    match event {
        Event::GoblinMoved { .. } => Feature::GoblinStep,
        Event::GoblinBlocked { by: Obstacle::Edge, .. } => Feature::GoblinAtEdge,
        Event::GoblinBlocked { .. } => Feature::GoblinBlocked,
        Event::GoblinFought { .. } => Feature::GoblinFought,
        Event::GoblinAttacked { .. } => Feature::GoblinAttacked,
        Event::GoblinTrapped { .. } => Feature::GoblinTrapped,
        Event::GoblinBurned { .. } => Feature::GoblinBurned,
        Event::TrapSprung { .. } => Feature::TrapSprung,
        Event::Eruption { .. } => Feature::Eruption,
        Event::PlayerBurned { .. } => Feature::PlayerBurned,
        _ => Feature::Move,
    }
}
