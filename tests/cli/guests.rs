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
    let token = invite(&server).strip_prefix("https://example.org/play/#/join/").unwrap().to_owned();
    let guests = server.guests.as_ref().unwrap();
    assert_eq!(guests.ask(&format!("GET /saves/{token}?seat=0"), "").1["seat"], 1);

    let shut = "GET /home, GET /saves, GET /saves/1, GET /scores, GET /rivalries, GET /duels, \
                GET /saves/1/events, GET /saves/TOKEN/qr, GET /assistant, GET /portraits/1, POST /export, \
                POST /saves/1/export, POST /saves/TOKEN/export, POST /editor/check, PUT /profile, \
                POST /saves/TOKEN/next, POST /saves/TOKEN/invitation, GET /saves/TOKEN/hint";
    for route in shut.split(", ") {
        assert_eq!(guests.ask(&route.replace("TOKEN", &token), "").0, 404, "{route}");
    }
    folder.run("export 1", "").assert_refused("secrets");

    let rename = |name: &str| guests.ask(&format!("POST /saves/{token}/name"), json!(name)).0;
    assert_eq!([&"x".repeat(21), "player", "Computer (hard)", "Bo"].map(rename), [422, 422, 422, 200]);
}
