//! Rules, messages and layout are judged apart.

use super::*;

const STATUS: &str = r#"f"Oxygen: {oxygen}, HP: {hp}{near}""#;
const ASK: &str = r#"input("Next move (U, D, R, L): ")"#;
const WRONG_SWAMP: (&str, &str) = (r#"ground[player] == "S""#, r#"ground[target] == "S""#);

/// Some text, what replaces it, and the findings that this brings.
const SLIPS: &[(&str, &str, &[&str])] = &[
    (STATUS, r#"f"Oxygen:  {oxygen}, HP: {hp}{near}""#, &["layout spacing"]),
    (STATUS, r#"f"Oxygen: {oxygen}, HP: {hp}{near}.""#, &["message status-line"]),
    (STATUS, r#"f"O2 = {oxygen:.1f}; Life = {hp}{near}""#, &["message status-line"]),
    (STATUS, r#"f"HP: {hp}\nOxygen: {oxygen}{near}""#, &["message status-line"]),
    ("show()\nwhile", "print(rows, cols, 'loaded')\nshow()\nwhile", &["layout extra-output"]),
    ("    player = target\n", "    player = target\n    print(*player)\n", &["layout extra-output"]),
    (ASK, r#"input("Next move (U, D, L, R): ")"#, &["message prompt"]),
    (ASK, r#"input(f"Which way, with {oxygen} left?\n")"#, &["message prompt"]),
    ("show()\nwhile", "input('Press Enter to start')\nshow()\nwhile", &["layout start-pause"]),
    (
        r#"You lose.", "33;41")"#,
        "You lose.\", \"33;41\")\ninput('Press Enter to exit')",
        &["layout after-the-game"],
    ),
    ("Congrats! You win!", "You reached the spaceship!", &["message win-message"]),
    (ASK, "input()", &["message prompt"]),
    ("in range(cols)))\n    for", "in range(10)))\n    for", &["layout board-header"]),
    (r#"1;31mA""#, r#"1;31m@""#, &["layout board-rows"]),
    (r#"m{text}\033"#, r#"m{text}!\033"#, &["message win-message"]),
    (
        "import sys\n",
        "import re, sys\nprint = lambda text, own=print: own(re.sub('\\033[^m]*m', '', text))\n",
        &["layout colours"],
    ),
    (
        "    show()\nsay",
        "    hp > 0 < oxygen and player != (0, cols - 1) and show()\nsay",
        &["layout screen"],
    ),
    ("L}.\")\n", "L}.\")\n            show()\n", &["layout extra-output"]),
];

#[test]
#[ignore = "it is slow, so only .ci/sweeps runs it"]
fn slow_a_slip_is_named_once_costs_little_and_hides_no_wrong_rule() {
    for (right, wrong, expected) in SLIPS {
        let program = planted(right, wrong);
        let run = grade(&program, "--json --random 2");
        assert_eq!(findings(&run), *expected, "{wrong}: {}", report(&run)["feedback"].as_str().unwrap());
        assert_eq!(report(&run)["points"], 97.5, "{wrong}");

        let run = grade(&program.replace(WRONG_SWAMP.0, WRONG_SWAMP.1), "--json --random 2");
        assert_eq!(findings(&run), [&["rule swamp-cost"], *expected].concat(), "{wrong}");
        let evidence = &report(&run)["findings"][0]["evidence"]["difference"];
        assert_eq!([&evidence["part"], &evidence["expected"], &evidence["actual"]], ["the oxygen", "8", "7"]);
    }
}

#[test]
fn taking_the_whole_line_is_as_right_as_taking_its_first_word() {
    assert_eq!(grade(&planted(".split()[0]", ""), "--random 0").code, 0);
}

#[test]
#[ignore = "it is slow, so only .ci/sweeps runs it"]
fn slow_rare_mistakes_are_found_once_each_without_random_games() {
    let mistakes = [
        (planted("while hp > 0 and oxygen > 0", "while hp * oxygen > 0"), "rule both-below-zero"),
        (STUDENT.replace("int(r), int(c)", "int(r[0]), int(c[0])"), "rule far-goblin"),
        (planted("line.split()", r#"line.rstrip("\n").split(" ")"#), "crash trailing-spaces"),
        (planted("{hp}{near}", "{hp}"), "missing trap-count"),
    ];
    for (program, finding) in mistakes {
        assert_eq!(findings(&grade(&program, "--json --random 0")), [finding]);
    }
}

#[test]
fn a_crash_or_a_hang_costs_only_what_it_touches_on_any_number_of_threads() {
    for (wrong, finding) in [("if not STEPS[word]:", "crash"), ("while word not in STEPS:", "hang")] {
        let folder = Folder::new().with(
            "planet.py",
            planted("if word not in STEPS:", wrong).replace("        elif target", "        if target"),
        );
        let [one, many] = ["1", "16"].map(|threads| {
            let mut command = folder
                .command(&format!("planet grade basic --json --random 6 --seed 1 -- {} basic", *PYTHON));
            report(&Run::of(command.env("RAYON_NUM_THREADS", threads).output().unwrap()))
        });
        assert_eq!(
            (&one["points"], &one["skipped"], &one["passed"]),
            (&many["points"], &many["skipped"], &many["passed"])
        );
        assert_eq!(findings_of(&one), [format!("{finding} invalid-command")]);
        let goblins =
            one["groups"].as_array().unwrap().iter().find(|group| group["name"] == "goblins").unwrap();
        assert_eq!(goblins["points"], goblins["max_points"]);
    }
}

#[test]
fn a_result_in_unknown_words_hides_no_wrong_ending() {
    let program = planted(
        r#""Congrats! You win!" if hp > 0 and oxygen > 0"#,
        r#""Home at last" if player == (0, cols - 1)"#,
    );
    assert_eq!(
        findings(&grade(&program, "--json --random 0")),
        ["rule no-oxygen-at-spaceship", "message win-message"]
    );
}

#[test]
fn one_mistake_that_shows_in_several_ways_is_one_finding_and_spares_the_other_cases() {
    let never_asks_again = planted(
        "    while True:\n        word = input(\"Next move (U, D, R, L): \").split()[0]",
        "    word = input(\"Next move (U, D, R, L): \").split()[0]\n    while True:",
    );
    let run = grade(&never_asks_again, "--json --random 0 --timeout 1.5");
    assert!(
        findings(&run) == ["hang mountain-blocks"] && report(&run)["passed"].as_u64() > Some(50),
        "{}",
        run.out
    );
    assert_eq!(
        findings(&grade(&planted("if target not in ground:", "if False:"), "--json --random 0")),
        ["crash off-the-map"]
    );
}

#[test]
fn a_fault_that_is_found_already_is_not_shrunk() {
    let folder = Folder::new();
    let log = folder.0.path().join("runs");
    let program =
        format!("print(end='x', file=open({log:?}, 'a'))\n{}", planted(WRONG_SWAMP.0, WRONG_SWAMP.1));
    let folder = folder.with("planet.py", program);
    let run = folder.run(&format!("planet grade basic --json --no-sandbox -- {} basic", *PYTHON), "");
    let probes_and_template = 3;
    assert_eq!(
        fs::read(log).unwrap().len(),
        report(&run)["cases"].as_array().unwrap().len() + probes_and_template
    );
}

#[test]
fn both_modes_share_the_points_and_list_a_finding_once() {
    let folder = Folder::new().with("planet.py", planted("Bad Luck", "Bad luck"));
    let run = folder.run(&format!("planet grade both --json --random 0 -- {} {{mode}}", *PYTHON), "");
    assert_eq!(
        (findings(&run), &report(&run)["points"]),
        (vec!["message loss-message".to_owned()], &97.5.into())
    );
    assert_eq!(report(&run)["cases"].as_array().unwrap().len(), 40 + 66);
}

#[test]
#[ignore = "it is slow, so only .ci/sweeps runs it"]
fn slow_a_program_without_rules_gains_nothing_by_hiding_the_values() {
    let (drawing, _) = STUDENT.split_once("\nshow()\nwhile").unwrap();
    // Its input is closed after the last move, which tells it when to stop.
    let no_rules = format!(
        "import select\nend = select.poll()\nend.register(0, select.POLLHUP)\n\
         while True:\n    {ASK}\n    show()\n    if end.poll(20): break"
    );
    let hiding = "def show(): print(('0 \\033[42m \\033[0m\\n') * rows)";
    for screens in [format!("{hiding}\nshow()"), format!("show()\n{hiding}")] {
        let report =
            report(&grade(&format!("{drawing}\n{screens}\n{no_rules}"), "--json --random 2 --seed 1"));
        assert!(report["points"].as_f64().unwrap() < 15.0, "{}", report["feedback"].as_str().unwrap());
    }
}

#[test]
fn a_crash_after_a_message_of_a_death_is_no_lost_game() {
    let message = r#"The goblin died. Player's HP - 1.")"#;
    let run = grade(&planted(message, &format!("{message}\n        oops")), "--json --random 0");
    assert_eq!(findings(&run), ["crash player-meets-goblin"]);
}
