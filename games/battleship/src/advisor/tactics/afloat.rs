//! The ships afloat as the tactics see them: squares are bits, row by row, and each place has its exact chance.

use super::tuning::Constants;
use crate::odds::exact::Survey;
use crate::{Chart, Square};

pub(super) const SQUARES: usize = 128;

#[derive(Clone, Copy)]
pub struct Place {
    pub(super) chance: f32,
    pub(super) bits: u128,
    first: u8,
    step: u8,
    size: u8,
}

impl Place {
    #[inline(always)]
    pub(super) fn squares(&self) -> impl Iterator<Item = usize> + use<> {
        let Self { first, step, size, .. } = *self;
        (0..size).map(move |along| usize::from(first + along * step) % SQUARES)
    }

    pub(super) fn covers(&self, square: usize) -> bool {
        self.bits >> square & 1 == 1
    }
}

pub fn total_chance<'a>(places: impl IntoIterator<Item = &'a Place>) -> f32 {
    places.into_iter().map(|place| place.chance).sum()
}

pub struct Quarry {
    pub size: u8,
    /// Its places on no hit.
    pub hidden: Vec<Place>,
    /// Its places on some hits.
    pub damaged: Vec<Place>,
    /// The chance that it has sunk, unknown to the player.
    pub(super) sunk: f32,
}

impl Quarry {
    /// The chance that an attack on `square` is the first to hit it.
    pub fn chance_found_at(&self, square: usize) -> f32 {
        total_chance(self.hidden.iter().filter(|place| place.covers(square)))
    }
}

pub struct Afloat {
    pub(super) constants: Constants,
    pub(super) cols: usize,
    pub attacked: u128,
    pub ships: Vec<Quarry>,
    /// The open squares that may hold a ship, likeliest first, with their chances.
    pub targets: Vec<(usize, f32)>,
}

impl Afloat {
    pub(super) fn new(chart: &Chart, survey: &Survey, constants: Constants) -> Self {
        let cols = chart.ocean().cols();
        let number = |square: Square| square.row * cols + square.col;
        let bit = |square| 1u128 << number(square);
        let chance = |layouts: u64| (layouts as f64 / survey.census.layouts as f64) as f32;
        let attacked: u128 = chart.shots().iter().map(|shot| bit(shot.square)).sum();
        let ships = survey.ships.iter().filter_map(|placements| {
            let places = placements.iter().map(|&(placement, uses)| Place {
                chance: chance(uses),
                bits: placement.squares().map(bit).sum(),
                first: number(placement.first),
                step: if placement.first.row == placement.last.row { 1 } else { cols },
                size: placement.size(),
            });
            let (sunk, afloat): (Vec<_>, Vec<_>) = places.partition(|place| place.bits & !attacked == 0);
            let size = afloat.first()?.size;
            let (hidden, damaged) = afloat.into_iter().partition(|place| place.bits & attacked == 0);
            Some(Quarry { size, hidden, damaged, sunk: total_chance(&sunk) })
        });
        let counts = &survey.census.counts;
        let mut open: Vec<usize> = chart.open_squares().map(|square| number(square).into()).collect();
        open.retain(|&square| counts[square] > 0);
        open.sort_by_key(|&square| std::cmp::Reverse(counts[square]));
        let targets = open.into_iter().map(|square| (square, chance(counts[square]))).collect();
        Self { constants, cols: cols.into(), attacked, ships: ships.collect(), targets }
    }

    /// How many of the ships have been hit, on average.
    pub(super) fn expected_damaged(&self) -> f32 {
        total_chance(self.ships.iter().flat_map(|ship| &ship.damaged))
    }

    pub fn square(&self, number: usize) -> Square {
        Square::new((number / self.cols) as u8, (number % self.cols) as u8)
    }
}
