use super::class::only;
use super::*;

const SHIP: &str = include_str!("../samples/battleship-java/proj2/Ship.java");
const STATS: &str = include_str!("../samples/battleship-java/proj2/GameStats.java");

#[test]
fn a_right_solution_gets_full_marks() {
    {
        let folder = Folder::new()
            .with("src/proj2/Ship.java", format!("\u{feff}{SHIP}"))
            .with("src/proj2/GameStats.java", STATS);
        let run = folder.with("src/proj2/Main.java", "not Java").run("battleship grade --random 2", "");
        assert!(run.code == 0 && run.out.contains("Points: 100 of 100"), "{}", run.out);
    }
}

#[test]
fn each_mistake_is_one_finding_and_a_broken_class_spares_the_other() {
    let changed = |source: &str, right: &str, wrong: &str| {
        assert!(source.contains(right), "{right}");
        source.replace(right, wrong)
    };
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
    ];
    let mut folder = Folder::new().with(
        "few.toml",
        only("battleship grade", &["name", "horizontal-ends", "vertical-ends", "accuracy"]),
    );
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
