//! A duel on two devices, each of which keeps its own fleet.

use fogbound_battleship::{Announce, Duel, DuelRules, Extras, Ocean, ShipClass, Turns};
use fogbound_engine::{Budget, Letter, Opponent, Pact, Rng, Seating, Side, Status};

fn every_rule() -> impl Iterator<Item = DuelRules> + Clone {
    Turns::IN_DUELS
        .iter()
        .flat_map(|&turns| Announce::ALL.iter().map(move |&announce| rules(turns, announce)))
}

fn rules(turns: Turns, announce: Announce) -> DuelRules {
    let ocean = Ocean::new(4, 4, true, ShipClass::fleet(&[3, 2, 2]).unwrap()).unwrap();
    DuelRules { ocean: ocean.announcing(announce).into(), turns }
}

/// Ann invites Bo.
fn device(rules: &DuelRules, is_inviter: bool, seed: u64) -> Duel {
    let names = [if is_inviter { "Ann" } else { "Bo" }, "Friend"].map(|name| name.parse().unwrap());
    let seed = 2 * seed + u64::from(is_inviter);
    let pact = Pact { is_inviter, is_tossed: true, salt: format!("salt{seed}"), coin: format!("coin{seed}") };
    Duel::new(rules.clone(), Seating::new(names, Opponent::Remote, seed), 0).unwrap().apart(pact).unwrap()
}

fn letter(duel: &Duel) -> Letter {
    duel.remote().unwrap().letter()
}

/// It makes no claim about what its sender has heard.
fn forged(messages: Vec<String>) -> Letter {
    Letter { messages, ..letter(&device(&rules(Turns::Single, Announce::None), true, 0)) }
}

/// Tells whether there was a move to make.
fn play_any(duel: &mut Duel, rng: &mut Rng) -> bool {
    let legal = duel.session().legal(Side::One);
    rng.pick(&legal).is_some_and(|action| duel.play(Side::One, &action.to_string()).is_ok())
}

fn status(duel: &Duel) -> Status {
    duel.session().status(Side::One)
}

/// Plays until nothing more happens. What Bo says passes through `tamper`. If Ann is left waiting, she resigns.
fn play_out(rules: &DuelRules, seed: u64, tamper: impl Fn(&mut Vec<String>)) -> [Duel; 2] {
    let [mut ann, mut bo] = [true, false].map(|is_inviter| device(rules, is_inviter, seed));
    let rng = &mut Rng::new(seed);
    loop {
        let before = [&ann, &bo].map(|duel| duel.lines_from(0).len());
        for duel in [&mut ann, &mut bo] {
            while play_any(duel, rng) {}
        }
        let mut messages = letter(&bo).messages;
        tamper(&mut messages);
        ann.receive(&forged(messages)).unwrap();
        bo.receive(&forged(letter(&ann).messages)).unwrap();
        let is_still = before == [&ann, &bo].map(|duel| duel.lines_from(0).len());
        if is_still && ann.play(Side::One, "resign").is_err() {
            return [ann, bo];
        }
    }
}

/// The plain way is to play the same moves on one device that has both fleets.
#[test]
fn through_lost_repeated_and_late_letters_it_ends_as_on_one_device() {
    for (rules, seed) in every_rule().cycle().zip(0..90) {
        let mut devices = [true, false].map(|is_inviter| device(&rules, is_inviter, seed));
        let (rng, mut sent) = (&mut Rng::new(seed), [Vec::new(), Vec::new()]);
        while !devices.iter().all(Duel::is_proved) {
            let own = rng.below(2) as usize;
            assert!(sent[own].len() < 2000, "seed {seed} does not end");
            if !sent[own].is_empty() && rng.chance(1, 100) {
                let _ = devices[own].play(Side::One, "resign");
            }
            play_any(&mut devices[own], rng);
            sent[own].push(letter(&devices[own]));
            let recent = &sent[own][sent[own].len().saturating_sub(4)..];
            let arrives = if rng.chance(1, 4) { &sent[own][..] } else { recent };
            devices[1 - own].receive(rng.pick(arrives).unwrap()).unwrap();
            if rng.chance(1, 8) {
                devices[own] = Duel::from_record(&devices[own].record()).unwrap();
            }
        }
        let [ann, bo] = &devices;
        let mut plain =
            Duel::new(rules, Seating::new(ann.seating().names.clone(), Opponent::Local, 0), 0).unwrap();
        if plain.seating().first != ann.seating().first {
            plain = plain.rematch(0, 0);
        }
        for logged in ann.session().log() {
            plain.play(logged.side, &logged.played.to_string()).unwrap();
        }
        assert_eq!(plain.session().log(), ann.session().log());
        assert_eq!([ann.verdict(), bo.verdict()], [plain.verdict(), plain.verdict()], "seed {seed}");
        for side in Side::BOTH {
            assert_eq!(bo.session().view(side).attacks, plain.session().view(side.other()).attacks);
        }
        assert!(!ann.awaits_proof() && !bo.awaits_proof());
    }
}

