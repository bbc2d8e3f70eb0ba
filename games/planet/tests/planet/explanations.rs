//! What the player is told agrees with what happens, and with itself.

use std::collections::HashSet;

use fogbound_engine::{Game, Grade, ReviewedMove, Rng, Session, Status};
use fogbound_planet::{Direction, Event, Level, Planet, Pos, State, View};

use crate::maps::{drawn, played, unruly};

fn after(id: &str, moves: &str) -> Session<Planet> {
    let mut game = Session::from_id(&id.parse().unwrap()).unwrap();
    for step in moves.chars() {
        game.play(&step.to_string()).unwrap();
    }
    game
}

#[test]
fn the_end_says_why() {
    let endings = [
        played("1 3 9 1 0/PPP", "RR"),
        played("1 4 2 1 0/PPPP", "RR"),
        played("1 3 9 1 0 1 0/PPP/0 1", "R"),
        played("1 4 9 1 1/PPPP/0 2 LR", "R"),
        played("2 3 9 1 0 0 1/PMP/PPP/0 1 1", "R"),
        after("planet:lesson-7:0", "UDUDURDURRRUUURR"),
    ];
    insta::assert_snapshot!(endings.map(|game| game.ending().unwrap()).join("\n"));
}

#[test]
fn moves_in_a_lost_game_count_for_nothing() {
    let review = after("planet:lesson-7:0", "UDUDURDURRRUUURR").review(|| true).unwrap();
    let counted = review.moves.iter().take_while(|own| !own.already_lost).count();
    assert_eq!((counted, review.turning_point), (7, Some(7)));
    assert_eq!(review.accuracy, Some(review.count(Grade::Good) as f64 / 7.0));
    assert!(review.moves[15].remark.starts_with("The oxygen ran out"));
}

#[test]
fn the_counts_on_screen_never_change() {
    let (before, after) = (after("planet:lesson-7:0", "URR"), after("planet:lesson-7:0", "URRU"));
    let seen = before.view().counts();
    assert_eq!(after.view().counts()[..seen.len()], seen);
    assert_ne!(after.view().clues()[..seen.len()], seen, "the bots' clues drop as before");
}

/// The cells that a sentence names.
fn cells_in(words: &str) -> Vec<(u16, u16)> {
    let cell = |rest: &str| {
        let (row, col) = rest.split_once(')')?.0.split_once(", ")?;
        Some((row.parse().ok()?, col.parse().ok()?))
    };
    words.split('(').filter_map(cell).collect()
}

