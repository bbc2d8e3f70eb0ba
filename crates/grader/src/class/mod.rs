//! Grading a whole class, with one row for each student.

mod download;
mod file_names;
mod marks_folder;
mod programs;
mod unpack;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use fogbound_subprocess::Scratch;
use serde::{Deserialize, Serialize};

use self::download::Download;
pub(crate) use self::download::Student;
pub(crate) use self::file_names::is_clutter;
use self::marks_folder::MarksFolder;
pub use self::programs::StudentProgram;
use crate::grader::parallel_runs;
use crate::run::in_parallel;
use crate::{Fingerprint, Grader, OutFolder, Report, Suite};

/// The students of a download, each with their latest attempt.
pub struct Class {
    path: PathBuf,
    download: Download,
    _unpacked: Option<Scratch>,
}

impl Class {
    /// Reads a folder or an archive from Canvas, Moodle or Blackboard, or one with a folder or an archive for
    /// each student.
    ///
    /// # Errors
    /// If it cannot be read, is over a limit, or has no students.
    pub fn open(path: &Path) -> io::Result<Self> {
        let unpacked = Scratch::new()?;
        let download = unpacked.fill(|folder| Download::read(path, folder))?;
        Ok(Self { path: path.to_owned(), download, _unpacked: Some(unpacked) })
    }

    /// Whether `path` is a folder or an archive, as [`Class::open`] needs.
    pub fn is_at(path: &Path) -> bool {
        path.is_dir() || unpack::is_archive(path, &file_names::file_name(path))
    }

    /// A class of one submission: a folder, an archive or a file.
    ///
    /// # Errors
    /// If it is not there.
    pub fn of_one(path: &Path) -> io::Result<Self> {
        path.metadata()?;
        let download = Download { students: vec![Student::at(path)], ignored: Vec::new() };
        Ok(Self { path: path.to_owned(), download, _unpacked: None })
    }

    /// Takes `path` for nobody's work, if it lies in the class's folder: it is where the results go.
    pub fn leave_out(&mut self, path: &Path) {
        let inside = |student: &Student| self.path.join(&student.source).canonicalize().ok();
        self.download
            .students
            .retain(|student| inside(student).is_none() || inside(student) != path.canonicalize().ok());
    }

    /// The students' names, in the order of their rows.
    pub fn students(&self) -> impl ExactSizeIterator<Item = &str> {
        self.download.students.iter().map(|student| student.name.as_str())
    }

    /// The files of the download that are nobody's work.
    pub fn ignored(&self) -> &[String] {
        &self.download.ignored
    }
}

/// One student's result. It serializes as the report, with the student's name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    /// The student's folder if they have one, and otherwise their name.
    name: String,
    student: String,
    id: Option<String>,
    submission: String,
    #[serde(skip)]
    download_notes: Vec<String>,
    #[serde(skip)]
    is_kept: bool,
    #[serde(flatten)]
    report: Report,
}

impl Row {
    /// The student's name.
    pub fn student(&self) -> &str {
        &self.student
    }

    /// Their number in the system that the download came from.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The part of the download that was graded.
    pub fn source(&self) -> &str {
        &self.submission
    }

    /// What the download itself says of them, such as which of several attempts was taken.
    pub fn download_notes(&self) -> &[String] {
        &self.download_notes
    }

    /// Whether the report is from an earlier run.
    pub fn is_kept(&self) -> bool {
        self.is_kept
    }

    /// Their points and findings.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The row as [`crate::junit`] takes it.
    pub fn to_junit(&self) -> (String, Result<Report, String>) {
        (
            self.name.clone(),
            self.report.error().map_or_else(|| Ok(self.report.clone()), |cause| Err(cause.to_owned())),
        )
    }
}

impl Grader {
    /// Grades every student. A row goes to `out` as soon as it is finished, and then to `show`, in the
    /// order of the class. Work that `out` holds from an earlier run is not done again. `advance` is told
    /// how many more cases are done.
    ///
    /// # Errors
    /// If `out` cannot be written to, or holds other students' marks that are not comparable.
    pub fn grade_class(
        &self,
        suite: &Suite,
        class: &Class,
        out: Option<&OutFolder>,
        show: impl Fn(&Row) + Sync,
        advance: impl Fn(usize) + Sync,
    ) -> io::Result<Vec<Row>> {
        let students = &class.download.students;
        let threads_each = parallel_runs().div_ceil(students.len().max(1));
        let mut settings = Fingerprint::default();
        let mut marks = None;
        if let Some(out) = out {
            let cases = suite.fingerprint();
            marks = Some(MarksFolder::open(out, suite, cases.key(), class)?);
            settings = Fingerprint::of_this_build()?;
            settings.add(self.fingerprint().digest()).add(cases.digest());
        }
        let earlier = out.filter(|_| !self.starts_afresh);
        let progress = Mutex::new((BTreeMap::new(), 0, marks));
        in_parallel(students.len(), parallel_runs() / threads_each, |index| {
            let (student, mut fingerprint) = (&students[index], settings.clone());
            let (report, is_kept) = match self.unpack(student, threads_each, &advance) {
                Ok(submission) => {
                    if out.is_some() {
                        fingerprint
                            .add(submission.notes.join("\n"))
                            .add_tree(submission.files.path(), |_| true);
                    }
                    match earlier.and_then(|out| MarksFolder::kept(out, &student.name, &fingerprint.key())) {
                        Some(report) => {
                            advance(suite.count());
                            (report, true)
                        }
                        None => (suite.examine(&submission), false),
                    }
                }
                Err(error) => (suite.ungraded(self, &error.to_string(), student.notes.clone()), false),
            };
            let name = if student.is_folder { &student.source } else { &student.name }.clone();
            let row = Row {
                name,
                student: student.name.clone(),
                id: student.id.clone(),
                submission: student.source.clone(),
                download_notes: student.notes.clone(),
                is_kept,
                report,
            };
            let (rows, shown, marks) = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(marks) = marks {
                marks.add(row.clone(), fingerprint.key());
            }
            rows.insert(index, row);
            while let Some(row) = rows.get(shown) {
                show(row);
                *shown += 1;
            }
        });
        let (rows, _, marks) = progress.into_inner().unwrap_or_else(PoisonError::into_inner);
        marks.map(MarksFolder::finish).transpose()?;
        Ok(rows.into_values().collect())
    }
}
