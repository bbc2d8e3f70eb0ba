use fogbound_battleship::{Answer, Chart, Ocean, Odds, ShipClass, Shot, ShotsFile, ShotsOptions, Square};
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

/// The counts, and how the file names (1, 6).
fn read(source: &str) -> (Odds, String) {
    let file = ShotsFile::read(standard(), source, ShotsOptions::default())
        .unwrap_or_else(|error| panic!("{source}: {error}"));
    (Odds::of(&file.chart).unwrap(), file.notation.square(Square::new(1, 6)))
}

#[test]
fn every_notation_gives_the_same_odds_and_is_answered_in_kind() {
    let (expected, _) = read("1 6 miss\n4 4 hit\n4 5 sunk Destroyer");
    for (source, name) in [
        ("B7 miss\nE5 hit\nE6 sunk Destroyer", "B7"),
        ("b-7: m\ne-5: h\ne-6: kill", "B7"),
        ("1. B7 - miss\n2. E5 - hit!\n3. E6 - hit and sunk the destroyer", "B7"),
        ("(1, 6) miss\n(4, 4) hit\n(4, 5) sunk 2", "(1, 6)"),
        ("[1;6] = M\n[4;4] = X\n[4;5] = S", "(1, 6)"),
        ("row,col,result,ship\n1,6,miss,\n4,4,hit,Destroyer\n4,5,sunk,Destroyer", "(1, 6)"),
        ("x,y,result\n6,1,miss\n4,4,hit\n5,4,sunk", "(6, 1)"),
        ("Result;Col;Row;Notes\nmiss;6;1;a, b\nhit;4;4;\nsunk 2;5;4;at last", "(6, 1)"),
        ("sep=,\nshot,square,result\n7,\"(1, 6)\",miss\n8,\"(4, 4)\",hit\n9,\"(4, 5)\",sunk", "(1, 6)"),
        ("| Square | Result |\n|---|---|\n| B7 | miss |\n| E5 | hit |\n| E6 | sunk |", "B7"),
        ("```text\nB7 miss\nE5 hit\nE6 sunk\n```", "B7"),
        ("square result\nB7 miss\nE5 hit\nE6 sunk", "B7"),
        ("* B7 splash\n* E5 hit\n* E6 You sunk my destroyer!", "B7"),
        ("B7,m,,,\nE5,h,,,\nE6,sunk,,,", "B7"),
        ("E6 sunk\nB7 miss\nE5 hit", "B7"),
        ("E5 sunk\nE6 sunk\nB7 miss", "B7"),
        ("B7 miss\nE5 hit\nE6 sunk E5 to E6", "B7"),
    ] {
        assert_eq!(read(source), (expected.clone(), name.to_owned()), "{source}");
    }
}

