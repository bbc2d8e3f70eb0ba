use serde_json::{Value, json};

use crate::program::Folder;

pub(crate) fn eval(folder: &Folder, args: &str) -> Value {
    let mut report = folder.run(&format!("eval --json --seed 5 {args}"), "").answers().remove(0);
    assert_eq!(report["cpu_seconds"].take().as_f64().is_some_and(|seconds| seconds > 0.0), cfg!(unix));
    report
}

#[test]
fn results_do_not_depend_on_the_threads_and_add_up() {
    let [one, three] =
        [1, 3].map(|n| eval(&Folder::new(), &format!("battleship --player random --games 50 --threads {n}")));
    assert_eq!(one, three);
    let rows = one["histogram"].as_array().unwrap().iter();
    let moves: Vec<f64> = rows
        .flat_map(|row| vec![row["moves"].as_f64().unwrap(); row["games"].as_u64().unwrap() as usize])
        .collect();
    let mean = moves.iter().sum::<f64>() / 50.0;
    let error = (moves.iter().map(|moves| (moves - mean).powi(2)).sum::<f64>() / 49.0 / 50.0).sqrt();
    assert_eq!((&one["games"], &one["wins"], moves.len()), (&json!(50), &json!(50), 50));
    assert!((one["mean_moves"].as_f64().unwrap() - mean).abs() < 1e-9);
    assert!((one["standard_error"].as_f64().unwrap() - error).abs() < 1e-9);
}

#[test]
fn the_advisor_is_the_default_player_and_the_text_has_a_histogram() {
    let run = Folder::new().run("eval planet --games 4 --seed 1", "");
    assert!(run.out.starts_with("advisor on planet:normal, 4 games from seed 1\n"), "{}", run.out);
    assert!(run.out.contains("\nHP ") && run.out.contains("\nOxygen "), "{}", run.out);
    assert!(
        run.out.contains("Wins     4 (100.0%), with a 95% interval of 51.0% to 100.0%")
            && run.out.contains("██"),
        "{}",
        run.out
    );
}

#[test]
fn the_example_bot_plays_every_game_without_a_forfeit() {
    let folder = Folder::new().with("bot.py", include_str!("../../examples/random_bot.py"));
    for game in ["planet", "battleship", "encounter"] {
        let report = eval(&folder, &format!("{game} --games 2 -- python3 bot.py"));
        assert_eq!((&report["games"], &report["forfeited"]), (&json!(2), &json!(0)));
        assert!(report["mean_moves"].as_f64().unwrap() > 1.0);
    }
}

#[cfg(unix)]
#[test]
fn a_bot_that_misbehaves_loses_with_the_reason() {
    for (script, timeout, reason) in [
        ("sleep 60 & wait", 0.2, "at move 1, it gave no answer in 300ms, start-up included"),
        ("yes ''", 0.2, "at move 1, it gave no answer"),
        ("echo 0 0; exit 3", 30.0, "at move 2, it ended with status 3"),
        ("sleep 3000 & exit 1", 3000.0, "at move 1, it ended with status 1"),
        ("yes 1 1", 30.0, "at move 2, it answered \"1 1\": (1, 1) has been attacked already"),
        ("printf hint", 30.0, "at move 1, it answered \"hint\": "),
        ("cat /dev/zero", 30.0, "at move 1, it wrote a line of over 4096 bytes"),
    ] {
        let folder = Folder::new().with("bot.sh", script);
        let report =
            eval(&folder, &format!("battleship --games 2 --timeout {timeout} --startup 0.1 -- sh bot.sh"));
        assert_eq!((&report["wins"], &report["forfeited"]), (&json!(0), &json!(2)));
        assert_eq!(report["forfeits"][1]["seed"], "6");
        assert!(report["forfeits"][1]["reason"].as_str().unwrap().starts_with(reason), "{report}");
    }
}

#[test]
fn bad_usage_names_its_cause() {
    for (args, cause) in [
        ("planet --player hunt", "choose from advisor, direct, dodger, explorer, heedless, random, wary"),
        (
            "planet --versus advsor",
            "choose from advisor, direct, dodger, explorer, heedless, random, wary, or give a command",
        ),
        ("planet --versus ./no-such-bot", "cannot start"),
        ("planet --stop-early", "--versus"),
        ("planet --file no-such-map", "no-such-map"),
        ("planet --games 0", "--games"),
        ("planet --timeout nan", "seconds"),
        ("planet -- ./no-such-bot", "cannot start \"./no-such-bot\""),
    ] {
        Folder::new().run(&format!("eval {args}"), "").assert_refused(cause);
    }
}

