//! Puzzles accept every right answer and no other, by a plain search over placements of traps.

use fogbound_engine::{Advisor, Answer, Rng, Session};
use fogbound_planet::{Clue, Direction, Planet, Pos, View};

/// Whether the cells that are `open` can be filled so that all the counts fit, with the `traps` so far.
fn fits(clues: &[Clue], open: &[Pos], traps: &mut Vec<Pos>) -> bool {
    let around = |clue: &Clue, cells: &[Pos]| cells.iter().filter(|pos| pos.is_neighbour(clue.pos)).count();
    let can_fit = |clue| {
        (around(clue, traps)..=around(clue, traps) + around(clue, open)).contains(&clue.traps_near.into())
    };
    if !clues.iter().all(can_fit) {
        return false;
    }
    let Some((&next, rest)) = open.split_first() else { return true };
    if fits(clues, rest, traps) {
        return true;
    }
    traps.push(next);
    let is_possible = fits(clues, rest, traps);
    traps.pop();
    is_possible
}

/// Whether `pos` can be without a trap, and whether it can have one.
fn possibilities(view: View<'_>, pos: Pos) -> (bool, bool) {
    let is_open = |cell: Pos| view.is_unexplored(cell) && !view.is_trodden(cell);
    let is_counted = |cell: Pos| view.clues().iter().any(|clue| clue.pos.is_neighbour(cell));
    let mut open: Vec<_> =
        view.map().grid().cells().filter(|&cell| cell != pos && is_open(cell) && is_counted(cell)).collect();
    open.sort_by_key(|cell| cell.row.abs_diff(pos.row) + cell.col.abs_diff(pos.col));
    (fits(view.clues(), &open, &mut Vec::new()), is_open(pos) && fits(view.clues(), &open, &mut vec![pos]))
}

/// Gives the task, if there is a puzzle.
fn check(game: &Session<Planet>, slip: Option<Direction>) -> Option<String> {
    let (view, puzzle) = (game.view(), Planet::pose(game.view(), slip.as_ref())?);
    assert!(matches!((puzzle.check)(&puzzle.answer), Answer::Right(..)));
    for pos in view.map().grid().cells() {
        let (may_be_safe, may_be_trapped) = possibilities(view, pos);
        let is_harmless = |step| {
            let mut next = game.clone();
            next.apply(step).is_ok()
                && (next.view().player().pos, next.view().player().hp) == (pos, view.player().hp)
        };
        let is_beside_zero =
            view.clues().iter().any(|clue| clue.traps_near == 0 && clue.pos.is_neighbour(pos));
        let is_right = match &puzzle.task {
            task if task.contains("hold a trap") => !may_be_safe,
            task if task.contains("no HP") => !may_be_trapped && Direction::ALL.into_iter().any(is_harmless),
            _ => !may_be_trapped && view.is_unexplored(pos) && !view.is_trodden(pos) && !is_beside_zero,
        };
        let answer = (puzzle.check)(&format!("{} {}", pos.row, pos.col));
        assert_eq!(matches!(answer, Answer::Right(..)), is_right, "{pos}: {answer:?} to {}", puzzle.task);
    }
    for nonsense in ["", "U", "99 99", "-1 2", "1 2 3"] {
        assert!(matches!((puzzle.check)(nonsense), Answer::Beside(_)));
    }
    Some(puzzle.task)
}

#[test]
fn drawn_puzzles_accept_just_the_right_answers() {
    for (grade, seeds) in [(1, 25), (2, 25), (3, 8)] {
        for seed in 0..seeds {
            let game = Session::at_puzzle(grade, seed).unwrap();
            check(&game, None).unwrap();
            let puzzle = Planet::pose(game.view(), None).unwrap();
            let Answer::Right(words, counts) = (puzzle.check)(&puzzle.answer) else { panic!() };
            assert!(grade == 1 || counts.len().min(3) == usize::from(grade), "{grade} {seed}: {words}");
        }
    }
}

#[test]
fn puzzles_from_slips_accept_just_the_right_answers() {
    let mut tasks = std::collections::BTreeSet::new();
    for seed in 0..60 {
        let (mut game, mut rng) = (Session::<Planet>::generate("normal", seed).unwrap(), Rng::new(seed));
        while let Some(&slip) = rng.pick(&game.legal()) {
            tasks.extend(check(&game, Some(slip)));
            let advised = game.hint().filter(|_| rng.chance(3, 4));
            game.apply(advised.map_or(slip, |advice| advice.action)).unwrap();
        }
    }
    assert_eq!(tasks.len(), 3, "{tasks:?}");
}
