//! What a teacher adds to the programs' points: their own marks, a deadline and a gradebook.

use super::class::{only, python};
use super::*;

const GRADE: &str = "planet grade basic --each class --rubric one.toml --out marks";
const DUE: &str = "--deadline 2026-03-01T23:59Z";

/// Each of the files has a right program. The rubric ends with `more`.
fn class(files: &[&str], more: &str) -> Folder {
    let folder = Folder::new().with("one.toml", only("planet grade basic", &["first-game"]) + "\n" + more);
    files.iter().fold(folder, |folder, file| folder.with(&format!("class/{file}StrangePlanet.py"), STUDENT))
}

fn column(folder: &Folder, name: &str) -> String {
    let script = "import csv\nrows = csv.DictReader(open('marks/marks.csv', encoding='utf-8-sig'))\n";
    python(folder, &format!("{script}print(*(row['{name}'] or '-' for row in rows), sep='|', end='')"))
}

fn points(folder: &Folder, flags: &str) -> String {
    let run = folder.run(&format!("{GRADE} {flags}"), "");
    assert!(run.code < 2, "{}", run.err);
    column(folder, "points")
}

fn zipped(folder: &Folder) -> String {
    python(
        folder,
        "import zipfile\nprint(*zipfile.ZipFile('marks/feedback.zip').namelist(), sep='|', end='')",
    )
}

#[test]
fn an_override_survives_every_run_and_tells_when_the_work_has_changed() {
    let folder = class(&["ann/", "007/"], "").with("class/cy.rar", "Rar!");
    assert_eq!(points(&folder, ""), "100|100|-");
    assert!(read(&folder, "marks/overrides.csv").contains("\r\nann,,,,\r\n"));
    let overrides =
        "Student;Points;Comment\r\n ANN ;55,5;\"See me; =soon\"\r\n7;1\r\ncy;40;\r\n;;\r\nwilhelmina;9;";
    // The teacher marked what the last run had graded, and not what came after it.
    let folder = folder.with("marks/overrides.csv", overrides).with("class/ann/notes.txt", "");
    for flags in ["", "--fresh"] {
        assert_eq!(points(&folder, flags), "1|55.5|40");
        assert!(
            column(&folder, "to_do").starts_with("-|The submission changed after")
                && column(&folder, "to_do").ends_with("|-")
        );
    }
    assert_eq!(read(&folder, "marks/overrides.csv"), overrides);
    assert!(read(&folder, "marks/feedback/ann.txt").contains("See me; =soon\nPoints: 55.5 of 100"));
    let folder = folder.with("marks/overrides.csv", overrides.replace("soon", "now"));
    assert!(folder.run(GRADE, "").out.contains("nobody's in the class: wilhelmina"));
    assert_eq!(column(&folder, "to_do"), "-|-|-");
}

#[test]
fn an_override_that_could_give_a_wrong_mark_is_refused_with_its_line() {
    for (overrides, cause) in [
        ("ann,55", ":1: the first line must name the columns"),
        ("student,pionts\nann,5", ":1: the column \"pionts\""),
        ("student,points\n\nanne,5", ":3: \"anne\" is not one student's name or ID; did you mean \"ann\"?"),
        ("student,points\nann,550", ":2: under points, \"550\" is not a number from 0 to 100"),
        ("student,points\nann,7.5.5", "\"7.5.5\" is not a number"),
        ("student,points\nann,5\nAnn,6", ":3: \"ann\" has an earlier row"),
        ("student,points,comment\nann,5,good, but late", ":2: this row has a cell with no heading"),
        ("student,points,comment\nann,5,\"good\nbo,6,", ":2: a quotation mark is not closed"),
        ("student,points,comment\nann,72,5", "write 72.5"),
        ("student,deadline\nann,2025-03-04T23:59", "before the class's"),
        ("student,deadline\nann,3/4/2026 23:59", "as 2026-03-01T23:59"),
    ] {
        class(&["ann/", "bo/"], "")
            .with("marks/overrides.csv", overrides)
            .run(&format!("{GRADE} {DUE}"), "")
            .assert_refused(cause);
    }
}

#[test]
fn a_mark_is_empty_until_a_person_has_marked_their_part() {
    let folder = class(&["ann/", "bo\u{308}/", "cy/"], "[by_hand]\nreport = 10");
    assert_eq!(points(&folder, ""), "-|-|-");
    let overrides = "student,report,submitted,tutor\nann,7.5,,Di\nBö,10,2026-03-02T08:00";
    let folder = folder.with("marks/overrides.csv", overrides);
    assert_eq!([points(&folder, DUE), column(&folder, "program")], ["97.5|80|-", "90|90|90"]);
    assert!(
        folder
            .run("planet grade basic --dir class/ann --rubric one.toml", "")
            .out
            .contains("Points: 90 of 90")
    );
}