/// Attacks the first open square, and leaves when the game has lasted as long as its argument says.
pub(crate) const SWEEPER: &str = "import json, sys
limit = int(sys.argv[1]) if sys.argv[1:] else 999
for line in sys.stdin:
    position = json.loads(line)
    if len(position['view']['shots']) >= limit:
        break
    if position['legal']:
        print(position['legal'][0], flush=True)
";

#[test]
fn giving_up_does_not_look_good_and_every_game_can_be_reviewed() {
    let folder = Folder::new().with("bot.py", SWEEPER);
    let report = eval(
        &folder,
        "battleship --preset small --games 3 --versus hunt --per-game --record games -- python3 bot.py 9",
    );
    assert_eq!(
        [&report["mean_moves"], &report["wins"], &report["mean_moves_won"]],
        [&json!(9.0), &json!(0), &Value::Null]
    );
    assert_eq!(
        [&report["difference"]["mean"], &report["difference"]["only_theirs_won"]],
        [&Value::Null, &json!(3)]
    );
    let last = &report["results"][2];
    assert_eq!([&last["seed"], &last["status"], &last["moves"]], [&json!("7"), &json!("lost"), &json!(9)]);
    for command in
        ["review --file games/7.json", "replay --file games/5.json", "review --file games/versus/6.json"]
    {
        assert_eq!(folder.run(command, "").code, 0, "{command}");
    }
}

#[test]
fn the_difference_is_paired_and_the_worst_games_are_the_longest() {
    let moves = |report: &Value, list: &str| -> Vec<f64> {
        report[list].as_array().unwrap().iter().map(|game| game["moves"].as_f64().unwrap()).collect()
    };
    let folder = Folder::new().with("ocean.toml", "rows = 6\ncols = 6\nships = [3, 2]");
    let [ours, theirs] = ["hunt --versus random", "random"].map(|player| {
        eval(&folder, &format!("battleship --file ocean.toml --games 30 --per-game --player {player}"))
    });
    let gaps: Vec<_> = moves(&ours, "results")
        .iter()
        .zip(moves(&theirs, "results"))
        .map(|(one, other)| one - other)
        .collect();
    let mean = gaps.iter().sum::<f64>() / 30.0;
    let error = (gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / 29.0 / 30.0).sqrt();
    assert!((ours["difference"]["mean"].as_f64().unwrap() - mean).abs() < 1e-9);
    assert!((ours["difference"]["standard_error"].as_f64().unwrap() - error).abs() < 1e-9);

    let mut longest = moves(&ours, "results");
    longest.sort_by(|one, other| other.total_cmp(one));
    assert_eq!(moves(&ours, "worst"), longest[..5]);
}

#[test]
fn the_sequential_test_stops_at_the_same_game_on_any_threads() {
    for (players, verdict) in [
        ("battleship --preset small --player hunt --versus random", "fewer_moves"),
        ("battleship --preset small --player random --versus hunt", "more_moves"),
        ("battleship --preset small --player hunt --versus hunt", "equal"),
        ("planet --preset easy --player random --versus advisor", "fewer_wins"),
    ] {
        let [one, four] = [1, 4]
            .map(|threads| eval(&Folder::new(), &format!("{players} --stop-early --threads {threads}")));
        assert_eq!((&one, &one["difference"]["verdict"]), (&four, &json!(verdict)));
        assert!(one["stopped_early"] == true && one["games"].as_u64() < Some(500), "{one}");
    }
}

#[test]
fn wins_come_before_the_score() {
    let verdict = |args: &str| {
        let mut report = Folder::new().run(&format!("eval --json {args}"), "").answers().remove(0);
        report["difference"]["verdict"].take()
    };
    let planet = "planet --preset easy --player direct --versus advisor --seed 12000";
    assert_eq!(verdict(&format!("{planet} --stop-early")), "fewer_wins");
    // Both win all of these, and `direct` takes fewer moves.
    assert_eq!(verdict(&format!("{planet} --games 22")), Value::Null);
    assert_eq!(verdict("battleship --player hunt --versus random --seed 1"), "fewer_moves");
}

