//! The store as a file: copied, backed up, damaged and read-only.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;

use crate::program::{Folder, Run};

const VERSION_1: &[u8] = include_bytes!("fixtures/store-1.db");
const VERSION_2: &[u8] = include_bytes!("fixtures/store-2.db");
const PAGE: usize = 4096;

fn holding(database: impl AsRef<[u8]>) -> Folder {
    Folder::new().with("home/fogbound.db", database).with("game.json", include_str!("fixtures/planet-1.json"))
}

fn read(folder: &Folder, file: &str) -> Vec<u8> {
    fs::read(folder.0.path().join(file)).unwrap()
}

fn count(folder: &Folder) -> usize {
    folder.run("saves --json", "").answers()[0].as_array().unwrap().len()
}

#[test]
fn after_a_signal_the_file_alone_holds_every_save() {
    // Under `nohup` the server would inherit that SIGHUP is ignored. A handler is not inherited.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        let folder = Folder::new();
        let (mut server, mut app) = (folder.serve(), folder.open("play battleship"));
        app.wait_for("Fleet");
        server.ok("POST /saves", json!({ "game": "planet" }));
        kill(Pid::from_raw(server.child.id().cast_signed()), signal).unwrap();
        assert!(server.child.wait().unwrap().success());
        assert_eq!(count(&holding(read(&folder, "home/fogbound.db"))), 2);

        app.press("\r").wait_for("at (5, 5)");
        kill(Pid::from_raw(app.child.process_id().unwrap().cast_signed()), signal).unwrap();
        app.finish();
        assert_eq!(
            holding(read(&folder, "home/fogbound.db")).run("export 1", "").answers()[0]["position"],
            1
        );
    }
}

#[test]
fn a_backup_is_whole_while_the_server_runs_and_overwrites_nothing() {
    let folder = holding(VERSION_1);
    let server = folder.serve();
    server.ok("POST /saves", json!({ "game": "planet" }));
    assert_eq!(folder.run("backup copy.db", "").code, 0);
    assert_eq!(count(&holding(read(&folder, "copy.db"))), 5);
    folder.run("backup game.json", "").assert_refused("game.json");
    assert!(read(&folder, "game.json").starts_with(b"{"));
}

#[test]
fn a_restore_after_a_crash_brings_back_the_backup_and_keeps_the_rest() {
    let folder = holding(VERSION_1);
    assert_eq!(folder.run("backup copy.db", "").code, 0);
    let mut server = folder.serve();
    folder.run("restore copy.db", "").assert_refused("another Fogbound has it open");
    server.ok("POST /saves", json!({ "game": "planet" }));
    server.child.kill().and_then(|()| server.child.wait()).unwrap();

    let cut_short = read(&folder, "copy.db")[..3 * PAGE].to_vec();
    let folder = folder.with("cut.db", cut_short);
    folder.run("restore cut.db", "").assert_refused("damaged");
    folder.run("import copy.db", "").assert_refused("fogbound restore");
    folder.run("restore game.json", "").assert_refused("fogbound import");
    assert!(folder.run("restore copy.db", "").out.starts_with("Restored 4 saves.\n"));
    assert_eq!((count(&folder), folder.run("replay 4", "").code), (4, 0));
    assert!(folder.run("restore home/fogbound.db.replaced-1", "").out.starts_with("Restored 5 saves.\n"));

    for file in fs::read_dir(folder.0.path().join("home")).unwrap().flatten() {
        assert_eq!(file.metadata().unwrap().mode() & 0o077, 0, "{file:?}");
    }
    Folder::new().run("backup copy.db", "").assert_refused("there is no store");
}

#[test]
fn a_rescue_waits_for_other_programs_and_keeps_the_damaged_file() {
    let whole = include_bytes!("fixtures/store-4.db");
    let (cut_short, folder) = (&whole[..whole.len() - PAGE], holding(whole));
    assert!(folder.run("saves rescue", "").out.contains("not damaged"));
    let folder = folder.with("home/fogbound.db", cut_short);
    folder.run("import game.json", "").assert_refused("fogbound saves rescue");
    let server = folder.serve();
    folder.run("saves rescue", "").assert_refused("another Fogbound has it open");
    drop(server);
    assert!(folder.run("saves rescue", "").out.starts_with("Rescued "));
    assert!(read(&folder, "home/fogbound.db.damaged-1") == cut_short);
    assert_eq!(folder.run("import game.json", "").code, 0);
}