#[test]
fn lateness_follows_the_rubric_and_an_attempt_that_is_too_late_replaces_none() {
    let attempt = |student: &str, time: &str| format!("HW_{student}_attempt_2026-03-{time}_");
    let times = [
        ("0a", "01-23-59-59"),
        ("b", "02-00-00-00"),
        ("c", "03-23-00-00"),
        ("d", "04-00-00-00"),
        ("e", "01-09-00-00"),
    ];
    let files = times.map(|(student, time)| attempt(student, time));
    let folder = class(&files.each_ref().map(String::as_str), "");
    let folder = folder.with(&format!("class/{}StrangePlanet.py", attempt("e", "09-09-00-00")), "");
    assert_eq!(points(&folder, ""), "100|100|100|100|0");
    assert_eq!(points(&folder, DUE), "100|80|50|0|100");
    assert_eq!(
        [points(&folder, ""), column(&folder, "late")],
        ["100|80|50|0|100", "-|1 day late|2 days late|too late|-"]
    );

    let rubric = read(&folder, "one.toml") + "[late]\npenalties = [10]";
    let folder =
        folder.with("one.toml", rubric).with("marks/overrides.csv", "student,deadline\nd,2026-03-03T12:00");
    assert!(folder.run(GRADE, "").err.contains("5 of 5"));
    assert_eq!(column(&folder, "points"), "100|90|0|90|100");
}

#[test]
fn a_later_download_that_is_too_late_keeps_the_earlier_result_or_asks_for_a_person() {
    let metadata = |ann: &str, bo: &str| {
        let entry = |number, name, rest| {
            format!("submission_{number}:\n  :submitters:\n  - :name: {name}\n  :created_at: {rest}\n")
        };
        entry(1, "Ann", ann) + &entry(2, "Bo", bo)
    };
    let (in_time, too_late) = ("2026-03-02 07:59:30.861687000 +08:00", "2026-03-09 10:00:00.000000000 Z");
    let bo = format!("{too_late}\n  :history:\n  - :created_at: {in_time}\n    :score: 1.0");
    let folder = class(&["submission_1/", "submission_2/"], "")
        .with("class/submission_metadata.yml", metadata(in_time, &bo));
    assert_eq!(points(&folder, DUE), "100|-");
    let folder = folder.with("class/submission_metadata.yml", metadata(too_late, too_late));
    let folder = folder.with("class/submission_1/StrangePlanet.py", "");
    assert_eq!([points(&folder, DUE), points(&folder, "--fresh")], ["100|0"; 2]);
    assert_eq!(points(&folder, "--seed 1"), "-|0");
}

#[test]
fn canvass_work_in_time_stays_when_a_later_attempt_turns_out_too_late() {
    let folder = class(&["ashann_101_9001_"], "");
    assert_eq!(points(&folder, DUE), "100");
    fs::remove_dir_all(folder.0.path().join("class")).unwrap();
    let folder = folder.with("class/ashann_LATE_101_9002_StrangePlanet-1.py", "");
    assert_eq!(points(&folder, ""), "-");
    let folder = folder.with("marks/overrides.csv", "student,submitted\nashann,2026-03-20T08:00");
    assert_eq!(points(&folder, ""), "100");
    assert!(
        zipped(&folder).contains("9002")
            && column(&folder, "notes").starts_with("A later attempt came too late")
    );
    let folder = folder.with("class/ashann_LATE_101_9002_StrangePlanet-1.py", "print()");
    assert!(points(&folder, "") == "100" && column(&folder, "to_do").starts_with("The submission changed"));
}

#[test]
fn an_old_worksheet_does_not_time_new_work() {
    let worksheet = |time| {
        format!("Identifier,Grade,Maximum grade,Last modified (submission)\nParticipant 5,,9,\"{time}\"")
    };
    let folder =
        class(&["Ann_5_assignsubmission_file/"], "").with("old.csv", worksheet("Sunday, 1 March 2026, 9:00"));
    assert_eq!(points(&folder, &format!("{DUE} --gradebook old.csv")), "100");
    let folder = folder.with("class/Ann_5_assignsubmission_file/StrangePlanet.py", "");
    assert_eq!([points(&folder, ""), points(&folder, "--gradebook old.csv")], ["-"; 2]);
    let folder = folder.with("new.csv", worksheet("Friday, 20 March 2026, 9:00"));
    assert_eq!([points(&folder, "--gradebook new.csv"), points(&folder, "")], ["100"; 2]);
}

