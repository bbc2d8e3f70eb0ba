//! Making a failing random game small enough to follow by hand.

use fogbound_planet::{Cell, Pos};

use super::case::Case;
use super::case_spec::CaseSpec;

/// Cuts `case` down for as long as `fails` gives its failure. Each try spends one of `tries`.
pub(super) fn shrink<F>(
    mut case: Case,
    tries: &mut u32,
    fails: impl Fn(&Case) -> Option<F>,
) -> Option<(Case, F)> {
    let (mut failure, mut next, mut has_shrunk) = (None, 0, false);
    while *tries > 0 {
        let spec = case.spec.as_ref()?;
        let Some(cut) = cuts(spec).into_iter().nth(next) else {
            if !std::mem::take(&mut has_shrunk) {
                break;
            }
            next = 0;
            continue;
        };
        let smaller =
            cut.into_case(&case.name).filter(|smaller| smaller.spec.as_ref().map(size) < Some(size(spec)));
        *tries -= u32::from(smaller.is_some());
        match smaller.and_then(|smaller| Some((fails(&smaller)?, smaller))) {
            Some((found, smaller)) => (failure, case, has_shrunk) = (Some(found), smaller, true),
            None => next += 1,
        }
    }
    Some((case, failure?))
}

fn size(spec: &CaseSpec) -> [usize; 3] {
    let cells = spec.terrain.iter().flatten();
    let actors = spec.goblins.len() + spec.traps.len() + spec.volcanoes.len();
    [actors + cells.clone().filter(|&&cell| cell != Cell::Plain).count(), cells.count(), spec.lines.len()]
}

/// The boldest cuts come first.
fn cuts(spec: &CaseSpec) -> Vec<CaseSpec> {
    let mut cuts = Vec::new();
    let mut cut = |change: &dyn Fn(&mut CaseSpec)| {
        cuts.push(spec.clone());
        cuts.last_mut().into_iter().for_each(change);
    };
    cut(&|cut| cut.oxygen /= 2);
    cut(&|cut| cut.goblins.clear());
    cut(&|cut| cut.traps.clear());
    cut(&|cut| cut.volcanoes.clear());
    cut(&|cut| level_ground(cut, |_| true));
    (0..spec.goblins.len()).for_each(|goblin| cut(&|cut| _ = cut.goblins.remove(goblin)));
    (0..spec.traps.len()).for_each(|trap| cut(&|cut| _ = cut.traps.remove(trap)));
    (0..spec.volcanoes.len()).for_each(|volcano| cut(&|cut| _ = cut.volcanoes.remove(volcano)));
    (0..spec.terrain.len() as u16).for_each(|row| cut(&|cut| level_ground(cut, |pos| pos.row == row)));
    cut(&|cut| cut.terrain.iter_mut().for_each(|row| _ = row.pop()));
    cut(&drop_top_row);
    cut(&|cut| cut.oxygen = cut.oxygen.saturating_sub(2));
    (0..spec.lines.len()).for_each(|line| cut(&|cut| _ = cut.lines.remove(line)));
    cuts
}

fn level_ground(spec: &mut CaseSpec, is_chosen: impl Fn(Pos) -> bool) {
    for (cells, row) in spec.terrain.iter_mut().zip(0..) {
        for (cell, pos) in cells.iter_mut().zip((0..).map(|col| Pos::new(row, col))) {
            if is_chosen(pos) && spec.volcanoes.iter().all(|&(volcano, _)| volcano != pos) {
                *cell = Cell::Plain;
            }
        }
    }
}

/// Whatever stood there ends up off the map, which rules the cut out.
fn drop_top_row(spec: &mut CaseSpec) {
    spec.terrain.remove(0);
    spec.places().for_each(|pos| pos.row = pos.row.wrapping_sub(1));
}

#[cfg(test)]
mod tests {
    use fogbound_engine::Rng;
    use fogbound_planet::Mode;

    use super::*;
    use crate::Rubric;
    use crate::exercises::planet::random;

    #[test]
    fn only_what_the_failure_needs_is_left() {
        let fails = |case: &Case| case.expected().contains("and died").then_some(());
        let games = (1..=60).map(|number| {
            random::case(Mode::Extension, number, &Rubric::default(), &mut Rng::stream(1, number.into()))
        });
        let failing: Vec<_> = games.filter(|case| fails(case).is_some()).collect();
        assert!(failing.len() > 5);
        for case in failing {
            let (Case { level, lines, .. }, ()) = shrink(case, &mut 200, fails).unwrap();
            assert_eq!((level.map().patrols().len(), level.traps().len()), (1, 1), "{level}");
            assert!(lines.len() <= 8, "{level}{lines:?}");
        }
    }
}
