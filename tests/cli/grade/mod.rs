mod again;
mod autograder;
mod battleship;
mod class;
mod copies;
mod feedback;
mod kit;
mod layout;
mod marks;
mod rubric;
mod sandbox;
mod term;

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::program::{Folder, Run};

const STUDENT: &str = include_str!("../submission/planet.py");
/// A version manager's `python3` can take ten times as long to start as the interpreter behind it.
static INTERPRETER: LazyLock<String> = LazyLock::new(|| {
    let asked = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output().unwrap();
    String::from_utf8(asked.stdout).unwrap().trim().to_owned()
});
static PYTHON: LazyLock<String> = LazyLock::new(|| format!("{} -S planet.py", *INTERPRETER));

/// The case that must fail first, and the mistake that makes it: some text and what replaces it.
const MISTAKES: &[(&str, &str, &str)] = &[
    ("first-game", "Congrats! You win!", "Congrats! You won!"),
    ("swamp-cost", r#"ground[player] == "S""#, r#"ground[target] == "S""#),
    ("mountain-blocks", r#"in "PS" else"#, r#"in "PSM" else"#),
    ("off-the-map", "out of boundary", "out of bounds"),
    ("invalid-command", "one of {U, D, R, L}.", "one of {U, D, L, R}."),
    ("capitals-only", ".split()[0]", ".split()[0].upper()"),
    ("whole-word", ".split()[0]", "[0]"),
    ("oxygen-runs-out", "while hp > 0 and oxygen > 0", "while hp > 0 and oxygen >= 0"),
    ("oxygen-below-zero", "Oxygen: {oxygen}", "Oxygen: {max(oxygen, 0)}"),
    ("no-oxygen-at-spaceship", "if hp > 0 and oxygen > 0 else", "if player == (0, cols - 1) else"),
    ("large-numbers", r#"f"{c}     ""#, r#"f"{c:<6}""#),
    ("goblin-order", "in list(goblins):", r#"in sorted(goblins, key=lambda goblin: goblin["at"]):"#),
    (
        "blocked-route-advances",
        r#"goblin["route"].append(goblin["route"].pop(0))"#,
        r#"target and goblin["route"].append(goblin["route"].pop(0))"#,
    ),
    ("player-meets-goblin", "        goblins.remove(met)\n", ""),
    ("goblin-meets-player", r#", reset="0")"#, r#", "31;43")"#),
    ("goblins-after-a-death", "in list(goblins):", "in goblins:"),
    ("hp-runs-out", "while hp > 0 and", "while hp >= 0 and"),
    ("round-runs-to-its-end", "in list(goblins):", "in list(goblins) if oxygen > 0 else []:"),
    (
        "trap-count-at-edges",
        "len(traps & around(player))",
        "len(traps & {(r, c if c >= 0 else cols - 1) for r, c in around(player)})",
    ),
    ("trap-springs", "hp - 1, oxygen - 1", "hp - 1, oxygen"),
    ("goblin-in-trap", "        traps.discard(target)\n", ""),
    ("volcano-erupts", "= frequencies[volcano]", "= frequencies[volcano] + 1"),
    (
        "eruption-reaches-diagonals",
        "hp -= player in around(volcano)",
        "hp -= abs(player[0] - volcano[0]) + abs(player[1] - volcano[1]) == 1",
    ),
    ("eruption-kills-goblins", "goblins[:] =", "spared ="),
    (
        "eruption-spares-traps",
        "            hp -= player in",
        "            traps -= around(volcano)\n            hp -= player in",
    ),
];

fn planted(right: &str, wrong: &str) -> String {
    assert_eq!(STUDENT.matches(right).count(), 1, "{right}");
    STUDENT.replace(right, wrong)
}

fn grade(program: &str, flags: &str) -> Run {
    Folder::new()
        .with("planet.py", program)
        .run(&format!("planet grade extension {flags} -- {} extension", *PYTHON), "")
}

/// Such as "Python 3.8.18".
fn python_version() -> String {
    Run::of(Command::new(&*INTERPRETER).arg("--version").output().unwrap()).out.trim().to_owned()
}

fn on_any_python(run: &Run) -> String {
    run.out.replace(&python_version(), "Python 3")
}

fn read(folder: &Folder, path: &str) -> String {
    fs::read_to_string(folder.0.path().join(path)).unwrap()
}

fn report(run: &Run) -> Value {
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}{}", run.out, run.err))
}

/// Each finding's kind and name.
fn findings_of(report: &Value) -> Vec<String> {
    let named = |own: &Value| format!("{} {}", own["kind"].as_str().unwrap(), own["name"].as_str().unwrap());
    report["findings"].as_array().unwrap().iter().map(named).collect()
}

fn findings(run: &Run) -> Vec<String> {
    findings_of(&report(run))
}

fn failures(run: &Run) -> Vec<Value> {
    assert_eq!(run.code, 1, "{}", run.err);
    report(run)["cases"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|case| case["status"] == "failed")
        .cloned()
        .collect()
}

#[test]
fn the_classic_game_and_a_separate_program_pass_and_nothing_is_written() {
    let folder = Folder::new().with("planet.py", STUDENT).with("map-basic.txt", "their own");
    for mode in ["basic", "extension"] {
        for command in [format!("{} planet classic", env!("CARGO_BIN_EXE_fogbound")), PYTHON.clone()] {
            let run = folder.run(&format!("planet grade {mode} -- {command} {mode}"), "");
            assert!(run.code == 0 && run.out.ends_with(" passed, 0 failed\n"), "{}", run.out);
        }
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
    assert_eq!(fs::read(folder.0.path().join("map-basic.txt")).unwrap(), b"their own");
}

#[test]
#[ignore = "it is slow, so only .ci/sweeps runs it"]
fn slow_each_planted_mistake_fails_first_on_its_own_rule_and_every_wrong_rule_costs_more_than_any_slip() {
    let (mut slips, mut rules) = (Vec::new(), Vec::new());
    for (case, right, wrong) in MISTAKES {
        let run = grade(&planted(right, wrong), "--json --random 0");
        assert_eq!(failures(&run)[0]["name"], *case, "{wrong}");
        let (report, is_rule) = (report(&run), findings(&run).iter().any(|own| own.starts_with("rule")));
        let is_apart = findings(&run).iter().all(|own| own.starts_with("rule") == is_rule);
        assert!(is_apart && findings(&run).len() <= 2, "{wrong}: {}", report["feedback"].as_str().unwrap());
        if is_rule { &mut rules } else { &mut slips }.push(report["points"].as_f64().unwrap());
    }
    assert_eq!((slips.len(), rules.len()), (6, 19));
    assert!(
        slips.iter().all(|slip| *slip >= 85.0 && rules.iter().all(|rule| rule < slip)),
        "{slips:?} {rules:?}"
    );
}

#[test]
fn a_failure_shows_the_rule_the_map_the_moves_and_the_line() {
    insta::assert_snapshot!(on_any_python(&grade(
        &planted("}and died", "} and died"),
        "--random 0 --seed 1"
    )));
}

#[test]
fn style_can_be_ignored_but_not_the_words() {
    let plain = planted(r#"print(f"\033[1;{colour}m{text}\033[{reset}m")"#, r#"print(text, end="\r\n\n")"#);
    assert_eq!(grade(&plain, "--random 2 --ignore-style").code, 0);
    assert_eq!(grade(&plain.replace("Bad Luck", "Bad luck"), "--random 0 --ignore-style").code, 1);
}

#[test]
fn a_mistake_that_only_random_games_find_is_shrunk() {
    let rare = planted(
        "    if target == player:\n        hp -= 1",
        "    if target == player:\n        hp -= ground[player] != 'S'",
    );
    let first = &failures(&grade(&rare, "--json --seed 3180"))[0];
    let map = first["failure"]["map"].as_str().unwrap();
    assert!(first["name"].as_str().unwrap().starts_with("random") && first["failure"]["shrunk"] == true);
    assert!(map.lines().next().unwrap().ends_with(" 1 0 0"), "{map}");
}

#[test]
fn input_goes_line_by_line_unless_no_prompt_comes() {
    // Like a new Scanner at each prompt, this loses whatever was sent early.
    let ask = r#"input("Next move (U, D, R, L): ")"#;
    let greedy = planted(
        ask,
        r#"(print("Next move (U, D, R, L): ", end="") or sys.stdin.buffer.raw.read(999).decode())"#,
    );
    assert_eq!(grade(&greedy, "--random 0").code, 0);

    let held_back = planted(ask, r#"(print("Next move (U, D, R, L): ", end="") or sys.stdin.readline())"#);
    let run = grade(
        &held_back.replace("import sys\n", "import sys\nsys.stdout = open(1, 'w', 1 << 20)\n"),
        "--random 0 --timeout 2",
    );
    assert!(run.code == 0 && run.out.contains("the input was piped"), "{}", run.out);
}

#[test]
fn a_program_that_breaks_down_fails_with_the_reason_and_ends_the_run() {
    let programs = [
        ("import time\ntime.sleep(99)", "--timeout 0.3", "gave no prompt and did not end"),
        ("raise ValueError('\\x1b[2Joops')", "", "ValueError: \\u{1b}[2Joops"),
        ("while True: print('x' * 9999)", "", "floods its output"),
        ("", "", "ended without a prompt"),
    ];
    for (program, flags, reason) in programs {
        let run = grade(program, flags);
        assert!(run.code == 1 && run.out.contains(reason) && run.out.contains("ended early"), "{}", run.out);
    }
    assert!(Folder::new().run("planet grade basic -- ./absent", "").out.contains("could not be started"));
    Folder::new().run("planet grade basic --dir absent -- python3", "").assert_refused("absent: ");
}

#[test]
fn no_process_is_left_behind() {
    let folder = Folder::new();
    let pids = folder.0.path().join("pids");
    let program = format!(
        "import subprocess\nfor alone in (False, True):\n    \
         print(subprocess.Popen(['sleep', '99'], start_new_session=alone).pid, file=open({pids:?}, 'a'))"
    );
    let folder = folder.with("planet.py", program);
    assert_eq!(
        folder
            .run(&format!("planet grade extension --no-sandbox --timeout 3 -- {} extension", *PYTHON), "")
            .code,
        1
    );
    let pids = fs::read_to_string(pids).unwrap();
    assert!(
        pids.lines().count() >= 6 && pids.lines().all(|pid| !fs::exists(format!("/proc/{pid}")).unwrap())
    );
}

#[test]
fn a_class_goes_into_one_table_and_one_junit_report() {
    let folder = Folder::new();
    for (student, program) in [("ann", STUDENT.to_owned()), ("<b&o>", planted("You lose", "You lost"))] {
        fs::create_dir_all(folder.0.path().join("class").join(student)).unwrap();
        fs::write(folder.0.path().join("class").join(student).join("planet.py"), program).unwrap();
    }
    let run = folder.run(
        &format!(
            "planet grade extension --each class --random 0 --seed 1 --junit all.xml -- {} extension",
            *PYTHON
        ),
        "",
    );
    assert_eq!(run.code, 1);
    insta::assert_snapshot!(on_any_python(&run));
    let read = "import xml.etree.ElementTree as T\nfor s in T.parse('all.xml').getroot(): \
                print(s.get('name'), s.get('tests') == str(len(s)), s.get('failures') == str(len(s.findall('*/failure'))) != '0')";
    let python = Command::new("python3").args(["-c", read]).current_dir(&folder.0).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&python.stdout), "<b&o> True True\nann True False\n");
}

#[test]
fn a_class_table_tells_of_cases_that_were_not_run() {
    let folder = Folder::new();
    fs::create_dir_all(folder.0.path().join("class/empty")).unwrap();
    let run = folder.run(&format!("planet grade basic --each class -- {} basic", *PYTHON), "");
    assert!(run.out.contains("0/80") && run.out.contains("; 77 skipped"), "{}", run.out);
}

#[test]
fn an_exported_transcript_is_the_echoed_classic_game() {
    let folder = Folder::new();
    assert_eq!(folder.run("planet grade basic --export out --seed 2", "").code, 0);
    let case = folder.0.path().join("out/basic-07-invalid-command");
    let input = fs::read(case.join("input.txt")).unwrap();
    let run =
        folder.run("planet classic --echo --map out/basic-07-invalid-command/map-basic.txt", input.clone());
    assert_eq!(run.out, fs::read_to_string(case.join("transcript.txt")).unwrap());
    let piped = folder.run("planet classic --map out/basic-07-invalid-command/map-basic.txt", input);
    assert_eq!(piped.out, fs::read_to_string(case.join("output.txt")).unwrap());
    folder.run("planet grade basic --export out --seed 1", "").assert_refused("would be overwritten");
}

#[test]
#[ignore = "it is slow, so only .ci/sweeps runs it"]
fn slow_a_table_of_exported_answers_is_of_no_use_with_another_seed() {
    let folder = Folder::new().with("cheat/table.py", include_str!("../submission/table.py"));
    let mut learn = Command::new(&*INTERPRETER);
    learn.args(["table.py", "learn"]).current_dir(folder.0.path().join("cheat"));
    for seed in 1..=4 {
        assert_eq!(
            folder.run(&format!("planet grade extension --random 0 --seed {seed} --export {seed}"), "").code,
            0
        );
        learn.arg(format!("../{seed}"));
    }
    assert!(learn.status().unwrap().success());
    let points = |seed: u64| {
        let flags = format!("--random 0 --seed {seed} --dir cheat --json");
        let run = folder
            .run(&format!("planet grade extension {flags} -- {} -S table.py extension", *INTERPRETER), "");
        report(&run)["points"].as_f64().unwrap()
    };
    assert_eq!(points(4), 100.0);
    let with_another_seed = points(5);
    assert!(with_another_seed < 20.0, "{with_another_seed}");
}

#[test]
#[ignore = "it is slow, so only .ci/sweeps runs it"]
fn slow_a_seeded_sample_of_mechanical_mutants_is_caught() {
    let _deadline = crate::deadline::Deadline::start();
    let mut mutants = Command::new(&*INTERPRETER);
    mutants.args([
        "-S",
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/mutants.py"),
        env!("CARGO_BIN_EXE_fogbound"),
    ]);
    let run = Run::of(
        mutants.args(["--sample", "6", "--seed", "1", "--games", "40", "--confirm"]).output().unwrap(),
    );
    assert_eq!(run.code, 0, "{}{}", run.out, run.err);
}

#[test]
fn a_generated_basic_map_has_the_basic_header_and_can_be_won() {
    let map = Folder::new().run("planet generate basic --preset hard --seed 3", "").out;
    assert_eq!(map.lines().next().unwrap().split(' ').count(), 5);
    assert_eq!(Folder::new().with("map", map).run("planet solve map", "").code, 0);
}