/// Holds the store's lock for writing, as another program might.
fn lock(folder: &Folder) -> rusqlite::Connection {
    let other = rusqlite::Connection::open(folder.0.path().join("home/fogbound.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    other
}

#[test]
fn the_terminal_app_keeps_trying_to_save_and_asks_before_it_quits() {
    let folder = Folder::new();
    let mut app = folder.open("play battleship");
    app.wait_for("Fleet");
    let other = lock(&folder);
    app.press("\r").wait_for("NOT SAVED").press("q").wait_for("Some play is not saved");
    drop(other);
    app.wait_for("All of it is saved now");
    assert_eq!(folder.run("saves --json", "").answers()[0][0]["moves"], 1);

    let other = lock(&folder);
    app.press("\r").wait_for("Fleet").press("\x1b[C\r").wait_for("NOT SAVED");
    app.press("q")
        .wait_for("Export all")
        .press("\x1b[B\r")
        .wait_for("Export to")
        .press("all.json\r")
        .finish();
    drop(other);
    let elsewhere = Folder::new().with("all.json", read(&folder, "all.json"));
    elsewhere.run("import all.json", "");
    for folder in [folder, elsewhere] {
        let saves = folder.run("saves --json", "").answers().remove(0);
        assert_eq!(json!([count(&folder), saves[0]["moves"], saves[0]["assisted"]]), json!([1, 2, false]));
    }
}

#[test]
fn a_last_move_that_the_server_could_not_store_is_there_at_the_next_start() {
    let folder = Folder::new();
    let mut server = folder.serve();
    let version = server.ok("POST /saves", json!({ "game": "planet" }))["version"].take();
    let other = lock(&folder);
    let resign = json!({ "version": version, "order": "play", "action": "resign" });
    assert!(server.ok("POST /saves/1/orders", resign)["trouble"].is_string());
    kill(Pid::from_raw(server.child.id().cast_signed()), Signal::SIGTERM).unwrap();
    assert!(server.child.wait().unwrap().success());
    drop(other);
    assert_eq!(
        (folder.run("saves --json", "").answers()[0][0]["status"].as_str(), count(&folder)),
        (Some("lost"), 1)
    );
}

#[test]
fn a_damaged_store_is_played_on_unsaved_in_both_apps() {
    let mut damaged = VERSION_2.to_vec();
    damaged[VERSION_2.len() - PAGE..].fill(0);
    let folder = holding(&damaged);
    assert!(
        folder.serve().ok("POST /saves", json!({ "game": "planet" }))["trouble"]
            .as_str()
            .unwrap()
            .contains("damaged")
    );
    folder.open("play planet").wait_for("NOT SAVED").press("q").finish();
    assert!(read(&folder, "home/fogbound.db") == damaged);
}

#[test]
fn a_read_only_folder_lists_and_exports() {
    for database in [VERSION_1, VERSION_2] {
        let folder = holding(database);
        let (root, program) = (folder.0.path(), folder.0.path().join("fogbound"));
        let set_mode = |path: &str, mode| {
            fs::set_permissions(root.join(path), fs::Permissions::from_mode(mode)).unwrap()
        };
        // The superuser can write anywhere, so another user runs a copy of the program. A child makes the copy,
        // since a file that this process has open for writing could not be run.
        assert!(
            Command::new("cp").arg(env!("CARGO_BIN_EXE_fogbound")).arg(&program).status().unwrap().success()
        );
        [("", 0o755), ("home/fogbound.db", 0o444), ("home", 0o555)]
            .into_iter()
            .for_each(|(path, mode)| set_mode(path, mode));
        let run = |args: &str| {
            let mut command = Command::new(&program);
            if fs::metadata(root).unwrap().uid() == 0 {
                command.uid(65534).gid(65534);
            }
            Run::of(
                command
                    .args(args.split(' '))
                    .current_dir(root)
                    .env("FOGBOUND_HOME", "home")
                    .output()
                    .unwrap(),
            )
        };
        assert_eq!(run("saves --json").answers()[0].as_array().unwrap().len(), count(&holding(database)));
        assert_eq!(run("export 1").answers()[0]["game"], "planet");
        run("import game.json").assert_refused("cannot use");
        set_mode("home", 0o755);
    }
}
