//! Oceans for the other tests.

use fogbound_battleship::{Level, Ocean, ShipClass};
use fogbound_engine::Rng;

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
