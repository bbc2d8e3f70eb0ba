use fogbound_battleship::{Announce, Answer, Chart, Ocean, Odds, ShipClass, ShotsFile, ShotsOptions, Square};

use crate::oceans::ocean;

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
        ("#,x,y,result\n1,6,1,miss\n2,4,4,hit\n3,5,4,sunk", "(6, 1)"),
        ("# x, y, result\n6,1,miss\n4,4,hit\n5,4,sunk", "(6, 1)"),
        ("# x y result\n6 1 miss\n4 4 hit\n5 4 sunk", "(6, 1)"),
        ("# The column comes after the row, and then the result\n1 6 miss\n4 4 hit\n4 5 sunk", "(1, 6)"),
        ("shot #,square,result,notes\n1,B7,miss,try #1\n2,E5,hit,\"x; y\"\n3,E6,sunk,a|b\tc, d\n4,,,", "B7"),
        (
            "row,col,notes,result\r1,6,\"one\r\r# two\",miss\r# gone\r\r4,4,\"a \"\"b\"\"\",hit\r4,5,,sunk",
            "(1, 6)",
        ),
        ("player name,square,result\nAnn,B7,miss\nann,E5,hit\n,E6,sunk", "B7"),
        ("square,result,sunk\nB7,miss,no\nE5,hit,FALSE\nE6,hit,yes", "B7"),
        ("square,result,ship sunk\nB7,miss,\nE5,hit,\nE6,hit,Destroyer", "B7"),
        ("name,square,result\nAnn,B7,miss\nAnn,E5,hit\nAnn,E6,sunk", "B7"),
        ("row,col,result,size\n1.0,6.0,miss,NA\n4.0,4.0,hit,\n4.0,5.0,sunk,2.0", "(1, 6)"),
        ("row;col;result\n1,00;6,00;miss\n4,00;4,00;hit\n4,00;5,00;sunk", "(1, 6)"),
        ("1.0,6.0,miss\n4.00,4.00,hit\n4.0 5.0 sunk", "(1, 6)"),
        ("Dad's game 3: shot log;;\n2026-03-01;;\n;;\nx;y;result\n6;1;miss\n4;4;hit\n5;4;sunk", "(6, 1)"),
        ("square,result\n(1, 6),miss\n4 4 hit # so, so\n4 5,sunk,Destroyer", "(1, 6)"),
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
        (grid("sep=;\nGame 3;;\n;A;B;C;D;E;F;G;H;I;J\n", |row| format!("{};", row + 1), ";", ""), "G2"),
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
fn a_bare_number_is_a_size_whatever_the_ships_are_called() {
    let fleet = [("Ship 1", 4), ("Ship 2", 3), ("Ship 3", 2), ("4", 1), ("Café", 5)];
    let ocean =
        Ocean::new(6, 6, true, fleet.map(|(name, size)| ShipClass::new(name, size).unwrap()).into()).unwrap();
    for (announce, typed, ship) in [
        (Announce::SunkSize, "3", 1),
        (Announce::SunkName, "3", 1),
        (Announce::SunkName, "size 3", 1),
        (Announce::SunkName, "a ship of 3 squares", 1),
        (Announce::SunkName, "my ship 3!", 2),
        (Announce::SunkName, "Ship #3", 2),
        (Announce::SunkSize, "4", 0),
        (Announce::SunkName, "4", 3),
        (Announce::SunkName, "cafe\u{301}", 4),
    ] {
        let hits: String = (1..fleet[ship].1).map(|col| format!("0 {col} hit\n")).collect();
        let chart =
            Chart::read(ocean.clone().announcing(announce), &format!("{hits}0 0 sunk {typed}")).unwrap();
        assert_eq!(chart.shots().last().unwrap().answer, Answer::Sunk(ship), "{typed}");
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
        ("0 0 hit\n0 1 hit\n0 2 miss\n1 0 miss", 2, "--announce none"),
        ("row,col,result\n#REF!,4,miss", 2, "a spreadsheet's error"),
        ("Game vs Dad\nB7 miss", 1, "\"Game\" is not a square"),
        ("B7 miss\n3 3 hit", 2, "give --from 0 or --from 1"),
        ("A1 hit\nA2 hit\nA3 miss\nB1 miss", 2, "likeliest is that A2 sank the Destroyer"),
        ("row,col,result,notes\n\n1,1,miss,\"a\nb\"\n\n4.5,4,miss,", 6, "\"4.5\" is not a whole number"),
        ("square,result,notes\nB2,miss,\"oops\nC3,hit,\n", 2, "not closed"),
        ("player,square,result\nAnn,B2,miss\nBob,C3,hit", 3, "another player's"),
        ("square,result,square,result\nA1,miss,B2,hit", 2, "two columns of results"),
        ("square,result,notes\nA1,,later", 2, "has no result"),
        ("n,square,result\n#1,B2,miss", 2, "a shot or a comment"),
        ("B1 miss\nsquare,result\nB2,miss", 2, "too short"),
        ("4 4 sunk 7", 1, "no ship has the size 7"),
        ("4 4 sunk Tub", 1, "A size will do"),
        ("4 -1 hit", 1, "the column cannot be negative"),
        ("4 10 hit", 1, "the column must be from 0 to 9 on this ocean, not \"10\""),
        ("99999999999 1 hit", 1, "the row must be from 0 to 9"),
        ("4 4 \x1b[2J", 1, "\"\\u{1b}\" is not an answer"),
        ("4 4 miss Carrier", 1, "\"Carrier\" is one word too many"),
        ("4 4 sunk Jolly Roger", 1, "no ship is called \"Jolly Roger\"; the fleet is \"Carrier\" 5, "),
        ("4 4 hit\n4 4 miss", 2, "(4, 4) got another answer on line 1"),
        ("4 4 hit\n4 5 sunk Destroyer\n6 6 hit\n6 7 sunk Destroyer", 2, "changes makes them fit"),
        ("0 0 hit\n0 1 miss\n# hm\n1 0 miss\n5 5 hit\nnonsense", 6, "too short"),
        ("0 0 hit\n1 1 sunk 5\n3 3 sunk 4", 2, "They fit without (1, 1) and (3, 3)"),
        ("4 4 sunk Cruiser", 1, "(4, 4) was a hit"),
    ] {
        let error = Chart::read(standard(), source).unwrap_err();
        assert!(error.line() == Some(line) && error.cause().contains(cause), "{source:?}: {error}");
    }
}

#[test]
fn a_plain_contradiction_is_named_on_any_ocean() {
    let error = Chart::read(ocean(26, 26, false, &[4; 20]), "4 4 hit\n5 5 hit\n0 0 miss").unwrap_err();
    assert!(error.cause().contains("Each of 2 changes"), "{error}");
}

#[test]
fn a_fleet_that_never_fits_is_not_blamed_on_a_shot() {
    let chart = Chart::read(ocean(3, 3, false, &[1; 5]), "0 0 miss").unwrap();
    assert!(Odds::of(&chart).is_err());
}
