use serde_json::json;

use crate::program::Folder;

/// The record of a resigned game, by way of the bot protocol.
fn record() -> String {
    let played = Folder::new().run("bot battleship --preset small --seed 1", "0 0\nresign\nrecord\n");
    played.out.lines().last().unwrap().to_owned()
}

#[test]
fn an_import_is_listed_replayed_exported_and_deleted() {
    let folder = Folder::new().with("game.json", format!("\u{feff}{}\r\n", record()));
    assert_eq!(folder.run("import game.json", "").out, "1\n");
    let listed = &folder.run("saves --json", "").answers()[0][0];
    let fields = ["save", "game", "name", "status", "moves"].map(|field| &listed[field]);
    assert_eq!(json!(fields), json!([1, "battleship", "Bot", "lost", 2]));
    assert!(folder.run("saves", "").out.contains("1     Battleship, small  Bot   lost    2"));

    let replay = folder.run("replay 1", "").out;
    assert!(
        replay.starts_with("Bot lost battleship:small:1\n    1. 0 0: A ")
            && replay.ends_with("You resign.\n")
    );
    assert_eq!(folder.run("replay --file game.json", "").out, replay);
    assert_eq!(folder.run("review 1 --json", "").answers()[0]["moves"][0]["played"], "0 0");
    assert_eq!(folder.run("export 1", "").answers()[0]["actions"], json!(["0 0", "resign"]));
    assert_eq!(folder.run("scores --json", "").answers(), [json!([])]);

    assert_eq!(folder.run("saves delete 1", "").code, 0);
    for command in ["saves delete 1", "export 1", "replay 1", "review 1", "play --resume 1"] {
        folder.run(command, "").assert_refused("there is no save 1");
    }
}

#[test]
fn exporting_an_unfinished_game_marks_it() {
    let unfinished = record().replace(r#","resign"],"position":2"#, r#"],"position":1"#);
    let folder = Folder::new().with("game.json", unfinished);
    folder.run("import game.json", "");
    assert_eq!(folder.run("saves --json", "").answers()[0][0]["assisted"], false);
    assert_eq!(folder.run("export 1", "").answers()[0]["assisted"], true);
    assert_eq!(folder.run("saves --json", "").answers()[0][0]["assisted"], true);
}

#[test]
fn a_bad_import_is_refused_with_its_cause_and_stores_nothing() {
    let good = record();
    let faults = [
        (good.replace("\"0 0\"", "\"9 9\""), "move 1 of the record"),
        (good.replace("\"version\":1", "\"version\":2"), "newer Fogbound"),
        (good[..40].to_owned(), "game.json:1"),
        (
            r#"{"version":1,"match":{"preset":"small","rounds":1,"seed":"1","seats":[]},"records":[]}"#
                .into(),
            "2 to 8",
        ),
    ];
    for (content, cause) in faults {
        let folder = Folder::new().with("game.json", content);
        folder.run("import game.json", "").assert_refused(cause);
        assert_eq!(folder.run("saves --json", "").answers(), [json!([])]);
    }
}

#[test]
fn a_damaged_database_is_named_and_left_alone() {
    let folder = Folder::new().with("game.json", record());
    std::fs::create_dir(folder.0.path().join("home")).unwrap();
    let folder = folder.with("home/fogbound.db", "precious");
    for command in ["saves", "scores", "import game.json", "export 1", "saves delete 1"] {
        folder.run(command, "").assert_refused("fogbound.db is damaged");
    }
    assert_eq!(std::fs::read(folder.0.path().join("home/fogbound.db")).unwrap(), b"precious");
}
