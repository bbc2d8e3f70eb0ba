//! How `easy` and `normal` attack: by eye, as people do. They see where no ship can lie, but count no odds.

use fogbound_engine::Rng;

use super::placing::draw;
use super::survey;
use crate::odds::exact::Survey;
use crate::rules::placement::Placement;
use crate::{Chart, Square};

/// A hit is followed up while it has this chance of being on a ship afloat.
const LEAST_SUSPICION: f64 = 0.2;

/// A way of playing, as weights for a draw.
pub(super) struct Casual {
    /// For a ship beside another, in placing.
    pub(super) touching: f64,
    /// In searching, for each attack already made beside a square.
    beside_an_attack: f64,
    /// In following up, for a square in line with two hits.
    in_line: f64,
}

impl Casual {
    /// Fires in clusters, and is slow to see which way a ship points.
    pub(super) const BEGINNER: Self = Self { touching: 1.0, beside_an_attack: 4.0, in_line: 2.0 };
    /// Spreads the search out, and follows a line of hits to its end.
    pub(super) const PRACTISED: Self = Self { touching: 0.3, beside_an_attack: 0.4, in_line: 1000.0 };

    /// `count` squares must be open.
    pub(super) fn attacks(&self, chart: &Chart, count: usize, rng: &mut Rng) -> Vec<Square> {
        let (ocean, survey) = (chart.ocean(), survey(chart));
        let leads = self.leads(chart, &survey);
        let mut open: Vec<_> = chart.open_squares().collect();
        let mut chosen = Vec::new();
        while chosen.len() < count {
            let following_up = |square| leads[ocean.index(square)];
            let searching = |square| match survey.census.counts[ocean.index(square)] {
                0 => 0.0,
                _ => neighbours(square)
                    .filter(|&other| chart.is_attacked(other) || chosen.contains(&other))
                    .fold(1.0, |weight, _| weight * self.beside_an_attack),
            };
            let aims: [&dyn Fn(Square) -> f64; 2] = [&following_up, &searching];
            let drawn = aims
                .iter()
                .find_map(|weight| draw(&open.iter().map(|&square| weight(square)).collect::<Vec<_>>(), rng));
            chosen.push(open.remove(drawn.unwrap_or(0)));
        }
        chosen
    }

    /// For each square, its weight as the next part of a damaged ship.
    fn leads(&self, chart: &Chart, survey: &Survey) -> Vec<f64> {
        let ocean = chart.ocean();
        let is_hit = |square: &Square| chart.is_attacked(*square);
        let is_damaged = |(placement, _): &&(Placement, u64)| {
            placement.squares().any(|square| is_hit(&square))
                && !placement.squares().all(|square| is_hit(&square))
        };
        let damaged: Vec<_> = survey.ships.iter().flatten().filter(is_damaged).collect();
        let mut suspicion = vec![0.0; ocean.area()];
        for (placement, uses) in &damaged {
            let chance = *uses as f64 / survey.census.layouts as f64;
            placement.squares().filter(is_hit).for_each(|hit| suspicion[ocean.index(hit)] += chance);
        }
        let mut leads = vec![0.0; ocean.area()];
        for (placement, _) in damaged {
            let is_wound = |&square: &Square| {
                placement.covers(square) && suspicion[ocean.index(square)] >= LEAST_SUSPICION
            };
            let weight = if placement.squares().filter(is_wound).count() > 1 { self.in_line } else { 1.0 };
            for square in
                placement.squares().filter(|&square| neighbours(square).any(|other| is_wound(&other)))
            {
                leads[ocean.index(square)] = f64::max(leads[ocean.index(square)], weight);
            }
        }
        leads
    }
}

/// Some may be off the ocean.
fn neighbours(Square { row, col }: Square) -> impl Iterator<Item = Square> {
    [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)]
        .into_iter()
        .map(|(row, col)| Square::new(row, col))
}