#[test]
fn hp_comes_before_oxygen_and_a_player_that_uses_chance_gives_many_games() {
    // The bot spends oxygen to walk around the trap that `direct` steps on, and so keeps its HP.
    let folder = Folder::new().with("map.txt", MAP_WITH_A_TRAP).with("bot.py", TWO_WAYS_AROUND);
    let report = eval(&folder, "planet --file map.txt --versus direct --keep-process -- python3 bot.py");
    assert_eq!([&report["independent_games"], &report["versus"]["independent_games"]], [100, 1]);
    assert!(report["difference"]["scores"][1]["mean"].as_f64().unwrap() < 0.0);
    assert_eq!(report["difference"]["verdict"], "better_score");
}

const MAP_WITH_A_TRAP: &str = "3 3 20 3 0 1 0\nS S P\nS S P\nP P P\n2 2\n";

const TWO_WAYS_AROUND: &str = "import json, random, sys
random.seed(1)
for line in sys.stdin:
    position = json.loads(line)
    if 'level' in position:
        moves = iter(random.choice(['UURR', 'URUR']))
    if position['legal']:
        print(next(moves), flush=True)
";

#[test]
fn one_game_has_no_standard_error_however_often_it_is_repeated() {
    let folder = Folder::new().with("map.txt", MAP_WITH_A_TRAP);
    let once = eval(&folder, "planet --games 1");
    for args in ["--file map.txt", "--preset lesson-1", "--file map.txt --stop-early"] {
        let report = eval(&folder, &format!("planet {args} --versus direct"));
        assert_eq!([&report["games"], &report["independent_games"]], [100, 1]);
        assert_eq!(report["win_rate_interval"], once["win_rate_interval"]);
        assert_eq!(report["stopped_early"], false);
        for path in [
            "/standard_error",
            "/standard_error_won",
            "/scores/0/standard_error",
            "/difference/standard_error",
            "/difference/scores/0/standard_error",
            "/difference/verdict",
        ] {
            assert_eq!(report.pointer(path), Some(&Value::Null), "{path}");
        }
    }
    assert!(!folder.run("eval planet --games 1 --versus direct", "").out.contains('±'));

    let folder =
        folder.with("t.toml", "game = 'planet'\nlevel = 'map.txt'\n[[contestant]]\nplayer = 'direct'");
    let table = folder.run("tournament t.toml", "").out;
    assert!(table.contains("20.7% to 100.0% (as 1 game)") && !table.contains('±'), "{table}");
}

#[test]
fn a_drawn_seed_is_long_and_no_position_gives_it_away() {
    let bot = "import json, sys
for line in sys.stdin:
    sys.stderr.write(line)
    if json.loads(line)['legal']:
        print('resign', flush=True)
";
    let folder = Folder::new().with("bot.py", bot);
    let mut seeds = Vec::new();
    for game in fogbound_catalog::GAMES {
        let run = folder.run(&format!("eval {} --games 1 --json -- python3 bot.py", game.name()), "");
        let seed = run.answers()[0]["seed"].as_str().unwrap().to_owned();
        assert!(run.err.contains("\"secrets\"") && !run.err.contains(&seed), "{}", run.err);
        seeds.push(seed.parse::<u64>().unwrap());
    }
    assert!(seeds.iter().any(|&seed| seed > 1 << 48), "{seeds:?}");
}

#[test]
fn no_record_is_lost() {
    let read = |folder: &Folder, name: &str| std::fs::read_to_string(folder.0.path().join(name)).ok();
    let long = "x".repeat(80);
    let record = |level: &str, argument: u32| {
        format!("eval {level} --games 2 --seed 5 --record games -- python3 {long}.py {argument}")
    };
    let folder = Folder::new().with(&format!("{long}.py"), SWEEPER).with("games/9.json", "mine");
    for _ in 0..2 {
        assert_eq!(folder.run(&record("battleship", 3), "").code, 0);
    }
    let first = read(&folder, "games/5.json");
    assert_eq!(read(&folder, "games/5.1.json"), None);

    for other in [record("battleship", 4), record("battleship --preset small", 3), record("planet", 3)] {
        folder.run(&other, "").assert_refused("5.json");
    }
    folder.run("eval battleship --player hunt --seed 7 --record games", "").assert_refused("9.json");
    assert_eq!(read(&folder, "games/7.json"), None);
    assert_eq!(folder.run("eval battleship --player hunt --seed 7 --games 2 --record games", "").code, 0);

    let folder = folder.with(&format!("{long}.py"), "print('resign')");
    assert_eq!(folder.run(&record("battleship", 3), "").code, 0);
    assert_eq!(read(&folder, "games/5.1.json"), first);
    assert_ne!(read(&folder, "games/5.json"), first);
}

