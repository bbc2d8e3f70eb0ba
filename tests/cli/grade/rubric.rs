use super::*;

const MAP: &str = "\u{feff}2 2 9 3 0 \r\nS P\r\nP S\r\n";

fn with_rubric(program: &str, rubric: &str, flags: &str) -> Run {
    let folder = Folder::new().with("planet.py", program).with("rubric.toml", rubric);
    let folder = folder.with("ours.txt", MAP).with("moves.txt", "R\r\n\r\nU\r\n");
    folder.run(&format!("planet grade basic --rubric rubric.toml --json {flags} -- {} basic", *PYTHON), "")
}

#[test]
fn the_printed_rubric_changes_nothing() {
    let (rubric, program) =
        (Folder::new().run("planet grade both --print-rubric", "").out, planted("You lose", "You lost"));
    let plain = Folder::new()
        .with("planet.py", &program)
        .run(&format!("planet grade basic --json --random 1 --seed 1 -- {} basic", *PYTHON), "");
    assert!(rubric.contains("swamp-cost") && rubric.contains("volcanoes = 12"));
    assert_eq!(report(&with_rubric(&program, &rubric, "--random 1 --seed 1")), report(&plain));
}

#[test]
fn a_rubric_sets_weights_skips_cases_and_adds_its_own() {
    let lenient = planted(".split()[0]", ".split()[0].upper()");
    assert_eq!(with_rubric(&lenient, "skip = ['capitals-only']", "--random 9").code, 0);

    let rubric = "skip = ['random']\n[weights]\nmessages = 0\n\
                  [[case]]\nname = 'ours'\nmap = 'ours.txt'\nmoves = 'RU'\n\
                  [[case]]\nname = 'too'\nmap = 'ours.txt'\nmoves_file = 'moves.txt'\ngroup = 'movement'";
    let report = report(&with_rubric(&planted("You win", "You won"), rubric, ""));
    let last = report["cases"].as_array().unwrap().iter().rev().take(2);
    let last: Vec<_> =
        last.map(|case| (case["name"].as_str().unwrap(), case["failure"]["moves"].to_string())).collect();
    assert_eq!(last, ["too", "ours"].map(|name| (name, r#"["R","U"]"#.to_owned())));
    assert_eq!(report["points"], 100.0);
}

#[test]
fn a_bad_rubric_is_refused_with_its_line_and_the_cause() {
    let case = "\n[[case]]\nname = 'ours'\n";
    for (rubric, cause) in [
        ("\nskip = ['swamp']", "rubric.toml:2: no case is called \"swamp\""),
        ("[weights]\ngoblin = 3", "rubric.toml:2: \"goblin\" is not one of the groups movement"),
        ("[weights]\ngoblins = nan", "a weight is a number from 0"),
        ("[by_hand]\nreport = 100", "rubric.toml:2: a part has more than 0 points"),
        ("[by_hand]\npoints = 5", "\"points\" is taken"),
        ("[late]\npenalties = [0.2, 0.5]", "rubric.toml:2: give each day's whole penalty in percent"),
        (&format!("{case}map = 'absent.txt'\nmoves = 'R'"), "rubric.toml:3: absent.txt"),
        (&format!("{case}map = 'ours.txt'\nmoves = 'R'"), "end before its game does"),
        (&format!("{case}map = 'moves.txt'\nmoves = 'R'"), "in the map of ours, line 1"),
    ] {
        with_rubric(STUDENT, rubric, "").assert_refused(cause);
    }
}
