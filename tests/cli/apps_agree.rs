//! What the application layer decides, seen through the terminal, the server and the commands.

use serde_json::{Value, json};

use crate::program::Folder;

const MATCH: &str = include_str!("fixtures/match-1.json");

fn listed(folder: &Folder, field: &str) -> Vec<Value> {
    folder.run("saves --json", "").answers()[0]
        .as_array()
        .unwrap()
        .iter()
        .map(|save| save[field].clone())
        .collect()
}

#[test]
fn an_unfinished_match_withholds_its_ids() {
    let (folder, seats) =
        (Folder::new(), json!([{ "name": "Ann", "computer": false }, { "name": "Bo", "computer": false }]));
    let server = folder.serve();
    let shown = server.ok("POST /matches", json!({ "preset": "small", "rounds": 1, "seats": seats }));
    let told = [
        server.play(&server.play(&shown, "0 0").1, "0 0").1.to_string(),
        server.ok("GET /saves/1/games/1/positions/0", "").to_string(),
        folder.run("replay 1", "").out,
        folder.open("replay 1").click("Bo's ocean").wait_for("replay").text(),
    ];
    assert!(told.iter().all(|told| told.contains("Bo") && !told.contains("battleship:")), "{told:?}");
}

#[test]
fn starting_an_unfinished_level_resumes_it() {
    let folder = Folder::new();
    let start = || folder.open("play battleship --seed 5 --name Bo");
    start().wait_for("Fleet").press("\r").wait_for("at (5, 5)").press("q").finish();
    start().wait_for("You had not finished").wait_for("at (5, 5)").press("q").finish();
    let mut app = folder.open("");
    for _ in 0..2 {
        app.click("All daily levels").wait_for("Today's levels").press("\r").wait_for("Oxygen").press("\x1b");
    }
    let server = folder.serve();
    for level in [json!({ "game": "planet", "preset": "lesson-6" }), json!({ "id": "planet:lesson-6:1" })] {
        assert_eq!(server.ok("POST /saves", level)["save"], "3");
    }
    folder
        .open("play planet --preset lesson-6 --seed 2")
        .wait_for("Oxygen")
        .press("x")
        .wait_for("Resign")
        .press("y")
        .wait_for("You lose");
    assert_eq!(
        (listed(&folder, "assisted"), &listed(&folder, "status")[0]),
        (vec![json!(false); 3], &json!("lost"))
    );
    folder.open("play planet --preset lesson-6 --seed 3").wait_for("assisted");
}

#[test]
fn seeing_a_levels_secrets_marks_the_other_games_of_it() {
    let record = Folder::new()
        .run("bot battleship --seed 5", "resign\nrecord\n")
        .out
        .lines()
        .last()
        .unwrap()
        .to_owned();
    let by_command = |folder: &Folder| assert_eq!(folder.run("import game.json", "").code, 0);
    let by_server = |folder: &Folder| drop(folder.serve().ok("POST /imports", &record));
    for see in [&by_command as &dyn Fn(&Folder), &by_server] {
        let folder = Folder::new().with("game.json", &record);
        let mut app = folder.open("play battleship --seed 5 --name Bot");
        assert!(!app.wait_for("Fleet").text().contains("assisted"));
        see(&folder);
        app.wait_for("Bot · assisted");
    }
}

#[test]
fn a_drawn_id_waits_for_the_end_or_for_sharing() {
    let folder = Folder::new();
    let mut app = folder.open("play battleship --preset small");
    assert!(!app.wait_for("s share").text().contains("battleship:"));
    let shown = folder.serve().ok("GET /saves/1", "");
    let id = shown["game"]["id"].as_str().unwrap();
    assert_eq!((&shown["game"]["shows_id"], listed(&folder, "id")), (&json!(false), vec![json!(id)]));
    assert!(
        !folder.run("replay 1", "").out.contains(id)
            && !folder.open("").pick_from_home("Saved games").wait_for("Started").text().contains(id)
    );
    app.press("s")
        .wait_for(id)
        .press("x")
        .wait_for("Resign")
        .press("y")
        .wait_for(&format!("Battleship · {id}"));
}

#[test]
fn a_deleted_save_is_gone_from_every_window() {
    let folder = Folder::new();
    let server = folder.serve();
    let shown = server.ok("POST /saves", json!({ "game": "battleship" }));
    let mut app = folder.open("play --resume 1");
    app.wait_for("Fleet");
    assert_eq!(folder.run("saves delete 1", "").code, 0);
    assert_eq!([server.ask("GET /saves/1", "").0, server.play(&shown, "0 0").0], [404, 404]);
    app.wait_for("deleted").press("\rq").finish();
    assert_eq!(listed(&folder, "save"), [] as [Value; 0]);
}

