use serde_json::json;

use crate::program::Folder;

/// A folder whose `game.json` is the record after `moves`.
fn recorded(level: &str, moves: &str) -> Folder {
    let folder = Folder::new().with("map.txt", "3 3 20 2 1\nPPP\nPPP\nPPP\n0 0 DU");
    let run = folder.run(&format!("bot {level}"), format!("{moves}\nresign\nrecord\n"));
    folder.with("game.json", run.out.lines().last().unwrap())
}

#[test]
fn a_review_shows_the_turning_point_and_the_better_move() {
    let folder = recorded("planet --file map.txt", "U\nD\nR\nR\nU\nU");
    insta::assert_snapshot!(folder.run("review --file game.json", "").out);
    let review = folder.run("review --file game.json --json", "").answers().remove(0);
    assert_eq!((&review["turning_point"], &review["moves"][0]["better"]), (&json!(1), &json!("R")));
    assert_eq!((&review["accuracy"], &review["moves"][2]["loss"]), (&json!(4.0 / 6.0), &json!(0.0)));
}

#[test]
fn in_every_game_a_hint_marks_the_record_and_loses_nothing() {
    for game in ["planet", "battleship --preset small", "encounter"] {
        let level = format!("{game} --seed 3");
        let hint = Folder::new().run(&format!("bot {level}"), "hint").answers().remove(1);
        assert!(hint["why"].as_str().unwrap().ends_with('.'), "{hint}");
        let folder = recorded(&level, &format!("hint\n{}", hint["hint"].as_str().unwrap()));
        assert!(
            std::fs::read_to_string(folder.0.path().join("game.json")).unwrap().contains("\"assisted\":true")
        );
        let review = folder.run("review --file game.json --json", "").answers().remove(0);
        assert_eq!((&review["accuracy"], &review["turning_point"]), (&json!(1.0), &json!(null)));
    }
}

#[test]
fn unfinished_and_damaged_records_are_refused() {
    let folder = recorded("planet --file map.txt", "U");
    let record = std::fs::read_to_string(folder.0.path().join("game.json")).unwrap();
    for (text, cause) in [
        (record.replace("\"position\":2", "\"position\":1"), "has not ended"),
        (record.replace("[\"U\"", "[\"L\""), "bad.json: move 1 of the record"),
        (record[..40].to_owned(), "bad.json:1: this is not a whole Fogbound record"),
    ] {
        Folder::new().with("bad.json", text).run("review --file bad.json", "").assert_refused(cause);
    }
}

#[test]
fn waiting_in_a_game_that_is_won_anyway_lowers_the_accuracy() {
    let folder =
        recorded("encounter --preset classic --seed 1", &format!("set 0 100 0 0 0{}", "\nwait".repeat(30)));
    let review = folder.run("review --file game.json --json", "").answers().remove(0);
    assert!(
        review["moves"][29]["value"].as_f64() > Some(0.99) && review["accuracy"].as_f64() < Some(0.6),
        "{review}"
    );
}
