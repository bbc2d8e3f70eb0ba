//! What a game puts to the test, apart from its size, its numbers and the places where things happen.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use fogbound_engine::Game;
use fogbound_planet::{Cell, Direction, Event, Level, Map, Obstacle, Planet, Pos, View};

use super::case::Case;

/// A wrong idea of "neighbour" shows just beyond the neighbours too.
const NEAR: u16 = 2;

/// Something in a game that a program can get wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    Wide,
    Tall,
    OneColumn,
    CourseSize,
    Terrain(Cell),
    DiffersUpsideDown,
    OxygenOfAtLeast(u32),
    HpOfAtLeast(u32),
    OxygenIsNotHp,
    /// It shows a mix-up of row and column.
    OffTheDiagonal(Thing),
    /// The lines that look like a move all look like `R`, so a program that is fooled must be able to go right.
    Invalid {
        line: String,
        is_right_open: bool,
    },
    PlayerTries(Step),
    Walk {
        from: Cell,
        to: Cell,
    },
    GoblinTries(Step),
    RouteRepeats,
    /// A goblin's step has another outcome than its failed step before, which shows that its route went on.
    BlockedRouteAdvances,
    LongRoute,
    FrequencyOfOne,
    CountsDownToOne,
    EruptsAgain,
    Round {
        events: Vec<Discriminant<Event>>,
        is_last: bool,
    },
    TrapsNear(u8),
    NearPlayer(Thing, Offset),
    NearEruption(Thing, Offset),
    TrapAcrossTheEdge(Offset),
    /// The oxygen and the HP that are left count only up to 2, since more is the same to the rules.
    Ending {
        oxygen: i32,
        hp: i32,
        is_at_spaceship: bool,
    },
}