#[test]
fn an_imported_match_is_checked_against_its_terms_and_marked() {
    let mut forged: Value = serde_json::from_str(MATCH).unwrap();
    forged["match"]["preset"] = "standard".into();
    let folder = Folder::new().with("forged.json", forged.to_string()).with("match.json", MATCH);
    let server = folder.serve();
    folder.run("import forged.json", "").assert_refused("not those of its preset");
    assert_eq!(server.ask("POST /imports", forged).0, 422);

    folder.run("import match.json", "");
    assert!(
        folder.run("saves", "").out.ends_with("imported\n")
            && server.ok("GET /saves", "")["saves"][0]["imported"] == true
    );
    folder.open("").pick_from_home("Saved games").wait_for("imported");
}

#[test]
fn a_restart_at_the_start_is_refused_and_is_no_help() {
    let folder = Folder::new();
    let answers = folder.run("bot planet --preset lesson-1", "restart\nresign\nrecord\n").answers();
    assert_eq!(
        (&answers[1]["error"], &answers[3]["assisted"]),
        (&json!("the game is at its start already"), &json!(false))
    );
    folder.open("play planet --preset lesson-1").wait_for("Oxygen").press("b").wait_for("at its start");
    let server = folder.serve();
    let order = json!({ "version": server.ok("GET /saves/1", "")["version"], "order": "restart" });
    assert_eq!(
        (server.ask("POST /saves/1/orders", order).0, listed(&folder, "assisted")),
        (422, vec![json!(false)])
    );
}

#[test]
fn a_name_must_be_visible_and_is_one_however_it_is_spelled() {
    let folder = Folder::new();
    let server = folder.serve();
    folder.run("play planet --name \u{200b}", "").assert_refused("can be seen");
    assert_eq!(server.ask("PUT /profile", json!({ "name": "\u{3164}" })).0, 422);
    folder.open("").pick_from_home("Name").wait_for("Your name").press("\u{2800}\r").wait_for("can be seen");

    assert_eq!(server.ok("PUT /profile", json!({ "name": "Zoe\u{308}" }))["name"], "Zoë");
    server.ok("POST /saves", json!({ "id": "planet:easy:1" }));
    folder.open("play --id planet:easy:1 --name ZOE\u{308}").wait_for("Oxygen");
    assert_eq!(listed(&folder, "name"), ["Zoë"]);
}

#[test]
fn naming_yourself_offers_to_keep_your_games_and_names_your_character() {
    let folder = Folder::new();
    let mut app = folder.open("play planet --preset lesson-1");
    app.follow_hints()
        .press("\x1b")
        .click("Encounter")
        .wait_for("classic")
        .press("\r")
        .wait_for("@ Elena")
        .press("\x1b");
    app.pick_from_home("Name")
        .click("Rename me")
        .wait_for("Your name")
        .press("Ann\r")
        .click("Lessons")
        .wait_for("✓")
        .press("\x1b");
    assert!(!app.click("Continue").wait_for("@ Ann").text().contains("Elena"));
    assert_eq!(folder.run("scores --json", "").answers()[0][0]["name"], "Ann");

    let server = folder.serve();
    assert_eq!(server.ok("GET /saves/2", "")["game"]["character"], "Ann");
    let portrait = server.ok("POST /portraits", "GIF89a\x01\0\x01\0\0\0\0;");
    server.ok("PUT /profile", json!({ "name": "Ann", "portrait": portrait }));
    server.ok("PUT /profile", json!({ "name": "Bo", "portrait": "witch" }));
    assert!(
        server.ok("GET /home", "")["unfinished"]["label"].as_str().unwrap().starts_with("Ann's Encounter")
    );
    folder.open("").wait_for("Ann's Encounter");
    assert_eq!(
        server.ok("PUT /profile", json!({ "name": "Ann", "portrait": "witch" }))["portrait"],
        portrait
    );
}

#[test]
fn the_terminal_app_changes_to_someone_else_and_joins_two_players() {
    let folder = Folder::new();
    let mut app = folder.open("play planet --preset lesson-1 --name Ann");
    app.follow_hints()
        .press("\x1b")
        .pick_from_home("Name")
        .click("Someone else")
        .wait_for("Their name")
        .press("Bo\r");
    app.click("Encounter").wait_for("classic").press("\r").wait_for("@ Bo").press("\x1b");
    app.pick_from_home("Name")
        .click("Join Ann (1 game)")
        .click("Yes, that is me")
        .click("Lessons")
        .wait_for("✓");
    assert_eq!(folder.run("scores --json", "").answers()[0][0]["name"], "Bo");
}
