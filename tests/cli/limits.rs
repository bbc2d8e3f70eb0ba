//! Input past each stated limit is refused, within a cap on memory that reading it whole would break.

use std::process::Command;

use serde_json::Value;

use crate::program::{Folder, Run};

/// Of address space, in KiB. The program's own code and libraries count too.
const CAP: usize = 400_000;
/// Enough items that a list of them, once read, would take more than the cap.
const CROWD: usize = 18_000_000;

fn run_capped(folder: &Folder, args: &str) -> Run {
    let script = format!("ulimit -v {CAP} && exec \"$0\" {args}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_fogbound")]).current_dir(&folder.0);
    Run::of(command.env("FOGBOUND_HOME", folder.0.path().join("home")).output().unwrap())
}

#[track_caller]
fn assert_refused(command: &str, file: &str, cause: &str) {
    run_capped(&Folder::new().with("input", file), &format!("{command} input")).assert_refused(cause);
}

#[test]
fn an_endless_file_is_refused_by_every_reader() {
    let level_readers = ["planet check", "planet solve", "planet classic --map", "battleship odds --shots"];
    let games =
        ["battleship odds --file", "bot planet --file", "bot battleship --file", "bot encounter --file"];
    for command in level_readers.into_iter().chain(games) {
        run_capped(&Folder::new(), &format!("{command} /dev/zero"))
            .assert_refused("over the limit of 16 MiB");
    }
    for command in ["import", "replay --file", "review --file"] {
        run_capped(&Folder::new(), &format!("{command} /dev/zero"))
            .assert_refused("over the limit of 128 MiB");
    }
}

#[test]
fn a_level_file_past_a_limit_is_refused() {
    let ships: String = (0..21).map(|ship| format!("[[ship]]\nname = 'S{ship}'\nsize = 1\n")).collect();
    let areas: String = (0..65).map(|area| format!("[[area]]\nname = 'A{area}'\n")).collect();
    for (game, file, cause) in [
        ("planet", "1025 1 9 1 0", "rows is over the limit of 1,024"),
        ("planet", "1 4000000000 9 1 0", "columns is over the limit of 1,024"),
        ("planet", "1 2 1000001 1 0\nPP", "oxygen is over the limit of 1,000,000"),
        ("planet", "1 2 9 1000001 0\nPP", "HP is over the limit of 1,000,000"),
        ("planet", "1 2 9 1 4000000000\nPP", "than any map has cells"),
        ("planet", "1 3 9 1 0 0 1\nPPM\n0 2 1000001", "frequency is over the limit"),
        ("battleship", "rows = 27\ncols = 9\nship = [{ name = 'A', size = 1 }]", "limit of 26"),
        ("battleship", &format!("rows = 26\ncols = 26\n{ships}"), "limit of 20 ships"),
        ("battleship", &"#".repeat((1 << 20) + 1), "limit of 1 MiB"),
        ("encounter", &"#".repeat((1 << 20) + 1), "limit of 1 MiB"),
        ("encounter", &areas, "limit of 64"),
        ("encounter", "turns = 1000001", "from 1 to 1,000,000"),
        ("encounter", "[player.qualities]\nstamina = 1000001", "limit of 1,000,000 points"),
    ] {
        assert_refused(&format!("bot {game} --file"), file, cause);
    }
}

#[test]
fn a_record_with_too_long_a_list_is_refused() {
    let fixture = |name: &str| -> Value {
        let path = format!("{}/tests/cli/fixtures/{name}-1.json", env!("CARGO_MANIFEST_DIR"));
        serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
    };
    let cell = r#"{"row":0,"col":0,"route":"U","frequency":1}"#;
    for (name, pointer, item, count, limit) in [
        ("planet", "/actions", Some(r#""""#), CROWD, "2,000,000 moves"),
        ("planet", "/level/terrain", Some(r#""""#), CROWD, "1,024 rows"),
        ("planet", "/level/goblins", Some(cell), (1 << 20) + 1, "1,048,576 goblins"),
        ("battleship", "/level/ships", None, 21, "20 ships"),
        ("encounter", "/level/areas", None, 65, "64 areas"),
        ("encounter", "/level/areas/0/doors", Some(r#""a""#), 65, "64 doors"),
        ("match", "/match/seats", None, 9, "8 players"),
        ("match", "/records", None, 41, "40 records"),
    ] {
        let mut record = fixture(name);
        let list = std::mem::replace(record.pointer_mut(pointer).unwrap(), "LIST".into());
        let item = item.map_or_else(|| list[0].to_string(), str::to_owned);
        let list = format!("[{}{item}]", format!("{item},").repeat(count - 1));
        let file = record.to_string().replace(r#""LIST""#, &list);
        assert_refused("replay --file", &file, &format!("over the limit of {limit}"));
    }
}

#[test]
fn a_line_that_is_longer_than_the_cap_is_passed_over() {
    let _deadline = crate::deadline::Deadline::start();
    let script =
        format!("ulimit -v {CAP} && (head -c 500000000 /dev/zero; echo; echo resign) | \"$0\" bot planet");
    let output = Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_fogbound")]).output().unwrap();
    let answers = Run::of(output).answers();
    assert_eq!(answers[1]["error"], "the line is over the limit of 4096 bytes");
    assert_eq!(answers[2]["status"], "lost");
}
