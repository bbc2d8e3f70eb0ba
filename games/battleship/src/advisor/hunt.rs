//! The way most people play: search on a checkerboard, and after a hit finish the ship.

use fogbound_engine::Rng;

use crate::odds::evidence::Evidence;
use crate::rules::placement::Placement;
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
    let sunk_squares: usize = sunk.map(|ship| usize::from(fleet[ship].size())).sum();
    if sunk_squares == chart.stats().hits() {
        return Vec::new();
    }
    let evidence = Evidence::new(chart);
    let is_sunk = |placement: &Placement| evidence.is_sunk(*placement);
    let is_in_a_wreck = |hit: Square| {
        evidence
            .placements
            .iter()
            .any(|own| own.iter().all(|placement| placement.covers(hit) && is_sunk(placement)))
    };
    let may_float = |hit: Square| {
        evidence.placements.iter().flatten().any(|placement| placement.covers(hit) && !is_sunk(placement))
    };
    evidence.hits.iter().copied().filter(|&hit| !is_in_a_wreck(hit) && may_float(hit)).collect()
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
