//! A game played elsewhere.

use fogbound_battleship::{Announce, Battleship, Ocean, Outcome, PaperGame, PaperRules, Square};
use fogbound_engine::{Game, Notation, Rng};

fn rules(edit: impl FnOnce(&mut PaperRules)) -> PaperRules {
    let mut rules = PaperRules::from(&Ocean::preset("small").unwrap());
    edit(&mut rules);
    rules
}

#[test]
fn the_choices_on_offer_are_enough_to_follow_a_real_game_to_its_end() {
    for (seed, &announce) in (0..18).zip(Announce::ALL.iter().cycle()) {
        let mut paper =
            PaperGame::new(rules(|rules| (rules.announce, rules.touching) = (announce, seed < 12))).unwrap();
        let level =
            fogbound_battleship::Level::random(paper.chart().ocean().clone(), &mut Rng::new(seed)).unwrap();
        let mut state = Battleship::start(&level);
        while let Some(square) = paper.advice(Notation::LETTERS).best {
            Battleship::apply(&mut state, &square, &mut Vec::new()).unwrap();
            let real = Battleship::view(&state);
            let outcome = real.reports().last().unwrap().told.outcome();
            let choices =
                paper.choices(Notation::LETTERS).into_iter().filter(|choice| choice.is_for(outcome, square));
            let mut entered = choices.map(|choice| {
                let mut next = paper.clone();
                next.enter(square, &choice.answer).unwrap();
                next
            });
            paper = entered.find(|next| next.chart() == *real).unwrap();
        }
        assert!(Battleship::status(&state).is_over() && paper.advice(Notation::LETTERS).is_won, "{announce}");
    }
}

#[test]
fn entries_that_cannot_all_be_true_are_kept_until_one_is_put_right() {
    let mut paper = entered(&[(0, 0, "hit"), (0, 1, "miss"), (1, 0, "miss"), (5, 5, "miss")]);
    let advice = paper.advice(Notation::LETTERS);
    let offered: Vec<_> = advice.repairs.iter().map(|repair| repair.words.as_str()).collect();
    assert_eq!((offered[0], advice.fault, advice.best), ("A1 was a miss", Some(Square::new(0, 0)), None));
    assert!(
        offered.contains(&"B1 was a hit") && offered.contains(&"A2 sank the Destroyer") && offered.len() == 5
    );
    paper.enter(Square::new(1, 0), "hit").unwrap();
    assert_eq!(paper.advice(Notation::LETTERS).heading, "Attack C1");
    assert_eq!(paper.chart().outcome_at(Square::new(1, 0)), Some(Outcome::Hit));
}

fn entered(entries: &[(u8, u8, &str)]) -> PaperGame {
    let mut paper = PaperGame::default();
    entries.iter().for_each(|&(row, col, answer)| paper.enter(Square::new(row, col), answer).unwrap());
    paper
}

#[test]
fn a_sinking_entered_as_a_hit_is_blamed_and_not_the_miss_that_shows_it() {
    let paper = entered(&[(0, 0, "hit"), (0, 1, "hit"), (5, 5, "hit"), (0, 2, "miss"), (1, 0, "miss")]);
    let advice = paper.advice(Notation::LETTERS);
    assert_eq!(
        (advice.repairs[0].words.as_str(), advice.fault),
        ("A2 sank the Destroyer", Some(Square::new(0, 1)))
    );
}

#[test]
fn a_sinking_outlasts_a_change_of_the_fleets_names() {
    let paper = entered(&[
        (0, 0, "sunk Cruiser"),
        (2, 0, "sunk Destroyer"),
        (4, 0, "sunk Battleship"),
        (6, 0, "sunk Carrier"),
        (9, 9, "miss"),
    ]);
    let renamed =
        paper.with_rules(rules(|rules| rules.fleet = "Battleship 4, Destroyer 3, Patrol Boat 2".into()));
    let story = renamed.unwrap().story(Notation::LETTERS);
    let sunk: Vec<_> = story.iter().map(|line| line.split_once(" sinks ").unwrap().1).collect();
    assert_eq!(sunk, ["a ship of 3 squares!", "a ship of 2 squares!", "the Battleship!", "a ship!"]);
}

#[test]
fn a_fleet_is_typed_as_sizes_or_with_names() {
    let fleet = |typed: &str| {
        let paper = PaperGame::new(rules(|rules| rules.fleet = typed.to_owned()))
            .map_err(|error| error.to_string())?;
        Ok::<_, String>(paper.chart().ocean().ships().iter().map(|ship| ship.size()).collect::<Vec<_>>())
    };
    for typed in ["4 3 3", "[4, 3,3]", "4-3-3", "Big One: 4; Sub 3, Sub (3)"] {
        assert_eq!(fleet(typed), Ok(vec![4, 3, 3]), "{typed}");
    }
    assert!(fleet("4 Raft").unwrap_err().starts_with("\"Raft\" needs a size"));
    assert!(["", "0", "99", &"1 ".repeat(21)].iter().all(|typed| fleet(typed).is_err()));
}

#[test]
fn a_number_in_a_ships_name_does_not_become_a_ship() {
    let ocean: fogbound_battleship::Ocean =
        "rows = 9\ncols = 9\n[[ship]]\nname = 'Boat 2'\nsize = 3".parse().unwrap();
    assert_eq!(fogbound_battleship::PaperRules::from(&ocean).fleet, "3");
}
