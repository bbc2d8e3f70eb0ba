//! Oceans for the other tests.

use fogbound_battleship::{Battleship, Chart, Level, Ocean, Odds, Ship, ShipClass};
use fogbound_engine::{Game, Rng};

/// The ships are called A, B, C and so on.
pub(crate) fn ocean(rows: usize, cols: usize, touching: bool, sizes: &[usize]) -> Ocean {
    let ships = sizes.iter().zip('A'..).map(|(&size, name)| ShipClass::new(&name.to_string(), size).unwrap());
    Ocean::new(rows, cols, touching, ships.collect()).unwrap()
}

/// A level of up to `side` by `side` with up to `ships` ships, under either touching rule.
pub(crate) fn any_level(side: u32, ships: u32, rng: &mut Rng) -> Level {
    loop {
        let (rows, cols, touching) = (rng.between(1, side), rng.between(2, side), rng.chance(1, 2));
        let sizes: Vec<_> =
            (0..rng.between(1, ships)).map(|_| rng.between(1, cols.min(5)) as usize).collect();
        let room_needed: usize =
            sizes.iter().map(|size| if touching { 2 * size } else { 4 * size + 4 }).sum();
        if room_needed <= (rows * cols) as usize
            && let Ok(level) = Level::random(ocean(rows as usize, cols as usize, touching, &sizes), rng)
        {
            return level;
        }
    }
}

/// Every chart of a game on `level`. Ships draw more fire than water, so that many are damaged at once.
pub(crate) fn charts(level: &Level, rng: &mut Rng) -> Vec<Chart> {
    let mut state = Battleship::start(level);
    let mut charts = vec![Battleship::view(&state).clone()];
    while !Battleship::status(&state).is_over() {
        let mut targets: Vec<_> = Battleship::view(&state).open_squares().collect();
        if rng.chance(1, 3) {
            targets.retain(|&target| {
                level.ships().iter().flat_map(Ship::squares).any(|square| square == target)
            });
        }
        Battleship::apply(&mut state, rng.pick(&targets).unwrap(), &mut Vec::new()).unwrap();
        charts.push(Battleship::view(&state).clone());
    }
    charts
}

/// A level with up to five ships on up to `squares` squares, often tightly packed.
pub(crate) fn tight_level(squares: u32, rng: &mut Rng) -> Level {
    loop {
        let (rows, touching) = (rng.between(1, 5), rng.chance(2, 3));
        let cols = rng.between(2, (squares / rows).min(12));
        let sizes: Vec<_> =
            (0..rng.between(1, 7).min(5)).map(|_| rng.between(1, cols.min(4)) as usize).collect();
        let ocean = ocean(rows as usize, cols as usize, touching, &sizes);
        // Giving up on a fleet that cannot be placed takes long, so those are weeded out first.
        if Odds::of(&Chart::new(ocean.clone())).is_ok() {
            return Level::random(ocean, rng).unwrap();
        }
    }
}