impl Fact {
    /// Whether it takes a rule to get it right. A thing that is out of reach takes none.
    pub(super) fn takes_a_rule(&self) -> bool {
        match self {
            Self::NearPlayer(_, (down, right)) | Self::NearEruption(_, (down, right)) => {
                down.abs() <= 1 && right.abs() <= 1
            }
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Thing {
    Player,
    Goblin,
    Trap,
    SprungTrap,
    Volcano,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    direction: Direction,
    is_off_the_map: bool,
    /// Off the map, this is the cell at the other side, which an index of -1 finds in Python.
    target: Cell,
}

impl Step {
    fn obstacle(self) -> Option<Obstacle> {
        if self.is_off_the_map {
            return Some(Obstacle::Edge);
        }
        (!self.target.is_walkable()).then_some(Obstacle::Mountain)
    }
}

/// Rows down and columns to the right.
type Offset = (i32, i32);

/// The facts of `case`, and how many of its lines are played. `None` if they do not end the game.
pub(super) fn facts(case: &Case) -> Option<(HashSet<Fact>, usize)> {
    let map = case.level.map();
    let mut state = Planet::start(&case.level);
    let mut facts = facts_of_level(&case.level);
    let mut traps: Vec<_> = case.level.traps().iter().map(|trap| (Thing::Trap, trap.pos())).collect();
    let mut last_obstacles = vec![None; map.patrols().len()];
    let mut lines = case.lines.iter();
    add_surroundings(&mut facts, Planet::view(&state), &traps);
    while !Planet::status(&state).is_over() {
        let line = lines.next()?;
        let view = Planet::view(&state);
        let word = line.split_whitespace().next()?;
        let Some(direction) = Direction::ALL.into_iter().find(|own| word.parse() == Ok(own.letter())) else {
            let is_right_open = map.walk(view.player().pos, Direction::Right).is_some();
            facts.insert(Fact::Invalid { line: line.clone(), is_right_open });
            continue;
        };
        facts.insert(Fact::PlayerTries(step(map, view.player().pos, direction)));
        let Some(target) = map.walk(view.player().pos, direction) else { continue };
        facts.insert(Fact::Walk { from: map.cell(view.player().pos), to: map.cell(target) });
        for goblin in view.goblins().iter().filter(|goblin| goblin.pos() != target) {
            let tried = step(map, goblin.pos(), goblin.next_step(map));
            facts.insert(Fact::GoblinTries(tried));
            let last_obstacle = std::mem::replace(&mut last_obstacles[goblin.id()], tried.obstacle());
            if last_obstacle.is_some() && last_obstacle != tried.obstacle() {
                facts.insert(Fact::BlockedRouteAdvances);
            }
            if view.round() as usize >= map.patrols()[goblin.id()].route().len() {
                facts.insert(Fact::RouteRepeats);
            }
        }
        let mut events = Vec::new();
        Planet::apply(&mut state, &direction, &mut events).ok()?;
        let is_last = Planet::status(&state).is_over();
        facts.insert(Fact::Round { events: events.iter().map(discriminant).collect(), is_last });
        let view = Planet::view(&state);
        for (thing, _) in traps.iter_mut().filter(|(_, pos)| view.is_trodden(*pos)) {
            *thing = Thing::SprungTrap;
        }
        add_surroundings(&mut facts, view, &traps);
        add_eruptions(&mut facts, view, &traps, &events);
    }
    let view = Planet::view(&state);
    for volcano in map.volcanoes() {
        facts.extend((view.round() + 1 >= volcano.frequency()).then_some(Fact::CountsDownToOne));
        facts.extend((view.round() >= 2 * volcano.frequency()).then_some(Fact::EruptsAgain));
    }
    let player = view.player();
    let is_at_spaceship = player.pos == map.grid().spaceship();
    facts.insert(Fact::Ending { oxygen: player.oxygen.min(2), hp: player.hp.min(2), is_at_spaceship });
    Some((facts, case.lines.len() - lines.len()))
}

fn facts_of_level(level: &Level) -> HashSet<Fact> {
    let map = level.map();
    let (rows, cols) = (map.grid().rows(), map.grid().cols());
    let mut facts = HashSet::new();
    let terrain = [Cell::Swamp, Cell::Mountain].into_iter().filter(|cell| map.cells().contains(cell));
    facts.extend(terrain.map(Fact::Terrain));
    let terrain_rows = map.cells().chunks(cols.into());
    facts.extend(terrain_rows.clone().ne(terrain_rows.rev()).then_some(Fact::DiffersUpsideDown));
    facts.extend((cols > rows).then_some(Fact::Wide));
    facts.extend((rows > cols).then_some(Fact::Tall));
    facts.extend((cols == 1).then_some(Fact::OneColumn));
    facts.extend(((rows, cols) == (9, 10)).then_some(Fact::CourseSize));
    facts.extend((map.oxygen() != map.hp()).then_some(Fact::OxygenIsNotHp));
    facts.extend(map.patrols().iter().any(|patrol| patrol.route().len() >= 10).then_some(Fact::LongRoute));
    facts.extend(map.volcanoes().iter().any(|own| own.frequency() == 1).then_some(Fact::FrequencyOfOne));
    for round_number in [10, 100] {
        facts.extend((map.oxygen() >= round_number).then_some(Fact::OxygenOfAtLeast(round_number)));
        facts.extend((map.hp() >= round_number).then_some(Fact::HpOfAtLeast(round_number)));
    }
    let goblins = map.patrols().iter().map(|patrol| (Thing::Goblin, patrol.start()));
    let traps = level.traps().iter().map(|trap| (Thing::Trap, trap.pos()));
    let volcanoes = map.volcanoes().iter().map(|volcano| (Thing::Volcano, volcano.pos()));
    for (thing, pos) in goblins.chain(traps).chain(volcanoes) {
        facts.extend((pos.row != pos.col).then_some(Fact::OffTheDiagonal(thing)));
    }
    facts
}

fn add_surroundings(facts: &mut HashSet<Fact>, view: View, traps: &[(Thing, Pos)]) {
    let player = view.player().pos;
    facts.insert(Fact::TrapsNear(view.traps_near()));
    for &(thing, pos) in traps {
        facts.extend(offset_if_near(player, pos).map(|offset| Fact::NearPlayer(thing, offset)));
        if thing == Thing::Trap && !player.is_neighbour(pos) {
            let offsets = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
            let across = offsets.filter(|&offset| wrapped(view.map(), player, offset) == pos);
            facts.extend(across.map(Fact::TrapAcrossTheEdge));
        }
    }
}

fn add_eruptions(facts: &mut HashSet<Fact>, view: View, traps: &[(Thing, Pos)], events: &[Event]) {
    let mut things = vec![(Thing::Player, view.player().pos)];
    things.extend(traps);
    things.extend(view.goblins().iter().map(|goblin| (Thing::Goblin, goblin.pos())));
    // Backwards, since a goblin's death is told after the eruption that caused it.
    for event in events.iter().rev() {
        match *event {
            Event::GoblinBurned { at } => things.push((Thing::Goblin, at)),
            Event::Eruption { at } => {
                for &(thing, pos) in &things {
                    facts.extend(offset_if_near(at, pos).map(|offset| Fact::NearEruption(thing, offset)));
                }
            }
            _ => {}
        }
    }
}

fn step(map: &Map, from: Pos, direction: Direction) -> Step {
    let offset = match direction {
        Direction::Up => (-1, 0),
        Direction::Down => (1, 0),
        Direction::Left => (0, -1),
        Direction::Right => (0, 1),
    };
    let is_off_the_map = map.grid().step(from, direction).is_none();
    Step { direction, is_off_the_map, target: map.cell(wrapped(map, from, offset)) }
}

fn wrapped(map: &Map, from: Pos, (down, right): Offset) -> Pos {
    let wrap =
        |start: u16, change: i32, size: u16| (i32::from(start) + change).rem_euclid(size.into()) as u16;
    Pos::new(wrap(from.row, down, map.grid().rows()), wrap(from.col, right, map.grid().cols()))
}

fn offset_if_near(from: Pos, to: Pos) -> Option<Offset> {
    let is_near = from.row.abs_diff(to.row) <= NEAR && from.col.abs_diff(to.col) <= NEAR;
    is_near.then(|| (i32::from(to.row) - i32::from(from.row), i32::from(to.col) - i32::from(from.col)))
}
