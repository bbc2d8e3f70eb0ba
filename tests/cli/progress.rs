//! Stars, statistics and puzzles, in the terminal app and as commands.

use insta::assert_snapshot;
use serde_json::json;

use crate::program::Folder;

#[test]
fn a_mistake_shows_in_the_statistics_and_becomes_a_puzzle() {
    let folder = Folder::new();
    assert!(folder.run("stats", "").out.starts_with("No finished games yet."));
    let mut app = folder.open("play planet --preset lesson-7");
    app.wait_for("Oxygen").press("kllk").wait_for("mistakes").press("\x1b");
    app.pick_from_home("Statistics").wait_for("1 game, 0 won").press("c").wait_for("Mon").press("\x1b");
    app.wait_for("Saved games")
        .press("\x1b[H")
        .wait_for("1 from your mistakes")
        .click("Puzzles")
        .click("Next puzzle");
    assert_snapshot!(app.wait_for("move 4 of your save 1").press("i").wait_for("right answer").text());
    app.press("\r").wait_for("planet:puzzle-1:").press("q").finish();

    let line = &folder.run("stats --json", "").answers()[0][0];
    let figures = ["preset", "games", "wins", "win_rate", "accuracy", "over_par"].map(|field| &line[field]);
    assert_eq!(json!(figures), json!(["lesson-7", 1, 0, 0.0, 0.5, null]));
    let kind = line["mistakes"][0][0].as_str().unwrap();
    assert!(folder.run("stats --review-all", "").out.contains(kind));
}

#[test]
fn a_puzzle_takes_a_wrong_answer_and_then_a_right_one() {
    let folder = Folder::new();
    let mut app = folder.open("play --id battleship:puzzle-1:42");
    app.wait_for("sure hit").press("\r").wait_for("Choose a square that has");
    app.press("l\r").wait_for("Not that one").press("hh\r").wait_for("Right!").wait_for("missed this puzzle");
    assert_eq!(folder.open("puzzle planet:normal:1").wait_for_shell("is not a puzzle's ID").finish(), 2);
}

#[test]
fn an_encounter_puzzle_offers_only_what_can_answer_it() {
    let folder = Folder::new();
    let mut app = folder.open("puzzle encounter:puzzle-1:42");
    assert_snapshot!(app.wait_for("show an answer").text());
    let editing = app.press("w1\r").wait_for("cancel").text();
    assert!(!editing.contains("Go to") && !editing.contains("Wait"), "{editing}");
}
