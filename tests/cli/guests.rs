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
    assert_eq!(guests.ask(&format!("GET /duels/{token}?side=one"), "").1["side"], "two");

    let shut = "GET /home, GET /saves, GET /saves/1, GET /scores, GET /rivalries, GET /duels, GET /duels/1, \
                GET /duels/1/events, GET /duels/TOKEN/qr, GET /assistant, GET /portraits/1, POST /export, \
                POST /saves/1/export, POST /saves/TOKEN/export, POST /editor/check, PUT /profile, \
                POST /duels/TOKEN/rematch, DELETE /duels/TOKEN/invitation";
    for route in shut.split(", ") {
        assert_eq!(guests.ask(&route.replace("TOKEN", &token), "").0, 404, "{route}");
    }
    folder.run("export 1", "").assert_refused("fleet");

    let rename = |name: &str| {
        let order = json!({ "version": "0", "order": "name", "name": name });
        guests.ask(&format!("POST /duels/{token}/orders"), order).0
    };
    assert_eq!([&"x".repeat(21), "player", "Computer (hard)", "Bo"].map(rename), [422, 422, 422, 200]);
}
