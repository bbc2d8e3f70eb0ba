//! How likely each placement is, before any attack.

use crate::rules::placement::Placement;
use crate::{Ocean, Square};

/// How much people favour a square, by the distance of its row and of its column from the rim: 0, 1 or more.
/// Fitted to the 56,837 games without autoplay in cliambrown/battleship-data (MIT licence).
const PEOPLES_TILT: [[f64; 3]; 3] = [[2.15, 1.38, 1.16], [1.38, 1.24, 1.1], [1.16, 1.1, 1.0]];

/// A weight for each placement of each size of ship. The weights for one size average 1.
#[derive(Clone)]
pub(super) struct Prior<'a> {
    pub(super) ocean: &'a Ocean,
    /// For each size from 1 up, its placements. It has none if no ship has that size.
    placements: Vec<Vec<Placement>>,
    weights: Vec<f64>,
}

impl<'a> Prior<'a> {
    pub(super) fn uniform(ocean: &'a Ocean) -> Self {
        let longest = ocean.ships().iter().map(|ship| ship.size()).max().unwrap_or(0);
        let of_size = |size| match ocean.ships_of_size(size) {
            0 => Vec::new(),
            _ => ocean.placements(size).collect(),
        };
        let weights = vec![1.0; 2 * ocean.area() * usize::from(longest)];
        Self { ocean, placements: (1..=longest).map(of_size).collect(), weights }
    }

    pub(super) fn people(ocean: &'a Ocean) -> Self {
        Self::towards_people(ocean, 1.0)
    }

    /// A `share` of the way from uniform to how people place.
    pub(super) fn towards_people(ocean: &'a Ocean, share: f64) -> Self {
        let tilt = |square| {
            let [row, col] = depths(ocean, square);
            1.0 + share * (PEOPLES_TILT[row.min(2)][col.min(2)] - 1.0)
        };
        Self::uniform(ocean).times(&|placement| placement.squares().map(tilt).product())
    }

    /// With each weight multiplied by its `factor`, which must be above 0.
    pub(super) fn times(mut self, factor: &dyn Fn(Placement) -> f64) -> Self {
        for placements in &self.placements {
            let mut total = 0.0;
            for &placement in placements {
                let weight = &mut self.weights[slot(self.ocean, placement)];
                *weight *= factor(placement);
                total += *weight;
            }
            let scale = placements.len() as f64 / total;
            placements.iter().for_each(|&placement| self.weights[slot(self.ocean, placement)] *= scale);
        }
        self
    }

    pub(super) fn weight(&self, placement: Placement) -> f64 {
        self.weights[slot(self.ocean, placement)]
    }

    /// `size` must be that of a ship in the fleet.
    pub(super) fn placements(&self, size: u8) -> &[Placement] {
        &self.placements[usize::from(size) - 1]
    }

    /// Every [`slot`] is below this.
    pub(super) fn slots(&self) -> usize {
        self.weights.len()
    }
}

/// A number that tells apart the placements of all sizes.
pub(super) fn slot(ocean: &Ocean, placement: Placement) -> usize {
    2 * ocean.area() * usize::from(placement.size() - 1) + ocean.placement_index(placement)
}

/// How far the row and the column of `square` are from the rim.
fn depths(ocean: &Ocean, Square { row, col }: Square) -> [usize; 2] {
    [row.min(ocean.rows() - 1 - row), col.min(ocean.cols() - 1 - col)].map(usize::from)
}

/// How a ship lies to the rim.
#[derive(Clone, Copy)]
pub(super) enum Depth {
    AlongTheRim,
    EndOnTheRim,
    OneSquareIn,
    Deeper,
}

impl Depth {
    pub(super) fn of(ocean: &Ocean, placement: Placement) -> Self {
        let ([top, left], [bottom, right]) = (depths(ocean, placement.first), depths(ocean, placement.last));
        match top.min(left).min(bottom).min(right) {
            0 if top + bottom == 0 || left + right == 0 => Self::AlongTheRim,
            0 => Self::EndOnTheRim,
            1 => Self::OneSquareIn,
            _ => Self::Deeper,
        }
    }
}
