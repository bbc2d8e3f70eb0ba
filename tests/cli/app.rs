//! The terminal app, played through a pseudo-terminal.

use insta::assert_snapshot;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};

use crate::program::Folder;
use crate::terminal::{DOWN, END, RIGHT, Terminal, UP};

fn saves(folder: &Folder) -> Vec<Value> {
    let listed = folder.run("saves --json", "").answers().remove(0);
    let brief =
        |save: &Value| json!([save["save"], save["game"], save["status"], save["moves"], save["assisted"]]);
    listed.as_array().unwrap().iter().map(brief).collect()
}

fn signal(terminal: &Terminal, signal: Signal) {
    kill(Pid::from_raw(terminal.child.process_id().unwrap().cast_signed()), signal).unwrap();
}

#[test]
fn strange_planet_from_the_home_screen_to_its_review() {
    let folder = Folder::new();
    let mut app = folder.open("");
    assert_snapshot!("home", app.wait_for("Lessons").text());
    app.pick_from_home("Name").wait_for("Your name").press("Zoë\r").wait_for("Change your name");
    app.click("Game ID").wait_for("Paste a link").press("planet:huge:1\r").wait_for("There is no preset");
    app.press("\x7f\x7f\x7f\x7f\x7f\x7f\x1b[200~normal:7\n\x1b[201~\r");
    assert_snapshot!("planet", app.wait_for("Oxygen").text());
    app.press("h").wait_for("That move leads off");
    assert_snapshot!("planet_won", app.follow_hints().text());
    assert_snapshot!("review", app.press("v").wait_for("Accuracy 100%").text());
    app.press(RIGHT)
        .press(RIGHT)
        .wait_for("Move 2 of")
        .press("h")
        .wait_for("Move 1 of")
        .press(END)
        .wait_for("spaceship");
    app.press("\x1b").wait_for("You win").press("\x1b").pick_from_home("Scores");
    assert_snapshot!("scores", app.wait_for("Zoë").wait_for("(assisted)").text());
    assert_snapshot!("help", app.press("?").wait_for("On this screen").text());
    assert_eq!(app.press("q").finish(), 0);
}

#[test]
fn battleship_to_its_end() {
    let folder = Folder::new();
    let mut app = folder.open("play battleship --preset small --seed 3 --name Ann");
    app.wait_for("Fleet").press("\r\r").wait_for("(4, 4) has been attacked").press(UP).press("h ");
    assert_snapshot!("battleship", app.wait_for("at (3, 3)").press("oy").wait_for("in percent").text());
    assert_snapshot!("battleship_won", app.follow_hints().text());
    assert_eq!(saves(&folder)[0][2], "won");
}

#[test]
fn encounter_to_its_end() {
    let folder = Folder::new();
    let mut app = folder.open("play --id encounter:normal:2");
    app.wait_for("House").press("a").press(DOWN).press("60.5");
    assert_snapshot!("encounter_editor", app.wait_for("60.5_").text());
    app.press("\r").wait_for("29/30");
    while !app.text().contains("Engagement in") {
        app.follow_hint().wait_for("i hint");
    }
    assert_snapshot!("encounter_report", app.text());
    app.follow_hints().wait_for("You win");
}

