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
    folder.with("bots/logged.sh", "echo >> starts.log; exec python3 bot.py")
}

fn run(folder: &Folder, args: &str) -> Value {
    let mut report = folder.run(&format!("tournament --json {args}"), "").answers().remove(0);
    let times = report["move_seconds"].take();
    assert_eq!(times.as_array().unwrap().len(), report["standings"].as_array().unwrap().len());
    report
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
        let path = format!("out/{}", row.rsplit(',').nth(1).unwrap());
        assert_eq!(serde_json::from_str::<Value>(&read(&folder, &path)).unwrap()["level"]["first"], first);
        assert_eq!(folder.run(&format!("review --file {path}"), "").code, 0);
    }
    assert_eq!(rows.len(), 4);
    let log = games.lines().find(|row| row.starts_with("Broken")).unwrap().rsplit(',').next().unwrap();
    assert!(read(&folder, &format!("out/{log}")).starts_with("Traceback"));
}

#[test]
fn a_gauntlet_is_ranked_by_its_ratings_and_its_games_count_in_a_later_round_robin() {
    let players = ["random", "normal", "easy"].map(|name| format!("[[contestant]]\nplayer = '{name}'\n"));
    let folder =
        Folder::new().with("t.toml", format!("game = 'duel'\npreset = 'small'\n{}", players.concat()));
    let report = run(&folder, "t.toml --gauntlet easy --games 60 --out out");
    assert_eq!(column(&report, "name"), json!(["normal", "easy", "random"]));
    assert_eq!(column(&report, "games"), json!([60, 120, 60]));
    assert_eq!([&report["cross_table"][0][2], &report["cross_table"][2][0]], [&Value::Null; 2]);
    let intervals: Vec<[i64; 2]> = serde_json::from_value(column(&report, "rating_interval")).unwrap();
    assert!(intervals[0][0] > intervals[2][1], "{intervals:?}");
    assert!(folder.run("tournament t.toml --games 60 --out out", "").err.contains("120 of 180"));
    folder.run("tournament t.toml --gauntlet eazy", "").assert_refused("choose from easy, normal, random");
}

#[test]
fn the_logs_of_a_kept_process_have_all_that_it_said() {
    let talker = format!("{SWEEPER}    else:\n        print('over', file=sys.stderr)\n");
    let leaver = format!("{talker}        break\n");
    for (bot, goodbyes) in [(talker, 1), (leaver, 4)] {
        let folder = duels().with("bots/bot.py", bot + "print('goodbye', file=sys.stderr)\n");
        let only_pair = DUELS.split("[[contestant]]\nname = \"Broken\"").next().unwrap();
        let folder = folder.with("bots/duels.toml", only_pair);
        run(&folder, "bots/duels.toml --keep-process --out out");
        let games = read(&folder, "out/games.csv");
        let logs = games.lines().filter_map(|row| row.rsplit(',').next()).filter(|log| log.ends_with(".log"));
        let said: String = logs.map(|log| read(&folder, &format!("out/{log}"))).collect();
        assert_eq!([said.matches("over").count(), said.matches("goodbye").count()], [4, goodbyes], "{said}");
    }
}

#[test]
fn hard_can_remember_through_a_pairing() {
    let folder = duels().with("bots/bot.py", crate::eval_duel::creature_of_habit());
    let attacks = |flags| {
        run(&folder, &format!("bots/duels.toml --turns single --gauntlet hard --out out {flags}"));
        let games = read(&folder, "out/games.csv");
        let last = games.lines().rfind(|row| row.starts_with("hard,'=Sweeper")).unwrap();
        last.split(',').nth(6).unwrap().parse::<u32>().unwrap()
    };
    assert!(attacks("") > 12 && attacks("--memory") <= 12);
}

#[test]
fn cores_shards_and_interruptions_change_nothing() {
    for keep in ["", "--keep-process"] {
        let folder = duels();
        let play = |args: &str| run(&folder, &format!("bots/duels.toml {keep} {args}"));
        let whole = play("--threads 1 --out whole");
        assert_ne!(play("--threads 3 --shard 1/2 --out a")["missing_games"], 0);
        play("--threads 3 --shard 2/2 --out b");

        let starts = read(&folder, "bots/starts.log");
        assert_eq!(play("--out all --merge a b"), whole);
        assert_eq!(read(&folder, "all/games.csv"), read(&folder, "whole/games.csv"));
        let records = |out: &str| fs::read_dir(folder.0.path().join(out).join("records")).unwrap().count();
        assert_eq!([records("all"), records("whole")], [12 + 8; 2]);
        assert_eq!((play("--out all"), read(&folder, "bots/starts.log")), (whole.clone(), starts));

        let results = fs::read_dir(folder.0.path().join("a/results")).unwrap();
        fs::write(results.last().unwrap().unwrap().path(), "{\"resu").unwrap();
        assert_eq!(play("--out a"), whole);
    }
}