#[test]
fn every_single_false_answer_is_caught_and_loses() {
    let words =
        "miss,hit,hit 0,hit 1,hit 2,sunk,sunk 0,sunk 1,sunk 2,sunk 3,sunk 0 0 0 1,sunk 1 1 2 1,0,1,2,3";
    let mut lies = 0;
    for (rules, seed) in every_rule().zip(0..) {
        let honest = letter(&play_out(&rules, seed, |_| {})[1]).messages;
        for (index, message) in honest.iter().enumerate() {
            let Some(answer) = message.strip_prefix("answer ") else { continue };
            let truth: Vec<_> = answer.split(" / ").collect();
            for place in 0..truth.len() {
                for word in words.split(',').filter(|&word| word != truth[place]) {
                    let lie = format!(
                        "answer {}",
                        [&truth[..place], &[word], &truth[place + 1..]].concat().join(" / ")
                    );
                    let [ann, _] = play_out(&rules, seed, |messages| {
                        messages.iter_mut().skip(index).take(1).for_each(|message| message.clone_from(&lie));
                    });
                    let verdict = ann.verdict().unwrap();
                    // After a lie, Bo's device may take it to be his turn when it is not.
                    let is_named = verdict.contains("false answer") || verdict.contains("against the rules");
                    assert!(
                        status(&ann) == Status::Won && is_named,
                        "{rules:?}: {lie} for {answer}: {verdict}"
                    );
                    assert_eq!(Duel::from_record(&ann.record()).unwrap().verdict().unwrap(), verdict);
                    lies += 1;
                    // No fleet may fit the chart that is left, and it is drawn and reviewed all the same.
                    if lies % 20 == 0 {
                        Extras::of(ann.session().view(Side::One).attacks);
                        assert!(
                            ann.review(Side::One, &Budget::default(), &mut || true, &mut |_| {}).is_some()
                        );
                    }
                }
            }
        }
    }
    assert!(lies > 3000, "only {lies} lies were tried");
}

/// Ann's verdict, if Bo's message of this kind is changed.
fn verdict_if(kind: &str, change: impl Fn(&str) -> String) -> String {
    let [ann, _] = play_out(&rules(Turns::Single, Announce::default()), 1, |messages| {
        if let Some(message) = messages.iter_mut().find(|message| message.starts_with(kind)) {
            *message = change(message);
        }
    });
    assert_eq!(status(&ann), Status::Won);
    ann.verdict().unwrap()
}

#[test]
fn a_moved_ship_a_changed_coin_and_a_move_against_the_rules_lose() {
    let moved = |reveal: &str| format!("{} place 0 0 h 1 0 h 2 0 h", reveal.split(" place").next().unwrap());
    assert_eq!(verdict_if("reveal", moved), "Bo did not keep to one legal fleet, so Ann wins.");
    assert_eq!(
        verdict_if("coin", |coin| format!("{coin}0")),
        "Bo changed their coin for the first move, so Ann wins."
    );
    for play in ["play 9 9", "play place 0 0 h 1 0 h 2 0 h", "play resign", "play"] {
        assert_eq!(verdict_if("play", |_| play.to_owned()), "Bo made a move against the rules, so Ann wins.");
    }
    let verdict = verdict_if("answer miss", |_| "answer hit".to_owned());
    assert!(verdict.starts_with("Bo gave a false answer, so Ann wins."), "{verdict}");
}