#[test]
fn work_that_was_graded_alone_counts_until_the_download_changes() {
    let folder =
        class(&[], "").with("class/ann/StrangePlanet.py", "").with("fix/ann/StrangePlanet.py", STUDENT);
    assert_eq!(points(&folder, ""), "0");
    folder.run("planet grade basic --dir fix/ann --rubric one.toml --out marks", "");
    assert_eq!([points(&folder, ""), points(&folder, "")], ["100"; 2]);
    assert!(folder.run(&format!("{GRADE} --seed 1"), "").out.contains("no longer counts"));
    folder.run("planet grade basic --dir fix/ann --rubric one.toml --out marks --seed 1", "");
    assert_eq!(points(&folder, "--seed 1"), "100");
    assert_eq!(points(&folder.with("class/ann/StrangePlanet.py", "print()"), "--seed 1"), "0");
}

#[test]
fn an_empty_column_is_not_taken_for_the_assignments() {
    let export = "Student,ID,Lab 2 (22),Lab 3 (23)\nPoints Possible,,25,5\nAnn,101,20,";
    let folder = class(&["ashann_101_9001_"], "").with("export.csv", export);
    folder.run(&format!("{GRADE} --gradebook export.csv"), "").assert_refused("--column");
}

#[test]
fn the_zip_has_the_teachers_words_but_never_an_old_mark() {
    let folder = class(&["ann/"], "");
    let sent = |folder: &Folder| {
        folder.run(GRADE, "");
        python(
            folder,
            "import zipfile\nprint(zipfile.ZipFile('marks/feedback.zip').read('ann.txt').decode())",
        )
    };
    let typed = sent(&folder) + "See me.";
    let folder = folder.with("marks/feedback/ann.txt", typed);
    assert!(sent(&folder).contains("See me."));
    assert!(sent(&folder.with("marks/overrides.csv", "student,points\nann,5")).contains("Points: 5 of"));
}

#[test]
fn canvas_gets_its_gradebook_back_with_only_the_marks_changed() {
    let export = |marks: [&str; 4]| {
        format!(
            "\u{feff}Student,ID,SIS User ID,Section,Quiz (1),\"Lab, 2 (22)\",Lab 3 (23),Current Score\r\n\
             ,,,,,Manual Posting,,\r\n    Points Possible,,,,10.00,25.00,5.00,(read only)\r\n\
             \"Ash, Ann\",101,00102,=A,9.00,{},,90\r\n\"Birch, Bo\",102,101,A,EX,{},,\r\n\
             \"Elm, Ed\",105,,A,,{},,\r\n\"Zed, Zoë\",199,,A,1.00,{},,\r\n\"Student, Test\",900,,A,,,,\r\n",
            marks[0], marks[1], marks[2], marks[3]
        )
    };
    let folder =
        class(&["ashann_101_9001_", "birchbo_LATE_102_9002_", "elmed_105_9003_", "firfay_106_9004_"], "");
    let folder = folder.with("export.csv", export(["", "", "EX", "3.00"]));
    folder
        .run(&format!("{GRADE} --gradebook export.csv"), "")
        .assert_refused("\"Lab, 2 (22)\", \"Lab 3 (23)\"");
    let run = folder.run(&format!("{GRADE} {DUE} --gradebook export.csv --column 22"), "");
    for words in [
        "download: Zed, Zoë (199).",
        "gradebook: firfay.",
        "yet: birchbo.",
        "them: elmed.",
        "No time is known for 3",
    ] {
        assert!(run.out.contains(words), "{words}\n{}", run.out);
    }
    assert_eq!(read(&folder, "marks/gradebook.csv"), export(["25.00", "", "EX", "3.00"]));
    assert!(
        zipped(&folder)
            .starts_with("ashann_101_9001_StrangePlanet.py|birchbo_LATE_102_9002_StrangePlanet.py|")
    );

    let folder = folder.with("marks/overrides.csv", "student,submitted\n102,2026-03-02T01:00");
    folder.run(GRADE, "");
    assert_eq!(read(&folder, "marks/gradebook.csv"), export(["25.00", "20.00", "EX", "3.00"]));
    let typed = read(&folder, "marks/marks.csv").replace("101,100", "101,55");
    let folder = folder.with("marks/marks.csv", typed);
    assert!(folder.run(GRADE, "").err.contains("gives \"ashann\" another mark, 55"));
    assert!(!folder.0.path().join("marks/gradebook.csv").exists());
}

