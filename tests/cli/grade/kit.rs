//! The kit, and the design rules that its rubric marks.

use std::collections::HashMap;

use super::class::only;
use super::*;

/// The files of the kit's skeleton, with every gap filled in.
pub(super) fn solution(exercise: &str) -> Vec<(String, String)> {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("{exercise} --kit kit"), "").code, 0);
    let gaps = include_str!("filled_gaps.txt").split("=== ").skip(1);
    let gaps: HashMap<_, _> = gaps.map(|gap| gap.split_once('\n').unwrap()).collect();
    let inner = if exercise.starts_with("planet") { "" } else { "proj2/" };
    let mut files = Vec::new();
    for entry in fs::read_dir(folder.0.path().join("kit/skeleton").join(inner)).unwrap() {
        let (path, mut filled) = (entry.unwrap().path(), String::new());
        for line in fs::read_to_string(&path).unwrap().lines().filter(|line| !line.contains("(\"task ")) {
            match line.split_once("TODO, task ").and_then(|(_, task)| task.split_once(':')) {
                Some((task, _)) => {
                    filled += gaps[&*format!("{} {task}", path.extension().unwrap().display())]
                }
                None => filled += &format!("{line}\n"),
            }
        }
        files.push((format!("{inner}{}", path.file_name().unwrap().display()), filled));
    }
    files
}

/// Puts `files` into `place`, with each change made in the one file that has its text.
pub(super) fn with_work(
    mut folder: Folder,
    place: &str,
    files: &[(String, String)],
    changes: &[(&str, &str)],
) -> Folder {
    for (right, _) in changes {
        assert!(files.iter().any(|(_, text)| text.contains(right)), "{right}");
    }
    for (name, text) in files {
        let text = changes.iter().fold(text.clone(), |text, (right, wrong)| text.replace(right, wrong));
        folder = folder.with(&format!("{place}/{name}"), text);
    }
    folder
}

/// The points of the skeleton as it is and filled in, by the handout's own command.
fn points_before_and_after(exercise: &str) -> [f64; 2] {
    let folder = Folder::new();
    folder.run(&format!("{exercise} --kit ."), "");
    let handout = read(&folder, "handout.md");
    assert!(!handout.contains("{{") && !handout.contains("EXTENSION_ONLY"), "{handout}");
    for figure in handout.split("](").skip(1) {
        assert!(read(&folder, figure.split_once(')').unwrap().0).starts_with("<svg"));
    }
    let command = handout.lines().find_map(|line| line.strip_prefix("fogbound ")).unwrap();
    let points = |folder: &Folder| {
        let report = report(&folder.run(&format!("{command} --random 2 --json"), ""));
        assert!(
            report["points"] != 100.0 || report["notes"] == Value::Array(Vec::new()),
            "{}",
            report["notes"]
        );
        report["points"].as_f64().unwrap()
    };
    [points(&folder), points(&with_work(folder, "skeleton", &solution(exercise), &[]))]
}

#[test]
fn the_skeleton_gets_0_and_filled_in_it_gets_100() {
    assert_eq!(["planet grade both", "planet grade basic"].map(points_before_and_after), [[0.0, 100.0]; 2]);
}

#[test]
#[ignore = "it needs Java, so only .ci/run runs it"]
fn java_skeleton_filled_in_gets_100_and_plays_with_the_main_program() {
    let [before, after] = points_before_and_after("battleship grade");
    assert!(before < 5.0 && after == 100.0, "{before} {after}");
    let folder = with_work(Folder::new(), ".", &solution("battleship grade"), &[]);
    let script = "javac -d class proj2/*.java; printf '5 7\\n5 7\\n6,7\\n' | java -cp class proj2.Project2";
    let game = Run::of(Command::new("sh").args(["-ec", script]).current_dir(&folder.0).output().unwrap());
    assert!(
        game.out.contains("You sank the Submarine!") && game.out.contains("Attacks: 2\n"),
        "{}",
        game.err
    );
}

