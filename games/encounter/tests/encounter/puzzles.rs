//! Puzzles accept every right answer and no other, by playing the engagements.

use fogbound_encounter::{Action, Area, Encounter, Points, Qualities, Quality, Side};
use fogbound_engine::{Advisor, Answer, Game, Rng, Session, Status};

/// Whether a player with these qualities wins an engagement with `his` in an area like that.
fn wins(own: Qualities, his: Qualities, area: Area<'_>) -> bool {
    let table = |side: Qualities| {
        side.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(",")
    };
    let favours: Vec<_> = area.favours().iter().map(Quality::name).collect();
    let scenario = format!(
        "defeat_at = 0\n[player]\narea = 'a'\nqualities = {{{}}}\n[foreign]\narea = 'b'\nqualities = {{{}}}\n\
         [[area]]\nname = 'a'\ndoors = ['b']\n[[area]]\nname = 'b'\nfavours = {favours:?}",
        table(own),
        table(his)
    );
    let mut game = Session::<Encounter>::new(Encounter::parse(&scenario, 0).unwrap());
    game.play("go b").unwrap().iter().find_map(|event| event.engagement()).unwrap().winner
        == Some(Side::Player)
}

#[test]
fn an_allocation_is_accepted_just_if_it_wins_behind_each_door() {
    let mut accepted = 0;
    for (grade, seed) in (1..=3).flat_map(|grade| (0..6).map(move |seed| (grade, seed))) {
        let (game, mut rng) = (Session::<Encounter>::at_puzzle(grade, seed).unwrap(), Rng::new(seed));
        let (view, puzzle) = (game.view(), Encounter::pose(game.view(), None).unwrap());
        let Ok(Action::Set(values)) = puzzle.answer.parse() else { panic!("{}", puzzle.answer) };
        let right = Qualities::new(values).unwrap();
        let near = (0..40).map(|_| {
            let value = Points::from_hundredths(rng.below(right.sum().hundredths()));
            right.adjusted(*rng.pick(&Quality::ALL).unwrap(), value).unwrap()
        });
        for (index, own) in [right].into_iter().chain(near).enumerate() {
            let mut areas = view.foreign().area().doors().filter(|area| !area.favours().is_empty());
            let is_right = areas.all(|area| wins(own, view.foreign().qualities(), area));
            let answer = (puzzle.check)(&Action::Set(own.values()).to_string());
            assert_eq!(matches!(answer, Answer::Right(..)), is_right, "{own}: {answer:?}");
            assert!(is_right || index > 0);
            accepted += u32::from(is_right);
        }
        assert!(
            ["", "wait", "set 1 1 1 1 1"]
                .iter()
                .all(|other| matches!((puzzle.check)(other), Answer::Beside(_)))
        );
    }
    assert!((50..600).contains(&accepted), "{accepted}");
}

#[test]
fn a_move_is_accepted_just_if_it_wins_whatever_chance_does() {
    let mut puzzles = 0;
    for seed in 0..12 {
        let mut game = Session::<Encounter>::generate("normal", seed).unwrap();
        while let Some(advice) = game.hint() {
            if let Some(puzzle) =
                Encounter::pose(game.view(), Some(&Action::Wait)).filter(|own| own.task.contains("at once"))
            {
                puzzles += 1;
                for action in game.legal() {
                    let wins = |chance| {
                        let mut other = game.resample(chance).unwrap();
                        other.apply(action.clone()).is_ok() && other.status() == Status::Won
                    };
                    assert_eq!(
                        matches!((puzzle.check)(&action.to_string()), Answer::Right(..)),
                        (0..60).all(wins)
                    );
                }
            }
            game.apply(advice.action).unwrap();
        }
    }
    assert!(puzzles > 3, "{puzzles}");
}