#[test]
fn a_bot_plays_again_when_any_of_its_files_has_changed() {
    let folder = duels().with("bots/bot.py", "import brain.moves").with("bots/brain/moves.py", SWEEPER);
    let kept = |folder: &Folder, flags| {
        folder.run(&format!("tournament bots/duels.toml --out bots/out {flags}"), "").err
    };
    assert_eq!(kept(&folder, ""), "");
    let folder = folder.with("bots/duels.toml", DUELS.replace("games = 4", "games = 6"));
    assert!(kept(&folder, "").contains("12 of 18. Add --fresh"));
    assert_eq!(kept(&folder, "--fresh"), "");
    let folder = folder.with("bots/brain/moves.py", "").with("bots/out/standings.csv", "mine");
    assert_eq!(column(&run(&folder, "bots/duels.toml --out bots/out"), "wins"), json!([12, 0, 0]));
    assert_eq!(read(&folder, "bots/out/standings.csv"), "mine");
    assert!(read(&folder, "bots/out/new/standings.csv").contains("hard,12,12"));
}

#[cfg(target_os = "linux")]
const CLASS: &str = "class --game battleship --preset small --games 3";

#[test]
#[cfg(target_os = "linux")]
fn a_class_plays_the_same_levels_in_the_sandbox() {
    let prying = "import sys\ntry: open(SECRET); sys.exit('saw the class')\nexcept OSError: pass\n";
    let folder = Folder::new().with("class/ann/src/Bot.py", SWEEPER).with("class/cy/notes.txt", "Sorry");
    let secret = format!("{:?}", folder.0.path().join("class/ann/src/Bot.py"));
    let folder = folder.with("class/bo/mine.py", prying.replace("SECRET", &secret) + SWEEPER);
    let report = run(&folder, CLASS);
    assert_eq!(
        (column(&report, "name"), column(&report, "rank")),
        (json!(["ann", "bo", "cy"]), json!([1, 1, 3]))
    );
    assert_eq!(report["standings"][2]["forfeits"][0]["reason"], "there is no bot.py or bot.java");
    let unguarded = run(&folder, &format!("{CLASS} --no-sandbox"));
    assert_eq!(column(&unguarded, "wins"), json!([3, 0, 0]));
    assert_eq!([&report["sandboxed"], &unguarded["sandboxed"]], [true, false]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_class_gets_a_long_secret_seed_on_which_shards_agree() {
    let class = || Folder::new().with("class/ann/bot.py", SWEEPER);
    let folder = class();
    let seed = |folder: &Folder, flags| {
        run(folder, &format!("{CLASS} {flags}"))["seed"].as_str().unwrap().to_owned()
    };
    let first = seed(&folder, "--out whole");
    assert!(first.len() >= 16 && seed(&folder, "--out whole") == first && seed(&folder, "") != first);
    folder.run(&format!("tournament {CLASS} --seed 4711"), "").assert_refused("could work out the seed 4711");

    let shards = ["--shard 1/2 --out a", "--shard 2/2 --out b"].map(|flags| seed(&folder, flags));
    assert!(shards[0] == shards[1] && seed(&class(), "--shard 1/2 --out a") != shards[0]);
    assert!(folder.run(&format!("tournament {CLASS} --out all --merge a b"), "").err.contains("3 of 3"));
    folder.run(&format!("tournament {CLASS} --merge a whole"), "").assert_refused("another seed");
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
        (format!("{game}gauntlet = 'hunt'\n{hunt}"), "only for duels"),
        (format!("{game}gauntlet = true\n{hunt}"), "t.toml:2: give a contestant's name"),
    ] {
        Folder::new().with("t.toml", file).run("tournament t.toml", "").assert_refused(cause);
    }
    duels().run("tournament bots/duels.toml --out out --shard 0/2", "").assert_refused("from 1/8 to 8/8");
}
