//! Levels and games for the other tests.

use fogbound_engine::{Rng, Session};
use fogbound_planet::{Builder, Cell, Direction, Level, Mode, Planet};

/// Plays `moves` on a map whose lines are parted by `/`.
pub(crate) fn played(map: &str, moves: &str) -> Session<Planet> {
    let mut game = Session::new(level(map));
    for letter in moves.chars() {
        game.play(&letter.to_string()).unwrap();
    }
    game
}

pub(crate) fn level(map: &str) -> Level {
    map.replace('/', "\n").parse().unwrap()
}

/// A small, crowded level with every oddity that the rules allow.
pub(crate) fn unruly(rng: &mut Rng) -> Level {
    loop {
        let mut builder =
            Builder::new(rng.between(1, 6), rng.between(1, 6), rng.between(1, 40), rng.between(1, 6))
                .unwrap();
        builder.mode(*rng.pick(&[Mode::Basic, Mode::Extension]).unwrap());
        for pos in builder.grid().cells() {
            builder.terrain(pos, if rng.chance(1, 4) { Cell::Swamp } else { Cell::Plain }).unwrap();
        }
        let mut cells: Vec<_> = builder.grid().cells().filter(|&pos| pos != builder.grid().start()).collect();
        rng.shuffle(&mut cells);
        for pos in cells {
            match rng.below(24) {
                0..3 => builder.terrain(pos, Cell::Mountain).unwrap(),
                3..6 => {
                    builder.goblin(pos, (0..rng.between(1, 5)).map(|_| *rng.pick(&Direction::ALL).unwrap()))
                }
                6..8 => builder.trap(pos),
                8 => builder.volcano(pos, rng.between(1, 5)),
                _ => continue,
            };
        }
        if let Ok(level) = builder.build() {
            return level;
        }
    }
}

/// A level as someone might draw it, with no thought of fairness.
pub(crate) fn drawn(rng: &mut Rng) -> Level {
    loop {
        let mut builder =
            Builder::new(rng.between(4, 7), rng.between(4, 9), rng.between(12, 32), rng.between(1, 3))
                .unwrap();
        builder.mode(Mode::Extension);
        let mut cells: Vec<_> = builder.grid().cells().filter(|&pos| pos != builder.grid().start()).collect();
        rng.shuffle(&mut cells);
        let mut some = |most| cells.split_off(cells.len() - rng.between(0, most) as usize);
        let [swamps, mountains, goblins, traps, volcanoes] = [3, 5, 2, 3, 1].map(&mut some);
        for (cells, cell) in [(swamps, Cell::Swamp), (mountains, Cell::Mountain)] {
            for pos in cells {
                builder.terrain(pos, cell).unwrap();
            }
        }
        for pos in goblins {
            let (ways, length) = (rng.pick(&["UD", "DU", "LR", "RL"]).unwrap(), rng.between(1, 3) as usize);
            builder.goblin(pos, ways.chars().flat_map(|way| vec![way.to_string().parse().unwrap(); length]));
        }
        for pos in traps {
            builder.trap(pos);
        }
        for pos in volcanoes {
            builder.volcano(pos, rng.between(2, 6));
        }
        if let Ok(level) = builder.build() {
            return level;
        }
    }
}
