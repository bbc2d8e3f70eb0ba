//! `fogbound bot duel`, and the commands on a duel's record.

use serde_json::json;

use crate::program::Folder;

const FLEET: &str = "place 0 0 h 2 0 h 4 0 v\n";

/// Every square of `small`. Those after the end are refused.
fn sweep() -> String {
    (0..64).map(|square| format!("{} {}\n", square / 8, square % 8)).collect()
}

#[test]
fn a_bot_plays_a_whole_duel_and_sees_the_other_fleet_only_at_the_end() {
    let play =
        || Folder::new().run("bot duel --preset small --opponent hard --seed 4", FLEET.to_owned() + &sweep());
    assert_eq!(play().out, play().out);
    let answers = play().answers();
    assert_eq!(
        (&answers[0]["view"]["phase"], &answers[0]["legal"]),
        (&json!("placing"), &json!(["place random"]))
    );
    assert_eq!(answers[1]["view"]["fleet"][2]["orientation"], "vertical");
    let end = answers.iter().position(|answer| answer["status"] != "playing").unwrap();
    assert!(answers[..end].iter().all(|answer| answer.get("secrets").is_none()));
    assert_eq!(answers[end]["secrets"]["ships"].as_array().unwrap().len(), 3);
    assert_eq!(answers[end]["view"]["shots"].as_array().unwrap().len(), end - 1);
}

#[test]
fn a_salvo_is_answered_after_its_last_square() {
    let run = Folder::new().run(
        "bot duel --turns salvo --announce none --seed 1",
        "place random\n0 0\n0 1\n0 1\n0 2\n0 3\n0 4\n",
    );
    let events = run.answers().into_iter().skip(2).map(|answer| answer["events"].as_array().map(Vec::len));
    assert_eq!(events.collect::<Vec<_>>(), [Some(0), Some(0), None, Some(0), Some(0), Some(5)]);
}

#[test]
fn hard_remembers_the_fleet_of_the_game_before() {
    let game = FLEET.to_owned() + &sweep();
    let answers = Folder::new()
        .run("bot duel --preset small --opponent hard --seed 4", format!("{game}new\n{game}"))
        .answers();
    let last = answers.iter().rfind(|answer| answer["status"] == "lost").unwrap();
    assert!(last["view"]["incoming"].as_array().unwrap().len() <= 12, "{last}");
}

#[test]
fn a_duels_record_is_imported_replayed_reviewed_and_exported() {
    let run = Folder::new()
        .run("bot duel --preset small --seed 2", format!("record\n{FLEET}3 3\n4 4\nresign\nrecord\n"));
    let answers = run.answers();
    assert!(answers[1]["error"].as_str().unwrap().contains("after the end"));
    let record = answers.last().unwrap();
    let folder = Folder::new().with("duel.json", record.to_string());
    assert!(folder.run("replay --file duel.json", "").out.contains("Computer (normal): "));
    let review = folder.run("review --file duel.json", "").out;
    assert!(review.contains("The advisor would need") && review.matches("resigned, so").count() == 1);
    assert_eq!(folder.run("import duel.json", "").code, 0);
    assert_eq!(&folder.run("export 1", "").answers()[0], record);
}

#[test]
fn the_flags_of_a_duel_are_refused_elsewhere() {
    Folder::new().run("bot planet --turns salvo", "").assert_refused("only for a duel");
}
