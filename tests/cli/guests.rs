//! `fogbound serve --guests`

use serde_json::json;

use crate::program::Folder;
use crate::server::Server;

/// Starts a duel with a guest, and gives the link.
fn invite(server: &Server) -> String {
    let mut setup = server.ok("GET /duels", "")["setup"].clone();
    setup["opponent"] = json!("guest");
    server.ok("POST /duels", setup)["invitation"]["link"].as_str().unwrap().to_owned()
}

#[test]
fn no_guest_is_taken_unless_that_is_asked_for() {
    let folder = Folder::new();
    let server = folder.serve();
    let mut setup = server.ok("GET /duels", "")["setup"].clone();
    setup["opponent"] = json!("guest");
    let (status, refusal) = server.ask("POST /duels", setup);
    assert!(status == 422 && refusal["error"].as_str().unwrap().contains("--guests"), "{refusal}");
    folder.run("serve --guests 7365", "").assert_refused("an IP address and a port");
    folder.run("serve --port 0 --guests 127.0.0.1:0 --public-url example.org", "").assert_refused("https://");
}

#[test]
fn a_guest_gets_their_duel_and_nothing_else() {
    let folder = Folder::new();
    let server = folder.serve_with("--guests 127.0.0.1:0 --public-url https://example.org/play");
    let link = invite(&server);
    let token = format!("{}-{:032}", link.strip_prefix("https://example.org/play/#/join/").unwrap(), 1);
    let guests = server.guests.as_ref().unwrap();
    assert_eq!(guests.ask(&format!("GET /saves/{token}?seat=0"), "").1["seat"], 1);

    let shut = "GET /home, GET /saves, GET /saves/1, GET /scores, GET /rivalries, GET /duels, \
                GET /saves/1/changes, POST /saves/TOKEN/aside, POST /saves/TOKEN/letters, GET /assistant, GET /portraits/1, POST /export, \
                POST /saves/1/export, POST /saves/TOKEN/export, POST /editor/check, PUT /profile, \
                POST /saves/TOKEN/next, POST /saves/TOKEN/invitation, GET /saves/TOKEN/hint";
    for route in shut.split(", ") {
        assert_eq!(guests.ask(&route.replace("TOKEN", &token), "").0, 404, "{route}");
    }
    folder.run("export 1", "").assert_refused("secrets");

    let rename = |name: &str| guests.ask(&format!("POST /saves/{token}/name"), json!(name)).0;
    assert_eq!([&"x".repeat(21), "player", "Computer (hard)", "Bo"].map(rename), [422, 422, 422, 200]);
}

#[test]
fn a_host_who_comes_back_without_guests_is_told_the_command() {
    let folder = Folder::new();
    let server = folder.serve_with("--guests 127.0.0.1:0 --public-url https://example.org/play");
    let command =
        format!("--guests {} --public-url https://example.org/play/", server.guests.as_ref().unwrap().0);
    invite(&server);
    server.play(&server.ok("GET /saves/1", ""), "place random");
    drop(server);

    let shown = folder.serve().ok("GET /saves/1", "");
    assert_eq!(shown["heading"], "Waiting for Guest");
    assert!(shown["invitation"]["words"].as_str().unwrap().contains(&command), "{}", shown["invitation"]);
}
