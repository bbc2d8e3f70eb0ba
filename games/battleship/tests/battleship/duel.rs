//! The rules of the duel, and its records.

use fogbound_battleship::{Announce, BattleshipDuel, Duel, DuelRules, Turns};
use fogbound_engine::two_player::conformance::check;
use fogbound_engine::{Budget, Opponent, Record, Rng, Seating, Side, Skill, Status};

use crate::oceans::{any_level, ocean};

/// Both sides have A at (0, 0) and (0, 1), and B at (2, 0). Side one attacks first.
fn placed(turns: Turns) -> Duel {
    let names = ["Ann", "Bo"].map(|name| name.parse().unwrap());
    let mut seating = Seating::new(names, Opponent::Local, 0);
    seating.first = Side::One;
    let mut duel =
        Duel::new(DuelRules { ocean: ocean(4, 4, false, &[2, 1]).into(), turns }, seating, 0).unwrap();
    play(&mut duel, &["2 place 0 0 h 2 0 h", "1 place 0 0 h 2 0 v"]).unwrap();
    duel
}

fn play(duel: &mut Duel, moves: &[&str]) -> Result<(), String> {
    moves.iter().try_for_each(|line| {
        let side = Side::BOTH[usize::from(line.starts_with('2'))];
        duel.play(side, &line[2..]).map_err(|error| error.to_string())
    })
}

fn answers(duel: &Duel) -> usize {
    duel.session().log().iter().map(|logged| logged.events.len()).sum()
}

fn attacks_left(duel: &Duel) -> [usize; 2] {
    Side::BOTH.map(|side| duel.session().view(side).attacks_left)
}

#[test]
fn no_view_depends_on_the_other_fleet_under_any_rules() {
    for &turns in Turns::IN_DUELS {
        for &announce in Announce::ALL {
            for ocean in [ocean(6, 6, true, &[2, 1]), ocean(5, 7, false, &[2, 2])] {
                check::<BattleshipDuel>(&DuelRules { ocean: ocean.announcing(announce).into(), turns }, 12);
            }
        }
    }
}

#[test]
fn a_hit_keeps_the_turn_only_under_again() {
    for (turns, after_a_hit) in [(Turns::Single, [0, 1]), (Turns::Again, [1, 0])] {
        let mut duel = placed(turns);
        play(&mut duel, &["1 0 0"]).unwrap();
        assert_eq!(attacks_left(&duel), after_a_hit);
    }
    let mut duel = placed(Turns::Again);
    play(&mut duel, &["1 2 0", "1 3 3"]).unwrap();
    assert_eq!(attacks_left(&duel), [0, 1]);
}

#[test]
fn a_salvo_is_answered_after_its_last_square_and_shrinks_with_the_fleet() {
    let mut duel = placed(Turns::Salvo);
    play(&mut duel, &["1 2 0"]).unwrap();
    assert!(answers(&duel) == 0 && duel.session().view(Side::Two).pending.is_empty());
    assert!(play(&mut duel, &["1 2 0"]).is_err());
    play(&mut duel, &["1 0 0"]).unwrap();
    assert_eq!((answers(&duel), attacks_left(&duel)), (2, [0, 1]));

    play(&mut duel, &["2 3 3", "1 0 1", "1 3 3"]).unwrap();
    assert_eq!(Side::BOTH.map(|side| duel.session().status(side)), [Status::Won, Status::Lost]);
    assert_eq!(duel.verdict().unwrap(), "Ann sank the whole fleet in 3 attacks, and has 2 ships afloat.");
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let mut duel = placed(Turns::Single).after(0);
    let refusals = [
        ("1 0 0", "place your fleet first"),
        ("1 place 0 0 h", "needs 2 positions"),
        ("1 place 0 3 h 2 0 h", "off the board"),
        ("1 place 0 0 h 1 2 h", "touch"),
        ("1 place 255 255 v 2 0 h", "off the board"),
    ];
    for (action, cause) in refusals {
        let refusal = play(&mut duel, &[action]).unwrap_err();
        assert!(refusal.contains(cause), "{action}: {refusal}");
    }
    assert!(duel.session().log().is_empty());
    assert!(play(&mut duel, &["1 PLACE Random", "1 0 0"]).unwrap_err().contains("not your turn"));
    assert!(play(&mut duel, &["1 place random"]).unwrap_err().contains("already"));
}

#[test]
fn a_duel_with_the_computer_ends_and_its_record_replays_on_any_ocean() {
    let rng = &mut Rng::new(5);
    for seed in 0..36 {
        let (skill, turns) = (Skill::ALL[seed % 3], Turns::IN_DUELS[seed / 3 % 3]);
        let ocean = any_level(7, 4, rng).ocean().clone().announcing(*rng.pick(Announce::ALL).unwrap());
        let names = ["Ann".parse().unwrap(), skill.player_name()];
        let seating = Seating::new(names, Opponent::Computer(skill), seed as u64);
        let mut duel = Duel::new(DuelRules { ocean: ocean.into(), turns }, seating, 0).unwrap();
        while !duel.session().is_over() {
            if duel.session().may_move(Side::Two) {
                duel.play_by_skill(Side::Two, skill, seed as u64).unwrap();
            } else {
                assert!(duel.session().secrets(Side::Two).is_none());
                let action = rng.pick(&duel.session().legal(Side::One)).unwrap().to_string();
                duel.play(Side::One, &action).unwrap();
            }
        }
        let reopened = Duel::from_record(&Record::from_json(&duel.record().to_json()).unwrap()).unwrap();
        assert_eq!((reopened.rules(), reopened.seating()), (duel.rules(), duel.seating()));
        assert_eq!(reopened.session().log(), duel.session().log());
    }
}

#[test]
fn a_record_with_a_move_out_of_turn_is_refused() {
    let mut record = placed(Turns::Single).record();
    record.actions.push("2 0 0".to_owned());
    record.position += 1;
    assert!(Duel::from_record(&record).unwrap_err().to_string().contains("not your turn"));
}

fn review(duel: &Duel) -> Option<fogbound_engine::Review> {
    duel.review(Side::One, &Budget::unlimited(), &mut || true, &mut |_| {})
}

#[test]
fn the_review_tells_which_ships_were_never_found() {
    let mut duel = placed(Turns::Single);
    play(&mut duel, &["1 3 3", "2 3 3"]).unwrap();
    assert!(review(&duel).is_none());
    play(&mut duel, &["2 resign"]).unwrap();
    let sentences = review(&duel).unwrap().commentary;
    assert!(sentences.contains(&"Bo did not find the A and the B.".to_owned()), "{sentences:?}");
}

#[test]
fn an_attack_judged_by_itself_gets_the_reviews_verdict() {
    let mut duel = placed(Turns::Salvo);
    play(&mut duel, &["1 3 3", "1 0 0", "2 3 3", "2 3 2", "1 1 1", "1 2 2", "2 resign"]).unwrap();
    let moves = review(&duel).unwrap().moves;
    assert_eq!(moves.iter().map(|attack| attack.number).collect::<Vec<_>>(), [1, 2, 3, 4]);
    for (before, attack) in moves.into_iter().enumerate() {
        assert_eq!(
            duel.review_action(Side::One, before, &attack.played, &Budget::default()),
            Ok(Some(attack))
        );
    }
}