fn check_quoted_counts(view: View<'_>, words: &str, evidence: &[(u16, u16)]) -> Result<(), &'static str> {
    let shown = |(row, col)| {
        view.counts().iter().find(|clue| clue.pos == Pos::new(row, col)).map(|clue| clue.traps_near)
    };
    for sentence in words.split(". ") {
        if let Some((before, rest)) = sentence.split_once(" counted at ") {
            let quoted = before.split(' ').rev().nth(1).and_then(|number| number.parse().ok());
            ensure(shown(cells_in(rest)[0]) == quoted, "a count is misquoted")?;
        }
        let proof = ["the count at ", "the counts at "].iter().find_map(|lead| sentence.split_once(lead));
        for cell in proof.map_or_else(Vec::new, |(_, rest)| cells_in(rest)) {
            ensure(shown(cell).is_some() && evidence.contains(&cell), "a named count is not lit")?;
            ensure(!sentence.ends_with(" is 0") || shown(cell) == Some(0), "a count is not 0")?;
        }
    }
    Ok(())
}

fn ensure(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    holds.then_some(()).ok_or(fault)
}

fn result_of(game: &Session<Planet>, step: Direction) -> (Status, bool, bool) {
    let mut next = game.clone();
    let has_sprung = next.apply(step).unwrap().iter().any(|event| matches!(event, Event::TrapSprung { .. }));
    (next.status(), next.view().player().hp < game.view().player().hp, has_sprung)
}

fn level_of(game: &Session<Planet>) -> Level {
    serde_json::from_str(game.record().level.get()).unwrap()
}

/// Whether some game from here wins with `hp` or more left, for a player who knows the traps.
fn can_win(game: &Session<Planet>, hp: i32) -> bool {
    let mut state = Planet::start(&level_of(game));
    for played in &game.record().actions[..game.position()] {
        Planet::apply(&mut state, &played.parse().unwrap(), &mut Vec::new()).unwrap();
    }
    can_win_from(state, hp)
}

pub(crate) fn can_win_from(state: State, hp: i32) -> bool {
    let (mut pending, mut seen) = (vec![state], HashSet::new());
    while let Some(state) = pending.pop() {
        let (view, mut steps) = (Planet::view(&state), Vec::new());
        let (player, goblins) =
            (view.player(), view.goblins().iter().map(|goblin| (goblin.id(), goblin.pos())));
        let sprung: Vec<_> = view.sprung().iter().map(|trap| trap.pos()).collect();
        let key = (view.round(), player.pos, player.oxygen, player.hp, goblins.collect::<Vec<_>>(), sprung);
        if player.hp < hp || !seen.insert(key) {
            continue;
        }
        if Planet::status(&state) == Status::Won {
            return true;
        }
        Planet::legal(view, &mut steps);
        for step in steps {
            let mut next = State::clone(&state);
            Planet::apply(&mut next, &step, &mut Vec::new()).unwrap();
            pending.push(next);
        }
    }
    false
}

/// What is said of the rounds to come must come true.
fn check_foresight(game: &Session<Planet>, why: &str) -> Result<(), &'static str> {
    let number_after = |words| {
        why.split_once(words)
            .map(|(_, rest): (_, &str)| rest.split(' ').next().unwrap().parse::<i32>().unwrap())
    };
    let (harm, oxygen) =
        (number_after("costs at least "), number_after("A safe way to the spaceship takes "));
    ensure(!why.contains("No move can win") || !can_win(game, 1), "a hopeless game can be won")?;
    if harm.or(oxygen).is_none() && !why.contains("will have to guess") {
        return Ok(());
    }
    let (mut ended, mut has_guessed) = (game.clone(), false);
    while let Some(advice) = ended.hint() {
        has_guessed |= advice.why.contains("This is a guess");
        ended.apply(advice.action).unwrap();
    }
    let (before, after, is_won) =
        (game.view().player(), ended.view().player(), ended.status() == Status::Won);
    let is_arrival_trapped =
        level_of(game).traps().iter().any(|trap| trap.pos() == game.view().map().grid().spaceship());
    let is_safe = |oxygen| is_won && after.hp == before.hp && after.oxygen >= before.oxygen - oxygen;
    ensure(harm.is_none_or(|harm| !is_won || after.hp <= before.hp - harm), "the harm never comes")?;
    ensure(oxygen.is_none_or(is_safe) || is_arrival_trapped, "a safe way is not")?;
    ensure(!why.contains("will have to guess") || has_guessed || !is_won, "no guess is needed")
}

fn check_hint(game: &Session<Planet>) -> Result<(), &'static str> {
    let advice = game.clone().hint().unwrap();
    let (status, is_hurt, has_sprung) = result_of(game, advice.action);
    let says = |words| advice.why.contains(words);
    ensure(!says("is safe") || !is_hurt, "a safe step hurts")?;
    ensure(!says("has no trap") || !has_sprung, "a clear cell has a trap")?;
    ensure(!says("one step away") || status == Status::Won || has_sprung, "the last step does not win")?;
    check_foresight(game, &advice.why)?;
    ensure(!says("No move can win") || status != Status::Won, "a hopeless move wins")?;
    ensure(
        !is_hurt
            || says("trap")
            || says("spaceship") && has_sprung
            || says("will meet")
            || says("No move can win"),
        "a hit comes unannounced",
    )?;
    check_quoted_counts(game.view(), &advice.why, &advice.evidence)
}

