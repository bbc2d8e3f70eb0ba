use std::collections::HashSet;

use fogbound_battleship::{Announce, Battleship, Level, Ocean, Orientation};
use fogbound_engine::Game;
use proptest::prelude::*;

/// Lines are parted by `/`.
fn read(file: &str, seed: u64) -> Result<Level, String> {
    Battleship::parse(&file.replace('/', "\n"), seed).map_err(|error| error.to_string())
}

fn ship(name: &str, size: i64, place: &str) -> String {
    let keys = ["orientation", "row", "col"].iter().zip(place.split_whitespace());
    let place: String = keys.map(|(key, value)| format!("/{key} = {value}")).collect();
    format!("/[[ship]]/name = '{name}'/size = {size}{place}")
}

#[test]
fn fixed_ships_stay_and_the_rest_follow_the_seed() {
    let file =
        format!("rows = 3/cols = 9/touching = false{}{}", ship("B", 2, ""), ship("A", 3, "'VERTICAL' 0 4"));
    let mut places = HashSet::new();
    for seed in 0..300 {
        let level = read(&file, seed).unwrap();
        let [free, fixed] = level.ships() else { panic!() };
        assert_eq!((fixed.orientation(), fixed.row(), fixed.col()), (Orientation::Vertical, 0, 4));
        assert!(free.squares().all(|square| square.col.abs_diff(4) > 1));
        places.insert(free.squares().collect::<Vec<_>>());
    }
    assert_eq!(places.len(), 24);
}

#[test]
fn each_refusal_names_its_line_and_cause() {
    let across = |name, place| ship(name, 3, &format!("'horizontal' {place}"));
    let ocean = |rest: String| format!("rows = 4/cols = 4{rest}");
    let fleet =
        |count, size| (0..count).map(|number| ship(&format!("S{number}"), size, "")).collect::<String>();
    for (file, expected) in [
        (ocean(across("A", "0 0") + &across("B", "0 1")), "line 9: \"B\" overlaps \"A\""),
        (ocean(across("A", "0 2")), "line 3: \"A\" lies off the board"),
        (ocean(across("A", "-1 0")), "line 3: \"A\" lies off the board"),
        (
            ocean(format!("/touching = false{}{}", across("A", "0 0"), ship("B", 1, "'vertical' 1 3"))),
            "line 10: \"B\" touches",
        ),
        (ocean("/ships = [2, 0]".to_owned()), "line 3: each size in `ships` must be from 1"),
        (ocean("/ships = [2, 5]".to_owned()), "line 3: \"Carrier\" is longer than"),
        (
            ocean("/ships = [2]/announce = 'loud'".to_owned()),
            "line 4: \"loud\" is not a kind of announcement",
        ),
        (
            ocean("/ships = [2]/announce = \u{201c}none\u{201d}".to_owned()),
            "line 4: this line has a curly quote",
        ),
        (ocean("/ships = [\u{200b}2]".to_owned()), "line 3: character 10 is an invisible, zero-width one"),
        (ocean(ship("A", 1, "") + "/colour = 1"), "line 6: unknown field `colour`"),
        (ocean("/depth = 1".to_owned()), "line 3: unknown field `depth`"),
        (ocean(fleet(5, 4)), "line 1: the fleet is too crowded"),
        (ocean(fleet(21, 1)), "line 63: the fleet is over the limit of 20 ships"),
        (ocean(ship("A", 5, "")), "line 3: \"A\" is longer than"),
        (ocean(ship("A", 0, "")), "line 3: the size of \"A\" must be from 1"),
        (ocean(ship("", 1, "")), "line 3: a name cannot be empty"),
        (ocean(ship("A", 2, "'vertical' 1")), "line 3: \"A\" has only part of a position"),
        (ocean(ship("A", 2, "'slanted' 1 1")), "line 6: `orientation` must be"),
        (ocean(String::new()), "line 1: an ocean needs at least one ship"),
        (format!("rows = 4/cols = 27{}", fleet(1, 1)), "line 2: `cols` must be from 1 to the limit of 26"),
        (String::new(), "line 1: missing field `rows`"),
    ] {
        let error = read(&file, 0).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_list_of_sizes_is_a_fleet() {
    let ocean: Ocean = "rows = 10\ncols = 10\nships = [5, 4, 3, 3, 2]".parse().unwrap();
    assert_eq!(ocean, Ocean::preset("standard").unwrap());
}

#[test]
fn ships_may_share_a_name_and_the_file_may_say_what_is_announced() {
    let file =
        format!("rows = 4/cols = 4/announce = 'Sunk Size'{}{}", ship("Sub", 1, ""), ship("SUB", 2, ""));
    let level = read(&file, 0).unwrap();
    assert_eq!((level.ships().len(), level.ocean().announce()), (2, Announce::SunkSize));
    assert_eq!(serde_json::from_str::<Level>(&serde_json::to_string(&level).unwrap()).unwrap(), level);
}

#[test]
fn an_ocean_by_itself_ignores_positions() {
    let file = format!("rows = 4/cols = 4{}", ship("A", 3, "'horizontal' 9 9")).replace('/', "\n");
    assert_eq!(file.parse::<Ocean>().unwrap().ships()[0].size(), 3);
}

#[test]
fn a_level_in_json_is_checked_too() {
    let json = serde_json::to_string(
        &read(&format!("rows = 4/cols = 4{}", ship("A", 3, "'vertical' 1 1")), 0).unwrap(),
    );
    let error = serde_json::from_str::<Level>(&json.unwrap().replace("\"row\":1", "\"row\":2")).unwrap_err();
    assert!(error.to_string().contains("off the board"), "{error}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_numbers_give_a_level_or_a_line(
        numbers in prop::array::uniform5(prop_oneof![-1..30i64, 250..260i64, any::<i64>()]),
        noise in "(\\PC{0,8})?",
    ) {
        let [rows, cols, size, row, col] = numbers;
        let file = format!("rows = {rows}/cols = {cols}{}/{noise}", ship("A", size, &format!("'vertical' {row} {col}")));
        match read(&file, 0) {
            Ok(level) => prop_assert!(level.ships()[0].squares().all(|square| level.ocean().contains(square))),
            Err(error) => prop_assert!(error.starts_with("line "), "{error}"),
        }
    }
}
