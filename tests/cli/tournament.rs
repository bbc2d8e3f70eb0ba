//! `fogbound tournament`

use std::fs;

use serde_json::{Value, json};

use crate::eval::SWEEPER;
use crate::program::Folder;

const DUELS: &str = r#"
game = "duel"
preset = "small"
turns = "salvo"
games = 4

[[contestant]]
player = "hard"

[[contestant]]
name = "=Sweeper"
command = "sh logged.sh"

[[contestant]]
name = "Broken"
command = ["python3", "-c", "1/0"]
"#;

fn duels() -> Folder {
    let folder = Folder::new().with("bots/duels.toml", DUELS).with("bots/bot.py", SWEEPER);
    folder.with("bots/logged.sh", "echo >> starts; exec python3 bot.py")
}

fn run(folder: &Folder, args: &str) -> Value {
    folder.run(&format!("tournament --json {args}"), "").answers().remove(0)
}

fn column(report: &Value, field: &str) -> Value {
    report["standings"].as_array().unwrap().iter().map(|standing| standing[field].clone()).collect()
}

fn read(folder: &Folder, path: &str) -> String {
    fs::read_to_string(folder.0.path().join(path)).unwrap()
}

#[test]
fn a_round_robin_alternates_the_first_move_and_a_bad_bot_spoils_only_its_own_games() {
    let folder = duels();
    let report = run(&folder, "bots/duels.toml --out out");
    assert_eq!(column(&report, "name"), json!(["hard", "=Sweeper", "Broken"]));
    assert_eq!(column(&report, "forfeited"), json!([0, 0, 8]));
    assert_eq!(report["cross_table"], json!([[null, 4, 4], [0, null, 4], [0, 0, null]]));
    let reason = report["standings"][2]["forfeits"][0]["reason"].as_str().unwrap();
    assert!(reason.ends_with("ZeroDivisionError: division by zero"), "{reason}");

    assert!(read(&folder, "out/standings.csv").contains("\r\n2,'=Sweeper,8,4,0.5000,0.2152,0.7848,0,"));
    let games = read(&folder, "out/games.csv");
    let rows: Vec<_> = games.lines().filter(|row| row.starts_with("hard,'=Sweeper")).collect();
    for (row, first) in rows.iter().zip(["one", "two", "one", "two"]) {
        let path = format!("out/{}", row.rsplit(',').next().unwrap());
        assert_eq!(serde_json::from_str::<Value>(&read(&folder, &path)).unwrap()["level"]["first"], first);
        assert_eq!(folder.run(&format!("review --file {path}"), "").code, 0);
    }
    assert_eq!(rows.len(), 4);
}

#[test]
fn cores_shards_and_interruptions_change_nothing() {
    for keep in ["", "--keep-process"] {
        let folder = duels();
        let play = |args: &str| run(&folder, &format!("bots/duels.toml {keep} {args}"));
        let whole = play("--threads 1 --out whole");
        assert_ne!(play("--threads 3 --shard 1/2 --out a")["missing_games"], 0);
        play("--threads 3 --shard 2/2 --out b");

        let starts = read(&folder, "bots/starts");
        assert_eq!(play("--out all --merge a b"), whole);
        assert_eq!(read(&folder, "all/games.csv"), read(&folder, "whole/games.csv"));
        assert_eq!((play("--out all"), read(&folder, "bots/starts")), (whole.clone(), starts));

        let results = fs::read_dir(folder.0.path().join("a/results")).unwrap();
        fs::write(results.last().unwrap().unwrap().path(), "{\"resu").unwrap();
        assert_eq!(play("--out a"), whole);
    }
}

#[test]
fn a_bot_that_has_changed_plays_again() {
    let folder = duels();
    run(&folder, "bots/duels.toml --out out");
    let folder = folder.with("bots/logged.sh", "exit 1");
    assert_eq!(column(&run(&folder, "bots/duels.toml --out out"), "wins"), json!([8, 2, 2]));
}

#[test]
fn a_class_plays_the_same_levels_in_the_sandbox() {
    let prying = "import os, sys\nif os.path.exists(SECRET): sys.exit('saw the class')\n";
    let folder = Folder::new().with("class/ann/src/Bot.py", SWEEPER).with("class/cy/notes.txt", "Sorry");
    let secret = format!("{:?}", folder.0.path().join("class/ann"));
    let folder = folder.with("class/bo/mine.py", prying.replace("SECRET", &secret) + SWEEPER);
    let played = folder.run("tournament class --game battleship --preset small --games 3 --json", "");
    let report = &played.answers()[0];
    if !played.err.contains("without a sandbox") {
        assert_eq!(
            (column(report, "name"), column(report, "rank")),
            (json!(["ann", "bo", "cy"]), json!([1, 1, 3]))
        );
        assert_eq!(report["standings"][2]["forfeits"][0]["reason"], "there is no bot.py or bot.java");
    }
    let unguarded = run(&folder, "class --game battleship --preset small --games 3 --no-sandbox");
    assert_eq!(column(&unguarded, "wins"), json!([3, 0, 0]));
}

#[test]
fn a_bad_file_names_its_cause() {
    let (game, hunt) = ("game = 'battleship'\n", "[[contestant]]\nplayer = 'hunt'\n");
    for (file, cause) in [
        (hunt.to_owned(), "say which game"),
        (game.to_owned(), "at least a contestant"),
        (format!("{game}{hunt}{hunt}"), "two contestants are called \"hunt\""),
        (format!("{game}gmaes = 3\n{hunt}"), "t.toml:2: "),
        (format!("{game}timeout = -1\n{hunt}"), "t.toml:2: give a number of seconds"),
        (format!("{game}games = 4000000000\n{hunt}"), "from 1 to 2,000,000"),
        (format!("{game}{hunt}command = 'x'"), "t.toml:2: a contestant needs either"),
        (format!("{game}level = 't.toml'\n{hunt}"), "t.toml:3: "),
        (format!("game = 'duel'\n{hunt}"), "choose from easy, normal, hard"),
    ] {
        Folder::new().with("t.toml", file).run("tournament t.toml", "").assert_refused(cause);
    }
    duels().run("tournament bots/duels.toml --out out --shard 0/2", "").assert_refused("from 1/8 to 8/8");
}
