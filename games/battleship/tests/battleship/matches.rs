use fogbound_battleship::{Battleship, Match, MatchError, Seat, Square, Terms, Turns};
use fogbound_engine::{Record, Session};

fn terms(names: &[&str], rounds: usize) -> Terms {
    let seats = names.iter().map(|name| Seat::new(name.parse().unwrap(), name.starts_with("Computer")));
    Terms::new("small", rounds, 5, seats.collect())
}

fn records(the_match: &Match) -> Vec<Record> {
    the_match.games().iter().map(Session::record).collect()
}

/// The attacks that sink a game's fleet after `misses` misses.
fn script(game: &Session<Battleship>, misses: usize) -> Vec<Square> {
    let mut peek = game.clone();
    peek.resign().unwrap();
    let fleet: Vec<_> = peek.secrets().unwrap().ships.iter().flat_map(|ship| ship.squares()).collect();
    let water = game.view().open_squares().filter(|square| !fleet.contains(square));
    water.take(misses).chain(fleet.iter().copied()).collect()
}

/// Plays to the end, with so many misses a round for each seat; `None` resigns at once.
fn played(names: &[&str], rounds: usize, misses: &[Option<usize>]) -> Match {
    let mut the_match = Match::new(terms(names, rounds), 0).unwrap();
    let games = the_match.games().iter().zip(misses.iter().cycle());
    let scripts: Vec<_> = games.map(|(game, misses)| misses.map(|misses| script(game, misses))).collect();
    while let Some(game) = the_match.turn() {
        let next =
            scripts[game].as_ref().map(|script| script[the_match.games()[game].position()].to_string());
        the_match.play(next.as_deref().unwrap_or("resign")).unwrap();
    }
    the_match
}

#[test]
fn bad_terms_are_refused() {
    let error = |terms| Match::new(terms, 0).unwrap_err();
    assert_eq!(error(terms(&["A"], 1)), MatchError::Seats);
    assert_eq!(error(terms(&["A", "B", "C", "D", "E", "F", "G", "H", "I"], 1)), MatchError::Seats);
    assert_eq!(error(terms(&["A", "B"], 2)), MatchError::Rounds);
    assert_eq!(error(terms(&["Ann", "ANN"], 1)).to_string(), "two players are called \"ANN\"");
}

#[test]
fn turns_alternate_and_a_round_ends_before_the_next_begins() {
    let the_match = played(&["A", "B"], 3, &[Some(0), Some(2)]);
    let first_round = [[0, 1].repeat(9), vec![1, 1]].concat();
    assert_eq!(the_match.turns()[..22], [first_round, vec![2, 3]].concat());
    assert_eq!(the_match.verdict().unwrap(), "A wins with 27 attacks.");
    let fleets: Vec<_> = records(&the_match).iter().map(|record| record.level.to_string()).collect();
    assert!((1..6).all(|game| !fleets[..game].contains(&fleets[game])));
}

#[test]
fn ties_are_shared_and_resigning_ranks_last() {
    let the_match = played(&["A", "B", "C", "D"], 3, &[None, Some(1), Some(4), Some(1)]);
    let ranks: Vec<_> = the_match.standings().iter().map(|own| (own.seat, own.rank, own.attacks)).collect();
    assert_eq!(ranks, [(1, 1, 30), (3, 1, 30), (2, 3, 39), (0, 4, 0)]);
    assert_eq!(the_match.verdict().unwrap(), "B and D share the win with 30 attacks.");
    assert_eq!(played(&["A", "B"], 1, &[None, None]).winners().count(), 0);
}

#[test]
fn a_refused_attack_keeps_the_turn_and_nobody_plays_for_another() {
    let mut the_match = Match::new(terms(&["A", "Computer"], 1), 0).unwrap();
    assert!(the_match.play("9 9").is_err() && the_match.play_computer().is_err());
    the_match.play("0 0").unwrap();
    assert!(the_match.play("0 0").is_err());
    the_match.play_computer().unwrap();
    assert_eq!((the_match.turn(), the_match.verdict()), (Some(0), None));
    assert!(the_match.story(9)[0].starts_with("A: A ") && the_match.story(1)[0].starts_with("Computer: "));
    the_match.note_export();
    assert!(records(&the_match).iter().all(|record| record.assisted));
}

#[test]
fn records_reopen_unless_they_break_the_order_of_play() {
    let the_match = played(&["A", "B", "C"], 3, &[Some(3), None, Some(0)]);
    let open = |records: &[Record]| Match::from_records(the_match.terms().clone(), records);
    assert_eq!(open(&records(&the_match)).unwrap().turns(), the_match.turns());

    let mut cut = records(&the_match);
    (cut[0].actions, cut[0].position) = (Vec::new(), 0);
    assert_eq!(open(&cut).unwrap_err(), MatchError::Mismatch("a move was made out of turn"));
    assert!(open(&records(&the_match)[1..]).is_err());
}

#[test]
fn with_again_turns_a_player_goes_on_until_a_miss() {
    let mut terms = terms(&["A", "B"], 1);
    terms.turns = Turns::Again;
    let mut the_match = Match::new(terms.clone(), 0).unwrap();
    // Each script has two misses, and then the hits.
    let scripts: Vec<_> = the_match.games().iter().map(|game| script(game, 2)).collect();
    for (game, attack) in [(0, 2), (0, 3), (0, 0), (1, 0), (0, 1), (1, 2), (1, 1), (0, 4)] {
        assert_eq!(the_match.turn(), Some(game));
        the_match.play(&scripts[game][attack].to_string()).unwrap();
    }
    assert_eq!(Match::from_records(terms, &records(&the_match)).unwrap().turns(), the_match.turns());
}
