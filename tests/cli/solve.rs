use serde_json::json;

use crate::program::Folder;

const TRAPPED: &str = "1 3 9 2 0 1 0\nP P P\n0 1\n";
const HOPELESS: &str = "# One HP is not enough.\n1 3 9 1 0 1 0\nP P P\n0 1\n";

/// A goblin never leaves the spaceship, and a slow volcano keeps the planet from repeating.
fn guarded(hp: u32) -> Folder {
    let rows = format!("{}\n", "P".repeat(40)).repeat(40);
    Folder::new().with("m", format!("40 40 1000000 {hp} 1 0 1\n{rows}0 39 U\n5 5 999983\n"))
}

#[test]
fn each_result_has_its_json() {
    let folder = Folder::new().with("won", TRAPPED).with("lost", HOPELESS);
    let answer = |args| folder.run(&format!("planet solve --json {args}"), "").answers();
    assert_eq!(
        answer("won"),
        [json!({"result": "win", "moves": "RR", "hp": 1, "oxygen": 6, "optimal": true})]
    );
    assert_eq!(answer("lost"), [json!({"result": "no-win"})]);
    assert_eq!(answer("won --max-states 1"), [json!({"result": "undecided"})]);
}

#[test]
fn each_result_has_its_text() {
    let folder = Folder::new().with("won", TRAPPED).with("lost", HOPELESS).with("cell", "1 1 5 1 0\nP\n");
    let text = |args| folder.run(&format!("planet solve {args}"), "").out;
    assert_eq!(text("won"), "Best win: 2 moves, leaving 1 HP and 6 oxygen.\nRR\n");
    assert_eq!(text("cell"), "Best win: 0 moves, leaving 1 HP and 5 oxygen.\n");
    assert!(text("lost").starts_with("No win: "));
    assert!(text("won --max-states 0").starts_with("Undecided: "));
}

#[test]
fn a_win_that_may_not_be_the_best_says_so() {
    let folder = guarded(2);
    let answer = &folder.run("planet solve m --max-states 50000 --json", "").answers()[0];
    assert_eq!((&answer["result"], &answer["optimal"]), (&json!("win"), &json!(false)));
    assert!(folder.run("planet solve m --max-states 50000", "").out.contains("There may be a better one"));
    assert!(
        folder.run("planet solve m --max-memory 5", "").out.contains("--max-states 40000, or --max-memory 5")
    );
}

#[test]
fn a_bad_map_or_limit_is_refused() {
    let folder = Folder::new().with("bad", "1 2 9 2 0\nP X\n").with("m", TRAPPED);
    folder.run("planet solve bad --json", "").assert_refused("bad:2: unknown letter");
    folder.run("planet solve m --max-states many", "").assert_refused("--max-states");
}

#[test]
fn check_warns_of_a_map_that_cannot_be_won() {
    let folder = Folder::new().with("won", TRAPPED).with("lost", HOPELESS);
    let won = folder.run("planet check won", "");
    assert!(
        won.out.contains("it can be won; 0 warnings\nwon: it is not fair") && won.err.is_empty(),
        "{}",
        won.out
    );
    let lost = folder.run("planet check lost", "");
    assert!(lost.code == 0 && lost.out.contains("it cannot be won; 1 warning\n"), "{}", lost.out);
    assert!(lost.err.starts_with("warning: lost:2: the map cannot be won"), "{}", lost.err);
}

#[test]
fn check_says_when_it_could_not_tell() {
    let run = guarded(1).run("planet check m", "");
    assert!(run.code == 0 && run.out.contains("could not tell"), "{}", run.out);
    assert!(!run.err.contains("cannot be won"), "{}", run.err);
}