#[test]
fn a_log_keeps_the_end_of_a_flood_and_moves_aside_with_its_record() {
    let flood = "import sys; print('.' * 200_000, 'the end', file=sys.stderr); print('resign')";
    let folder = Folder::new().with("bot.py", flood);
    let command = "eval battleship --preset small --games 1 --seed 5 --record games -- python3 bot.py";
    assert!(folder.run(command, "").err.len() > 200_000);
    let folder = folder.with("bot.py", "print('0 0'); 1/0");
    assert_eq!(folder.run(command, "").code, 0);
    let read = |name: &str| std::fs::read_to_string(folder.0.path().join(name)).unwrap();
    assert!(read("games/5.stderr.log").contains("ZeroDivisionError"));
    let earlier = read("games/5.1.stderr.log");
    assert!(
        earlier.starts_with("[The first 134")
            && earlier.trim_end().ends_with(". the end")
            && earlier.len() < 66_000
    );
}

#[test]
fn a_bots_moves_are_timed_without_its_start() {
    let sleeper = SWEEPER.replace("        print(", "        __import__('time').sleep(0.02); print(");
    let folder = Folder::new().with("bot.py", sleeper);
    let seconds = |moves| {
        eval(&folder, &format!("battleship --games 1 --versus hunt -- python3 bot.py {moves}"))["move_seconds"].take()
    };
    assert_eq!(seconds(1), Value::Null);
    let [mean, longest] = ["mean", "longest"].map(|figure| seconds(3)[figure].as_f64().unwrap());
    assert!(mean >= 0.02 && longest >= 0.02);
}

#[cfg(unix)]
#[test]
fn start_up_has_its_own_limit_and_a_process_can_be_kept() {
    let folder = Folder::new()
        .with("bot.py", SWEEPER)
        .with("slow.sh", "echo >> starts; sleep 1.5; exec python3 bot.py");
    let report = eval(
        &folder,
        "battleship --preset small --games 4 --timeout 1 --startup 60 --keep-process -- sh slow.sh",
    );
    assert_eq!(
        (&report["wins"], std::fs::read(folder.0.path().join("starts")).unwrap().len()),
        (&json!(4), 1)
    );

    let folder = folder.with("once.sh", "read position; echo resign; read position");
    assert_eq!(eval(&folder, "battleship --games 3 --keep-process -- sh once.sh")["forfeited"], 0);
}

#[cfg(target_os = "linux")]
mod signals {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Child, Command, Stdio};

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    /// Sends `signal` once the bot runs. The bot resigns when the file `go` appears.
    fn signalled(wrapper: &str, signal: Signal, folder: &super::Folder) -> Child {
        let bot = "echo >&2; while [ ! -e go ]; do sleep 0.05; done; echo resign";
        let mut command = Command::new(wrapper);
        command.args([
            env!("CARGO_BIN_EXE_fogbound"),
            "eval",
            "planet",
            "--games",
            "1",
            "--timeout",
            "999",
            "--",
            "sh",
            "-c",
            bot,
        ]);
        let command = command.current_dir(&folder.0).stdin(Stdio::null()).stdout(Stdio::null());
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        kill(Pid::from_raw(child.id().cast_signed()), signal).unwrap();
        child
    }

    #[test]
    fn nohup_protects_a_run() {
        let folder = super::Folder::new();
        let mut child = signalled("nohup", Signal::SIGHUP, &folder);
        let _folder = folder.with("go", "");
        assert!(child.wait().unwrap().success());
    }

    #[test]
    fn a_bot_ends_even_if_we_are_killed_outright() {
        let folder = super::Folder::new();
        let mut child = signalled("env", Signal::SIGKILL, &folder);
        child.stderr.take().unwrap().read_to_end(&mut Vec::new()).unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
    }

    #[test]
    fn every_way_to_stop_a_run_stops_the_bot_too() {
        for signal in [Signal::SIGQUIT, Signal::SIGINT, Signal::SIGTERM] {
            let folder = super::Folder::new();
            let mut child = signalled("env", signal, &folder);
            // The bot shares this pipe, which ends only when both have.
            child.stderr.take().unwrap().read_to_end(&mut Vec::new()).unwrap();
            assert_eq!(child.wait().unwrap().code(), Some(130));
        }
    }
}