#[test]
fn a_match_is_played_resumed_exported_and_imported_as_one() {
    let folder = Folder::new();
    let mut app = folder.open("");
    app.click("Match").click("Ocean").click("Add a person").wait_for("Name:").press("Bo\r");
    assert_snapshot!("match_setup", app.wait_for("3. Bo").text());
    app.click("Start the match")
        .wait_for("Player, it is your turn")
        .press("i")
        .wait_for("A match allows no hint");
    app.press("\r").wait_for("Bo, it is your turn");
    signal(&app, Signal::SIGKILL);

    let mut app = folder.open("play --resume 1");
    app.wait_for("Bo, it is your turn").press("x").wait_for("Bo, resign").press("y").wait_for("resigned");
    // Player sinks the fleet that the export shows, without another miss.
    let records = &folder.run("export 1", "").answers()[0]["records"];
    let mut hits = 0;
    for ship in records[0]["level"]["ships"].as_array().unwrap() {
        let [row, col, size] = ["row", "col", "size"].map(|field| ship[field].as_u64().unwrap() as usize);
        let squares = (0..size).map(|along| {
            if ship["orientation"] == "vertical" { (row + along, col) } else { (row, col + along) }
        });
        for (row, col) in squares.filter(|&square| square != (4, 4)) {
            app.wait_for("Player, it is your turn");
            app.press(
                &["h".repeat(8), "k".repeat(8), "j".repeat(row), "l".repeat(col), "\r".into()].concat(),
            );
            hits += 1;
            app.wait_for(&format!("Player: A hit at ({row}, {col})"));
        }
    }
    // The figures beside the board have a name, and the review offers each player.
    assert!(app.wait_for("3. Bo").text().lines().next().unwrap().contains("Player"));
    app.press("v").click("Computer's ocean").wait_for("Computer finished");
    assert_eq!(folder.run("export 1", "").answers()[0]["records"][0]["position"], hits + 1);

    let exported = folder.run("export 1", "").out;
    let folder = folder.with("match.json", &exported);
    assert_eq!(folder.run("import match.json", "").out, "2\n");
    assert_eq!(folder.run("export 2", "").out, exported);
    assert_eq!(folder.run("review 2 --json", "").answers()[0][2]["name"], "Bo");
    let review = folder.run("review 2", "").out;
    assert!(review.starts_with("Player finished battleship:") && !review.contains(" won "), "{review}");
    assert!(review.lines().last().unwrap().contains(" win"), "{review}");
    assert_eq!(saves(&folder).len(), 2);
}

#[test]
fn a_killed_game_resumes_where_it_was() {
    let folder = Folder::new();
    let mut app = folder.open("play planet --preset lesson-1");
    app.wait_for("Round 0").press("k").wait_for("Round 1").press("mk\rm").wait_for("F").press("j");
    let before = app.wait_for("Round 2").text();
    signal(&app, Signal::SIGKILL);
    assert_eq!(saves(&folder), [json!([1, "planet", "playing", 2, false])]);
    assert_eq!(folder.open("").click("Continue").wait_for("Round 2").text(), before);
}

#[test]
fn a_new_game_leaves_the_old_one_and_another_window_keeps_up() {
    let folder = Folder::new();
    let mut first = folder.open("play battleship --seed 1");
    first.wait_for("Fleet");
    let mut second = folder.open("play --resume 1");
    second.wait_for("Fleet").press("\r");
    first.wait_for("at (5, 5)").press("n").click("flotilla").wait_for("Flagship");
    let playing = |save, moves| json!([save, "battleship", "playing", moves, false]);
    assert_eq!(saves(&folder), [playing(2, 0), playing(1, 1)]);
    first
        .press("\x1b")
        .pick_from_home("Saved games")
        .wait_for("2 games")
        .press("d")
        .wait_for("Delete save 2")
        .press("y");
    first.wait_for("1 game");
}

#[test]
fn a_large_map_scrolls_and_the_window_can_be_resized() {
    let folder = Folder::new().with("wide.txt", format!("2 200 999 1 0\n{0}\n{0}\n", "P".repeat(200)));
    let mut app = folder.open("play planet --file wide.txt");
    app.wait_for("Oxygen").press(&"l".repeat(120)).wait_for("You are at (1, 120)");
    assert!(app.text().contains('@') && app.text().contains('←'));
    app.resize(79, 24).wait_for("too small").press("l").resize(120, 40).wait_for("Oxygen");
    assert_eq!(app.text().lines().last().map(|line| line.contains("q quit")), Some(true));
}

#[test]
fn no_color_and_ascii_are_honoured() {
    let folder = Folder::new();
    let mut app = folder.open_with("--ascii play planet --preset hard --seed 1", &[("NO_COLOR", "1")]);
    assert_snapshot!("planet_ascii", app.wait_for("Oxygen").text());
    app.press("?")
        .wait_for("On the map")
        .press("\x1b")
        .wait_for("Oxygen")
        .press("\x1b")
        .click("Match")
        .wait_for("Ocean");
    let written = String::from_utf8(app.bytes.clone()).unwrap();
    assert!(written.is_ascii() && !written.contains("38;5") && !written.contains("48;5"));
}

