use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use tar::EntryType;
use tempfile::{TempDir, tempdir};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

use super::*;

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn zip(files: Files) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Sets the name's bytes directly, because the `tar` crate refuses to write a bad one.
fn tar_entry(name: &[u8], kind: EntryType, mode: u32, content: &[u8]) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name);
    header.set_entry_type(kind);
    header.set_mode(mode);
    header.set_size(content.len() as u64);
    header.set_cksum();
    let mut bytes = [header.as_bytes(), content].concat();
    bytes.resize(bytes.len().next_multiple_of(512), 0);
    bytes
}

fn tar(files: Files) -> Vec<u8> {
    files
        .iter()
        .flat_map(|(name, content)| tar_entry(name.as_bytes(), EntryType::Regular, 0o644, content))
        .collect()
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(content).unwrap();
    encoder.finish().unwrap()
}

fn folder(files: Files) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn class(files: Files) -> (Download, TempDir) {
    let folder = folder(files);
    (Download::read(folder.path(), Path::new("unused")).unwrap(), folder)
}

fn names(download: &Download) -> Vec<&str> {
    download.students.iter().map(|student| student.name.as_str()).collect()
}

/// The files, each as `path=content` unless it is an archive, and the notes.
fn unpack(student: &Student) -> Result<(String, Vec<String>), String> {
    let outer = tempdir().unwrap();
    let into = outer.path().join("copy");
    fs::create_dir(&into).unwrap();
    let notes = student.unpack(&into)?.notes;
    let entries = WalkDir::new(outer.path()).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| !entry.file_type().is_dir()).filter_map(|entry| {
        let name = entry.path().strip_prefix(&into).expect("nothing is written outside").to_str().unwrap();
        let name = &name.replace(std::path::MAIN_SEPARATOR, "/");
        let content = String::from_utf8_lossy(&fs::read(entry.path()).unwrap()).into_owned();
        (!file_names::has_archive_extension(name)).then(|| format!("{name}={content}"))
    });
    Ok((files.collect::<Vec<_>>().join(" "), notes))
}

fn files(student: &Student) -> String {
    unpack(student).unwrap().0
}

fn unpack_file(name: &str, content: &[u8]) -> Result<(String, Vec<String>), String> {
    unpack(&Student::at(&folder(&[(name, content)]).path().join(name)))
}

#[test]
fn folders_archives_and_loose_files_are_all_students() {
    let code = zip(&[("a.py", b"z")]);
    let (download, _folder) = class(&[
        ("1155000001.tar.gz", &gzip(&tar(&[("a.py", b"t")]))),
        ("ann/a.py", b"f"),
        ("ann.zip", &code),
        ("bo.rar", b"Rar!"),
        ("cy.py", b"c"),
        ("di.lee/a.py", b"d"),
        ("index.html", b""),
        (".hidden", b""),
        ("__MACOSX/ann/._a.py", b""),
    ]);
    assert_eq!(names(&download), ["1155000001", "ann", "bo", "cy", "di.lee"]);
    assert_eq!(download.ignored, ["index.html"]);
    let [number, ann, bo, cy, di] = &download.students[..] else { panic!() };
    assert_eq!([number, ann, cy, di].map(files), ["a.py=t", "a.py=f ann/a.py=z", "cy.py=c", "a.py=d"]);
    assert!(unpack(bo).unwrap_err().contains("is a rar archive"));
    assert!(di.is_folder && !ann.is_folder);
}

#[test]
fn canvas_keeps_the_later_file_and_tells_namesakes_apart() {
    let (download, _folder) = class(&[
        ("leeann_11_99_StrangePlanet.py", b"old"),
        ("leeann_LATE_11_100_StrangePlanet-1.py", b"new"),
        ("leeann_11_98_my_cell.py", b"cell"),
        ("leeann_12_97_code.tar-2.gz", &gzip(&tar(&[("a.py", b"t")]))),
        ("wu_bo_13_text.html", b"sorry"),
        ("LATE_anon_aB3xZ_96_a.py", b""),
    ]);
    assert_eq!(names(&download), ["anon", "leeann (11)", "leeann (12)", "wu_bo"]);
    let ann = &download.students[1];
    assert_eq!(files(ann), "StrangePlanet.py=new my_cell.py=cell");
    assert!(ann.notes[0].starts_with("Of 2 attempts") && ann.notes[1] == "Canvas marked it late");
    assert_eq!(files(&download.students[2]), "a.py=t");
}

