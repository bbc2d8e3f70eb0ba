use fogbound_battleship::{Answer, Chart, Ocean, Odds, ShipClass, Shot};
use fogbound_engine::Rng;

use crate::brute_force;
use crate::oceans::{ocean, tight_level};

fn standard() -> Ocean {
    Ocean::preset("standard").unwrap()
}

#[test]
fn a_file_may_be_saved_or_typed_in_many_ways() {
    let expected = Chart::read(standard(), "4 4 miss\n4 7 hit\n4 8 sunk Destroyer\n").unwrap();
    assert_eq!(expected.shots().len(), 3);
    for source in [
        "\u{feff}# my game\r\n\r\n4,4,MISS,\r\n4;7;Hit;;\r\n\"4\"\t\"8\"\t\"sunk\"\t\"destroyer\" # at last",
        "4 4 miss\r4 7 hit\r4 7 hit\r4 8 sunk Destroyer\r4 4 miss\r4 8 sunk DESTROYER\r4 7 hit",
    ] {
        assert_eq!(Chart::read(standard(), source).as_ref(), Ok(&expected));
    }
}

#[test]
fn a_name_may_hold_spaces_and_punctuation() {
    let names = ["Boat", "Boat #2", "Île de Ré", "Red, Rover", "Red Rover"];
    let ocean = Ocean::new(5, 5, true, names.map(|name| ShipClass::new(name, 1).unwrap()).into()).unwrap();
    for (typed, ship) in
        [("boat # 2", 0), ("boat #2 # two", 1), ("îLE  de\tRÉ", 2), ("Red, Rover", 3), ("Red Rover", 4)]
    {
        let chart = Chart::read(ocean.clone(), &format!("0 0 sunk {typed}")).unwrap();
        assert_eq!(chart.shots()[0].answer, Answer::Sunk(ship), "{typed}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (source, line, cause) in [
        ("\n4 4", 2, "too short"),
        ("E 4 hit", 1, "the row must be a whole number, not \"E\""),
        ("4 -1 hit", 1, "the column cannot be negative"),
        ("4 10 hit", 1, "the column must be from 0 to 9 on this ocean, not \"10\""),
        ("99999999999 1 hit", 1, "the row must be from 0 to 9"),
        ("4 4 \x1b[2J", 1, "\"\\u{1b}[2J\" is not an answer"),
        ("4 4 hit Carrier", 1, "\"Carrier\" is one word too many"),
        ("4 4 sunk", 1, "needs the ship's name"),
        ("4 4 sunk Jolly Roger", 1, "no ship is called \"Jolly Roger\"; the fleet is \"Carrier\", "),
        ("4 4 hit\n4 4 miss", 2, "(4, 4) got another answer on line 1"),
        ("4 4 hit\n4 5 sunk Destroyer\n6 6 hit\n6 7 sunk Destroyer", 4, "has sunk already, on line 2"),
        ("0 0 hit\n0 1 miss\n# hm\n1 0 miss\n5 5 hit\nnonsense", 4, "a miss at (1, 0) cannot be true"),
        ("4 4 sunk Cruiser", 1, "the sinking of \"Cruiser\" at (4, 4) cannot be true"),
    ] {
        let error = Chart::read(standard(), source).unwrap_err();
        assert!(error.line() == Some(line) && error.cause().contains(cause), "{source:?}: {error}");
    }
}

#[test]
fn a_plain_contradiction_is_named_on_any_ocean() {
    let error = Chart::read(Ocean::preset("flotilla").unwrap(), "4 4 hit\n5 5 hit\n0 0 miss").unwrap_err();
    assert_eq!(error.line(), Some(2));
}

#[test]
fn a_fleet_that_never_fits_is_not_blamed_on_a_shot() {
    let chart = Chart::read(ocean(3, 3, false, &[1; 5]), "0 0 miss").unwrap();
    assert!(Odds::of(&chart).is_err());
}

#[test]
fn made_up_shots_are_refused_just_where_the_last_layout_is_lost() {
    let mut refused = 0;
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let ocean = tight_level(12, rng).ocean().clone();
        let (mut layouts, mut squares) = (brute_force::layouts(&ocean), ocean.squares().collect::<Vec<_>>());
        rng.shuffle(&mut squares);
        let (mut source, mut first_false) = (String::new(), None);
        for (&square, number) in squares.iter().take(6).zip(1..) {
            let ship = rng.below(ocean.ships().len() as u32) as usize;
            let (answer, words) = match rng.below(7) {
                0 => (Answer::Sunk(ship), format!("sunk {}", ocean.ships()[ship].name())),
                1..=3 => (Answer::Hit, "hit".to_owned()),
                _ => (Answer::Miss, "miss".to_owned()),
            };
            source += &format!("{square} {words}\n");
            brute_force::replay(&mut layouts, Shot { square, answer });
            first_false = first_false.or(layouts.is_empty().then_some(number));
        }
        refused += usize::from(first_false.is_some());
        assert_eq!(Chart::read(ocean, &source).err().and_then(|error| error.line()), first_false, "{seed}");
    }
    assert!((50..390).contains(&refused), "{refused}");
}
