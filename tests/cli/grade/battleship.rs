use super::class::only;
use super::*;

const SHIP: &str = include_str!("../samples/battleship-java/proj2/Ship.java");
const STATS: &str = include_str!("../samples/battleship-java/proj2/GameStats.java");

fn changed(source: &str, right: &str, wrong: &str) -> String {
    assert!(source.contains(right), "{right}");
    source.replace(right, wrong)
}

fn with_only(cases: &[&str]) -> Folder {
    Folder::new().with("few.toml", only("battleship grade", cases))
}

#[test]
#[ignore = "it needs Java, so only .ci/run runs it"]
fn java_right_solution_that_checks_its_preconditions_gets_full_marks() {
    // The course's program is in the same package, so a member need not be public.
    let folder = Folder::new()
        .with("src/proj2/Ship.java", format!("\u{feff}{}", changed(SHIP, "public int attack", "int attack")))
        .with("src/proj2/GameStats.java", STATS);
    let run = folder.with("src/proj2/Main.java", "not Java").run("battleship grade --random 2", "");
    assert!(run.code == 0 && run.out.contains("Points: 100 of 100"), "{}", run.out);
}

#[test]
#[ignore = "it needs Java, so only .ci/run runs it"]
fn java_each_mistake_is_one_finding_and_a_broken_class_spares_the_other() {
    let students = [
        ("a", changed(SHIP, ">= size", "> size"), STATS.to_owned(), "rule horizontal-ends"),
        (
            "b",
            SHIP.to_owned(),
            changed(STATS, "100.0 * hits / attacks", "(double) (hits / attacks)"),
            "rule accuracy",
        ),
        ("c", SHIP.to_owned(), "not Java".to_owned(), "missing GameStats"),
        ("d", changed(SHIP, "package proj2;", ""), changed(STATS, "package proj2;", ""), "missing package"),
        ("e", changed(SHIP, "getName", "name"), STATS.to_owned(), "missing name"),
        (
            "f",
            changed(SHIP, "public int attack", "private int attack"),
            changed(STATS, "public GameStats", "private GameStats"),
            "rule not-private",
        ),
    ];
    let mut folder = with_only(&["not-private", "name", "horizontal-ends", "vertical-ends", "accuracy"]);
    for (name, ship, stats, _) in &students {
        folder = folder
            .with(&format!("class/{name}/Ship.java"), ship)
            .with(&format!("class/{name}/GameStats.java"), stats);
    }
    let rows = report(&folder.run("battleship grade --each class --rubric few.toml --json", ""));
    for (row, (name, _, _, finding)) in rows.as_array().unwrap().iter().zip(students) {
        assert_eq!((row["student"].as_str().unwrap(), findings_of(row)), (name, vec![finding.to_owned()]));
        assert!((30.0..95.0).contains(&row["points"].as_f64().unwrap()), "{row}");
    }
}

#[test]
#[ignore = "it needs Java, so only .ci/run runs it"]
fn java_calls_of_a_finding_are_those_that_were_made_and_in_their_order() {
    let folder = with_only(&["ships-sunk"])
        .with("ann/Ship.java", SHIP)
        .with("ann/GameStats.java", changed(STATS, "sunk++", "sunk += 20"));
    let run = folder.run("battleship grade --dir ann --rubric few.toml --seed 1 --json", "");
    let mut calls = Vec::new();
    for line in report(&run)["findings"][0]["evidence"]["moves"].as_array().unwrap() {
        let line = line.as_str().unwrap();
        let (call, times) =
            line.strip_suffix(" times").map_or((line, "1"), |run| run.rsplit_once(", ").unwrap());
        calls.extend(vec![call.to_owned(); times.parse().unwrap()]);
    }
    folder.run("battleship grade --rubric few.toml --seed 1 --export cases", "");
    let made = fs::read_to_string(folder.0.path().join("cases/battleship-01-ships-sunk/calls.txt")).unwrap();
    assert!(calls.len() > 5 && made.starts_with(&calls.join("\n")), "{calls:?}\n{made}");
}

#[test]
#[ignore = "it needs Java, so only .ci/run runs it"]
fn java_student_can_neither_replace_the_driver_nor_find_answers_beside_it() {
    let driver =
        "public class FogboundDriver { public static void main(String[] words) { System.exit(7); } }";
    // It exits with what it can see: the driver's arguments, and the files.
    let spy = r#"static {
        try {
            System.err.println(System.getProperty("sun.java.command"));
            java.nio.file.Files.walk(java.nio.file.Paths.get(".")).filter(path -> path.toFile().isFile())
                .forEach(path -> System.err.print(path.getFileName() + " "));
        } catch (java.io.IOException error) {}
        System.exit(3);
    }
    private int hits;"#;
    let run = with_only(&["horizontal-sinks"])
        .with("ann/Ship.java", changed(SHIP, "private int hits;", spy))
        .with("ann/GameStats.java", STATS)
        .with("ann/FogboundDriver.java", driver)
        .run("battleship grade --dir ann --rubric few.toml --json", "");
    let failure = &failures(&run)[0]["failure"];
    assert!(failure["reason"].as_str().unwrap().contains("exit status: 3"), "{failure}");
    assert_eq!(failure["stderr"][0], "FogboundDriver proj2.Ship proj2.GameStats");
    assert!(failure["stderr"][1].as_str().unwrap().split_whitespace().all(|file| file.ends_with(".class")));
}

#[test]
#[ignore = "it needs Java, so only .ci/run runs it"]
fn java_copies_are_all_tried_and_the_best_is_graded() {
    let old = changed(SHIP, ">= size", "> size") + "// The largest copy is tried first.";
    let run = with_only(&["horizontal-ends"])
        .with("ann/proj2/Ship.java", old)
        .with("ann/proj2/GameStats.java", STATS)
        .with("ann/proj2/backup/Ship.java", SHIP)
        .run("battleship grade --dir ann --rubric few.toml", "");
    assert_eq!(run.code, 0, "{}", run.out);
    assert!(run.out.contains("for proj2/backup/Ship.java and proj2/GameStats.java."), "{}", run.out);
}
