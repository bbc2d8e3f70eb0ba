//! The layout is judged as a terminal would draw it.

use std::sync::OnceLock;

use super::*;

const HEADER_END: &str = "for c in range(cols)))\n    for";
const ROW_END: &str = r#" + "\n")"#;

/// Grades a few cases that between them draw everything.
fn graded(mode: &str, changes: &[(&str, &str)]) -> Value {
    let mut program = STUDENT.to_owned();
    for (right, other) in changes {
        assert_eq!(program.matches(right).count(), 1, "{right}");
        program = program.replace(right, other);
    }
    let kept = [
        "first-game",
        "terrain-colours",
        "off-the-map",
        "oxygen-runs-out",
        "goblin-meets-player",
        "hp-runs-out",
        "goblin-in-trap",
        "eruption-spares-traps",
    ];
    static RUBRIC: OnceLock<String> = OnceLock::new();
    let rubric = RUBRIC.get_or_init(|| class::only("planet grade both", &kept));
    let folder = Folder::new().with("planet.py", program).with("few.toml", rubric);
    report(
        &folder
            .run(&format!("planet grade {mode} --rubric few.toml --seed 1 --json -- {} {mode}", *PYTHON), ""),
    )
}

fn assert_passes(report: &Value) {
    assert!(report["points"] == 100.0 && report["failed"] == 0, "{}", report["feedback"].as_str().unwrap());
}

#[test]
fn other_codes_that_give_the_same_screen_pass() {
    let changes = [
        ("{thing}{colour} ", "{thing} "),
        (r#"f"{colour}   \033[0m   ""#, r#"f"{colour}\033[22;35m   \033[m\033[3C""#),
        (r#"\033[1;32;42m"#, r#"\033[38;5;2;48;5;2m"#),
        (
            r#"f"\033[1;{colour}m{text}\033[{reset}m")"#,
            r#"f"\033[{colour}m\033[01m{text}\n\033[0m", end="")"#,
        ),
        (HEADER_END, "for c in range(cols)).rstrip())\n    for"),
        (ROW_END, r#" + "\n \t")"#),
        ("{hp}{near}", "{hp}{near}  "),
        (r#"input("Next move (U, D, R, L): ")"#, r#"input("\033[0mNext move (U, D, R, L): \033[0m")"#),
    ];
    assert_passes(&graded("extension", &changes));
}

#[test]
fn following_the_handout_to_the_letter_passes_and_hides_no_wrong_rule() {
    let plain_trap = ("    elif cell in traps or cell", "    elif cell");
    let full_stop = ("{hp}{near}", "{hp}{near or '.'}");
    for mode in ["basic", "extension"] {
        assert_passes(&graded(mode, &[plain_trap, full_stop]));
    }
    let burnt_traps =
        ("            hp -= player in", "            traps -= around(volcano)\n            hp -= player in");
    assert_eq!(findings_of(&graded("extension", &[plain_trap, burnt_traps])), ["rule eruption-spares-traps"]);
}

#[test]
fn what_looks_different_is_a_slip_with_its_own_name() {
    for (change, finding) in [
        ((r#"1;34;44m"#, r#"1;34;46m"#), "layout colours"),
        ((r#"1;31mG"#, r#"1;35mG"#), "layout colours"),
        ((r#"\033[{reset}m"#, ""), "layout colours"),
        (("erupts! ", "erupts!"), "layout spacing"),
        (("L): \")", "L):\")"), "layout spacing"),
        ((r#"print("   " +"#, r#"print("\033[2J\033[H   " +"#), "layout escape-codes"),
        (("if cell == player:", "if cell == player and hp > 0:"), "layout last-board"),
        (("if cell == player:", "if cell == player and oxygen > 0:"), "layout last-board"),
    ] {
        let report = graded("extension", &[change]);
        assert_eq!(findings_of(&report), [finding], "{}", report["feedback"].as_str().unwrap());
        assert_eq!(report["points"], 97.1);
    }
}

#[test]
fn a_player_who_vanishes_before_the_end_is_a_wrong_rule() {
    let report = graded("basic", &[("if cell == player:", "if cell == player and oxygen != 1:")]);
    assert_eq!(findings_of(&report), ["rule oxygen-runs-out"]);
}

#[test]
fn a_wrong_blank_line_is_told_where_it_is() {
    let after_header = (HEADER_END, "for c in range(cols)) + '\\n')\n    for");
    let none_after_rows = (ROW_END, ")");
    let check = |changes: &[_], line: u64, reason: &str| {
        let report = graded("basic", changes);
        assert_eq!(findings_of(&report), ["layout blank-lines"]);
        let evidence = &report["findings"][0]["evidence"];
        assert_eq!(evidence["reason"], reason);
        assert_eq!(evidence["difference"]["line"], line, "{reason}");
    };
    check(&[after_header], 2, "there is an extra blank line after the board's header");
    check(&[none_after_rows], 3, "a blank line is missing after a row of the board");
    check(&[after_header, none_after_rows], 2, "there is an extra blank line after the board's header");
    check(&[("{near}\")", "{near}\\n\")")], 5, "there is an extra blank line after the status line");
    check(
        &[("def show():", "def show():\n    print()")],
        1,
        "there is an extra blank line at the start of the turn",
    );
}
