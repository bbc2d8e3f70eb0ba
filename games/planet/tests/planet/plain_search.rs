//! The slow and obvious solver, and seeded maps to run it on. The benchmark uses this file too.

use std::collections::{HashSet, VecDeque};

use fogbound_engine::{Game, Rng, Status};
use fogbound_planet::Direction::{Down, Left, Right, Up};
use fogbound_planet::{Builder, Cell, Direction, Level, Planet, Pos, State};

/// All that the rest of a game depends on.
#[derive(PartialEq, Eq, Hash)]
struct Position {
    player: (Pos, i32, i32),
    goblins: Vec<(usize, Pos, usize)>,
    sprung: Vec<Pos>,
    countdowns: Vec<u32>,
}

impl Position {
    fn of(state: &State) -> Self {
        let view = Planet::view(state);
        let mut sprung: Vec<_> = view.sprung().iter().map(|trap| trap.pos()).collect();
        sprung.sort();
        Self {
            player: (view.player().pos, view.player().hp, view.player().oxygen),
            goblins: view.goblins().iter().map(|goblin| (goblin.id(), goblin.pos(), goblin.step())).collect(),
            sprung,
            countdowns: view
                .map()
                .volcanoes()
                .iter()
                .map(|volcano| volcano.countdown(view.round()))
                .collect(),
        }
    }
}

/// The HP and oxygen of the best win, by breadth-first search through every position.
pub(crate) fn best_win(level: &Level) -> Option<(u32, u32)> {
    let mut queue = VecDeque::from([Planet::start(level)]);
    let (mut seen, mut events, mut best) = (HashSet::new(), Vec::new(), None);
    while let Some(state) = queue.pop_front() {
        match Planet::status(&state) {
            Status::Playing => {
                for direction in Direction::ALL {
                    let mut next = state.clone();
                    events.clear();
                    if Planet::apply(&mut next, &direction, &mut events).is_ok()
                        && seen.insert(Position::of(&next))
                    {
                        queue.push_back(next);
                    }
                }
            }
            Status::Won => {
                let player = Planet::view(&state).player();
                best = best.max(Some((player.hp as u32, player.oxygen as u32)));
            }
            _ => {}
        }
    }
    best
}

/// What to put on a random map, of which a tenth is mountain and a fifth swamp.
#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    pub(crate) rows: u32,
    pub(crate) cols: u32,
    pub(crate) oxygen: u32,
    pub(crate) hp: u32,
    pub(crate) goblins: usize,
    pub(crate) traps: usize,
    pub(crate) volcanoes: usize,
}

impl Recipe {
    /// Goblins go out and back by one to four steps, which mountains and other goblins may throw off.
    pub(crate) fn level(self, rng: &mut Rng) -> Level {
        loop {
            let mut builder = Builder::new(self.rows, self.cols, self.oxygen, self.hp).unwrap();
            let grid = builder.grid();
            let mut cells: Vec<_> =
                grid.cells().filter(|&pos| pos != grid.start() && pos != grid.spaceship()).collect();
            rng.shuffle(&mut cells);
            let mut cells = cells.into_iter();
            for pos in cells.by_ref().take(self.goblins) {
                let turns = [(Up, Down), (Down, Up), (Left, Right), (Right, Left)];
                let (out, back): (Vec<_>, Vec<_>) =
                    (0..rng.between(1, 4)).map(|_| *rng.pick(&turns).unwrap()).unzip();
                builder.goblin(pos, out.into_iter().chain(back.into_iter().rev()));
            }
            for pos in cells.by_ref().take(self.traps) {
                builder.trap(pos);
            }
            for pos in cells.by_ref().take(self.volcanoes) {
                builder.volcano(pos, rng.between(1, 5));
            }
            for pos in cells {
                match rng.below(10) {
                    0 => builder.terrain(pos, Cell::Mountain).unwrap(),
                    1 | 2 => builder.terrain(pos, Cell::Swamp).unwrap(),
                    _ => continue,
                };
            }
            if let Ok(level) = builder.build() {
                return level;
            }
        }
    }
}
