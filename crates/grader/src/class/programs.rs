//! A class's programs, ready to be started by something else than the grader.

use std::io;
use std::path::Path;

use fogbound_subprocess::{Scratch, Subprocess};

use super::{Class, Student};
use crate::run::{FileList, Program, Submission};
use crate::{Fingerprint, Grader, Sandbox};

/// One student's program, or the reason why there is none.
pub struct StudentProgram {
    student: String,
    fingerprint: Fingerprint,
    sandbox: Option<Sandbox>,
    /// With the student's files, which it may need.
    program: Result<(Program, Scratch), String>,
}

impl StudentProgram {
    /// The student's name. Where two share one, it has their number or their file's name too.
    pub fn student(&self) -> &str {
        &self.student
    }

    /// Changes when the student's files do, or the way to run them.
    pub fn fingerprint(&self) -> &Fingerprint {
        &self.fingerprint
    }

    /// The version of the Python or Java that runs it.
    pub fn interpreter(&self) -> Option<&str> {
        self.program.as_ref().ok()?.0.tool.version.as_deref()
    }

    /// Starts it in a fresh copy of its files, which must outlive it. Its standard error is piped.
    ///
    /// # Errors
    /// If the student has no program, or it does not start.
    pub fn start(&self) -> io::Result<(Subprocess, Scratch)> {
        let (program, _) = self.program.as_ref().map_err(|cause| io::Error::other(cause.clone()))?;
        Ok(program.start(self.sandbox.as_ref(), &[])?)
    }
}

impl Grader {
    /// Each student's program. Without a command, that is the Python or Java file called `stem` in any letter
    /// case, or else their only such file.
    pub fn programs(&self, class: &Class, stem: &str) -> Vec<StudentProgram> {
        let students = &class.download.students;
        let settings = self.fingerprint();
        let prepare = |student: &Student| {
            let mut fingerprint = settings.clone();
            let program = self.unpack(student, 1, &|_| {}).and_then(|submission| {
                fingerprint.add_tree(submission.files.path(), |_| true);
                let program = submission.commanded_program("").map_or_else(|| find(&submission, stem), Ok)?;
                Ok((program, submission.files))
            });
            StudentProgram {
                student: student.name.clone(),
                fingerprint,
                sandbox: self.sandbox.clone(),
                program: program.map_err(|error| error.to_string()),
            }
        };
        students.iter().map(prepare).collect()
    }
}

fn find(submission: &Submission, stem: &str) -> io::Result<Program> {
    let all = FileList::of(submission.files.path());
    let is_source = |file: &&Path| {
        file.extension().is_some_and(|own| ["py", "java"].iter().any(|known| own.eq_ignore_ascii_case(known)))
    };
    let sources: Vec<_> = all.files().filter(is_source).collect();
    let named =
        sources.iter().find(|file| file.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem)));
    let source = named.or(sources.first().filter(|_| sources.len() == 1));
    let source = source.ok_or_else(|| io::Error::other(format!("there is no {stem}.py or {stem}.java")))?;
    let class = source.file_stem().unwrap_or_default().to_string_lossy();
    submission.program_from(source, &class, &[])?.map_err(|(cause, errors)| {
        io::Error::other(errors.lines().next().map_or(cause.clone(), |first| format!("{cause}: {first}")))
    })
}