#[test]
fn what_canvas_and_browsers_add_to_a_copy_is_removed() {
    let uuid = "3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b";
    for (name, original) in [
        (&*format!("ann_101_9001_Engine-{uuid}.py"), "Engine.py"),
        (&format!("ann_101_9001_my-code (2)-{uuid}.tar.gz"), "my-code.tar.gz"),
        ("ann_101_9001_Engine-1 (1).py", "Engine.py"),
        ("ann_101_9001_code.tar(1).gz", "code.tar.gz"),
        ("ann_101_9001_code-2026 (final).py", "code-2026 (final).py"),
        ("ann_101_9001_(1).py", "(1).py"),
        ("Ann_1_assignsubmission_file_part-1 (1).py", "part-1.py"),
        ("HW_ann_attempt_2022-03-01-10-00-00_Engine (1).py", "Engine.py"),
    ] {
        assert_eq!(ParsedName::new(name, false).original, original);
    }
    // A teacher's browser gives these names to two students' files.
    assert_eq!(names(&class(&[("code.py", b""), ("code (1).py", b"")]).0), ["code", "code (1)"]);
}

#[test]
fn a_number_in_a_groups_name_or_a_files_name_is_not_an_id() {
    for (paths, expected) in [
        (
            "team_2_112_9015_a.py team_2_112_9016_b.py team_3_113_link.html",
            "team_2: a.py= b.py=, team_3: no file",
        ),
        ("team_2_LATE_112_9015_a.py team_101_113_9016_a.py", "team_101: a.py=, team_2: a.py="),
        ("ann_101_9001_1155000001_a.py", "ann: 1155000001_a.py="),
        (
            "ann_11_9001_1155000001_a.py bo_12_9002_2_a.py cy_13_9003_a.py",
            "ann: 1155000001_a.py=, bo: 2_a.py=, cy: a.py=",
        ),
    ] {
        let paths: Vec<_> = paths.split(' ').map(|path| (path, &b""[..])).collect();
        let (download, _folder) = class(&paths);
        let work = |student| unpack(student).map_or("no file".to_owned(), |(files, _)| files);
        let found = download.students.iter().map(|student| format!("{}: {}", student.name, work(student)));
        assert_eq!(found.collect::<Vec<_>>().join(", "), expected);
    }
}

#[test]
fn a_gradescope_export_gives_a_row_to_each_submitter() {
    let metadata = "---
submission_1:
  :submitters:
  - :name: Ann Lee
    :sid: 0012
  - :name: 陳大文
    :sid:
    :email: chan@example.edu
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: &1 2026-03-01 10:00:00.000000000 Z
    time: *1
submission_2:
  :submitters:
";
    let (download, _folder) = class(&[
        ("export/submission_metadata.yml", metadata.as_bytes()),
        ("export/submission_1/a.py", b"a"),
        ("export/submission_2/a.py", b"b"),
    ]);
    assert_eq!(names(&download), ["Ann Lee", "submission_2", "陳大文"]);
    let [ann, _, chan] = &download.students[..] else { panic!() };
    assert_eq!([ann.id.as_deref(), chan.id.as_deref()], [Some("0012"), Some("chan@example.edu")]);
    assert_eq!([ann, chan].map(files), ["a.py=a", "a.py=a"]);
    assert_eq!(ann.handed_in.time.as_ref().unwrap().in_words(), "2026-03-01 10:00 UTC");
    assert_eq!(chan.notes, ["Submitted together with Ann Lee"]);
    assert!(download.ignored.is_empty());

    let alone = [("export/submission_metadata.yml", metadata.as_bytes()), ("export/submission_1/a.py", b"")];
    assert_eq!(names(&class(&alone).0), ["Ann Lee", "陳大文"]);
    let damaged = folder(&[("submission_metadata.yml", b"a: ["), ("submission_1/a.py", b"")]);
    let error = Download::read(damaged.path(), Path::new("unused")).unwrap_err();
    assert!(error.to_string().contains("submission_metadata.yml"), "{error}");
}

#[test]
#[cfg_attr(windows, ignore = "no name there can end in a dot")]
fn moodle_has_folders_or_flat_names() {
    let (download, _folder) = class(&[
        ("Ann Lee_1_assignsubmission_file_/a.py", b"a"),
        ("Ann Lee_1_assignsubmission_onlinetext_/onlinetext.html", b"hi"),
        ("Bo_2_assignsubmission_file/a.py", b"b"),
        ("陳大文_3_assignsubmission_file_my_code.zip", &zip(&[("a.py", b"c")])),
        ("Di_4_assignsubmission_file_..", b"d"),
    ]);
    assert_eq!(names(&download), ["Ann Lee", "Bo", "Di", "陳大文"]);
    assert_eq!(download.students[1].id.as_deref(), Some("2"));
    let found: Vec<_> = download.students.iter().map(files).collect();
    assert_eq!(found, ["a.py=a onlinetext.html=hi", "a.py=b", "Di_4_assignsubmission_file_..=d", "a.py=c"]);
}