#[test]
fn moodles_worksheet_gives_the_times_and_takes_the_marks() {
    let export = |marks: [&str; 3]| {
        format!(
            "Identifier;Full name;Group;Grade;Maximum grade;Last modified (submission);Last modified (grade)\n\
             Participant 501;Ann Ash;;{};20,00;Sunday, 1 March 2026, 11:59 PM;-\n\
             Participant 502;Bo Birch;;{};20,00;Monday, March 2, 2026, 12:01\u{202f}am;-\n\
             Participant 7;Cy Cedar;;;20,00;-;-\nParticipant 8;Di;Team;{2};20,00;-;-\nParticipant 9;Ed;Team;{2};20,00;-;-\n",
            marks[0], marks[1], marks[2]
        )
    };
    let files = [
        "Ann_Ash_501_assignsubmission_file/",
        "Bo Birch_502_assignsubmission_file_/",
        "Team_7_assignsubmission_file/",
    ];
    let folder = class(&files, "").with("export.csv", export([""; 3]));
    assert_eq!(
        [points(&folder, &format!("{DUE} --gradebook export.csv")), points(&folder, "")],
        ["100|80|100"; 2]
    );
    assert_eq!(read(&folder, "marks/gradebook.csv"), export(["20,00", "16,00", "20,00"]));
    assert!(zipped(&folder).starts_with("Ann Ash_501_assignsubmission_file_feedback.txt|Bo Birch_502_"));
    folder
        .with("class.csv", "First name,ID number\n")
        .run(&format!("{GRADE} --gradebook class.csv"), "")
        .assert_refused("worksheet");
}

#[test]
fn blackboards_export_keeps_its_encoding_its_quotes_and_its_leading_zeros() {
    let export = |mark: &str| {
        let text = format!(
            "\u{feff}\"Last Name\"\t\"Username\"\t\"Total [Total Pts: up to 9 Score] |1\"\t\
             \"HW 1 [Total Pts: 1,500 Score] |2\"\t\"HW 2 [Total Pts: 5 Score] |3\"\n\
             \"Ash\"\t\"115500\"\t\"\"\t\"\"\t\"\"\n\"陳\"\t\"0115500\"\t\"\"\t\"{mark}\"\t\"\"\n"
        );
        text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let folder =
        class(&["HW 1_0115500_attempt_2026-03-01-10-00-00_"], "").with("gc.xls", export("Needs Grading"));
    assert_eq!([points(&folder, "--gradebook gc.xls"), column(&folder, "id")], ["100", "0115500"]);
    assert_eq!(fs::read(folder.0.path().join("marks/gradebook.csv")).unwrap(), export("1500.00"));
    let other = "Username,HW [Total Pts: 5 Score] |3\nbo,";
    folder
        .with("other.csv", other)
        .run(&format!("{GRADE} --gradebook other.csv"), "")
        .assert_refused("none of its IDs");
}

#[test]
fn the_page_shows_a_copy_from_an_earlier_year_and_students_text_stays_text() {
    let attack = "<script>alert(1)</script>";
    let copy = STUDENT.replace("goblin", "imp").replace("def say", &format!("# {attack}\ndef say"));
    let folder = class(&[], "").with("class/<b>ann/StrangePlanet.py", copy);
    let folder = folder.with("class/bo/StrangePlanet.py", format!("raise ValueError('{attack}')"));
    let folder = super::kit::with_work(folder, "class/cy", &super::kit::solution("planet grade both"), &[]);
    let folder =
        folder.with("old/2024/di/StrangePlanet.py", STUDENT).with("old/2024/ed/StrangePlanet.py", "print()");
    let folder = folder.with("old/2025/fay/StrangePlanet.py", "");
    assert_eq!(points(&folder, "--earlier old"), "100|0|100");
    let pairs = read(&folder, "marks/similar.csv");
    assert!(pairs.lines().count() == 2 && pairs.contains("<b>ann,old/2024/di,1.00,"), "{pairs}");
    let page = read(&folder, "marks/report.html");
    assert!(!page.contains("<script") && !page.contains("<b>ann") && !page.contains("src="));
    assert!(page.matches("&lt;script&gt;").count() >= 2 && page.contains("imp_at") && page.contains("<svg"));
    assert_eq!(read(&folder, "marks/sources/earlier/old_2024_di/StrangePlanet.py"), STUDENT);
    assert!(read(&folder, "marks/sources/joined/cy.py").contains("class Volcano"));

    fs::remove_dir_all(folder.0.path().join("class/cy")).unwrap();
    folder.run(GRADE, "");
    assert_eq!(read(&folder, "marks/similar.csv"), pairs);
    assert!(
        ["sources/class/cy", "feedback/cy.txt"].iter().all(|gone| !folder
            .0
            .path()
            .join("marks")
            .join(gone)
            .exists())
    );
}

#[test]
fn the_copy_of_the_work_among_the_marks_is_not_graded_with_it() {
    let grade = "planet grade basic --rubric one.toml --out marks";
    let folder = class(&[], "").with("StrangePlanet.py", STUDENT);
    assert_eq!(folder.run(grade, "").code, 0);
    assert_eq!(folder.with("StrangePlanet.py", "").run(grade, "").code, 1);
}
