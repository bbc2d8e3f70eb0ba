use fogbound_encounter::{Encounter, Points, Portrait};
use fogbound_engine::Game;
use proptest::prelude::*;

use crate::games::{area_of, corridor, game, qualities};

const TOWER: &str = r#"
turns = 12
defeat_at = 20.5

[player]
name = "Mira"
portrait = "Witch"
area = "GATE"
qualities = { Concentration = 10, stamina = 0.29, intelligence = 29.07, patience = 60.0, strength = 0 }

[foreign]
name = "Grub"
area = "top  floor"
hunts = true

[[area]]
name = "Gate"

[[area]]
name = "Top Floor"
favours = ["STRENGTH", "intelligence", "strength"]
doors = ["gate", "Gate"]
"#;

#[track_caller]
fn refuses(source: &str, line: usize, cause: &str) {
    let error = Encounter::parse(source, 0).unwrap_err();
    assert!(error.line() == Some(line) && error.cause().contains(cause), "{error}");
}

#[test]
fn every_key_is_read() {
    let game = game(TOWER, 0);
    let (view, mira) = (game.view(), game.view().player());
    assert_eq!(
        (view.turn_limit(), view.defeat_at(), view.hunts()),
        (12, Points::from_hundredths(2050), true)
    );
    assert_eq!(
        (mira.name().as_str(), mira.portrait(), area_of(mira)),
        ("Mira", Some(Portrait::Witch), "Gate")
    );
    assert_eq!(mira.qualities(), qualities("10 0 29.07 60 0"));
    assert_eq!(view.foreign().area().favours().to_string(), "intelligence and strength");
}

#[test]
fn doors_work_both_ways() {
    let game = game(TOWER, 0);
    let (gate, top) = (game.view().player().area(), game.view().foreign().area());
    assert!(gate.doors().eq([top]) && top.doors().eq([gate]));
}

#[test]
fn the_manual_has_a_playable_example() {
    let page = include_str!("../../../../docs/encounter.md");
    let example = page.split("```toml").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(game(example, 0).view().house().areas().len(), 3);
}

#[test]
fn what_is_left_out_comes_from_normal() {
    for source in ["", "# nothing\r\n", "\u{feff}turns = 30", "area = []\n[player]\n[foreign.qualities]"] {
        assert_eq!(Encounter::parse(source, 9).unwrap(), Encounter::generate("normal", 9).unwrap());
    }
    let game = game("player.qualities.stamina = 5\nforeign.qualities = { strength = 0 }", 0);
    assert_eq!(game.view().player().qualities(), qualities("20 5 20 20 20"));
    assert_eq!(game.view().foreign().qualities(), qualities("30 30 30 30 0"));
}

#[test]
fn a_named_character_has_only_the_portrait_that_it_is_given() {
    assert_eq!(game(TOWER, 0).view().foreign().portrait(), None);
    for &portrait in Portrait::ALL {
        assert_eq!(
            game(&format!("foreign.portrait = '{portrait}'"), 0).view().foreign().portrait(),
            Some(portrait)
        );
    }
}

#[test]
fn unknown_keys_are_refused() {
    refuses("\nturn = 3", 2, "unknown field `turn`");
    refuses("[player]\nhunts = true", 2, "unknown field `hunts`");
    refuses("[foreign]\n\nspeed = 2", 3, "unknown field `speed`");
    refuses("[[area]]\nname = 'a'\nfavors = []", 3, "unknown field `favors`");
}

#[test]
fn unknown_names_are_refused() {
    refuses("[player.qualities]\nstamina = 1\nluck = 2", 3, "unknown quality \"luck\"");
    refuses("[[area]]\nname = 'a'\nfavours = [\n'stamina',\n'luck']", 5, "unknown quality \"luck\"");
    refuses("[player]\narea = 'attic'", 2, "\"Elena\" starts in the unknown area \"attic\"");
    refuses("[[area]]\nname = 'a'\ndoors = ['b']", 3, "a door leads to the unknown area \"b\"");
    refuses("\nplayer.portrait = 'me.png'", 2, "choose from knight, ranger, witch, scholar, rogue, goblin");
}

#[test]
fn a_new_house_needs_the_starting_areas() {
    refuses("\n[[area]]\nname = 'a'", 3, "unknown area \"dressing room\"; with a house of your own");
}