#[test]
fn the_terminal_is_restored_however_it_ends() {
    let endings: [fn(&mut Terminal); 3] =
        [|app| _ = app.press("q"), |app| _ = app.press("\x03"), |app| signal(app, Signal::SIGTERM)];
    for end in endings {
        let folder = Folder::new();
        let mut app = folder.open("");
        assert!(app.wait_for("Lessons").screen().alternate_screen());
        end(&mut app);
        assert_eq!(app.finish(), 0);
        let screen = app.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}

#[test]
fn closing_the_window_ends_the_program() {
    let folder = Folder::new();
    let mut app = folder.open("");
    app.wait_for("Lessons");
    let mut program = app.hang_up();
    let has_ended = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        program.try_wait().unwrap().is_some()
    });
    let _ = program.kill();
    assert!(has_ended);
}

#[test]
fn play_goes_on_when_saving_fails() {
    let folder = Folder::new().with("home", "a file where the folder should be");
    let mut app = folder.open("");
    app.wait_for("Games are not being saved").click("Lessons").wait_for("First steps").press("\r");
    app.wait_for("NOT SAVED").press("k").wait_for("Round 1").wait_for("Not saved");
}

#[test]
fn without_a_terminal_it_says_what_to_use_and_saves_nothing() {
    let folder = Folder::new();
    folder.run("", "").assert_refused("fogbound bot");
    folder.run("play planet", "").assert_refused("needs a terminal");
    assert_eq!(saves(&folder), [] as [Value; 0]);
}

#[test]
fn a_friends_link_opens_with_its_score_to_beat() {
    let sender = Folder::new();
    sender.open("play planet --preset lesson-1 --name Ann").wait_for("Oxygen").follow_hints();
    let link = sender.run("link 1 --score --site https://example.org/fogbound/", "").out;
    assert!(link.starts_with("https://example.org/fogbound/#/level/"), "{link}");
    let friend = Folder::new();
    friend
        .open(&format!("play --link {link}"))
        .wait_for("Ann won this level")
        .follow_hints()
        .wait_for("just as well");
    friend
        .open("")
        .click("Game ID")
        .wait_for("Paste a link")
        .press(&format!("\x1b[200~{link}\x1b[201~\r"))
        .wait_for("Ann won");
}

#[test]
fn the_assistant_follows_a_game_played_elsewhere() {
    let folder = Folder::new();
    let mut app = folder.open("");
    app.click("Assistant").wait_for("Attack F6").press("x").wait_for("A hit at F6!");
    app.press("e").wait_for("has no entry");
    app.press("s").wait_for("Which ship is on").click("Carrier").wait_for("2  F7 sank the Destroyer");
    app.press("f").wait_for("Which is true?").click("F7 was a hit");
    app.wait_for("A hit at F7!").press("u").wait_for("cannot all");
    app.press("2").wait_for("A hit at F7 sinks the").wait_for("Attack ").press("u").wait_for("cannot all");
    app.press("u").wait_for("1 attack").press("r").click("apart").wait_for("never touch");
    assert_snapshot!("assistant", app.wait_for("A damaged ship").text());
    assert_eq!(app.press("a").wait_for("A hit at (5, 5)!").press("q").finish(), 0);

    let link = folder.run("link --assistant", "").out;
    Folder::new()
        .open(&format!("battleship assistant {link}"))
        .wait_for("A hit at F6!")
        .wait_for("never touch");
    folder.open("battleship assistant").wait_for("A hit at (5, 5)!");
}

#[test]
fn a_game_of_battleship_can_name_its_squares_with_letters() {
    let folder = Folder::new();
    let mut app = folder.open("play battleship --preset small --seed 3");
    app.wait_for("Fleet").press("\ra").wait_for("at E5").press("\r").wait_for("E5 has been attacked");
    app.press("a").wait_for("at (4, 4)");
}
