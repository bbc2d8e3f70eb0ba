//! Varying the named cases by the seed, so that their answers cannot be known beforehand.
//!
//! Small random changes are made to a template. One is kept only if the game still has all the template's facts,
//! and no fact that is new to the cases so far. So it catches the same mistakes, and brings in no later rule.

use std::collections::HashSet;

use fogbound_engine::Rng;
use fogbound_planet::Cell;

use super::case::Case;
use super::case_spec::CaseSpec;
use super::facts::{Fact, facts};
use super::features::Features;

const TRIES: usize = 60;
/// A student follows a failing case by hand, so it may gain only so many rows or columns, and so many lines.
const MAX_EXTRA_SIDE: usize = 4;
const MAX_EXTRA_LINES: usize = 10;

/// It must be given the templates in their order.
#[derive(Default)]
pub(super) struct Variation {
    known: HashSet<Fact>,
}

impl Variation {
    pub(super) fn vary(&mut self, template: Case, rng: &mut Rng) -> Case {
        let wanted = facts_of_readings(&template).expect("the tests play every template");
        let features = features_of_readings(&template);
        self.known.extend(wanted.iter().flatten().cloned());
        let is_faithful = |case: &Case| {
            let Some(found) = facts_of_readings(case) else { return false };
            wanted.iter().zip(&found).all(|(wanted, own)| wanted.is_subset(own) && own.is_subset(&self.known))
                && features_of_readings(case) == features
        };
        let original = CaseSpec::of(&template);
        let mut spec = original.clone();
        let mut varied = template;
        for _ in 0..TRIES {
            let mut changed = spec.clone();
            change(&mut changed, rng);
            if is_too_large(&changed, &original) {
                continue;
            }
            let Some(level) = changed.level() else { continue };
            let case = Case::new(&varied.name, &varied.rule, varied.group, level, changed.lines.clone());
            if is_faithful(&case) {
                spec = changed;
                varied = case;
            }
        }
        varied
    }
}

/// The facts for each right way to read the lines, if each ends the game and the longest uses all of them.
fn facts_of_readings(case: &Case) -> Option<Vec<HashSet<Fact>>> {
    let (by_first_words, played) = facts(case)?;
    let Some(other) = case.read_by_whole_lines() else {
        return (played == case.lines.len()).then(|| vec![by_first_words]);
    };
    let (by_whole_lines, played) = facts(&other)?;
    (played == case.lines.len()).then(|| vec![by_first_words, by_whole_lines])
}

/// An earlier rule that the template does without stays out, or one mistake would spoil more cases.
fn features_of_readings(case: &Case) -> (Features, Option<Features>) {
    let all = |case: &Case| Features::until(case, usize::MAX);
    (all(case), case.read_by_whole_lines().as_ref().map(all))
}

fn is_too_large(spec: &CaseSpec, original: &CaseSpec) -> bool {
    spec.terrain.len() > original.terrain.len() + MAX_EXTRA_SIDE
        || spec.terrain[0].len() > original.terrain[0].len() + MAX_EXTRA_SIDE
        || spec.lines.len() > original.lines.len() + MAX_EXTRA_LINES
}

fn change(spec: &mut CaseSpec, rng: &mut Rng) {
    match rng.below(12) {
        0 | 1 => add_row(spec, rng),
        2 | 3 => add_column(spec, rng),
        // A square map can grow only in this way. So can a game that needs a goblin's two steps to fit.
        4 | 5 => {
            add_row(spec, rng);
            add_column(spec, rng);
        }
        6 => {
            let detours = [["R", "L"], ["L", "R"], ["U", "D"], ["D", "U"]];
            add_moves(spec, &detours[index(detours.len(), rng)], rng);
        }
        7 if spec.lines.len() > 1 => {
            let first = index(spec.lines.len() - 1, rng);
            spec.lines.swap(first, first + 1);
        }
        8 | 9 => roughen(spec, rng),
        10 => spec.oxygen = rng.between(spec.oxygen / 2, spec.oxygen + 9),
        _ => spec.hp = rng.between(spec.hp / 2, spec.hp + 4),
    }
}

fn index(count: usize, rng: &mut Rng) -> usize {
    rng.below(count as u32) as usize
}

fn add_row(spec: &mut CaseSpec, rng: &mut Rng) {
    let row = index(spec.terrain.len() + 1, rng);
    spec.terrain.insert(row, vec![Cell::Plain; spec.terrain[0].len()]);
    spec.places().for_each(|pos| pos.row += u16::from(usize::from(pos.row) >= row));
    // The player of a lost game need not come this way.
    if rng.chance(4, 5) {
        add_moves(spec, &["U"], rng);
    }
}

fn add_column(spec: &mut CaseSpec, rng: &mut Rng) {
    let col = index(spec.terrain[0].len() + 1, rng);
    spec.terrain.iter_mut().for_each(|row| row.insert(col, Cell::Plain));
    spec.places().for_each(|pos| pos.col += u16::from(usize::from(pos.col) >= col));
    if rng.chance(4, 5) {
        add_moves(spec, &["R"], rng);
    }
}

fn add_moves(spec: &mut CaseSpec, moves: &[&str], rng: &mut Rng) {
    // Where the oxygen is short, what is left at the end is the point of the case.
    if spec.oxygen as usize <= spec.lines.len() + 3 {
        spec.oxygen += moves.len() as u32;
    }
    let place = index(spec.lines.len() + 1, rng);
    spec.lines.splice(place..place, moves.iter().map(ToString::to_string));
}

fn roughen(spec: &mut CaseSpec, rng: &mut Rng) {
    let (rows, cols) = (spec.terrain.len(), spec.terrain[0].len());
    let (row, col) = (index(rows, rng), index(cols, rng));
    let is_spaceship = (row, col) == (0, cols - 1);
    if spec.terrain[row][col] == Cell::Plain && !is_spaceship {
        spec.terrain[row][col] = if rng.chance(1, 2) { Cell::Swamp } else { Cell::Mountain };
    }
}