#[test]
fn a_kit_follows_the_teachers_rubric_keeps_hidden_cases_back_and_overwrites_nothing() {
    let case = |name: &str, more: &str| {
        format!("[[case]]\nname = '{name}'\nmap = 'ours.txt'\nmoves = 'R'\n{more}\n")
    };
    let rubric = format!(
        "skip = ['capitals-only']\n[by_hand]\nessay = 10\n[late]\npenalties = [15]\n{}{}",
        case("shown", "rule = 'Our own.'"),
        case("secret", "hidden = true")
    );
    let folder = Folder::new().with("ours.toml", rubric).with("ours.txt", "1 2 9 3 0\nP P");
    let write =
        "planet grade basic --rubric ours.toml --kit kit --export cases --deadline 2026-03-01T23:59+08:00";
    assert_eq!(folder.run(write, "").code, 0);
    let handout = read(&folder, "kit/handout.md");
    for words in
        ["| essay | 10 |", "| design | 18 |", "Our own.", "2026-03-01 23:59 +08", "loses 15%. Later work"]
    {
        assert!(handout.contains(words), "{words}");
    }
    assert!(!handout.contains("capitals-only") && !handout.contains("olcano"));
    let search = "! grep -r secret kit cases && ! find kit cases | grep secret";
    assert!(Command::new("sh").args(["-c", search]).current_dir(&folder.0).status().unwrap().success());
    let printed = folder.run("planet grade basic --rubric kit/rubric.toml --export again", "");
    assert!(printed.err.contains("Wrote 80 cases"), "{}", printed.err);
    folder.with("kit/handout.md", "mine").run(write, "").assert_refused("handout.md would be overwritten");
}

/// For each student, the points that design has cost, and the findings.
fn design_of(folder: &Folder, exercise: &str, case: &str) -> Vec<(f64, Vec<String>)> {
    let rules = ["prescribed-classes", "signatures", "properties", "private-variables", "no-type"];
    let kept = [&rules[..], &["private-fields", "own-main", case]].concat();
    fs::write(folder.0.path().join("design.toml"), only(exercise, &kept) + "\n[weights]\ndesign = 1000000")
        .unwrap();
    let rows = report(&folder.run(&format!("{exercise} --each class --rubric design.toml --json"), ""));
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| (100.0 - row["points"].as_f64().unwrap(), findings_of(row)))
        .collect()
}

#[test]
fn each_design_rule_costs_its_share_and_a_doubtful_case_nothing() {
    let students: &[(&[(&str, &str)], &str)] = &[
        (&[("class Trap:", "from GameCharacter import Goblin\nclass Trap(Goblin):")], "prescribed-classes"),
        (&[("get_neighbours", "around")], "signatures"),
        (
            &[("def clean_up(self)", "def clean_up(self, why)"), ("self.clean_up()", "self.clean_up(0)")],
            "signatures",
        ),
        (
            &[
                ("    @property\n    def damage(self):\n        return self._damage\n", ""),
                ("._damage", ".damage"),
            ],
            "properties",
        ),
        (&[("comer.damage", "comer._damage")], "private-variables"),
        (&[("comer.name != \"Player\"", "type(comer) is not Player")], "no-type"),
        (
            &[
                ("h: int, o: int)", "health=3, air=9, loud=False)"),
                ("_hp = h\n", "_hp = health\n"),
                ("= o\n", "= air\n"),
            ],
            "",
        ),
        (&[("class Map:", "class Map(dict):"), ("get_neighbours", "around")], ""),
        (&[("class Map:", "class Helper: 'type(x) and x._hp'\nclass Map:")], ""),
        (&[("from Engine import Engine", "Engine = __import__('Engine').Engine")], ""),
    ];
    let (files, mut folder) = (solution("planet grade both"), Folder::new());
    for (number, (changes, _)) in students.iter().enumerate() {
        folder = with_work(folder, &format!("class/{number}"), &files, changes);
        folder = folder
            .with(&format!("class/{number}/test_map.py"), "import Map\nprint(type(Map.Map(1, 1)._rows))");
    }
    // The classes lie beside it, but it does not use them.
    let folder =
        with_work(folder, "class/no-classes", &files, &[]).with("class/no-classes/StrangePlanet.py", STUDENT);
    let charged = |rule: &str, cost| {
        if rule.is_empty() { (0.0, vec![]) } else { (cost, vec![format!("design {rule}")]) }
    };
    let mut expected: Vec<_> = students.iter().map(|(_, rule)| charged(rule, 20.0)).collect();
    expected.push(charged("prescribed-classes", 100.0));
    assert_eq!(design_of(&folder, "planet grade extension", "first-game"), expected);

    for (student, code) in [(5, 1), (4, 0)] {
        assert_eq!(
            folder.run(&format!("planet grade both --case no-type --dir class/{student}"), "").code,
            code
        );
    }
}

#[test]
#[ignore = "it needs Java, so only .ci/run runs it"]
fn java_design_is_private_fields_and_a_main_in_each_class() {
    let files = solution("battleship grade");
    let folder = with_work(Folder::new(), "class/a", &files, &[("private int unhit", "int unhit")]);
    let folder = with_work(folder, "class/b", &files, &[("void main(", "void test(")]);
    let expected = ["design private-fields", "design own-main"].map(|name| (50.0, vec![name.to_owned()]));
    assert_eq!(design_of(&folder, "battleship grade", "name"), expected);
}
