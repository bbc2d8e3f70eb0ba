//! Puzzles accept every right answer and no other, by replaying the shots on every layout. And par takes luck out.

use fogbound_battleship::{Battleship, Ocean, Ship, Square};
use fogbound_engine::{Advisor, Answer, BuiltInPlayer, Rng, Session};

use crate::brute_force;

/// Gives the task, if there is a puzzle.
fn check(game: &Session<Battleship>, slip: Option<Square>, layouts: &[Vec<Ship>]) -> Option<String> {
    let (chart, puzzle) = (game.view(), Battleship::pose(game.view(), slip.as_ref())?);
    assert!(matches!((puzzle.check)(&puzzle.answer), Answer::Right(..)));
    let counts = brute_force::counts(chart.ocean(), layouts);
    let wanted = if puzzle.task.contains("sure hit") { layouts.len() as u64 } else { 0 };
    for square in chart.ocean().squares() {
        let is_right =
            !chart.is_attacked(square) && counts[usize::from(square.row)][usize::from(square.col)] == wanted;
        assert_eq!(matches!((puzzle.check)(&square.to_string()), Answer::Right(..)), is_right, "{square}");
    }
    assert!(
        ["", "99 99", "resign"].iter().all(|nonsense| matches!((puzzle.check)(nonsense), Answer::Beside(_)))
    );
    Some(puzzle.task)
}

#[test]
fn puzzles_accept_just_the_right_answers() {
    let (all, mut tasks) =
        (brute_force::layouts(&Ocean::preset("small").unwrap()), std::collections::BTreeSet::new());
    for (grade, seed) in (1..=3).flat_map(|grade| (0..2).map(move |seed| (grade, seed))) {
        let (mut game, mut layouts) = (Session::<Battleship>::at_puzzle(grade, seed).unwrap(), all.clone());
        game.view().shots().iter().for_each(|&shot| brute_force::replay(&mut layouts, shot));
        check(&game, None, &layouts).unwrap();
        let mut rng = Rng::new(seed);
        while let Some(&slip) = rng.pick(&game.legal()) {
            tasks.extend(check(&game, Some(slip), &layouts));
            game.apply(slip).unwrap();
            brute_force::replay(&mut layouts, *game.view().shots().last().unwrap());
        }
    }
    assert_eq!(tasks.len(), 2, "{tasks:?}");
}

#[test]
fn a_weak_player_makes_par_far_less_often_than_they_beat_the_advisor() {
    let play = |name, seed| {
        let (player, mut rng) = (BuiltInPlayer::<Battleship>::strategy(name).unwrap(), Rng::new(seed));
        let mut game = Session::<Battleship>::generate("small", seed).unwrap();
        while !game.status().is_over() {
            game.apply(player(game.view(), &mut rng).unwrap()).unwrap();
        }
        (game.position(), game.review(|| true).unwrap().par.unwrap().over.unwrap())
    };
    let (mut as_short, mut on_par) = (0, 0);
    for seed in 0..40 {
        let ((attacks, over), (advisors, advisors_over)) = (play("hunt", seed), play("advisor", seed));
        assert_eq!(advisors_over, 0);
        as_short += u32::from(attacks <= advisors);
        on_par += u32::from(over <= 0);
    }
    assert!(on_par < as_short, "{on_par} {as_short}");
}
