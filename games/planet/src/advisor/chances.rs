//! How likely the placements of traps that fit the counts are.

use fogbound_engine::{Budget, Rng};

use crate::generator::inference::Knowledge;
use crate::generator::inference::constraints::{Choice, ConstraintGroup, Placements};
use crate::rules::cell_set::CellSet;
use crate::{Grid, Pos, Verdict, View};

/// The player isn't told how many traps there are, so take one cell in this many to have one.
pub(super) const CELLS_PER_TRAP: u32 = 10;

/// The odds on a trap at `pos` before any count is seen.
pub(super) fn prior_odds(grid: Grid, pos: Pos) -> f64 {
    if pos == grid.spaceship() { 1e-9 } else { 1.0 / f64::from(CELLS_PER_TRAP - 1) }
}

/// Draws traps that fit the view, each placement as often as the assumed density makes it likely.
pub(crate) fn draw_traps(view: View<'_>, rng: &mut Rng) -> Option<CellSet> {
    let grid = view.map().grid();
    let budget = &Budget::default();
    let (mut known, constraints) = Knowledge::from_single_counts(view, budget);
    for group in ConstraintGroup::split(&constraints) {
        for (pos, verdict) in draw(&group.solve(budget)?, |pos| prior_odds(grid, pos), rng) {
            known.set(pos, verdict);
        }
    }
    let trapped = grid.cells().filter(|&pos| match known.verdict(pos) {
        Verdict::Safe => false,
        Verdict::Trapped => true,
        Verdict::InDoubt => pos != grid.spaceship() && rng.chance(1, CELLS_PER_TRAP),
    });
    (!budget.ran_out()).then(|| CellSet::of(grid, trapped))
}

/// For each choice, the chance of making it from where it starts, if cells have these odds on a trap.
fn choice_chances(placements: &Placements, odds: impl Fn(Pos) -> f64) -> Vec<Vec<f64>> {
    let mut ahead = vec![1.0];
    let mut chances = Vec::new();
    for (pos, choices) in placements.layers().iter().rev() {
        let weight = |choice: &Choice| ahead[choice.to] * if choice.trap { odds(*pos) } else { 1.0 };
        let mut here = vec![0.0; choices.last().map_or(0, |choice| choice.from + 1)];
        choices.iter().for_each(|choice| here[choice.from] += weight(choice));
        chances.push(choices.iter().map(|choice| weight(choice) / here[choice.from]).collect());
        // Only ratios matter, and a long trail would underflow.
        let largest = here.iter().copied().fold(0.0, f64::max);
        ahead = here.iter().map(|weight| (weight / largest).max(1e-200)).collect();
    }
    chances.reverse();
    chances
}

/// The chance of a trap on each cell.
pub(super) fn risks(placements: &Placements, odds: impl Fn(Pos) -> f64) -> Vec<(Pos, f64)> {
    let mut reaching = vec![1.0];
    let layers =
        placements.layers().iter().zip(choice_chances(placements, odds)).map(|((pos, choices), chances)| {
            let mut next = vec![0.0; choices.iter().map(|choice| choice.to + 1).max().unwrap_or(0)];
            let mut risk = 0.0;
            for (choice, chance) in choices.iter().zip(chances) {
                next[choice.to] += reaching[choice.from] * chance;
                risk += if choice.trap { reaching[choice.from] * chance } else { 0.0 };
            }
            reaching = next;
            (*pos, risk)
        });
    layers.collect()
}

/// One placement, at random.
fn draw(placements: &Placements, odds: impl Fn(Pos) -> f64, rng: &mut Rng) -> Vec<(Pos, Verdict)> {
    let (mut at, mut placement) = (0, Vec::new());
    for ((pos, choices), chances) in placements.layers().iter().zip(choice_chances(placements, odds)) {
        let first = choices.partition_point(|choice| choice.from < at);
        let has_second = choices.get(first + 1).is_some_and(|choice| choice.from == at);
        let takes_second = has_second && f64::from(rng.below(1 << 30)) >= chances[first] * f64::from(1 << 30);
        let choice = choices[first + usize::from(takes_second)];
        at = choice.to;
        placement.push((*pos, if choice.trap { Verdict::Trapped } else { Verdict::Safe }));
    }
    placement
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Survey;
    use crate::generator::inference::tests::{fits, wandering};

    #[test]
    fn risks_agree_with_how_often_traps_are_drawn() {
        let mut rng = Rng::new(3);
        for _ in 0..30 {
            let state = wandering(&mut rng);
            let survey = Survey::new(state.view());
            let drawn: Vec<_> = (0..1000).map(|_| draw_traps(state.view(), &mut rng).unwrap()).collect();
            for pos in state.view().map().grid().cells() {
                let share = drawn.iter().filter(|traps| traps.contains(pos)).count() as f64 / 1000.0;
                assert!((share - survey.risk(pos)).abs() < 0.07, "{pos} in {:?}", state.view().clues());
            }
        }
    }

    #[test]
    fn drawn_traps_fit_the_counts_and_vary() {
        let mut rng = Rng::new(2);
        let mut differed = 0;
        for _ in 0..400 {
            let state = wandering(&mut rng);
            let drawn = draw_traps(state.view(), &mut rng).unwrap();
            assert!(fits(state.view(), &drawn));
            differed += u32::from(drawn != state.traps);
        }
        assert!(differed > 350, "{differed}");
    }
}
