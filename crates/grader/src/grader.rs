//! Grading one submission.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

use fogbound_subprocess::Scratch;

use crate::class::Student;
use crate::run::{Sandbox, Submission};
use crate::{Report, Suite};

/// A language that the grader can find a program in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Run with `python3`.
    Python,
    /// Compiled with `javac`, and run with `java`.
    Java,
}

/// What to run, and how strictly.
#[derive(Clone, Debug)]
#[must_use]
pub struct Grader {
    pub(crate) command: Vec<OsString>,
    pub(crate) timeout: Duration,
    pub(crate) ignore_style: bool,
    pub(crate) language: Option<Language>,
    pub(crate) sandbox: Option<Sandbox>,
}

impl Grader {
    /// Grades `command`, which is run with no shell, and has `timeout` for each case. `{mode}` in it
    /// stands for the mode. With an empty command, the grader finds each student's program itself.
    pub fn new(command: Vec<OsString>, timeout: Duration) -> Self {
        Self { command, timeout, ignore_style: false, language: None, sandbox: None }
    }

    /// Whether to overlook colours and spacing.
    pub fn ignore_style(self, ignore_style: bool) -> Self {
        Self { ignore_style, ..self }
    }

    /// The only language to look for. Otherwise Python comes before Java.
    pub fn language(self, language: Option<Language>) -> Self {
        Self { language, ..self }
    }

    /// Where to run the students' code.
    pub fn sandbox(self, sandbox: Option<Sandbox>) -> Self {
        Self { sandbox, ..self }
    }

    /// Runs the cases in parallel, each in a fresh copy of `folder`, and tells `advance` how many more are done.
    ///
    /// # Errors
    /// If the folder cannot be read, or is too large to copy.
    pub fn grade(&self, suite: &Suite, folder: &Path, advance: impl Fn(usize) + Sync) -> io::Result<Report> {
        folder.metadata()?;
        let submission = self.unpack(&Student::at(folder), parallel_runs(), &advance)?;
        Ok(suite.examine(&submission))
    }

    pub(crate) fn unpack<'a>(
        &'a self,
        student: &Student,
        threads: usize,
        advance: &'a (dyn Fn(usize) + Sync),
    ) -> io::Result<Submission<'a>> {
        let files = Scratch::new()?;
        let unpacking = files.fill(|folder| student.unpack(folder)).map_err(io::Error::other)?;
        let notes = student.notes.iter().cloned().chain(unpacking).collect();
        Ok(Submission { grader: self, files, notes, threads, advance })
    }
}

/// With more programs than cores, a correct one could run out of time.
pub(crate) fn parallel_runs() -> usize {
    rayon::current_num_threads().min(thread::available_parallelism().map_or(1, usize::from))
}
