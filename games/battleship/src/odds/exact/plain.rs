//! Counting by visiting every layout. The quick counters are tested against this one.

use super::position::{Position, Squares, Tally};

pub(super) fn count(position: &Position) -> Tally {
    let mut tally = position.empty_tally();
    tally.layouts = place_from(0, position, 0, position.hits, &mut tally.uses);
    tally
}

fn place_from(
    ship: usize,
    position: &Position,
    closed: Squares,
    hits: Squares,
    uses: &mut [Vec<u64>],
) -> u64 {
    let Some(places) = position.ships.get(ship) else { return u64::from(hits == 0) };
    let mut total = 0;
    for (index, place) in places.iter().enumerate().filter(|(_, place)| place.squares & closed == 0) {
        let layouts = place_from(ship + 1, position, closed | place.keep_out, hits & !place.squares, uses);
        uses[ship][index] += layouts;
        total += layouts;
    }
    total
}
