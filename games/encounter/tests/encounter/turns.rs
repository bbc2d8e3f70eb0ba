use std::collections::{BTreeMap, BTreeSet};

use fogbound_encounter::{Encounter, Event, Illegal, Qualities, Side};
use fogbound_engine::{Game, Rng, Status};

use crate::games::{area_of, game, kinds, outcomes, placed, qualities};

/// What Freddie has after staying, when he starts in an area that favours `favours`.
fn after_staying(favours: &str, values: &str) -> Qualities {
    let scenario = format!(
        "defeat_at = 0\nplayer.area = 'porch'\n{}area = [{{ name = 'porch' }}, \
         {{ name = 'hall', favours = [{favours}], doors = ['porch'] }}]",
        placed("foreign", "hall", values)
    );
    let mut outcomes = outcomes(&scenario, "wait", 20).into_iter();
    let (game, _) = outcomes.find(|(_, events)| kinds(events) == "foreign_stayed").unwrap();
    game.view().foreign().qualities()
}

/// In how many of 200 games a hunting Freddie in the study hunts, after `action`.
fn hunts(area: &str, values: &str, action: &str) -> usize {
    let scenario = "foreign.hunts = true\n".to_owned() + &placed("player", area, values);
    let is_hunt = |event: &Event| matches!(event, Event::ForeignMoved { hunting: true, .. });
    outcomes(&scenario, action, 200).iter().filter(|(_, events)| events.iter().any(is_hunt)).count()
}

#[test]
fn freddie_stays_half_the_time_and_takes_each_door_alike() {
    let mut seen = BTreeMap::new();
    for (game, _) in outcomes("player.area = 'dungeon'\nforeign.area = 'courtyard'", "wait", 3000) {
        *seen.entry(area_of(game.view().foreign()).to_owned()).or_insert(0) += 1;
    }
    assert!((1400..1600).contains(&seen.remove("courtyard").unwrap()));
    assert!(seen.keys().eq(["dressing room", "kitchen", "living room"]), "{seen:?}");
    assert!(seen.values().all(|times| (430..570).contains(times)), "{seen:?}");
}

#[test]
fn each_turn_has_its_own_chance() {
    let mut game = game("turns = 200\ndefeat_at = 0\nplayer.qualities.intelligence = 1", 5);
    let stays = (0..200).filter(|_| kinds(game.play("wait").unwrap()).starts_with("foreign_stayed")).count();
    assert!((75..125).contains(&stays), "{stays}");
}

#[test]
fn freddie_reallocates_only_when_he_stays() {
    for (game, _) in outcomes("", "wait", 40) {
        let freddie = game.view().foreign();
        let expected = if area_of(freddie) == "study" { "150 0 0 0 0" } else { "30 30 30 30 30" };
        assert_eq!(freddie.qualities(), qualities(expected));
    }
}

#[test]
fn freddie_gives_the_earliest_favoured_quality_what_will_not_divide() {
    let (two, three) = ("'strength', 'stamina'", "'strength', 'patience', 'stamina'");
    assert_eq!(after_staying(two, "10.01 0 0 0 0"), qualities("0 5.01 0 0 5"));
    assert_eq!(after_staying(three, "3.02 0 0 0 0"), qualities("0 1.02 0 1 1"));
    assert_eq!(after_staying(two, "1 0 0 0 0"), qualities("0 0.5 0 0 0.5"));
    assert_eq!(after_staying(two, "0.99 0 0 0 0"), qualities("0 0.99 0 0 0"));
}

#[test]
fn freddie_keeps_his_points_where_nothing_is_favoured() {
    assert_eq!(after_staying("", "1 2 3 4 5"), qualities("1 2 3 4 5"));
}

