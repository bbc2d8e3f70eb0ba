//! Random games, crowded enough for the rules to meet each other.

use fogbound_engine::Rng;
use fogbound_planet::Direction::{Down, Left, Right, Up};
use fogbound_planet::{Cell, Direction, Mode, Pos};

use super::case::Case;
use super::case_spec::CaseSpec;
use crate::Rubric;

/// A step that cannot be taken is part of some routes, wherever the patrol still comes home.
const ROUTES: [&[Direction]; 10] = [
    &[Left, Right],
    &[Up, Down],
    &[Right, Right, Left, Left],
    &[Down, Down, Up, Up],
    &[Right, Down, Left, Up],
    &[Up, Left, Down, Right],
    &[Down, Left, Right, Up],
    &[Up, Down, Down, Up],
    &[Left, Right, Right, Left],
    &[Down, Up, Right, Left],
];
/// Leaning towards the spaceship, with a slip now and then.
const LINES: [&str; 16] = ["U", "U", "U", "U", "U", "R", "R", "R", "R", "R", "D", "D", "L", "L", "u", "N"];

pub(super) fn case(mode: Mode, number: u32, rubric: &Rubric, rng: &mut Rng) -> Case {
    loop {
        let mut spec = spec(mode, rng);
        // A teacher who leaves out a rule about commands doesn't want it back in the random games.
        spec.lines.retain(|line| match line.as_str() {
            "u" => !rubric.skips("capitals-only") && !rubric.skips("invalid-command"),
            "N" => !rubric.skips("invalid-command"),
            _ => true,
        });
        if let Some(case) = spec.into_case(&format!("random-{number}")) {
            return case;
        }
    }
}

fn spec(mode: Mode, rng: &mut Rng) -> CaseSpec {
    let (rows, cols) = (3 + rng.below(4), 3 + rng.below(4));
    let cell = |rng: &mut Rng| match rng.below(10) {
        0 => Cell::Mountain,
        1 | 2 => Cell::Swamp,
        _ => Cell::Plain,
    };
    let mut spec = CaseSpec {
        mode,
        oxygen: 8 + rng.below(24),
        hp: 1 + rng.below(5),
        terrain: (0..rows).map(|_| (0..cols).map(|_| cell(rng)).collect()).collect(),
        goblins: Vec::new(),
        traps: Vec::new(),
        volcanoes: Vec::new(),
        lines: (0..60).map(|_| LINES[rng.below(LINES.len() as u32) as usize].to_owned()).collect(),
    };
    let kinds = if mode == Mode::Extension { 5 } else { 2 };
    for _ in 0..12 {
        let (mut fuller, pos) = (spec.clone(), Pos::new(rng.below(rows) as u16, rng.below(cols) as u16));
        match rng.below(kinds) {
            0 | 1 => fuller.goblins.push((pos, ROUTES[rng.below(ROUTES.len() as u32) as usize].to_vec())),
            2 | 3 => fuller.traps.push(pos),
            _ => {
                fuller.terrain[usize::from(pos.row)][usize::from(pos.col)] = Cell::Mountain;
                fuller.volcanoes.push((pos, 1 + rng.below(6)));
            }
        }
        if fuller.level().is_some() {
            spec = fuller;
        }
    }
    spec
}
