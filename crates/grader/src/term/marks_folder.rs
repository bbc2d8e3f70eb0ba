//! What a folder of marks keeps of each student for later runs, and the table and the feedback that it shows.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use fogbound_engine::text;
use serde::{Deserialize, Serialize};

use crate::class::HandedIn;
use crate::report::marks_csv;
use crate::similar::Source;
use crate::{Class, Fingerprint, OutFolder, Row, Suite};

pub(super) const FEEDBACK: &str = "feedback";
pub(super) const FINISHED: &str = ".finished";
pub(super) const MARKS: &str = "marks.csv";
/// Leaves room for a number and an ending in a file name of 255 bytes.
const MAX_NAME_CHARACTERS: usize = 60;

/// A student's latest row with the program's own points, and what it came from.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Finished {
    pub(super) row: Row,
    /// Of everything that the report depends on.
    pub(super) key: String,
    /// Of the cases and the rubric alone. Only marks that share it belong in one table.
    pub(super) suite: String,
    pub(super) class: String,
    #[serde(default)]
    pub(super) work: Work,
    /// The last attempt before this one that was accepted.
    pub(super) before: Option<Box<Finished>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Work {
    /// Of the student's files.
    pub(super) key: String,
    pub(super) handed_in: HandedIn,
    pub(super) sources: Vec<Source>,
    /// The teacher's judgement in `overrides.csv`, and the `key` of the work that they made it on.
    pub(super) judged: Option<[String; 2]>,
    /// For work that was graded alone, the `key` of the work in the class's download.
    pub(super) stands_for: Option<String>,
}

/// The marks of one class, among those that the folder has from other runs.
pub(super) struct MarksFolder<'a> {
    pub(super) folder: &'a OutFolder,
    /// Students who were graded into it from elsewhere, such as one who was late. They keep their rows.
    pub(super) others: Vec<Finished>,
    /// For each student, a name that is safe for a file.
    pub(super) file_names: BTreeMap<String, String>,
    /// Whether the last run had other cases or another rubric.
    pub(super) had_other_suite: bool,
}

impl<'a> MarksFolder<'a> {
    pub(super) fn open(
        folder: &'a OutFolder,
        suite: &Suite,
        suite_key: &str,
        class: &Class,
    ) -> io::Result<Self> {
        let students: HashSet<_> = class.students().collect();
        let class_path = class.full_path();
        let (mut others, mut had_other_suite) = (Vec::new(), false);
        for entry in fs::read_dir(folder.path().join(FINISHED)).into_iter().flatten().flatten() {
            let Some(earlier) = read(&entry.path()) else { continue };
            if !suite.exercise.has_mode(&earlier.row.report().mode) {
                return Err(io::Error::other("it has the marks of the other exercise; use another folder"));
            }
            if students.contains(earlier.row.student()) {
                had_other_suite |= earlier.suite != suite_key;
                continue;
            }
            if earlier.class == class_path {
                // The teacher has taken them out of the class.
                fs::remove_file(entry.path())?;
            } else if earlier.suite == suite_key {
                others.push(earlier);
            } else {
                return Err(io::Error::other(format!(
                    "it has the marks of other students, such as {}, from other cases or another rubric. \
                     Give the same mode, --random, --rubric and --seed as for them, or use another folder",
                    text::quote(earlier.row.student())
                )));
            }
        }
        let file_names =
            file_names(students.into_iter().chain(others.iter().map(|other| other.row.student())));
        Ok(Self { folder, others, file_names, had_other_suite })
    }

    pub(super) fn earlier(&self, student: &str) -> Option<Finished> {
        read(&self.folder.path().join(finished_file(student)))
    }

    pub(super) fn keep(&self, finished: &Finished) -> io::Result<()> {
        self.folder.replace(finished_file(finished.row.student()), &serde_json::to_vec(finished)?)
    }

    pub(super) fn feedback_file(&self, row: &Row) -> String {
        format!("{FEEDBACK}/{}.txt", self.file_names[row.student()])
    }

    pub(super) fn write_feedback(&self, row: &Row) -> io::Result<()> {
        let [student, source] = [row.student(), row.source()].map(text::printable);
        let feedback = format!("Feedback for {student}, on {source}\n\n{}\n", row.report());
        self.folder.write(&self.feedback_file(row), feedback.as_bytes())
    }

    pub(super) fn write_table<'r>(
        &self,
        suite: &Suite,
        rows: impl Iterator<Item = &'r Row>,
    ) -> io::Result<()> {
        let mut rows: Vec<_> = rows.map(|row| (row, self.feedback_file(row))).collect();
        rows.sort_by_key(|(row, _)| row.student());
        self.folder.write(MARKS, &marks_csv(suite, rows.iter().map(|(row, file)| (*row, file.as_str())))?)
    }
}

fn finished_file(student: &str) -> PathBuf {
    Path::new(FINISHED).join(Fingerprint::default().add(student).key() + ".json")
}

fn read(path: &Path) -> Option<Finished> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// For each of the `names`, one that is safe for a file, and distinct even where letter case doesn't count.
pub(super) fn file_names<'n>(names: impl Iterator<Item = &'n str>) -> BTreeMap<String, String> {
    let mut safe: BTreeMap<_, _> = names.map(|name| (name.to_owned(), String::new())).collect();
    let mut taken = HashSet::new();
    for (name, file_name) in &mut safe {
        let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
        let short: String = text::printable(name).chars().take(MAX_NAME_CHARACTERS).collect();
        let name = sanitize_filename::sanitize_with_options(short.trim_start_matches('.'), options);
        let mut names =
            (1..).map(|number| if number == 1 { name.clone() } else { format!("{name} ({number})") });
        *file_name =
            names.find(|name| !name.is_empty() && taken.insert(name.to_lowercase())).unwrap_or_default();
    }
    safe
}