#[test]
fn a_hunter_always_walks_in_on_a_weaker_neighbour() {
    // It is the dungeon's stamina and patience that count, where he has 60, and not the study's.
    assert_eq!(hunts("dungeon", "90 59.99 0 0 0", "wait"), 200);
    assert_eq!(hunts("dungeon", "0 60 0 0 0", "wait"), 0);
    assert_eq!(hunts("kitchen", "0 0 100 0 0", "wait"), 0);
}

#[test]
fn a_hunter_sees_the_move_but_not_the_pending_reallocation() {
    assert_eq!(hunts("dressing room", "20 20 20 20 20", "go dungeon"), 200);
    assert_eq!(hunts("dungeon", "20 20 20 20 20", "go dressing room"), 0);
    assert_eq!(hunts("dungeon", "20 20 20 20 20", "adjust stamina 100"), 200);
    assert_eq!(hunts("dungeon", "0 100 0 0 0", "adjust intelligence 100"), 0);
}

#[test]
fn a_reallocation_comes_last_unless_freddie_walks_in() {
    let mut seen = BTreeSet::new();
    for (game, events) in outcomes("player.area = 'dungeon'", "adjust stamina 100", 60) {
        let caught = area_of(game.view().foreign()) == "dungeon";
        let expected = if caught { "20 10 20 10 20" } else { "0 100 0 0 0" };
        assert_eq!((game.view().turn(), game.view().player().qualities()), (1, qualities(expected)));
        seen.insert(kinds(&events));
    }
    let expected = [
        "foreign_moved reallocated",
        "foreign_moved reallocation_cancelled engagement landed",
        "foreign_stayed reallocated",
    ];
    assert!(seen.iter().eq(expected), "{seen:?}");
}

#[test]
fn walking_in_on_freddie_ends_the_turn() {
    for (game, events) in outcomes("player.area = 'dungeon'", "go study", 20) {
        assert_eq!((kinds(&events).as_str(), game.view().turn()), ("moved engagement landed", 1));
    }
}

#[test]
fn the_game_is_lost_when_the_turns_run_out() {
    let mut state = Encounter::start(&Encounter::parse("turns = 2\nplayer.area = 'kitchen'", 0).unwrap());
    let (wait, mut events) = ("wait".parse().unwrap(), Vec::new());
    for status in [Status::Playing, Status::Lost] {
        Encounter::apply(&mut state, &wait, &mut events).unwrap();
        assert_eq!(Encounter::status(&state), status);
    }
    assert_eq!(events.last(), Some(&Event::OutOfTurns));
    assert_eq!(Encounter::apply(&mut state, &wait, &mut events), Err(Illegal::Over));
}

#[test]
fn the_last_turn_can_win_and_fewer_turns_rank_higher() {
    let scenario = "turns = 2\ndefeat_at = 140\n".to_owned() + &placed("player", "dungeon", "900 0 0 0 0");
    let mut quick = game(&scenario, 0);
    quick.play("go study").unwrap();
    let mut waited = outcomes(&scenario, "wait", 20).into_iter().map(|(game, _)| game);
    let mut slow = waited.find(|game| area_of(game.view().foreign()) == "study").unwrap();
    assert_eq!(kinds(slow.play("go study").unwrap()), "moved engagement foreign_defeated");
    assert_eq!((slow.status(), slow.view().defeated()), (Status::Won, Some(Side::Foreign)));

    let (quick, slow) = (quick.score().unwrap(), slow.score().unwrap());
    assert_eq!([quick.to_string(), slow.to_string()], ["1 turn", "2 turns"]);
    assert!(quick.merit() > slow.merit());
}

#[test]
fn resampling_draws_a_new_future() {
    let (game, mut rng) = (game("", 0), Rng::new(0));
    let mut future = || {
        let mut state = Encounter::resample(game.view(), &mut rng).unwrap();
        Encounter::apply(&mut state, &"wait".parse().unwrap(), &mut Vec::new()).unwrap();
        Encounter::view(&state).foreign().area().index()
    };
    assert_eq!((0..40).map(|_| future()).collect::<BTreeSet<_>>().len(), 3);
}
