//! Making a failing random game small enough to follow by hand.

use fogbound_planet::{Cell, Pos};

use crate::case::Case;
use crate::sketch::Sketch;

/// Cuts `case` down for as long as `fails` gives its failure. Each try spends one of `tries`.
pub(crate) fn shrink<F>(
    mut case: Case,
    tries: &mut u32,
    fails: impl Fn(&Case) -> Option<F>,
) -> Option<(Case, F)> {
    let (mut failure, mut next, mut has_shrunk) = (None, 0, false);
    while *tries > 0 {
        let sketch = case.sketch.as_ref()?;
        let Some(cut) = cuts(sketch).into_iter().nth(next) else {
            if !std::mem::take(&mut has_shrunk) {
                break;
            }
            next = 0;
            continue;
        };
        let smaller = cut
            .into_case(&case.name)
            .filter(|smaller| smaller.sketch.as_ref().map(size) < Some(size(sketch)));
        *tries -= u32::from(smaller.is_some());
        match smaller.and_then(|smaller| Some((fails(&smaller)?, smaller))) {
            Some((found, smaller)) => (failure, case, has_shrunk) = (Some(found), smaller, true),
            None => next += 1,
        }
    }
    Some((case, failure?))
}

fn size(sketch: &Sketch) -> [usize; 3] {
    let cells = sketch.terrain.iter().flatten();
    let actors = sketch.goblins.len() + sketch.traps.len() + sketch.volcanoes.len();
    [actors + cells.clone().filter(|&&cell| cell != Cell::Plain).count(), cells.count(), sketch.lines.len()]
}

/// The boldest cuts come first.
fn cuts(sketch: &Sketch) -> Vec<Sketch> {
    let mut cuts = Vec::new();
    let mut cut = |change: &dyn Fn(&mut Sketch)| {
        cuts.push(sketch.clone());
        cuts.last_mut().into_iter().for_each(change);
    };
    cut(&|cut| cut.oxygen /= 2);
    cut(&|cut| cut.goblins.clear());
    cut(&|cut| cut.traps.clear());
    cut(&|cut| cut.volcanoes.clear());
    cut(&|cut| level_ground(cut, |_| true));
    (0..sketch.goblins.len()).for_each(|goblin| cut(&|cut| _ = cut.goblins.remove(goblin)));
    (0..sketch.traps.len()).for_each(|trap| cut(&|cut| _ = cut.traps.remove(trap)));
    (0..sketch.volcanoes.len()).for_each(|volcano| cut(&|cut| _ = cut.volcanoes.remove(volcano)));
    (0..sketch.terrain.len() as u16).for_each(|row| cut(&|cut| level_ground(cut, |pos| pos.row == row)));
    cut(&|cut| cut.terrain.iter_mut().for_each(|row| _ = row.pop()));
    cut(&drop_top_row);
    cut(&|cut| cut.oxygen = cut.oxygen.saturating_sub(2));
    (0..sketch.lines.len()).for_each(|line| cut(&|cut| _ = cut.lines.remove(line)));
    cuts
}

fn level_ground(sketch: &mut Sketch, is_chosen: impl Fn(Pos) -> bool) {
    for (cells, row) in sketch.terrain.iter_mut().zip(0..) {
        for (cell, pos) in cells.iter_mut().zip((0..).map(|col| Pos::new(row, col))) {
            if is_chosen(pos) && sketch.volcanoes.iter().all(|&(volcano, _)| volcano != pos) {
                *cell = Cell::Plain;
            }
        }
    }
}

/// Whatever stood there ends up off the map, which rules the cut out.
fn drop_top_row(sketch: &mut Sketch) {
    sketch.terrain.remove(0);
    let places = sketch.goblins.iter_mut().map(|(pos, _)| pos).chain(&mut sketch.traps);
    places
        .chain(sketch.volcanoes.iter_mut().map(|(pos, _)| pos))
        .for_each(|pos| pos.row = pos.row.wrapping_sub(1));
}

#[cfg(test)]
mod tests {
    use fogbound_planet::Mode;

    use super::*;
    use crate::Suite;

    #[test]
    fn only_what_the_failure_needs_is_left() {
        let fails = |case: &Case| case.transcript(false).contains("and died").then_some(());
        let games = Suite::new(Mode::Extension, 60, 1).cases.into_iter();
        let failing: Vec<_> = games.filter(|case| case.sketch.is_some() && fails(case).is_some()).collect();
        assert!(failing.len() > 5);
        for case in failing {
            let (Case { level, lines, .. }, ()) = shrink(case, &mut 200, fails).unwrap();
            assert_eq!((level.map().patrols().len(), level.traps().len()), (1, 1), "{level}");
            assert!(lines.len() <= 8, "{level}{lines:?}");
        }
    }
}
