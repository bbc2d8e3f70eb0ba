//! What the shots say about each ship by itself.

use crate::rules::placement::Placement;
use crate::rules::square_set::SquareSet;
use crate::{Answer, Chart, Square};

/// A layout fits the shots exactly if each ship has one of its `placements`, no two come within `gap`, and
/// together they cover the `hits`.
pub(crate) struct Evidence {
    pub(crate) gap: u8,
    /// For each ship of the fleet.
    pub(crate) placements: Vec<Vec<Placement>>,
    /// The sinking shots too, row by row.
    pub(crate) hits: Vec<Square>,
    pub(crate) hit_set: SquareSet,
}

impl Evidence {
    pub(crate) fn new(chart: &Chart) -> Self {
        let (ocean, shots) = (chart.ocean(), chart.shots());
        let (mut hits, mut hit_set) = (Vec::new(), SquareSet::default());
        // Nothing more is fired at a ship that has sunk, so its sinking square is closed to the others.
        let mut closed = SquareSet::default();
        let mut sinkings = vec![None; ocean.ships().len()];
        for shot in shots {
            if shot.answer != Answer::Miss {
                hits.push(shot.square);
                hit_set.insert(shot.square);
            }
            if let Answer::Sunk(ship) = shot.answer {
                sinkings[ship] = Some((shot.square, hit_set, closed));
            }
            if shot.answer != Answer::Hit {
                closed.insert(shot.square);
            }
        }
        hits.sort_unstable();

        let gap = ocean.gap();
        let placements = ocean.ships().iter().zip(&sinkings).map(|(class, sinking)| {
            let size = u32::from(class.size());
            let fits = |&placement: &Placement| match sinking {
                Some((square, hit_by_then, closed_before)) => {
                    placement.covers(*square)
                        && hit_by_then.count_within(0, placement) == size
                        && !closed_before.meets(placement)
                }
                None => !closed.meets(placement) && hit_set.count_within(0, placement) < size,
            };
            // A hit beside a ship would be another ship's.
            let stands_clear = |&placement: &Placement| {
                gap == 0 || hit_set.count_within(gap, placement) == hit_set.count_within(0, placement)
            };
            ocean.placements(class.size()).filter(fits).filter(stands_clear).collect()
        });
        Self { gap, placements: placements.collect(), hits, hit_set }
    }
}
