//! Seeds, and what a second run keeps.

use super::class::only;
use super::*;

const CLASS: &str = "planet grade basic --each class --rubric one.toml --out marks";

fn class() -> Folder {
    let folder = Folder::new().with("one.toml", only("planet grade basic", &["first-game"]));
    folder.with("class/ann/StrangePlanet.py", STUDENT).with("class/bo/StrangePlanet.py", STUDENT)
}

fn students(folder: &Folder) -> Vec<String> {
    read(folder, "marks/marks.csv").lines().skip(1).map(|row| row.split(',').next().unwrap().into()).collect()
}

#[test]
fn a_class_gets_a_long_secret_seed_which_its_folder_keeps() {
    let folder = class();
    let seed = |flags: &str| {
        let run =
            folder.run(&format!("planet grade basic --each class --rubric one.toml --json {flags}"), "");
        report(&run)[0]["seed"].as_str().unwrap().to_owned()
    };
    let first = seed("--out marks");
    assert!(first.len() >= 16 && !read(&folder, "marks/feedback/ann.txt").contains(&first));
    assert_eq!([seed("--out marks --fresh"), read(&folder, "marks/seed.txt").trim().into()], [&*first; 2]);
    assert!(seed("--out other") != first && seed("") != seed(""));
    assert_eq!(seed("--out marks --seed 7"), "7");
    assert_eq!(seed("--out marks"), first);
}

#[test]
fn a_forgotten_rubric_changes_no_mark() {
    let folder = class();
    folder.run(CLASS, "");
    let marks = read(&folder, "marks/marks.csv");
    folder.run(&CLASS.replace("--rubric one.toml", ""), "").assert_refused("marked with --rubric one.toml");
    assert_eq!(read(&folder, "marks/marks.csv"), marks);
}

#[test]
fn one_program_gets_the_same_cases_until_it_changes() {
    let seed = |folder: &Folder| {
        report(&folder.run("planet grade basic --dir class/ann --rubric one.toml --json", ""))["seed"].clone()
    };
    assert_eq!(seed(&class()), seed(&class()));
    for table in ["answers.json", "answers.log", ".hidden/answers", "__pycache__/answers"] {
        assert_ne!(seed(&class()), seed(&class().with(&format!("class/ann/{table}"), "{}")), "{table}");
    }
    let folder = class();
    fs::create_dir(folder.0.path().join("class/ann/answers-in-a-name")).unwrap();
    assert_ne!(seed(&class()), seed(&folder));
}

#[test]
#[ignore = "it needs Java, so only .ci/run runs it"]
fn java_earns_marks_only_if_the_teacher_says_so() {
    let java = include_str!("../samples/planet-java/src/StrangePlanet.java");
    let folder = Folder::new().with("one.toml", only("planet grade basic", &["first-game"]));
    let folder = folder.with("class/ann/StrangePlanet.java", java);
    let code = |flags| folder.run(&format!("planet grade basic --rubric one.toml {flags}"), "").code;
    assert_eq!(["--each class", "--dir class/ann --gradescope results.json"].map(code), [1, 1]);
    assert_eq!(["--each class --language java", "--dir class/ann"].map(code), [0, 0]);
}

#[test]
fn a_result_is_kept_only_while_the_files_the_interpreter_and_the_build_are_the_same() {
    let folder = class();
    let kept = |folder: &Folder, flags: &str| folder.run(&format!("{CLASS} {flags}"), "").err;
    assert_eq!(kept(&folder, ""), "");
    assert!(kept(&folder, "").contains("2 of 2. Add --fresh"));
    assert_eq!(kept(&folder, "--fresh"), "");
    let folder = folder.with("class/bo/helper.py", "");
    assert!(kept(&folder, "").contains("1 of 2"));

    let script = format!(
        "{} -m venv --without-pip venv; cp '{}' rebuilt; echo >> rebuilt",
        *INTERPRETER,
        env!("CARGO_BIN_EXE_fogbound")
    );
    assert!(Command::new("sh").args(["-ec", &script]).current_dir(&folder.0).status().unwrap().success());
    assert_eq!(kept(&folder, "--python venv/bin/python"), "");
    assert!(kept(&folder, "--python venv/bin/python").contains("2 of 2"));
    let mut rebuilt = Command::new(folder.0.path().join("rebuilt"));
    rebuilt.args(CLASS.split(' ')).args(["--python", "venv/bin/python"]).current_dir(&folder.0);
    assert_eq!(Run::of(rebuilt.output().unwrap()).err, "");

    assert!(
        read(&folder, "marks/feedback/ann.txt")
            .contains(&format!("with {}, in the sandbox", python_version()))
    );
    folder.run(&format!("{CLASS} --python absent"), "").assert_refused("does not start Python 3");
}

