//! The fewest counts that prove a cell safe or trapped.

use fogbound_engine::Budget;

use crate::generator::inference::Knowledge;
use crate::rules::cell_set::CellSet;
use crate::{Clue, Pos, Verdict, View};

/// A proof that needs more counts than this would not help a reader.
const MAX_COUNTS: usize = 24;

/// Counts that prove `verdict` for `pos`, none of which can be left out. `None` if those nearby do not prove it,
/// or the budget runs out first.
pub(super) fn counts_that_prove(
    view: View<'_>,
    pos: Pos,
    verdict: Verdict,
    budget: &Budget<'_>,
) -> Option<Vec<Pos>> {
    budget.spend(300 * view.clues().len() as u64 + 10 * view.goblins().len() as u64)?;
    let mut nearest = view.clues().to_vec();
    nearest.sort_by_key(|clue| {
        (
            u32::from(clue.pos.row.abs_diff(pos.row)).pow(2)
                + u32::from(clue.pos.col.abs_diff(pos.col)).pow(2),
            clue.traps_near,
        )
    });
    nearest.truncate(MAX_COUNTS);

    let mut supposed = view.supposing(CellSet::new(view.map().grid()));
    // A cell where the player has stood is safe, whether or not its count is used.
    supposed.visible.trodden.extend(view.clues().iter().map(|clue| clue.pos));
    let mut proves = |clues: &[Clue]| {
        supposed.visible.clues = clues.to_vec();
        budget.left() > 0 && Knowledge::new(supposed.view(), budget).verdict(pos) == verdict
    };
    let enough =
        [1, 3, 6, 12, MAX_COUNTS].into_iter().find(|&count| proves(&nearest[..count.min(nearest.len())]))?;
    let nearby = nearest.clone();
    nearest.truncate(enough);
    for index in (0..nearest.len()).rev() {
        let left_out = nearest.remove(index);
        if !proves(&nearest) {
            nearest.insert(index, left_out);
        }
    }
    // Leaving counts out one by one can miss a pair that is enough.
    if nearest.len() > 2 {
        let beside = nearby.iter().filter(|clue| clue.pos.is_neighbour(pos));
        let mut pairs = beside.flat_map(|&one| nearby.iter().map(move |&other| [one, other]));
        let can_overlap = |[one, other]: &[Clue; 2]| (1..=2).contains(&one.pos.distance(other.pos));
        if let Some(pair) = pairs.find(|pair| can_overlap(pair) && proves(pair)) {
            nearest = pair.into();
        }
    }
    let mut cells: Vec<_> = nearest.iter().map(|clue| clue.pos).collect();
    cells.sort();
    Some(cells)
}
