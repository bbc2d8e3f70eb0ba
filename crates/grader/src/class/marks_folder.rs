//! The folder of a class's results: `marks.csv`, `feedback/`, and the finished rows that a later run reuses.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use fogbound_engine::text;
use serde::{Deserialize, Serialize};

use crate::report::marks_csv;
use crate::{Class, Fingerprint, OutFolder, Report, Row, Suite};

const FEEDBACK: &str = "feedback";
const FINISHED: &str = ".finished";
/// Leaves room for a number and an ending in a file name of 255 bytes.
const MAX_NAME_CHARACTERS: usize = 60;

/// A student's latest row, and what it came from.
#[derive(Serialize, Deserialize)]
struct Finished {
    row: Row,
    /// Of everything that the report depends on.
    key: String,
    /// Of the cases and the rubric alone. Only marks that share it belong in one table.
    suite: String,
    class: String,
}

/// The marks of one class, among those that the folder has from other runs.
pub(super) struct MarksFolder<'a> {
    folder: &'a OutFolder,
    suite: &'a Suite,
    suite_key: String,
    class_path: String,
    /// The rows of the table, by student.
    rows: BTreeMap<String, Row>,
    feedback_files: BTreeMap<String, String>,
}

impl<'a> MarksFolder<'a> {
    /// Students who were graded into `folder` from elsewhere, such as one who was late, keep their rows.
    pub(super) fn open(
        folder: &'a OutFolder,
        suite: &'a Suite,
        suite_key: String,
        class: &Class,
    ) -> io::Result<Self> {
        let students: BTreeSet<_> = class.students().collect();
        let class_path = class.path.canonicalize()?.to_string_lossy().into_owned();
        let mut rows = BTreeMap::new();
        for entry in fs::read_dir(folder.path().join(FINISHED)).into_iter().flatten().flatten() {
            let Some(earlier) = read(&entry.path()) else { continue };
            if !suite.exercise.has_mode(&earlier.row.report.mode) {
                return Err(io::Error::other("it has the marks of the other exercise; use another folder"));
            }
            if students.contains(earlier.row.student()) {
                continue;
            }
            if earlier.class == class_path {
                // The teacher has taken them out of the class.
                fs::remove_file(entry.path())?;
            } else if earlier.suite == suite_key {
                rows.insert(earlier.row.student().to_owned(), earlier.row);
            } else {
                return Err(io::Error::other(format!(
                    "it has the marks of other students, such as {}, from other cases or another rubric. \
                     Give the same mode, --random, --rubric and --seed as for them, or use another folder",
                    text::quote(earlier.row.student())
                )));
            }
        }
        let everyone: BTreeSet<_> = students.into_iter().chain(rows.keys().map(String::as_str)).collect();
        let feedback_files = feedback_files(everyone);
        Ok(Self { folder, suite, suite_key, class_path, rows, feedback_files })
    }

    /// A report with an error is made again, since the machine may have been mended.
    pub(super) fn kept(folder: &OutFolder, student: &str, key: &str) -> Option<Report> {
        let earlier = read(&folder.path().join(finished_file(student)))?;
        (earlier.key == key && earlier.row.report.error().is_none()).then_some(earlier.row.report)
    }

    /// `key` is that of all that the row's report depends on.
    pub(super) fn add(&mut self, row: Row, key: String) {
        let finished = Finished { row, key, suite: self.suite_key.clone(), class: self.class_path.clone() };
        let (json, row) = (serde_json::to_vec(&finished).expect("a row is plain data"), finished.row);
        let (student, is_new) = (row.student().to_owned(), !row.is_kept);
        // A row that is not saved is only made again, and a spreadsheet may have the table open just now.
        // Only the last writing has to succeed.
        let _ = self.folder.replace(finished_file(&student), &json);
        let _ = self.write_feedback(&row);
        self.rows.insert(student, row);
        if is_new {
            let _ = self.write_table();
        }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.rows.values().try_for_each(|row| self.write_feedback(row))?;
        self.write_table()
    }

    fn write_feedback(&self, row: &Row) -> io::Result<()> {
        let [student, source] = [row.student(), row.source()].map(text::printable);
        let feedback = format!("Feedback for {student}, on {source}\n\n{}\n", row.report());
        self.folder.write(&self.feedback_files[row.student()], feedback.as_bytes())
    }

    fn write_table(&self) -> io::Result<()> {
        let rows = self.rows.values().map(|row| (row, self.feedback_files[row.student()].as_str()));
        self.folder.write("marks.csv", &marks_csv(self.suite, rows)?)
    }
}

fn finished_file(student: &str) -> PathBuf {
    Path::new(FINISHED).join(Fingerprint::default().add(student).key() + ".json")
}

fn read(path: &Path) -> Option<Finished> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// A path for each student that is safe, and distinct even where letter case doesn't count.
fn feedback_files(students: BTreeSet<&str>) -> BTreeMap<String, String> {
    let mut taken = HashSet::new();
    let file = |student: &str| {
        let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
        let short: String = text::printable(student).chars().take(MAX_NAME_CHARACTERS).collect();
        let name = sanitize_filename::sanitize_with_options(short.trim_start_matches('.'), options);
        let mut names =
            (1..).map(|number| if number == 1 { name.clone() } else { format!("{name} ({number})") });
        let name =
            names.find(|name| !name.is_empty() && taken.insert(name.to_lowercase())).unwrap_or_default();
        (student.to_owned(), format!("{FEEDBACK}/{name}.txt"))
    };
    students.into_iter().map(file).collect()
}
