//! A class's download, and a row for each student in it.

mod download;
mod file_names;
mod programs;
mod student;
pub(crate) mod time;
mod unpack;

use std::io;
use std::path::{Path, PathBuf};

use fogbound_subprocess::Scratch;
use serde::{Deserialize, Serialize};

use self::download::Download;
pub(crate) use self::file_names::is_clutter;
pub use self::programs::StudentProgram;
pub(crate) use self::student::{HandedIn, Student};
use crate::Report;

/// The students of a download, each with their latest attempt.
pub struct Class {
    path: PathBuf,
    pub(crate) download: Download,
    pub(crate) is_of_one: bool,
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
        Ok(Self { path: path.to_owned(), download, is_of_one: false, _unpacked: Some(unpacked) })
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
        let download = Download { students: vec![Student::at(path)], ignored: Vec::new(), title: None };
        Ok(Self { path: path.to_owned(), download, is_of_one: true, _unpacked: None })
    }

    /// Takes `path` for nobody's work, if it lies in the class's folder: it is where the results go.
    pub fn leave_out(&mut self, path: &Path) {
        let inside = |student: &Student| self.path.join(&student.source).canonicalize().ok();
        self.download
            .students
            .retain(|student| inside(student).is_none() || inside(student) != path.canonicalize().ok());
    }

    pub(crate) fn full_path(&self) -> String {
        self.path.canonicalize().unwrap_or(self.path.clone()).to_string_lossy().into_owned()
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
    pub(crate) download_notes: Vec<String>,
    #[serde(skip)]
    pub(crate) is_kept: bool,
    #[serde(flatten)]
    pub(crate) report: Report,
}

impl Row {
    pub(crate) fn new(student: &Student, report: Report) -> Self {
        Self {
            name: if student.is_folder { &student.source } else { &student.name }.clone(),
            student: student.name.clone(),
            id: student.id.clone(),
            submission: student.source.clone(),
            download_notes: student.notes.clone(),
            is_kept: false,
            report,
        }
    }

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
