//! The verdict on a drawn level, against trying every careful way.

use std::collections::{BTreeMap, HashSet};

use fogbound_engine::{Budget, Game, Rng, Session, Status};
use fogbound_planet::{Fairness, Level, Planet, Survey, Verdict, oxygen_for_fair_play};

use crate::maps::{drawn, level, unruly};

fn verdict(level: &Level) -> Fairness {
    Fairness::of(level, &Budget::new(Budget::JOB / 4))
}

/// Whether some game enters only cells proved safe, and wins unhurt. `None` if there are too many to try.
fn has_careful_win(level: &Level) -> Option<bool> {
    let (map, mut pending, mut seen) = (level.map(), vec![Planet::start(level)], HashSet::new());
    while let Some(state) = pending.pop() {
        let (view, mut steps) = (Planet::view(&state), Vec::new());
        let survey = Survey::new(view);
        let known: Vec<_> =
            map.grid().cells().filter(|&pos| view.is_visited(pos) && !level.traps().is_empty()).collect();
        if view.player().hp < map.hp() as i32
            || !seen.insert((view.round(), view.player().pos, view.player().oxygen, known))
        {
            continue;
        }
        if Planet::status(&state) == Status::Won || seen.len() > 20_000 {
            return (seen.len() <= 20_000).then_some(true);
        }
        Planet::legal(view, &mut steps);
        for step in steps {
            let mut next = state.clone();
            Planet::apply(&mut next, &step, &mut Vec::new()).unwrap();
            let to = Planet::view(&next).player().pos;
            if survey.verdict(to) == Verdict::Safe || to == map.grid().spaceship() {
                pending.push(next);
            }
        }
    }
    Some(false)
}

fn hints_win_with_care(level: &Level) -> bool {
    let mut game = Session::<Planet>::new(level.clone());
    while let Some(advice) = game.hint().filter(|advice| !advice.why.contains("This is a guess")) {
        game.apply(advice.action).unwrap();
    }
    game.status() == Status::Won && game.view().player().hp == level.map().hp() as i32
}

fn check_maps(seeds: std::ops::Range<u64>) {
    let mut tally = BTreeMap::<_, u32>::new();
    for seed in seeds {
        let rng = &mut Rng::new(seed);
        let level = if seed % 2 == 0 { unruly(rng) } else { drawn(rng) };
        let (verdict, has_win) = (verdict(&level), has_careful_win(&level));
        let hints_win = hints_win_with_care(&level);
        let is_true = match verdict {
            Fairness::Fair(_) | Fairness::SomeRunOut(_) => has_win != Some(false),
            Fairness::NoCarefulWay => has_win != Some(true) && !hints_win,
            // With no traps, every hope comes true.
            Fairness::AllRunOut(_) => !level.traps().is_empty() || has_win != Some(true),
            _ => !level.traps().is_empty(),
        };
        assert!(is_true, "seed {seed}: {verdict:?}, {has_win:?}\n{level}");
        if let Some(needed) = oxygen_for_fair_play(&level).filter(|&needed| needed <= level.map().oxygen()) {
            assert_eq!(verdict, Fairness::Fair(needed), "seed {seed}");
        }
        let kind = format!("{verdict:?}").split('(').next().unwrap().to_owned();
        *tally.entry((kind, has_win, hints_win)).or_default() += 1;
    }
    println!("The verdict, whether there is a careful win, and whether the hints find one: {tally:?}");
    for kind in ["Fair", "AllRunOut", "NoCarefulWay"] {
        assert!(tally.keys().any(|key| key.0 == kind), "{tally:?}");
    }
}

#[test]
fn the_verdict_agrees_with_trying_every_careful_way() {
    check_maps(0..150);
}

#[test]
#[ignore = "it takes minutes"]
fn so_it_does_on_thousands_of_maps() {
    check_maps(150..6150);
}

#[test]
fn every_generated_level_is_fair() {
    for (preset, seed) in ["easy", "normal", "hard"].into_iter().cycle().zip(0..60) {
        assert_eq!(
            verdict(&Planet::generate(preset, seed).unwrap()).is_fair(),
            Some(true),
            "{preset}:{seed}"
        );
    }
}

#[test]
fn a_start_beside_a_volcano_and_a_guard_who_dies_are_fair() {
    for map in
        ["4 4 12 1 0 0 1/PPPP/PPPP/PMPP/PPPP/2 1 4", "3 7 30 1 1 1 0/PPPPPPP/PPPPPPM/PPPPPPP/0 6 RRLL/0 4"]
    {
        assert_eq!(oxygen_for_fair_play(&level(map)), None, "the generator would pass over {map}");
        assert_eq!(verdict(&level(map)).is_fair(), Some(true), "{map}");
    }
}

#[test]
fn running_out_of_oxygen_is_told_apart() {
    let with = |oxygen| verdict(&level(&format!("3 7 {oxygen} 1 0 1 0/PPPPPPP/PMMMMMP/PPPPPPP/0 3")));
    let Fairness::Fair(most) = with(99) else { panic!("{:?}", with(99)) };
    assert_eq!(
        [with(8), with(9), with(most)],
        [Fairness::AllRunOut(most), Fairness::SomeRunOut(most), Fairness::Fair(most)]
    );
}

#[test]
fn a_level_that_is_lost_from_the_start_is_not_fair() {
    for map in ["1 1 0 1 0/P", "1 1 1 0 0/P", "1 3 0 0 0/PPP", "1 3 9 0 0/PPP", "1 3 0 1 0 1 0/PPP/0 1"] {
        assert_eq!(verdict(&level(map)).is_fair(), Some(false), "{map}");
    }
}
