//! Grading one submission.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;
use std::{io, thread};

use fogbound_engine::text;
use fogbound_subprocess::Scratch;

use crate::class::Student;
use crate::run::{JAVA, PYTHON, Sandbox, Submission, Tool};
use crate::{Fingerprint, Report, Suite};

/// A language that the grader can find a program in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Run with `python3`.
    Python,
    /// Compiled with `javac`, and run with `java`.
    Java,
}

impl Language {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Python => "py",
            Self::Java => "java",
        }
    }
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
    python: Option<Tool>,
    pub(crate) starts_afresh: bool,
    pub(crate) repeated_options: Vec<String>,
}

impl Grader {
    /// Grades `command`, which is run with no shell, and has `timeout` for each case. `{mode}` in it
    /// stands for the mode. With an empty command, the grader finds each student's program itself.
    pub fn new(command: Vec<OsString>, timeout: Duration) -> Self {
        Self {
            command,
            timeout,
            ignore_style: false,
            language: None,
            sandbox: None,
            python: None,
            starts_afresh: false,
            repeated_options: Vec::new(),
        }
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

    /// The Python to run, by its name or path, in place of `python3`.
    ///
    /// # Errors
    /// If that does not start Python 3.
    pub fn python(self, name: Option<&OsStr>) -> io::Result<Self> {
        let Some(name) = name else { return Ok(self) };
        let python = Tool::python(name, ".".as_ref()).ok_or_else(|| {
            let name = text::quote(&name.to_string_lossy());
            io::Error::other(format!(
                "{name} does not start Python 3; check that it runs in this folder, or give its full path"
            ))
        })?;
        Ok(Self { python: Some(python), ..self })
    }

    /// Whether to grade everyone again, whatever an earlier run has kept.
    pub fn start_afresh(self, starts_afresh: bool) -> Self {
        Self { starts_afresh, ..self }
    }

    /// The options that a finding's command needs, to run its case in the same way.
    pub fn repeat_with(self, repeated_options: Vec<String>) -> Self {
        Self { repeated_options, ..self }
    }

    pub(crate) fn python_tool(&self) -> &Tool {
        self.python.as_ref().unwrap_or_else(|| &PYTHON)
    }

    /// Of how a program is run: the settings, the interpreters, and what the command names outside the submission.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let settings =
            (&self.command, self.timeout, self.ignore_style, self.language, self.sandbox.is_some());
        let mut fingerprint = Fingerprint::default();
        fingerprint.add(format!("{settings:?}"));
        let commanded = self.command.first().map(|name| Tool::found(name, self.python_tool()));
        for tool in [self.python_tool(), &JAVA].into_iter().chain(&commanded) {
            tool.add_to(&mut fingerprint);
        }
        for path in self.command.iter().map(Path::new).filter(|word| word.is_absolute()) {
            fingerprint.add_tree(path, |_| true);
        }
        fingerprint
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
        let unpacked = files.fill(|folder| student.unpack(folder)).map_err(io::Error::other)?;
        Ok(Submission {
            grader: self,
            files,
            notes: student.notes.iter().cloned().chain(unpacked.notes).collect(),
            unopened: unpacked.unopened,
            interpreter: OnceLock::new(),
            fault: OnceLock::new(),
            threads,
            advance,
        })
    }
}

/// With more programs than cores, a correct one could run out of time.
pub(crate) fn parallel_runs() -> usize {
    rayon::current_num_threads().min(thread::available_parallelism().map_or(1, usize::from))
}