#[test]
fn a_fleet_that_is_never_hit_cannot_keep_the_duel_from_ending() {
    let all_miss = |messages: &mut Vec<String>| {
        messages.retain(|message| !message.starts_with("reveal"));
        messages
            .iter_mut()
            .filter(|own| own.starts_with("answer"))
            .for_each(|own| *own = "answer miss".into());
    };
    let [ann, _] = play_out(&rules(Turns::Single, Announce::default()), 1, all_miss);
    assert_eq!(ann.verdict().unwrap(), "Bo gave a false answer, so Ann wins.");
}

#[test]
fn refusing_to_reveal_cannot_win() {
    let mut claims = 0;
    for (rules, seed) in every_rule().zip(0..) {
        let [ann, _] = play_out(&rules, seed, |messages| messages.retain(|own| !own.starts_with("reveal")));
        assert_eq!(ann.awaits_proof(), status(&ann) == Status::Lost);
        claims += usize::from(ann.awaits_proof());
    }
    assert!(claims > 0);
}

#[test]
fn nobody_can_resign_read_the_fleet_and_play_on() {
    let rules = rules(Turns::Again, Announce::default());
    let [mut ann, mut bo] = [true, false].map(|is_inviter| device(&rules, is_inviter, 0));
    [&mut ann, &mut bo].into_iter().for_each(|duel| duel.play(Side::One, "place random").unwrap());
    bo.receive(&letter(&ann)).unwrap();
    let mut messages = letter(&bo).messages;
    messages.push("resign".to_owned());
    ann.receive(&forged(messages.clone())).unwrap();
    messages.push("play 0 0".to_owned());
    assert!(ann.receive(&forged(messages)).is_err() && status(&ann) == Status::Won);
}

#[test]
fn a_copied_commitment_does_not_choose_who_starts() {
    let rules = rules(Turns::Single, Announce::default());
    let mut ann = device(&rules, true, 0);
    ann.play(Side::One, "place random").unwrap();
    for _ in 0..2 {
        ann.receive(&forged(letter(&ann).messages)).unwrap();
    }
    assert!(ann.verdict().unwrap().contains("changed their coin"));

    let ann_starts =
        (0..200).filter(|&seed| play_out(&rules, seed, |_| {})[0].first() == Some(Side::One)).count();
    assert!((70..130).contains(&ann_starts), "{ann_starts} of 200");
}

#[test]
fn a_copy_that_has_been_left_behind_accuses_nobody() {
    let rules = rules(Turns::Single, Announce::default());
    let [mut ann, mut bo] = [true, false].map(|is_inviter| device(&rules, is_inviter, 0));
    let (rng, mut copies) = (&mut Rng::new(0), Vec::new());
    for _ in 0..6 {
        copies.push(ann.clone());
        play_any(&mut ann, rng);
        bo.receive(&letter(&ann)).unwrap();
        play_any(&mut bo, rng);
        ann.receive(&letter(&bo)).unwrap();
    }
    let mut copy = copies.remove(3);
    let last = copy.session().legal(Side::One).pop().unwrap();
    copy.play(Side::One, &last.to_string()).unwrap();
    assert!(copy.receive(&letter(&bo)).unwrap_err().to_string().contains("another copy"));
    assert!(bo.receive(&letter(&copy)).unwrap_err().to_string().contains("older copy"));
    assert_eq!([&copy, &bo].map(status), [Status::Playing; 2]);
}

#[test]
fn no_letter_tells_of_the_fleet_before_the_end() {
    let said = |fleet: &str| {
        let mut ann = device(&rules(Turns::Single, Announce::default()), true, 0);
        ann.play(Side::One, fleet).unwrap();
        letter(&ann).messages.concat().split(' ').map(str::len).collect::<Vec<_>>()
    };
    assert_eq!([said("place 0 0 h 1 0 h 2 0 h"), said("place 0 3 v 0 0 v 3 1 h")], [[6, 64, 64, 3]; 2]);
}
