//! What the shots say about each ship by itself.

use crate::rules::placement::Placement;
use crate::rules::report::Clue;
use crate::rules::square_set::SquareSet;
use crate::{Answer, Chart, Square, Told};

/// A layout fits the shots if each ship has one of its `placements`, no two come within `gap`, and together
/// they cover the `hits`. The other layouts that fit are these with some twin ships swapped.
pub(crate) struct Evidence {
    pub(crate) gap: u8,
    /// For each ship of the fleet.
    pub(crate) placements: Vec<Vec<Placement>>,
    /// The sinking shots too, row by row.
    pub(crate) hits: Vec<Square>,
    pub(crate) hit_set: SquareSet,
    /// How many layouts each one stands for, by those swaps.
    pub(crate) copies: u64,
}

impl Evidence {
    pub(crate) fn new(chart: &Chart) -> Self {
        let (ocean, reports) = (chart.ocean(), chart.hits());
        let (mut misses, mut hit_set) = (SquareSet::default(), SquareSet::default());
        for shot in chart.shots() {
            if shot.answer == Answer::Miss { &mut misses } else { &mut hit_set }.insert(shot.square);
        }
        let suspects: Vec<_> = reports.iter().map(|report| report.suspects(ocean)).collect();
        let gap = ocean.gap();
        let fits = |ship: usize, placement: Placement| {
            let hits = hit_set.count_within(0, placement);
            let mut unhit = placement.size();
            let on_it = reports.iter().zip(&suspects).filter(|(report, _)| placement.covers(report.square));
            // A hit beside a ship would be another ship's.
            (gap == 0 || hit_set.count_within(gap, placement) == hits)
                && on_it.take(hits as usize).all(|(report, suspects)| {
                    unhit -= 1;
                    suspects >> ship & 1 == 1
                        && (report.told == Told::HitOrSunk || (report.told == Told::Sunk) == (unhit == 0))
                        && !report.rules_out(placement)
                })
        };
        let placements = ocean.ships().iter().enumerate().map(|(ship, class)| {
            ocean
                .placements(class.size())
                .filter(|&placement| !misses.meets(placement) && fits(ship, placement))
                .collect()
        });
        let mut hits: Vec<_> = reports.iter().map(|report| report.square).collect();
        hits.sort();
        let mut evidence = Self { gap, placements: placements.collect(), hits, hit_set, copies: 1 };
        for report in
            reports.iter().filter(|report| report.told == Told::Sunk || report.clue != Clue::Nothing)
        {
            evidence.assign(report.square);
        }
        evidence
    }

    /// If all the ships that could lie on `hit` are twins, puts the first of them there.
    fn assign(&mut self, hit: Square) {
        let can_cover = |places: &&mut Vec<Placement>| places.iter().any(|placement| placement.covers(hit));
        let suspects: Vec<_> = self.placements.iter_mut().filter(can_cover).collect();
        if !suspects.is_empty() && suspects.windows(2).all(|pair| pair[0] == pair[1]) {
            self.copies *= suspects.len() as u64;
            for (rank, places) in suspects.into_iter().enumerate() {
                places.retain(|placement| placement.covers(hit) == (rank == 0));
            }
        }
    }

    /// Whether every square of `placement` has been hit.
    pub(crate) fn is_sunk(&self, placement: Placement) -> bool {
        self.hit_set.count_within(0, placement) == u32::from(placement.size())
    }

    /// The squares that some ship could lie on.
    pub(crate) fn reach(&self) -> SquareSet {
        let mut reach = SquareSet::default();
        self.placements.iter().flatten().for_each(|&placement| reach.insert_within(0, placement));
        reach
    }
}

impl Chart {
    /// Where ships may not touch: the squares beside a hit that no ship can lie on, and that are not yet attacked.
    pub fn sure_water(&self) -> Vec<Square> {
        if self.ocean().touching() {
            return Vec::new();
        }
        let evidence = Evidence::new(self);
        let is_beside_a_hit =
            |square| evidence.hit_set.count_within(1, Placement { first: square, last: square }) > 0;
        let reach = evidence.reach();
        self.open_squares().filter(|&square| is_beside_a_hit(square) && !reach.contains(square)).collect()
    }
}