#[test]
fn what_the_teacher_typed_stays() {
    let folder = class();
    folder.run(CLASS, "");
    let table = read(&folder, "marks/marks.csv").replace("ann,,100", "ann,,55");
    let feedback = read(&folder, "marks/feedback/ann.txt") + "See me.";
    let folder = folder.with("marks/marks.csv", &table).with("marks/feedback/ann.txt", &feedback);
    assert!(!folder.run(CLASS, "").err.contains("your changes"));

    let folder = folder.with("class/ann/StrangePlanet.py", "");
    assert_eq!(folder.run(CLASS, "").err.matches("has your changes").count(), 2);
    assert_eq!(
        [read(&folder, "marks/marks.csv"), read(&folder, "marks/feedback/ann.txt")],
        [table, feedback]
    );
    assert!(read(&folder, "marks/new/marks.csv").contains("ann,,0,"));
    assert!(read(&folder, "marks/new/feedback/ann.txt").contains("Points: 0"));
}

#[test]
fn a_late_student_joins_the_table_and_nobody_falls_out_of_it() {
    let folder = class().with("late/cy/code/StrangePlanet.py", STUDENT);
    folder.run(CLASS, "");
    assert_eq!(folder.run("planet grade basic --dir late/cy/code --rubric one.toml --out marks", "").code, 0);
    assert_eq!(students(&folder), ["ann", "bo", "cy"]);
    folder
        .run("planet grade extension --dir late/cy --out marks", "")
        .assert_refused("marks of other students");
    folder.run("battleship grade --each class --out marks", "").assert_refused("the other exercise");
    fs::remove_dir_all(folder.0.path().join("class/bo")).unwrap();
    folder.run(CLASS, "");
    assert_eq!(students(&folder), ["ann", "cy"]);
}

#[test]
fn work_that_cannot_be_opened_gets_an_empty_mark() {
    let folder =
        class().with("class/cy.rar", "Rar!").with("class/di/work.7z", "").with("class/di/report.pdf", "%PDF");
    let folder = folder.with("class/ann/pictures.rar", "Rar!").with("class/ed/report.pdf", "%PDF");
    let folder = folder.with("class/fay_12_link.html", "<a>");
    let rows = report(&folder.run(&format!("{CLASS} --json"), ""));
    let points: Vec<_> = rows.as_array().unwrap().iter().map(|row| row["points"].as_f64()).collect();
    assert_eq!(points, [Some(100.0), Some(100.0), None, None, Some(0.0), None]);
    assert!(read(&folder, "marks/marks.csv").contains("\ndi,,,100,,"));
}

#[test]
fn time_that_we_were_suspended_is_not_the_programs() {
    use nix::sys::signal::{Signal, kill};
    let folder = class();
    let (started, go) = (folder.0.path().join("started"), folder.0.path().join("go"));
    let waits = format!(
        "import os, time\nopen({started:?}, 'w')\nwhile not os.path.exists({go:?}): time.sleep(0.01)\n{STUDENT}"
    );
    let folder = folder.with("class/ann/StrangePlanet.py", waits);
    let mut grader =
        folder.command("planet grade basic --dir class/ann --rubric one.toml --no-sandbox --timeout 3");
    let grader = grader.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let (id, pause) = (nix::unistd::Pid::from_raw(grader.id().cast_signed()), |ms| {
        std::thread::sleep(std::time::Duration::from_millis(ms))
    });
    while !started.exists() {
        pause(10);
    }
    kill(id, Signal::SIGSTOP).unwrap();
    pause(3500);
    kill(id, Signal::SIGCONT).unwrap();
    pause(100);
    fs::write(go, "").unwrap();
    let run = Run::of(grader.wait_with_output().unwrap());
    assert!(run.code == 0 && !run.out.contains("piped"), "{}", run.out);
}
