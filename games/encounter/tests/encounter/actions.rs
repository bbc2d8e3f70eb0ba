use fogbound_encounter::Action;
use proptest::prelude::*;

use crate::games::{area_of, game, placed, qualities};

fn listed(scenario: &str) -> Vec<String> {
    game(scenario, 0).legal().iter().map(Action::to_string).collect()
}

#[test]
fn an_area_is_the_rest_of_the_line_in_any_case() {
    let mut game = game("player.area = 'courtyard'", 0);
    game.play("  GO\tDressing   ROOM ").unwrap();
    assert_eq!(area_of(game.view().player()), "dressing room");
}

#[test]
fn an_allocation_need_not_be_listed() {
    let mut game = game("", 0);
    game.play("set 0.5 0 33.33 66.17 0").unwrap();
    assert_eq!(game.view().player().qualities(), qualities("0.5 0 33.33 66.17 0"));
}

#[test]
fn each_refusal_names_its_cause_and_takes_no_turn() {
    let mut game = game("", 0);
    for (action, cause) in [
        ("dance", "\"dance\" is not an action"),
        ("go", "written \"go AREA\""),
        ("go attic", "there is no area \"attic\""),
        ("go \x1b[2J", "there is no area \"\\u{1b}[2J\""),
        ("go Study", "no door leads from \"dressing room\" to \"study\""),
        ("go dressing room", "you are already in \"dressing room\""),
        ("wait here", "written \"wait\""),
        ("adjust stamina", "written \"adjust QUALITY VALUE\""),
        ("adjust luck 5", "unknown quality \"luck\"; choose from concentration, stamina"),
        ("adjust stamina 100.01", "only 100 points"),
        ("adjust stamina -1", "cannot be negative"),
        ("adjust stamina 1.234", "at most two decimals"),
        ("adjust stamina NaN", "must be a number"),
        ("set 25 25 25 25", "written \"set CONCENTRATION"),
        ("set 20 20 20 20 20 0", "written \"set CONCENTRATION"),
        ("set 20 20 20 20 19.99", "add up to your 100 points"),
        ("set 40000000 40000000 0 0 0", "add up to your 100 points"),
        ("set 99.6 0.4 0 0 0", "stamina must be 0 or at least 0.5, not 0.4"),
        ("set 100 0 0 0 0.4", "strength must be 0 or at least 0.5"),
    ] {
        let refusal = game.play(action).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{action}: {refusal}");
    }
    assert_eq!(game.view().turn(), 0);
}

#[test]
fn the_list_has_moves_waiting_and_the_useful_allocations() {
    let expected = [
        "go courtyard",
        "go dungeon",
        "wait",
        "set 100 0 0 0 0",
        "set 0 100 0 0 0",
        "set 0 0 100 0 0",
        "set 0 0 0 100 0",
        "set 0 0 0 0 100",
        "set 0 50 0 0 50",
        "set 50 50 0 0 0",
        "set 0 50 0 50 0",
        "set 49.99 0 50.01 0 0",
        "set 0 49.99 50.01 0 0",
        "set 0 0 50.01 49.99 0",
        "set 0 0 50.01 0 49.99",
    ];
    assert_eq!(listed(""), expected);
}

#[test]
fn the_list_leaves_out_repeats_and_what_the_player_has() {
    let scenario = "defeat_at = 0\n".to_owned() + &placed("player", "kitchen", "0.9 0 0 0 0");
    assert_eq!(
        listed(&scenario),
        ["go courtyard", "wait", "set 0 0.9 0 0 0", "set 0 0 0.9 0 0", "set 0 0 0 0.9 0", "set 0 0 0 0 0.9"]
    );
}

proptest! {
    #[test]
    fn any_text_is_refused_printably_or_takes_one_turn(
        typed in "(go|wait|adjust|adjust stamina|set|.)( ([0-9.-]{1,12}|.{0,9})){0,6}",
    ) {
        let mut game = game("", 0);
        match game.play(&typed).map(drop) {
            Ok(()) => prop_assert_eq!(game.view().turn(), 1),
            Err(refusal) => prop_assert!(!refusal.to_string().contains(char::is_control)),
        }
    }
}
