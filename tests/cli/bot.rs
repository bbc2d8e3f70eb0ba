use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::program::Folder;

fn corridor() -> Folder {
    Folder::new().with("map.txt", "1 4 9 2 0 1 0\nPPPP\n0 2\n")
}

#[test]
fn the_level_comes_first_and_the_secrets_last() {
    let answers = corridor().run("bot planet --file map.txt", "R\n\nrecord\nr\r\nR\nrecord").answers();
    let [first, second, early_record, _, last, record] = &answers[..] else { panic!("{answers:?}") };
    assert_eq!((&first["level"]["terrain"], &first["legal"]), (&json!(["PPPP"]), &json!(["R"])));
    assert_eq!((&second["view"]["traps_near"], &second["events"][0]["type"]), (&json!(1), &json!("moved")));
    assert!(second.get("level").is_none() && second.get("secrets").is_none() && second.get("id").is_none());
    assert!(early_record["error"].is_string());
    assert_eq!((&last["status"], &last["legal"]), (&json!("won"), &json!([])));
    assert_eq!(last["secrets"], json!({"traps": [{"row": 0, "col": 2}]}));
    assert_eq!((&record["actions"], &record["assisted"]), (&json!(["R", "R", "R"]), &json!(false)));
}

#[test]
fn bad_lines_get_an_error_and_change_nothing() {
    let input = [b"L\nundo\nredo\nnew x\n\xff\x1b\nR R\n", "R".repeat(100_000).as_bytes(), b"\nR\n"].concat();
    let answers = corridor().run("bot planet --file map.txt", input).answers();
    assert!(answers[1..8].iter().all(|answer| answer["error"].is_string()), "{answers:?}");
    assert_eq!((answers.len(), &answers[8]["view"]["round"]), (9, &json!(1)));
}

#[test]
fn history_commands_and_new_games() {
    let input = "U\nU\nundo\nredo\nrestart\nresign\nrecord\nnew 7\nRESIGN\n";
    let answers = Folder::new().run("bot planet --id planet:lesson-2:5", input).answers();
    assert_eq!((&answers[3]["view"], &answers[4]), (&answers[1]["view"], &answers[2]));
    assert_eq!(answers[5]["view"], answers[0]["view"]);
    assert_eq!((&answers[6]["status"], &answers[6]["id"]), (&json!("lost"), &json!("planet:lesson-2:5")));
    assert_eq!(answers[7]["assisted"], true);
    assert_eq!((&answers[8], &answers[9]["id"]), (&answers[0], &json!("planet:lesson-2:7")));
}

#[test]
fn a_level_that_cannot_be_had_is_bad_usage() {
    let folder = Folder::new().with("bad.txt", "1 2 5 1 0\nPX\n");
    let folder = folder.with("ocean.toml", "rows = 27\ncols = 3").with("house.toml", "\nluck = 1");
    for (args, cause) in [
        ("bot chess", "possible values: planet"),
        ("bot planet --preset odd", "there is no preset \"odd\"; choose from"),
        ("bot planet --id battleship:small:1", "not for planet"),
        ("bot planet --id planet:1", "GAME:PRESET:SEED"),
        ("bot planet --id planet:lesson-1:1 --seed 2", "cannot be used with"),
        ("bot battleship --file ocean.toml", "ocean.toml:1: `rows` must be from 1 to the limit of 26"),
        ("bot encounter --file house.toml", "house.toml:2: unknown field `luck`"),
        ("bot planet --file none.txt", "none.txt: "),
        ("bot planet --file bad.txt", "bad.txt:2: unknown letter"),
    ] {
        folder.run(args, "").assert_refused(cause);
    }
}

#[test]
fn each_answer_is_flushed_and_a_closed_pipe_ends_quietly() {
    let _deadline = crate::deadline::Deadline::start();
    let mut command = Command::new(env!("CARGO_BIN_EXE_fogbound"));
    command.args(["bot", "planet"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let opening = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(opening.contains("playing"));
    child.stdin.take().unwrap().write_all(b"resign\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
