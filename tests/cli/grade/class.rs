//! Whole classes, with the grader finding each program itself.

use super::*;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/samples");

/// A rubric that leaves only these cases, since Java takes long to start.
pub(super) fn only(exercise: &str, kept: &[&str]) -> String {
    let rubric = Folder::new().run(&format!("{exercise} --print-rubric"), "").out;
    let names = rubric.lines().filter_map(|line| line.strip_prefix("#   ")).flat_map(|line| line.split(", "));
    format!("skip = {:?}", names.filter(|name| !kept.contains(name)).collect::<Vec<_>>())
}

pub(super) fn python(folder: &Folder, script: &str) -> String {
    let run = Run::of(
        Command::new(&*INTERPRETER)
            .args(["-X", "utf8", "-c", script, SAMPLES])
            .current_dir(&folder.0)
            .output()
            .unwrap(),
    );
    assert_eq!(run.code, 0, "{}", run.err);
    run.out
}

fn few_cases() -> Folder {
    Folder::new()
        .with("few.toml", only("planet grade both", &["swamp-cost", "invalid-command", "trap-springs"]))
}

#[test]
fn a_download_gives_a_row_and_feedback_for_every_student() {
    let folder =
        few_cases().with("work/code/StrangePlanet.py", planted("hp - 1, oxygen - 1", "hp - 1, oxygen"));
    python(
        &folder,
        r#"
import shutil, sys, zipfile
shutil.make_archive("course/python", "zip", sys.argv[1] + "/planet-python")
open("course/report.pdf", "w").write("%PDF")
with zipfile.ZipFile("download.zip", "w") as download:
    for student, work in {
        "陳大文_1": shutil.make_archive("1155", "gztar", "course"),
        "=1+1_2": shutil.make_archive("java", "zip", sys.argv[1] + "/planet-java"),
        "Zoë_3": shutil.make_archive("nested", "zip", "work"),
        "Bo_4": "course/report.pdf",
    }.items():
        download.write(work, f"{student}_assignsubmission_file_/{work.split('/')[-1]}")
    download.writestr("Cy_5_assignsubmission_file_/cut.zip", open("java.zip", "rb").read()[:99])
    download.writestr("Di_6_assignsubmission_file_/StrangePlanet.py", "oops(")
    download.writestr("__MACOSX/._x", "")
"#,
    );
    let run =
        folder.run("planet grade both --each download.zip --rubric few.toml --out marks --junit all.xml", "");
    assert_eq!(run.code, 1, "{}", run.err);
    let table = python(
        &folder,
        "import csv\nfor row in csv.DictReader(open('marks/marks.csv', encoding='utf-8-sig')):\n    \
         print(row['student'], row['points'], row['summary'][:40], open('marks/' + row['feedback']).read().count('Points: ' + row['points']))",
    );
    insta::assert_snapshot!(table);
    let read = |path| fs::read_to_string(folder.0.path().join(path)).unwrap();
    assert!(
        read("marks/marks.csv").starts_with('\u{feff}') && read("marks/feedback/Di.txt").contains("oops")
    );
    assert!(read("marks/feedback/Zoë.txt").contains("GameCharacter"));
    assert!(read("all.xml").contains(r#"<skipped message="there is no StrangePlanet.py"#));
}

#[test]
#[ignore = "it needs Java, so only .ci/run runs it"]
fn java_is_compiled_for_a_class_and_its_errors_are_shown() {
    let folder = few_cases()
        .with(
            "class/ann/src/StrangePlanet.java",
            include_str!("../samples/planet-java/src/StrangePlanet.java"),
        )
        .with("class/bo/StrangePlanet.java", "class StrangePlanet { oops }");
    let rows =
        report(&folder.run("planet grade both --each class --rubric few.toml --language java --json", ""));
    assert_eq!([&rows[0]["points"], &rows[1]["points"]], [100.0, 0.0]);
    assert!(rows[0]["interpreter"].as_str().unwrap().starts_with("Java "));
    assert!(rows[1]["feedback"].as_str().unwrap().contains("oops"));
}

#[test]
fn design_notes_name_what_breaks_the_handouts_rules_and_cost_nothing() {
    let program = format!(
        "class Cell:\n    def __init__(self):\n        self._row = 0\nclass Map:\n    def row(self, cell):\n        return cell._row\n{STUDENT}"
    );
    let run = few_cases()
        .with("ann/StrangePlanet.py", program)
        .run("planet grade basic --dir ann --rubric few.toml --json", "");
    let notes = report(&run)["notes"].to_string();
    assert_eq!(run.code, 0);
    assert!(
        notes.contains("GameCharacter")
            && !notes.contains("Volcano")
            && notes.contains("_row")
            && notes.contains("properties"),
        "{notes}"
    );
}

#[test]
fn an_interrupted_class_leaves_no_copies_and_goes_on_where_it_stopped() {
    use nix::sys::signal::{Signal, kill};
    let folder = few_cases().with("tmp/.keep", "").with("stall", "");
    let (log, stall) = (folder.0.path().join("log"), folder.0.path().join("stall"));
    let program = |name: &str| {
        format!(
            "import os, time\nprint('{name}', file=open({log:?}, 'a'), flush=True)\nif '{name}' == 'bo' and os.path.exists({stall:?}): time.sleep(99)\n{STUDENT}"
        )
    };
    let folder = folder.with("class/ann/planet.py", program("ann")).with("class/bo/planet.py", program("bo"));
    let args = format!(
        "planet grade basic --each class --rubric few.toml --out marks --timeout 60 --no-sandbox -- {} basic",
        *PYTHON
    );
    let mut first = folder
        .command(&args)
        .env("TMPDIR", folder.0.path().join("tmp"))
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let mut rows = std::io::BufRead::lines(std::io::BufReader::new(first.stdout.take().unwrap()));
    assert!(rows.nth(1).unwrap().unwrap().starts_with("ann"));
    kill(nix::unistd::Pid::from_raw(first.id().cast_signed()), Signal::SIGINT).unwrap();
    assert_eq!(first.wait().unwrap().code(), Some(130));
    let marks = || fs::read_to_string(folder.0.path().join("marks/marks.csv")).unwrap();
    assert_eq!((marks().lines().count(), fs::read_dir(folder.0.path().join("tmp")).unwrap().count()), (2, 1));

    [&log, &stall].iter().for_each(|file| fs::remove_file(file).unwrap());
    assert_eq!((folder.run(&args, "").code, marks().lines().count()), (0, 3));
    assert!(!fs::read_to_string(&log).unwrap().contains("ann"));
    let folder = folder.with("class/ann/planet.py", "");
    assert_eq!(folder.run(&args, "").code, 1);
}

#[test]
fn a_closed_pipe_costs_neither_the_files_nor_the_exit_code() {
    let folder = few_cases().with("class/ann/planet.py", "");
    for source in ["--each class", "--dir class/ann"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command =
            folder.command(&format!("planet grade basic {source} --junit all.xml -- {} basic", *PYTHON));
        assert_eq!(command.stdout(writer).status().unwrap().code(), Some(1));
        assert!(fs::read_to_string(folder.0.path().join("all.xml")).unwrap().contains("<skipped message="));
        fs::remove_file(folder.0.path().join("all.xml")).unwrap();
    }
}

#[test]
fn a_bad_output_path_is_refused_before_any_grading() {
    for flags in ["--junit absent/all.xml", "--out few.toml", "--gradescope absent/results.json"] {
        let folder = few_cases();
        let program = format!("open({:?}, 'w')", folder.0.path().join("ran"));
        let folder = folder.with("planet.py", program);
        folder
            .run(&format!("planet grade basic --no-sandbox {flags} -- {}", *PYTHON), "")
            .assert_refused(flags.split(' ').nth(1).unwrap());
        assert!(!folder.0.path().join("ran").exists());
    }
}

#[test]
fn a_program_starts_in_its_own_folder_and_can_use_those_beside_it() {
    let folder = few_cases()
        .with("ann/src/StrangePlanet.py", "import sys\nsys.path.append('../lib')\nimport game")
        .with("ann/lib/game (1).py", STUDENT);
    for command in ["", "-- python3 StrangePlanet.py basic"] {
        let run = folder.run(&format!("planet grade basic --dir ann --rubric few.toml {command}"), "");
        assert_eq!(run.code, 0, "{}", run.out);
    }
}