#[test]
fn a_grid_is_read_with_or_without_labels() {
    let (expected, _) = read("1 6 miss\n4 4 hit\n4 5 sunk");
    let grid = |top: &str, label: fn(u8) -> String, between: &str, blank: &'static str| {
        let mark = |square| {
            [((1, 6), "o"), ((4, 4), "X"), ((4, 5), "#")]
                .iter()
                .find(|own| own.0 == square)
                .map_or(blank, |own| own.1)
        };
        let row = |row| {
            label(row) + &(0..10).map(|col| mark((row, col))).collect::<Vec<_>>().join(between) + "\r\n"
        };
        top.to_owned() + &(0..10).map(row).collect::<String>()
    };
    for (source, name) in [
        (grid("", |_| String::new(), "", "."), "(1, 6)"),
        (grid("  1 2 3 4 5 6 7 8 9 10\n", |row| format!("{} ", char::from(b'A' + row)), " ", "~"), "B7"),
        (grid(",A,B,C,D,E,F,G,H,I,J\n", |row| format!("{},", row + 1), ",", ""), "G2"),
        (grid("\t0\t1\t2\t3\t4\t5\t6\t7\t8\t9\n", |row| format!("{row}\t"), "\t", ""), "(1, 6)"),
        (grid("", |_| String::new(), "\t", "").replace('o', "miss").replace('X', "Hit"), "(1, 6)"),
        (grid("```\n", |_| String::new(), " ", ".") + "```", "(1, 6)"),
        (grid("+---+---+\n", |_| "| ".to_owned(), " | ", "_"), "(1, 6)"),
    ] {
        assert_eq!(read(&source), (expected.clone(), name.to_owned()), "{source}");
    }
    let short = Chart::read(standard(), "..........\n....X....\n").unwrap_err();
    assert_eq!(short.to_string(), "line 2: this row of the grid has 9 squares, but the ocean has 10 columns");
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
        ("K4 hit", 1, "the row must be from A to J on this ocean, not \"K\""),
        ("B0 hit", 1, "give --from 0"),
        ("10 10 hit", 1, "add --from 1"),
        ("\u{201c}4\u{201d} 4 hit", 1, "curly quote"),
        ("4 4 hi\u{200b}t", 1, "zero-width"),
        ("0 0 hit\n0 1 hit\n0 2 miss\n1 0 miss", 4, "--announce none"),
        ("row,col,result\n#REF!,4,miss", 2, "a spreadsheet's error"),
        ("Game vs Dad\nB7 miss", 1, "\"Game\" is not a square"),
        ("B7 miss\n3 3 hit", 2, "give --from 0 or --from 1"),
        ("A1 hit\nA2 hit\nA3 miss\nB1 miss", 4, "if the hit at A2 sank a ship"),
        ("4 4 sunk 7", 1, "no ship has the size 7"),
        ("4 4 sunk Tub", 1, "A size will do"),
        ("4 -1 hit", 1, "the column cannot be negative"),
        ("4 10 hit", 1, "the column must be from 0 to 9 on this ocean, not \"10\""),
        ("99999999999 1 hit", 1, "the row must be from 0 to 9"),
        ("4 4 \x1b[2J", 1, "\"\\u{1b}\" is not an answer"),
        ("4 4 miss Carrier", 1, "\"Carrier\" is one word too many"),
        ("4 4 sunk Jolly Roger", 1, "no ship is called \"Jolly Roger\"; the fleet is \"Carrier\" 5, "),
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
fn made_up_shots_are_refused_just_if_no_order_fits() {
    let (mut refused, mut blamed_in_order) = (0, 0);
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let ocean = tight_level(12, rng).ocean().clone();
        let mut squares: Vec<_> = ocean.squares().collect();
        rng.shuffle(&mut squares);
        // A second sinking of one name could be a mark on the same wreck.
        let mut sinking =
            rng.chance(1, 2).then(|| Answer::Sunk(rng.below(ocean.ships().len() as u32) as usize));
        let mut answer = || match rng.below(7) {
            0 | 1 => sinking.take().unwrap_or(Answer::Miss),
            2..=4 => Answer::Hit,
            _ => Answer::Miss,
        };
        let mut shots: Vec<_> =
            squares.iter().take(6).map(|&square| Shot { square, answer: answer() }).collect();
        let line = |&Shot { square, answer }: &Shot| match answer {
            Answer::Sunk(ship) => format!("{square} sunk {}\n", ocean.ships()[ship].name()),
            _ => format!("{square} {answer:?}\n"),
        };
        let first_false = |shots: &[Shot]| {
            let mut layouts = brute_force::layouts(&ocean);
            shots.iter().position(|&shot| {
                brute_force::replay(&mut layouts, shot);
                layouts.is_empty()
            })
        };
        let error = Chart::read(ocean.clone(), &shots.iter().map(line).collect::<String>()).err();
        if let Some((error, first)) = error
            .as_ref()
            .zip(first_false(&shots))
            .filter(|&(_, first)| !matches!(shots[first].answer, Answer::Sunk(_)))
        {
            assert_eq!(error.line(), Some(first + 1), "{seed}");
            blamed_in_order += 1;
        }
        shots.sort_by_key(|shot| matches!(shot.answer, Answer::Sunk(_)));
        assert_eq!(error.is_some(), first_false(&shots).is_some(), "{seed}");
        refused += usize::from(error.is_some());
    }
    assert!(refused < 390 && blamed_in_order > 50, "{refused} {blamed_in_order}");
}
