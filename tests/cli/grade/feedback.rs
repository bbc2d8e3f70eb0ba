//! What a student can do with a finding.

use super::class::only;
use super::kit::{solution, with_work};
use super::*;

/// Runs the command of each finding as a student would, in the folder of their work.
fn findings_of_commands(folder: &Folder, work: &str, report: &Value) -> Vec<Vec<String>> {
    let again = |finding: &Value| {
        let command = finding["command"].as_str().unwrap().strip_prefix("fogbound ").unwrap();
        let output =
            folder.command(&format!("{command} --json")).current_dir(folder.0.path().join(work)).output();
        let report = super::report(&Run::of(output.unwrap()));
        assert_eq!(report["cases"].as_array().unwrap().len(), 1);
        findings_of(&report)
    };
    report["findings"].as_array().unwrap().iter().map(again).collect()
}

#[test]
fn the_costs_add_up_and_each_command_shows_its_finding_until_it_is_fixed() {
    let wrong = planted("hp - 1, oxygen - 1", "hp - 1, oxygen").replace("Bad Luck", "Bad luck");
    let wrong = wrong.replace("if word not in STEPS:", "if not STEPS[word]:");
    let folder = Folder::new().with("ann/StrangePlanet.py", wrong).with("fixed/StrangePlanet.py", STUDENT);
    let report =
        report(&folder.run("planet grade both --dir ann --out marks --random 3 --seed 1 --json", ""));
    let all = report["findings"].as_array().unwrap();
    let costs: Vec<_> = all.iter().map(|finding| finding["cost"].as_f64().unwrap()).collect();
    assert!(
        (costs.iter().sum::<f64>() + report["points"].as_f64().unwrap() - 100.0).abs() < 1e-9,
        "{costs:?}"
    );
    assert!(costs[0] > 6.0 && costs[1] > 6.0 && costs[2] < 3.0, "{costs:?}");
    assert_eq!(all.iter().map(|finding| &finding["mode"]).collect::<Vec<_>>(), ["both", "extension", "both"]);
    assert_eq!(
        [&all[1]["boards"][0]["rows"][0], &all[1]["boards"][1]["rows"][0]],
        [".A .T . .*", ". .A . .*"]
    );

    for (again, finding) in findings_of_commands(&folder, "ann", &report).iter().zip(findings_of(&report)) {
        assert!(again.contains(&finding), "{again:?} {finding}");
    }
    assert!(findings_of_commands(&folder, "fixed", &report).concat().is_empty());
    let command = all[0]["command"].as_str().unwrap();
    folder.run(&command["fogbound".len()..command.len() - 9], "").assert_refused("cut short");
    folder.run("planet grade basic --case trap-springs", "").assert_refused("no case is called");
}

#[test]
#[ignore = "it needs Java, so only .ci/run runs it"]
fn java_finding_has_the_ocean_and_a_command() {
    let files = solution("battleship grade");
    let folder = Folder::new().with("few.toml", only("battleship grade", &["horizontal-ends", "misses"]));
    let folder =
        with_work(folder, "ann", &files, &[("column + size - 1", "column + size"), ("attacks - hits", "0")]);
    let folder = with_work(folder, "fixed", &files, &[]);
    let report = report(&folder.run("battleship grade --dir ann --out marks --rubric few.toml --json", ""));
    let attacks =
        |board: usize| report["findings"][0]["boards"][board]["rows"].to_string().matches(['M', 'H']).count();
    assert_eq!(attacks(1), attacks(0) + 1);
    assert_eq!(findings_of_commands(&folder, "ann", &report), [["rule horizontal-ends"], ["rule misses"]]);
    assert!(findings_of_commands(&folder, "fixed", &report).concat().is_empty());
}

#[test]
fn a_slip_in_every_case_is_not_called_a_failure() {
    let run = grade(&planted("Oxygen: ", "Oxygen:  "), "--random 0");
    assert!(
        run.out.ends_with("Points: 97.5 of 100\nCases: 66 right but for wording or layout, 0 failed\n"),
        "{}",
        run.out
    );
}

#[test]
fn gradescope_shows_nothing_of_a_hidden_case_before_the_marks_are_out() {
    let rubric = only("planet grade basic", &["first-game"])
        + "\n[[case]]\nname = 'secret'\nmap = '''1 2 777 3 0\nS P'''\nmoves = 'R'\nhidden = true";
    let shown = |program: &str| {
        let folder = Folder::new().with("rubric.toml", &rubric).with("ann/StrangePlanet.py", program);
        folder
            .run("planet grade basic --dir ann --rubric rubric.toml --seed 1 --gradescope results.json", "");
        let mut results: Value = serde_json::from_str(&read(&folder, "results.json")).unwrap();
        let (score, whole) = (results["score"].take(), results.to_string());
        results["tests"].as_array_mut().unwrap().retain(|test| test["visibility"] != "after_published");
        (results, score, whole.contains("777"))
    };
    let right = STUDENT.replace("You win", "You won");
    let (right, wrong) = (shown(&right), shown(&right.replace("2 if ground", "1 if ground")));
    assert!(right.1.as_f64() > wrong.1.as_f64() && wrong.2);
    assert_eq!(right.0, wrong.0);
    assert!(wrong.0.to_string().contains("You won") && !wrong.0.to_string().contains("secret"));
}
