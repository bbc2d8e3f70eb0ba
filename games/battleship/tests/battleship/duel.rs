//! The rules of the duel, and its records.

use fogbound_battleship::{Announce, BattleshipDuel, Duel, DuelTerms, Opponent, Skill, Turns};
use fogbound_engine::two_player::conformance::check;
use fogbound_engine::{Budget, Record, Rng, Side, Status};

use crate::oceans::{any_level, ocean};

/// Both sides have A at (0, 0) and (0, 1), and B at (2, 0). Side one attacks first.
fn placed(turns: Turns) -> Duel {
    let names = ["Ann", "Bo"].map(|name| name.parse().unwrap());
    let mut terms = DuelTerms::new(ocean(4, 4, false, &[2, 1]).into(), turns, names, Opponent::Local, 0);
    terms.first = Side::One;
    let mut duel = Duel::new(terms, 0).unwrap();
    play(&mut duel, &["2 place 0 0 h 2 0 h", "1 place 0 0 h 2 0 v"]).unwrap();
    duel
}

fn play(duel: &mut Duel, moves: &[&str]) -> Result<(), String> {
    moves.iter().try_for_each(|line| {
        let side = Side::BOTH[usize::from(line.starts_with('2'))];
        duel.play(side, &line[2..], &mut Rng::new(0)).map_err(|error| error.to_string())
    })
}

fn attacks_left(duel: &Duel) -> [usize; 2] {
    Side::BOTH.map(|side| duel.view(side).attacks_left)
}

#[test]
fn no_view_depends_on_the_other_fleet_under_any_rules() {
    for &turns in Turns::IN_DUELS {
        for &announce in Announce::ALL {
            for ocean in [ocean(6, 6, true, &[2, 1]), ocean(5, 7, false, &[2, 2])] {
                check::<BattleshipDuel>(&(ocean.announcing(announce).into(), turns), 12);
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
    assert!(duel.attacks().is_empty() && duel.view(Side::Two).pending.is_empty());
    assert!(play(&mut duel, &["1 2 0"]).is_err());
    play(&mut duel, &["1 0 0"]).unwrap();
    assert_eq!((duel.attacks().len(), attacks_left(&duel)), (2, [0, 1]));

    play(&mut duel, &["2 3 3", "1 0 1", "1 3 3"]).unwrap();
    assert_eq!(Side::BOTH.map(|side| duel.status(side)), [Status::Won, Status::Lost]);
    assert_eq!(duel.verdict().unwrap(), "Ann sank the whole fleet in 3 attacks, and has 2 ships afloat.");
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let mut duel = Duel::new(placed(Turns::Single).terms().clone(), 0).unwrap();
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
        let terms = DuelTerms::new(ocean.into(), turns, names, Opponent::Computer(skill), seed as u64);
        let mut duel = Duel::new(terms, 0).unwrap();
        while !duel.is_over() {
            if duel.awaits_computer() {
                duel.play_computer(&[]).unwrap();
            } else {
                assert!(duel.fleet(Side::Two).is_none());
                let action = rng.pick(&duel.session().legal(Side::One)).unwrap().to_string();
                duel.play(Side::One, &action, rng).unwrap();
            }
        }
        let reopened = Duel::from_record(&Record::from_json(&duel.record().to_json()).unwrap()).unwrap();
        assert_eq!((reopened.terms(), reopened.attacks()), (duel.terms(), duel.attacks()));
        assert_eq!(reopened.fleet(Side::Two), duel.fleet(Side::Two));
    }
}

#[test]
fn a_record_with_a_move_out_of_turn_is_refused() {
    let mut record = placed(Turns::Single).record();
    record.actions.push("2 0 0".to_owned());
    record.position += 1;
    assert!(Duel::from_record(&record).unwrap_err().to_string().contains("not your turn"));
}

#[test]
fn the_review_tells_which_ships_were_never_found() {
    let mut duel = placed(Turns::Single);
    play(&mut duel, &["1 3 3", "2 3 3"]).unwrap();
    assert!(duel.hiding(Side::One, &mut || true).is_empty());
    play(&mut duel, &["2 resign"]).unwrap();
    let sentences = duel.hiding(Side::One, &mut || true);
    assert!(sentences.contains(&"Bo did not find the A and the B.".to_owned()), "{sentences:?}");
}

#[test]
fn an_attack_judged_by_itself_gets_the_reviews_verdict() {
    let mut duel = placed(Turns::Salvo);
    play(&mut duel, &["1 3 3", "1 0 0", "2 3 3", "2 3 2", "1 1 1", "1 2 2", "2 resign"]).unwrap();
    let by_itself = (0..8).filter_map(|number| duel.review_attack(Side::One, number, &Budget::default()));
    let review = duel.review(Side::One, &mut || true).unwrap();
    assert_eq!(review.iter().map(|attack| attack.number).collect::<Vec<_>>(), [1, 2, 5, 6]);
    assert_eq!(by_itself.collect::<Vec<_>>(), review);
}
