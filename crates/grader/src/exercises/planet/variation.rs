//! Varying the named cases by the seed, so that their answers cannot be known beforehand.
//!
//! Small random changes are made to a template. One is kept only if the game still has all the template's facts,
//! and no fact that is new to the cases so far. So it catches the same mistakes, and brings in no later rule.

use std::collections::HashSet;

use fogbound_engine::Rng;
use fogbound_planet::Direction::{Down, Left, Right, Up};
use fogbound_planet::{Cell, Direction};

use super::case::Case;
use super::case_spec::CaseSpec;
use super::facts::{Fact, facts};
use super::features::Features;

const TRIES: usize = 80;
/// The most rows, and the most columns, that a case gains.
const MAX_GROWTH: u32 = 6;
const MAX_EXTRA_LINES: usize = 14;
const THERE_AND_BACK: [[Direction; 2]; 4] = [[Right, Left], [Left, Right], [Up, Down], [Down, Up]];

/// It must be given the templates in their order.
#[derive(Default)]
pub(super) struct Variation {
    known: HashSet<Fact>,
}

impl Variation {
    pub(super) fn vary(&mut self, template: &Case, rng: &mut Rng) -> Case {
        let wanted = facts_of_readings(template).expect("the tests play every template");
        let features = features_of_readings(template);
        self.known.extend(wanted.iter().flatten().cloned());
        let is_known = |fact: &Fact| self.known.contains(fact) || !fact.takes_a_rule();
        let is_faithful = |case: &Case| {
            let Some(found) = facts_of_readings(case) else { return false };
            wanted.iter().zip(&found).all(|(wanted, own)| wanted.is_subset(own) && own.iter().all(is_known))
                && features_of_readings(case) == features
        };
        let mut spec = CaseSpec::of(template);
        // Most cases grow as far as they may, so the limits are drawn too.
        let max_rows = spec.terrain.len() + rng.between(2, MAX_GROWTH) as usize;
        let max_cols = spec.terrain[0].len() + rng.between(2, MAX_GROWTH) as usize;
        let max_lines = spec.lines.len() + MAX_EXTRA_LINES;
        let mut varied = template.clone();
        for _ in 0..TRIES {
            let mut changed = spec.clone();
            change(&mut changed, rng);
            if changed.terrain.len() > max_rows
                || changed.terrain[0].len() > max_cols
                || changed.lines.len() > max_lines
            {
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
/// A goblin may take steps, though: if it could not, the game could not get longer.
fn features_of_readings(case: &Case) -> (Features, Option<Features>) {
    let all = |case: &Case| Features::until(case, usize::MAX).without(Features::GOBLIN_STEP);
    (all(case), case.read_by_whole_lines().as_ref().map(all))
}

fn change(spec: &mut CaseSpec, rng: &mut Rng) {
    match rng.below(10) {
        0..=5 => lengthen(spec, rng),
        6 if spec.lines.len() > 1 => {
            let first = index(spec.lines.len() - 1, rng);
            spec.lines.swap(first, first + 1);
        }
        6 | 7 => roughen(spec, rng),
        8 => spec.oxygen = rng.between(spec.oxygen / 2, spec.oxygen + 9),
        _ => spec.hp = rng.between(spec.hp / 2, spec.hp + 4),
    }
}

fn index(count: usize, rng: &mut Rng) -> usize {
    rng.below(count as u32) as usize
}

/// Adds rows, columns or a detour, and may give the goblins and the volcanoes as much more to do.
fn lengthen(spec: &mut CaseSpec, rng: &mut Rng) {
    let is_oxygen_short = spec.oxygen as usize <= spec.lines.len() + 3;
    let lines_before = spec.lines.len();
    if rng.chance(1, 5) {
        let place = index(spec.lines.len() + 1, rng);
        let detour = THERE_AND_BACK[index(THERE_AND_BACK.len(), rng)];
        spec.lines.splice(place..place, detour.map(|step| step.to_string()));
    } else {
        // Two at once keep the player in step with a goblin that goes to and fro.
        for _ in 0..rng.between(1, 2) {
            stretch(spec, rng);
        }
    }
    let moves = (spec.lines.len() - lines_before) as u32;
    // What is left of it at the end is then the point of the case.
    if is_oxygen_short {
        spec.oxygen += moves;
    }
    if rng.chance(1, 2) {
        spec.volcanoes.iter_mut().for_each(|(_, frequency)| *frequency += moves);
    }
    if moves == 2 && rng.chance(1, 2) {
        let detour = THERE_AND_BACK[index(THERE_AND_BACK.len(), rng)];
        spec.goblins.iter_mut().for_each(|(_, route)| _ = route.splice(0..0, detour));
    }
}

/// Adds a row or a column, and mostly the move that crosses it.
fn stretch(spec: &mut CaseSpec, rng: &mut Rng) {
    let (rows, cols) = (spec.terrain.len(), spec.terrain[0].len());
    let is_row = rng.chance(1, 2);
    let side = if is_row { rows } else { cols };
    // The two ends of the way are the likeliest to leave the rest of the game as it was.
    let (from_the_start, place) = match rng.below(3) {
        0 => (0, 0),
        1 => (side, spec.lines.len()),
        _ => (index(side + 1, rng), index(spec.lines.len() + 1, rng)),
    };
    if is_row {
        let row = rows - from_the_start;
        spec.terrain.insert(row, vec![Cell::Plain; cols]);
        spec.places().for_each(|pos| pos.row += u16::from(usize::from(pos.row) >= row));
    } else {
        spec.terrain.iter_mut().for_each(|row| row.insert(from_the_start, Cell::Plain));
        spec.places().for_each(|pos| pos.col += u16::from(usize::from(pos.col) >= from_the_start));
    }
    // The player of a lost game need not come this way.
    if rng.chance(3, 4) {
        spec.lines.insert(place, if is_row { Up } else { Right }.to_string());
    }
}

fn roughen(spec: &mut CaseSpec, rng: &mut Rng) {
    let (rows, cols) = (spec.terrain.len(), spec.terrain[0].len());
    let (row, col) = (index(rows, rng), index(cols, rng));
    let is_spaceship = (row, col) == (0, cols - 1);
    if spec.terrain[row][col] == Cell::Plain && !is_spaceship {
        spec.terrain[row][col] = if rng.chance(1, 2) { Cell::Swamp } else { Cell::Mountain };
    }
}

#[cfg(test)]
mod tests {
    use std::mem::{Discriminant, discriminant};

    use fogbound_engine::{Game, Status};
    use fogbound_planet::{Event, Mode, Planet};

    use super::*;
    use crate::exercises::planet::named;

    /// The kinds of events besides a goblin's step, what else the player met with, and how the game ended.
    fn story(case: &Case) -> (HashSet<Discriminant<Event>>, [bool; 4], [i32; 2], Status) {
        let mut state = Planet::start(&case.level);
        let mut events = Vec::new();
        let mut is_refused = false;
        for line in &case.lines {
            let word = line.split(' ').next().unwrap();
            if let Some(step) = Direction::ALL.iter().find(|step| step.to_string() == word)
                && !Planet::status(&state).is_over()
            {
                is_refused |= Planet::apply(&mut state, step, &mut events).is_err();
            }
        }
        let is_in_swamp = events.iter().any(|event| matches!(event, Event::Moved { oxygen: 2, .. }));
        events.retain(|event| !matches!(event, Event::GoblinMoved { .. }));
        let player = Planet::view(&state).player();
        let is_home = player.pos == case.level.map().grid().spaceship();
        let has_other_words = case.lines.iter().any(|line| !["U", "D", "L", "R"].contains(&line.as_str()));
        (
            events.iter().map(discriminant).collect(),
            [is_refused, is_in_swamp, is_home, has_other_words],
            [player.oxygen.min(2), player.hp.min(2)],
            Planet::status(&state),
        )
    }

    #[test]
    fn a_varied_case_has_the_kinds_of_events_and_the_ending_of_its_template() {
        let mut seeds = Rng::new(1);
        for mode in [Mode::Basic, Mode::Extension].repeat(5) {
            for case in named::cases(mode, seeds.next_u64()) {
                let template = case.template.as_ref().unwrap();
                assert_eq!(story(&case), story(template), "{}\n{}{:?}", case.name, case.map, case.lines);
            }
        }
    }

    #[test]
    fn the_seed_settles_the_cases_and_another_changes_most_of_their_moves() {
        let games = |seed| -> Vec<_> {
            named::cases(Mode::Extension, seed).map(|case| (case.map, case.lines)).collect()
        };
        let (first, second) = (games(1), games(1 + (1 << 63)));
        assert_eq!(first, games(1));
        let alike = first.iter().zip(&second).filter(|(one, other)| one.1 == other.1).count();
        assert!(alike < first.len() / 3, "{alike}");
    }
}
