use serde_json::{Value, json};

use crate::program::Folder;

const POND: &str = "rows = 2\ncols = 4\nship = [{ name = 'Old Tub', size = 3 }, { name = 'Raft', size = 1 }]";

fn pond(shots: &str) -> Folder {
    Folder::new().with("pond.toml", POND).with("shots.txt", shots)
}

fn odds(folder: &Folder, args: &str) -> Value {
    folder.run(&format!("battleship odds --json {args}"), "").answers().remove(0)
}

#[test]
fn the_standard_ocean_is_the_default() {
    let odds = odds(&Folder::new(), "");
    assert_eq!((&odds["exact"], &odds["layouts"]), (&json!(true), &json!(30_093_975_536u64)));
    assert_eq!((&odds["cells"][0][0], &odds["best"]), (&json!(2_407_483_864u64), &json!([4, 4])));
}

#[test]
fn json_has_every_count_and_no_best_square_at_the_end() {
    let after = |shots| odds(&pond(shots), "--file pond.toml --shots shots.txt");
    let cells = [[0, 4, 4, 4], [1, 1, 1, 1]];
    assert_eq!(
        after("0 0 miss\n0 1 hit"),
        json!({"exact": true, "layouts": 4, "cells": cells, "best": [0, 2]})
    );
    assert_eq!(after("0 0 hit\n0 1 hit\n0 2 sunk old tub\n1 1 sunk Raft")["best"], Value::Null);
}

#[test]
fn a_piped_heat_map_is_plain_text() {
    let run = pond("0 0 miss\n0 1 hit").run("battleship odds --file pond.toml --shots shots.txt", "");
    insta::assert_snapshot!(run.out, @r"
    Chance of a ship on each square, in percent

          0    1    2    3
      0   o    X  [!!]  !!
      1  25   25   25   25

        [ ] best   o miss   X hit   # sinking hit   . no layout   !! every layout

    Layouts: 4, counted exactly
    Afloat:  Old Tub 3, Raft 1
    Best:    (0, 2), with a ship in 4 of the layouts (100%)
    ");
}

#[test]
fn an_estimate_says_so_and_counts_its_samples() {
    let folder =
        Folder::new().with("lake.toml", "rows = 12\ncols = 12\nship = [{ name = 'Ark', size = 12 }]");
    let odds = odds(&folder, "--file lake.toml");
    let counts = odds["cells"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
    assert_eq!(odds["exact"], false);
    assert_eq!(
        counts.map(|count| count.as_u64().unwrap()).sum::<u64>(),
        12 * odds["layouts"].as_u64().unwrap()
    );
    assert!(folder.run("battleship odds --file lake.toml", "").out.contains("this is an estimate"));
}

#[test]
fn a_refusal_names_the_file_at_fault() {
    let boats =
        |count| (0..count).map(|boat| format!("[[ship]]\nname = 'B{boat}'\nsize = 1\n")).collect::<String>();
    let crowded = |count| format!("rows = 3\ncols = 3\ntouching = false\n{}", boats(count));
    let folder = pond("0 1 miss\n\n1 2 miss\n0 0 hit")
        .with("five.toml", crowded(5))
        .with("six.toml", crowded(6))
        .with("bad.toml", "rows = 2\ncols = 40")
        .with("roomy.toml", format!("rows = 1\ncols = 7\n{}", boats(6)))
        .with("two.txt", "0 0 miss\n0 1 miss");
    for (args, cause) in [
        ("--file pond.toml --shots shots.txt", "shots.txt:1: the shots cannot all be true"),
        ("--file five.toml --shots two.txt", "five.toml: no layout of the fleet fits"),
        ("--file six.toml", "six.toml: no layout of the fleet fits"),
        ("--file roomy.toml --shots two.txt", "two.txt:2: the shots cannot all be true"),
        ("--file bad.toml", "bad.toml:2: "),
        ("--shots missing.txt", "missing.txt: "),
        ("--preset huge", "\"huge\""),
        ("--preset small --file pond.toml", "cannot be used with"),
    ] {
        folder.run(&format!("battleship odds {args}"), "").assert_refused(cause);
    }
}

#[test]
fn shots_come_from_a_pipe_and_are_answered_in_their_notation() {
    let run = Folder::new().run("battleship odds --shots -", "A1 hit\nA2 miss\n");
    assert!(run.out.contains("Best:    B1,") && run.out.contains("\n  J "), "{}", run.out);
    let run = Folder::new().run("battleship odds --shots - --from 1", "1 1 hit\n1 2 miss\n10 10 miss");
    assert!(run.out.contains("Best:    (2, 1),"), "{}", run.out);
    assert!(Folder::new().run("battleship odds", "").err.contains("No shots were given"));
}

#[test]
fn shots_that_fit_only_without_announcements_say_so() {
    let shots = "0 0 hit\n0 1 hit\n0 2 miss\n1 0 miss\n1 1 miss";
    Folder::new().run("battleship odds --shots -", shots).assert_refused("--announce none");
    assert!(
        Folder::new().run("battleship odds --shots - --announce none", shots).out.contains("counted exactly")
    );
}

#[test]
fn each_repair_in_the_json_makes_the_shots_fit() {
    let (args, shots) = (
        "battleship odds --announce sunk-outline --shots - --json",
        ["A1 hit", "A2 hit", "A3 miss", "B1 miss"],
    );
    let refused = Folder::new().run(args, shots.join("\n"));
    let answer: serde_json::Value = serde_json::from_str(&refused.out).unwrap();
    assert_eq!((refused.code, &answer["repairs"][0]["answer"]), (2, &"sunk A1 to A2".into()));
    for repair in answer["repairs"].as_array().unwrap() {
        let square = format!(
            "{}{}",
            char::from(b'A' + repair["row"].as_u64().unwrap() as u8),
            repair["col"].as_u64().unwrap() + 1
        );
        let mended = format!("{square} {}", repair["answer"].as_str().unwrap());
        let shots = shots.map(|shot| if shot.starts_with(&square) { &mended } else { shot });
        assert_eq!(Folder::new().run(args, shots.join("\n")).code, 0, "{repair}");
    }
}

#[test]
fn every_kind_of_file_in_another_encoding_is_refused_with_its_line() {
    let folder = Folder::new().with("file", b"# Zo\xeb\nname = \"Zo\xeb\"");
    for command in
        ["battleship odds --file", "battleship odds --shots", "planet check", "tournament", "import"]
    {
        folder
            .run(&format!("{command} file"), "")
            .assert_refused("file:2: this line has a character that could not be read");
    }
}