#[test]
fn blackboard_takes_the_latest_attempt() {
    let (download, _folder) = class(&[
        ("HW_1_ann_lee_attempt_2022-03-01-10-00-00_old.py", b"old"),
        ("HW_1_ann_lee_attempt_2022-03-02-09-00-00_code.zip", &zip(&[("a.py", b"new")])),
        ("HW_1_ann_lee_attempt_2022-03-02-09-00-00.txt", b""),
        ("HW_1_bo_lee_attempt_2022-03-01-10-00-00.txt", b""),
        ("HW_1_cy_attempt_2022-03-01-10-00-00_a.py", b"code"),
        ("HW_1_cy_attempt_2022-03-01-10-05-00_report.pdf", b""),
    ]);
    assert_eq!(names(&download), ["ann_lee", "bo_lee", "cy"]);
    assert_eq!(files(&download.students[2]), "a.py=code");
    assert_eq!(files(&download.students[0]), "a.py=new");
    assert_eq!(download.students[0].notes, ["Of 2 attempts, the latest was graded: 2022-03-02-09-00-00"]);
    assert!(unpack(&download.students[1]).unwrap_err().contains("receipt"));
}

#[test]
fn a_wrapper_is_opened_but_a_single_student_is_not() {
    for (paths, expected) in [
        ("hw/ann/a.py hw/bo.zip hw/cy.py hw/marks.csv", "ann bo cy"),
        ("hw/week/leeann_1_2_a.py", "leeann"),
        ("submissions/ann/a.py", "ann"),
        ("ann/a.py", "ann"),
        ("ann/game/a.py", "ann"),
        ("ann/python.zip ann/java.zip ann/report.pdf", "ann"),
        ("ann/task1/a.py ann/task2/a.py", "ann"),
        ("ann/StrangePlanet.py ann/cells/a.py ann/levels/a.txt", "ann"),
        ("Ann_1_assignsubmission_file/a.zip Ann_1_assignsubmission_file/b.zip", "Ann"),
    ] {
        let files: Vec<_> = paths.split(' ').map(|path| (path, &b""[..])).collect();
        assert_eq!(names(&class(&files).0).join(" "), expected, "{paths}");
    }
}

#[test]
fn a_damaged_archive_harms_only_its_owner() {
    let good = zip(&[("a.py", b"a")]);
    let outer = zip(&[("hw/ann.zip", &good), ("hw/bo.zip", &good[..40]), ("../cy.zip", &good)]);
    let (folder, scratch) = (folder(&[("hw.zip", &outer)]), tempdir().unwrap());
    let download = Download::read(&folder.path().join("hw.zip"), scratch.path()).unwrap();
    assert_eq!(files(&download.students[0]), "a.py=a");
    assert_eq!(unpack(&download.students[1]).unwrap_err(), "\"bo.zip\" is damaged or incomplete");
    assert_eq!(download.ignored, ["../cy.zip"]);
}

#[test]
fn a_download_without_students_is_an_error() {
    let folder = folder(&[("marks.csv", b"")]);
    for name in ["", "marks.csv", "missing"] {
        assert!(Download::read(&folder.path().join(name), tempdir().unwrap().path()).is_err());
    }
}

#[test]
fn the_courses_archive_is_unpacked_whatever_it_really_is() {
    let python = zip(&[("src\\遊戲.py", b"p"), ("__MACOSX/._a", b""), (".git/HEAD", b"")]);
    let work: Files = &[("./python.zip", &python), ("report.pdf", b"r")];
    for content in [gzip(&tar(work)), tar(work), zip(work)] {
        let expected = ("python/src/遊戲.py=p report.pdf=r".into(), vec![]);
        assert_eq!(unpack_file("ann.tar.gz", &content), Ok(expected));
    }
    assert!(unpack_file("ann.tar.gz", &gzip(&python)).unwrap().0.contains("/src/遊戲.py=p"));
    assert!(unpack_file("ann.zip", &zip(&[("a.jar", &python)])).unwrap().0.starts_with("a.jar=PK"));
}

