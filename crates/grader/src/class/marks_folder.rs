//! The folder of a class's results: `marks.csv`, `feedback/`, and the finished reports that a later run reuses.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeBounds;
use std::path::{Path, PathBuf};
use std::{fs, io};

use fogbound_engine::text;

use crate::report::marks_csv;
use crate::{Class, Report, Row, Suite};

const FEEDBACK: &str = "feedback";
const FINISHED: &str = ".finished";
/// Leaves room for a number and an ending in a file name of 255 bytes.
const MAX_NAME_CHARACTERS: usize = 60;

/// Where a class's marks and feedback go.
#[derive(Debug)]
pub struct MarksFolder(PathBuf);

impl MarksFolder {
    /// Makes the folder, or opens one from an earlier run.
    ///
    /// # Errors
    /// If it cannot be written to.
    pub fn create(path: &Path) -> io::Result<Self> {
        [FEEDBACK, FINISHED].iter().try_for_each(|folder| fs::create_dir_all(path.join(folder)))?;
        fs::File::options().create(true).append(true).open(path.join("marks.csv"))?;
        tempfile::tempfile_in(path.join(FEEDBACK))?;
        Ok(Self(path.to_owned()))
    }

    fn report_path(&self, fingerprint: u64) -> PathBuf {
        self.0.join(FINISHED).join(format!("{fingerprint:016x}.json"))
    }

    pub(super) fn kept(&self, fingerprint: u64) -> Option<Report> {
        serde_json::from_slice(&fs::read(self.report_path(fingerprint)).ok()?).ok()
    }

    /// A report that is not kept is only made again. One with an error should be: the machine may be mended.
    pub(super) fn keep(&self, fingerprint: u64, report: &Report) {
        if report.error().is_none() {
            let _ = serde_json::to_vec(report).map(|json| fs::write(self.report_path(fingerprint), json));
        }
    }

    /// Writes the table of all `rows`, and the feedback of those that are `new`.
    pub(super) fn write(
        &self,
        suite: &Suite,
        class: &Class,
        rows: &BTreeMap<usize, Row>,
        new: impl RangeBounds<usize>,
    ) -> io::Result<()> {
        let files = feedback_files(class.students());
        for (&index, row) in rows.range(new) {
            let [student, source] = [row.student(), row.source()].map(text::printable);
            fs::write(
                self.0.join(&files[index]),
                format!("Feedback for {student}, on {source}\n\n{}\n", row.report()),
            )?;
        }
        let table = marks_csv(suite, rows.iter().map(|(&index, row)| (row, files[index].as_str())))?;
        // An interruption must not leave half a table.
        let draft = self.0.join(FINISHED).join("marks");
        fs::write(&draft, table)?;
        fs::rename(draft, self.0.join("marks.csv"))
    }
}

/// A path for each student that is safe, and distinct even where letter case doesn't count.
fn feedback_files<'a>(students: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let file = |student: &str| {
        let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
        let short: String = text::printable(student).chars().take(MAX_NAME_CHARACTERS).collect();
        let name = sanitize_filename::sanitize_with_options(short.trim_start_matches('.'), options);
        let mut names =
            (1..).map(|number| if number == 1 { name.clone() } else { format!("{name} ({number})") });
        let name =
            names.find(|name| !name.is_empty() && taken.insert(name.to_lowercase())).unwrap_or_default();
        format!("{FEEDBACK}/{name}.txt")
    };
    students.map(file).collect()
}
