//! What decides how hard a house is: its doors, what its areas favour, and the opponent's strength.

use fogbound_engine::Rng;

use crate::{Favours, Quality};

/// The areas stand in two rows, 0 1 2 over 3 4 5, which is what a phone and a small terminal have room for.
pub(super) const AREAS: usize = 6;
const WALLS: [[usize; 2]; 7] = [[0, 1], [1, 2], [3, 4], [4, 5], [0, 3], [1, 4], [2, 5]];
/// The two diagonals of each square would cross, so a house has at most one of them.
const DIAGONALS: [[[usize; 2]; 2]; 2] = [[[0, 4], [1, 3]], [[1, 5], [2, 4]]];

pub(crate) struct Blueprint {
    doors: Vec<[usize; 2]>,
    pub(super) favours: [Favours; AREAS],
    pub(super) foreign_points: u16,
    pub(super) defeat_at: u16,
    pub(super) hunts: bool,
}

impl Blueprint {
    /// Most draws make a poor house, and some leave an area out of reach.
    pub(crate) fn draw(number: u32) -> Self {
        let mut rng = Rng::new(number.into());
        let mut doors: Vec<_> = WALLS.into_iter().filter(|_| rng.chance(5, 6)).collect();
        for pair in DIAGONALS {
            if rng.chance(1, 2) {
                doors.extend(rng.pick(&pair));
            }
        }
        let favours = [(); AREAS].map(|()| {
            let mut qualities = Quality::ALL;
            rng.shuffle(&mut qualities);
            qualities.into_iter().take(if rng.chance(1, 4) { 1 } else { 2 }).collect()
        });
        Self {
            doors,
            favours,
            foreign_points: 10 * rng.between(16, 19) as u16,
            defeat_at: 10 * rng.between(1, 3) as u16,
            hunts: rng.chance(1, 2),
        }
    }

    pub(super) fn adjoin(&self, one: usize, other: usize) -> bool {
        self.doors.contains(&[one, other]) || self.doors.contains(&[other, one])
    }
}