fn check_verdict(
    game: &Session<Planet>,
    step: Direction,
    verdict: &ReviewedMove,
) -> Result<(), &'static str> {
    let (status, is_hurt, has_sprung) = result_of(game, step);
    let says = |words| verdict.remark.contains(words);
    let better_says = |words| verdict.why.as_ref().is_some_and(|why| why.contains(words));
    ensure(!says("was safe,") || !is_hurt, "a safe step hurt")?;
    ensure(!says("bound to meet") && !says("was proved") || is_hurt, "a sure hit did not come")?;
    ensure(!says("No other move") || !better_says("is safe"), "a safe move was there")?;
    ensure(!says("a detour") || verdict.loss < 30.0, "a risk passes for a detour")?;
    ensure(!says("That reached") || status == Status::Won || has_sprung, "it did not reach the spaceship")?;
    ensure(!says("ran out") || status == Status::Lost, "the oxygen did not run out")?;
    ensure(!says(", but ") || verdict.loss > 0.0, "a move is blamed, but lost nothing")?;
    ensure(
        !says("on the way") && !says("No other move") || verdict.grade != Grade::Mistake,
        "a mistake is praised",
    )?;
    ensure(
        !says("without a hit") || !better_says("HP") && !better_says("will meet"),
        "the better move is hit too",
    )?;
    ensure(!says("without a guess") || !better_says("guess"), "the better move guesses too")?;
    ensure(
        verdict.already_lost || !better_says("No move can win") || verdict.grade == Grade::Good,
        "no move was better",
    )?;
    ensure(!verdict.already_lost || !can_win(game, 1), "a lost game can be won")?;
    let mut after = game.clone();
    after.apply(step).unwrap();
    ensure(!says("could not last") || !can_win(&after, 1), "the supplies could last")?;
    check_quoted_counts(game.view(), &verdict.remark, &verdict.evidence)
}

/// Plays each game with a mix of advice and random steps.
fn check_games(seeds: std::ops::Range<u64>) {
    let mut faults = Vec::new();
    for seed in seeds {
        let (mut rng, preset) =
            (Rng::new(seed), ["easy", "normal", "hard", "drawn", "unruly"][seed as usize % 5]);
        let mut game = match preset {
            "drawn" => Session::new(drawn(&mut rng)),
            "unruly" => Session::new(unruly(&mut rng)),
            _ => Session::<Planet>::generate(preset, seed).unwrap(),
        };
        let carelessness = 1 + rng.below(6);
        while let Some(advice) = game.hint() {
            let step =
                if rng.chance(carelessness, 10) { *rng.pick(&game.legal()).unwrap() } else { advice.action };
            let verdict = game.review_action(&step).unwrap();
            if let Err(fault) = check_hint(&game).and_then(|()| check_verdict(&game, step, &verdict)) {
                faults.push(format!(
                    "{fault}: {} {preset}:{seed}: {} / {} / {}",
                    verdict.number, verdict.loss, verdict.remark, advice.why
                ));
            }
            game.apply(step).unwrap();
        }
        assert_eq!(game.ending().unwrap().starts_with("You reached"), game.status() == Status::Won);
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn no_reason_contradicts_the_game_or_another_reason() {
    check_games(0..100);
}

#[test]
#[ignore = "it takes minutes"]
fn nor_in_thousands_of_games() {
    check_games(100..5100);
}

#[test]
fn a_move_is_not_blamed_for_a_hit_that_the_better_one_takes_too() {
    let game = after("planet:normal:1257681322", &"UUUDUUDDDRRRRURRRDLDRRLRRUUULUUUUUR"[..22]);
    let verdict = game.review_action(&Direction::Left).unwrap();
    assert_eq!(check_verdict(&game, Direction::Left, &verdict), Ok(()), "{verdict:?}");
}

#[test]
fn harm_is_not_foretold_while_the_goblin_may_walk_into_a_trap() {
    for hp in [1, 3] {
        let why = |route| {
            played(&format!("2 6 20 {hp} 1 1 0/PPPPPP/PPPMMM/0 5 {route}/1 2"), "").hint().unwrap().why
        };
        assert!(why("RL").contains("That may change"), "{}", why("RL"));
        assert!(
            why("R").contains(if hp == 1 { "No move can win" } else { "costs at least 1 HP" }),
            "{}",
            why("R")
        );
    }
}
