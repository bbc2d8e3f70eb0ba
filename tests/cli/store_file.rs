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
fn whichever_page_is_damaged_nothing_is_written_and_what_reads_is_rescued() {
    let exports = |folder: &Folder| {
        (1..=count(folder)).map(|save| folder.run(&format!("export {save}"), "").out).collect::<Vec<_>>()
    };
    for database in [VERSION_1, VERSION_2] {
        let (whole, mut fully_rescued) = (exports(&holding(database)), 0);
        for page in 1..database.len() / PAGE {
            let mut damaged = database.to_vec();
            damaged[page * PAGE..][..PAGE].fill(0);
            let folder = holding(&damaged);
            folder.run("import game.json", "").assert_refused("fogbound saves rescue");
            assert!(read(&folder, "home/fogbound.db") == damaged, "page {page}");

            let rescue = folder.run("saves rescue", "");
            assert_eq!(rescue.code, 0, "page {page}: {}", rescue.err);
            assert!(read(&folder, "home/fogbound.db.damaged-1") == damaged);
            fully_rescued += usize::from(count(&folder) == whole.len() && exports(&folder) == whole);
            assert_eq!(folder.run("import game.json", "").code, 0);
        }
        assert!(fully_rescued >= 8, "{fully_rescued}");
    }
    assert!(holding(VERSION_2).run("saves rescue", "").out.contains("not damaged"));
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