#[test]
fn a_faulty_house_is_refused() {
    refuses(&(corridor(2) + "[[area]]\nname = 'island'"), 10, "\"island\" cannot be reached from \"room 0\"");
    refuses(&(corridor(2) + "[[area]]\nname = 'ROOM 1'"), 10, "\"ROOM 1\" is listed twice");
    refuses("[[area]]\nname = 'a'\ndoors = ['A']", 3, "to itself");
    refuses("\n[[area]]\ndoors = []", 2, "missing field `name`");
}

#[test]
fn the_characters_start_apart() {
    refuses("\nplayer.area = 'Study'", 2, "both characters start in the same area, \"study\"");
    refuses("player.area = 'kitchen'\n\nforeign.area = 'kitchen'", 3, "same area");
}

#[test]
fn nobody_starts_defeated() {
    refuses("\ndefeat_at = 100", 2, "\"Elena\" is already defeated");
    refuses(
        "defeat_at = 90\nforeign.qualities = { stamina = 0, patience = 0.4 }",
        2,
        "\"Freddie\" is already",
    );
}

#[test]
fn the_limits_are_exact() {
    assert_eq!(game(&corridor(64), 0).view().house().areas().len(), 64);
    refuses(&corridor(65), 196, "65 areas are over the limit of 64");
    refuses(&corridor(300), 196, "300 areas");

    assert_eq!(game("turns = 1_000_000", 0).view().turn_limit(), 1_000_000);
    for turns in ["1000001", "0", "-3"] {
        refuses(&format!("\nturns = {turns}"), 2, "turns must be from 1 to 1,000,000");
    }
    refuses("\nturns = 99999999999999999999", 2, "too many digits");

    assert_eq!(
        game("player.qualities.stamina = 999920", 0).view().player().qualities().sum(),
        Points::MAX_AT_START
    );
    for points in ["999920.01", "3e6", "1e300"] {
        refuses(&format!("\nplayer.qualities.stamina = {points}"), 2, "1,000,000");
    }
    refuses("\ndefeat_at = 1000000.01", 2, "defeat_at is over the limit of 1,000,000 points");
}

#[test]
fn bad_values_are_refused() {
    for (value, cause) in [
        ("nan", "must be a number"),
        ("-inf", "must be a number"),
        ("-1", "cannot be negative"),
        ("1.005", "at most two decimals"),
        ("'20'", "expected a number"),
    ] {
        refuses(&format!("\ndefeat_at = {value}"), 2, cause);
        refuses(&format!("[player.qualities]\npatience = 1\nstamina = {value}"), 3, cause);
    }
    refuses("[player.qualities]\nstamina = 1\nSTAMINA = 2", 3, "stamina is given twice");
    refuses("\nturns = 2.5", 2, "expected a whole number");
    refuses("\nplayer = 3", 2, "expected a table");
    refuses("\nplayer.name = ' '", 2, "cannot be empty");
    refuses(&format!("\nplayer.name = '{}'", "x".repeat(21)), 2, "at most 20 characters");
    refuses("[[area]]\nname = \"\\u001b[2J\"", 2, "control characters");
}

#[test]
fn deep_nesting_is_refused() {
    assert!(Encounter::parse(&format!("area = {}", "[".repeat(100_000)), 0).is_err());
}

/// Whether `source` gives a game that can be played, or a printable error on one of its lines.
fn is_handled(source: &str) -> bool {
    match Encounter::parse(source, 0) {
        Ok(_) => game(source, 0).play("wait").is_ok(),
        Err(error) => {
            error.line().is_none_or(|line| line <= source.split('\n').count())
                && !error.cause().contains(char::is_control)
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn any_text_is_handled(source in "(?s).{0,200}") {
        prop_assert!(is_handled(&source));
    }

    #[test]
    fn any_damage_to_a_scenario_is_handled(
        start in 0..TOWER.len(),
        length in 0..30usize,
        patch in r#"[0-9.e-]{0,12}|[\[\]{}"=,\n a-z]{0,4}|.{0,3}"#,
    ) {
        let mut source = TOWER.to_owned();
        source.replace_range(start..TOWER.len().min(start + length), &patch);
        prop_assert!(is_handled(&source));
    }
}
