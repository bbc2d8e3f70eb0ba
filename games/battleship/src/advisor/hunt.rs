//! The way most people play: search on a checkerboard, and after a hit finish the ship.

use fogbound_engine::Rng;

use crate::odds::evidence::Evidence;
use crate::{Chart, Square};

/// `None` if the game is over.
pub(crate) fn choose(chart: &Chart, rng: &mut Rng) -> Option<Square> {
    if chart.stats().afloat() == 0 {
        return None;
    }
    let wounds = wounds(chart);
    let promise = |square: Square| match wounds_in_line(square, &wounds) {
        0 => usize::from((square.row + square.col).is_multiple_of(2)),
        run => 1 + run,
    };
    let most = chart.open_squares().map(promise).max()?;
    let targets: Vec<_> = chart.open_squares().filter(|&square| promise(square) == most).collect();
    rng.pick(&targets).copied()
}

/// The hits that may be on ships still afloat, row by row.
pub(super) fn wounds(chart: &Chart) -> Vec<Square> {
    let fleet = chart.ocean().ships();
    let sunk = (0..fleet.len()).filter(|&ship| chart.is_sunk(ship));
    let sunk_squares: usize = sunk.clone().map(|ship| usize::from(fleet[ship].size())).sum();
    if sunk_squares == chart.stats().hits() {
        return Vec::new();
    }
    let Evidence { placements, mut hits, .. } = Evidence::new(chart);
    hits.retain(|&hit| {
        !sunk.clone().any(|ship| placements[ship].iter().all(|placement| placement.covers(hit)))
    });
    hits
}

/// The longest straight run of `wounds` that starts beside `square`, counted up to two.
fn wounds_in_line(square: Square, wounds: &[Square]) -> usize {
    let run = |(down, right): (i8, i8)| {
        let at = |steps| {
            Square::new(
                square.row.wrapping_add_signed(down * steps),
                square.col.wrapping_add_signed(right * steps),
            )
        };
        (1..=2).take_while(|&steps| wounds.binary_search(&at(steps)).is_ok()).count()
    };
    [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().map(run).max().unwrap_or(0)
}