#[test]
fn a_bad_inner_archive_is_a_note_if_there_is_other_work() {
    let mut locked = zip(&[("a.py", b"a")]);
    let directory = locked.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    locked[directory + 8] |= 1;
    let cut = &tar(&[("a.py", b"a"), ("b.py", &[b'b'; 999])])[..2000];
    for (bad, cause) in [(&locked[..], "password"), (cut, "damaged")] {
        let (files, notes) = unpack_file("ann.tar", &tar(&[("java.zip", bad), ("c.py", b"c")])).unwrap();
        assert!(files == "c.py=c" && notes[0].contains(cause), "{files} {notes:?}");
        assert!(unpack_file("ann.tar", &tar(&[("java.zip", bad)])).unwrap_err().contains(cause));
    }
}

#[test]
fn no_damage_causes_a_panic() {
    let work: Files = &[("src/a.py", b"print(1)")];
    for archive in [zip(work), gzip(&tar(work))] {
        for place in 0..archive.len() {
            let mut changed = archive.clone();
            changed[place] ^= 0xff;
            let _ = unpack_file("ann.zip", &changed);
            assert!(unpack_file("ann.zip", &archive[..place]).is_err() || place > archive.len() - 22);
        }
    }
}

#[test]
fn nothing_is_written_outside() {
    let archive = [
        tar(&[("../a", b""), ("b/../../a", b""), ("..\\a", b""), ("/fogbound-test/a", b""), ("C:\\a", b"")]),
        tar_entry(b"soft", EntryType::Symlink, 0, b""),
        tar_entry(b"hard", EntryType::Link, 0, b""),
        tar_entry(b"device", EntryType::Char, 0, b""),
        tar_entry(b"\xb3\xaf.py", EntryType::Regular, 0, b"x"),
        tar(&[("soft/a", b"y"), ("soft/a/b", b"")]),
    ];
    let (files, notes) = unpack_file("ann.tar", &archive.concat()).unwrap();
    assert_eq!(files, "%B3%AF.py=x soft/a=y");
    assert_eq!(notes.len(), 3, "{notes:?}");
}

#[test]
fn each_limit_is_named() {
    let nest = |levels| (1..levels).fold(zip(&[("a.py", b"")]), |inner, _| zip(&[("in.zip", &inner)]));
    assert_eq!(unpack_file("ann.zip", &nest(4)).unwrap().0, "in/in/in/a.py=");
    assert!(unpack_file("ann.zip", &nest(5)).unwrap_err().contains("4 levels"));

    let many = tar(&[("a", b"")]).repeat(10_001);
    assert!(unpack_file("ann.tar", &many).unwrap_err().contains("10,000 files"));

    // No single archive is over the limit.
    let part = gzip(&vec![0; 4 << 20]);
    let parts: Vec<_> = (0..64).flat_map(|number| tar(&[(&format!("{number}.gz"), &part)])).collect();
    assert!(unpack_file("ann.tar", &parts).unwrap_err().contains("256 MiB"));
}

#[cfg(unix)]
#[test]
fn links_in_a_class_stay_inside_the_students_folder() {
    let folder = folder(&[("class/ann/a.py", b"a"), ("elsewhere/b.py", b"b")]);
    for (target, link) in [
        ("a.py", "class/ann/same.py"),
        ("../bo", "class/ann/other"),
        ("../bo/b.py", "class/ann/other.py"),
        (".", "class/ann/loop"),
        ("../elsewhere", "class/bo"),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let download = Download::read(&folder.path().join("class"), Path::new("unused")).unwrap();
    let (found, notes) = unpack(&download.students[0]).unwrap();
    assert_eq!((&*found, notes.len()), ("a.py=a same.py=a", 2));
    assert_eq!(files(&download.students[1]), "b.py=b");
    assert_eq!(
        files(&Student::at(&folder.path().join("class/ann"))),
        "a.py=a other/b.py=b other.py=b same.py=a"
    );
}

#[cfg(unix)]
#[test]
fn copies_are_readable_and_stay_executable() {
    use std::os::unix::fs::MetadataExt;
    let archive =
        [tar_entry(b"run", EntryType::Regular, 0o4111, b""), tar_entry(b"a", EntryType::Regular, 0, b"")];
    let (folder, first, second) =
        (folder(&[("ann.tar", &archive.concat())]), tempdir().unwrap(), tempdir().unwrap());
    Student::at(&folder.path().join("ann.tar")).unpack(first.path()).unwrap();
    Student::at(first.path()).unpack(second.path()).unwrap();
    let modes = ["run", "a"].map(|name| fs::metadata(second.path().join(name)).unwrap().mode() & 0o7700);
    assert_eq!(modes, [0o700, 0o600]);
}
