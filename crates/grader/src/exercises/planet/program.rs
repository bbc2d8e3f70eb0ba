//! Finding a student's program, and running it the course's way.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use fogbound_engine::text;
use fogbound_planet::Mode;

use super::case::Case;
use super::{design, findings};
use crate::Language;
use crate::exercises::copies;
use crate::exercises::design::Breach;
use crate::report::Examination;
use crate::run::{FileList, NoProgram, Program, Submission};

pub(super) const PYTHON: &str = "StrangePlanet.py";
pub(super) const JAVA: &str = "StrangePlanet.java";

/// Examines a student's programs, and keeps them, since one source usually serves both modes.
pub(super) struct Programs<'a> {
    submission: &'a Submission<'a>,
    is_for_both_modes: bool,
    built: BTreeMap<PathBuf, Result<Program, NoProgram>>,
    /// The source that was graded last.
    chosen: Option<PathBuf>,
}

impl<'a> Programs<'a> {
    pub(super) fn of(submission: &'a Submission<'a>, is_for_both_modes: bool) -> Self {
        Self { submission, is_for_both_modes, built: BTreeMap::new(), chosen: None }
    }

    pub(super) fn examine(&mut self, mode: Mode, cases: &[Case]) -> io::Result<Examination> {
        let submission = self.submission;
        if let Some(mut program) = submission.commanded_program(&mode.to_string()) {
            let names_mode =
                submission.grader.command.iter().any(|word| word.to_string_lossy().contains("{mode}"));
            if self.is_for_both_modes && !names_mode {
                program.arguments.push(mode.to_string().into());
            }
            return Ok(findings::examine(submission, &program, mode, cases));
        }
        let all = FileList::of(submission.files.path());
        let sources = match find(&all, submission.grader.language, mode) {
            Ok(sources) => sources,
            Err(cause) => return Ok(not_run(submission, cases, &cause, "")),
        };
        let (&source, mut examination) =
            copies::best(&sources, |source| self.examine_source(source, mode, cases))?;
        if all.called(PYTHON).chain(all.called(JAVA)).count() > 1 {
            let shown = text::path(source);
            let mut note = format!("There are several programs. The {mode} game was graded with {shown}.");
            if sources.len() > 1 {
                note = format!("{note} {}", copies::reason(sources.len()));
            }
            examination.notes.push(note);
        }
        self.chosen = Some(source.to_owned());
        Ok(examination)
    }

    fn examine_source(&mut self, source: &Path, mode: Mode, cases: &[Case]) -> io::Result<Examination> {
        let mut program = match self.built.remove(source) {
            Some(program) => program,
            // The last argument is left for the mode.
            None => self.submission.program_from(source, "StrangePlanet", &[""])?,
        };
        let examination = match &mut program {
            Ok(program) => {
                program.arguments.pop();
                program.arguments.push(mode.to_string().into());
                findings::examine(self.submission, program, mode, cases)
            }
            Err((cause, details)) => not_run(self.submission, cases, cause, details),
        };
        self.built.insert(source.to_owned(), program);
        Ok(examination)
    }

    /// The design rules are for Python. Unless they are marked, only the program that the handout asks for is read.
    pub(super) fn breaches(&self, mode: Mode, is_marked: bool) -> io::Result<Vec<Breach>> {
        let commanded = self.submission.commanded_program(&mode.to_string());
        let found = self.chosen.as_ref().and_then(|source| self.built[source].as_ref().ok());
        let Some(program) = commanded.as_ref().or(found) else { return Ok(Vec::new()) };
        let is_python = |word: &&Path| {
            word.is_relative() && word.extension().is_some_and(|own| own.eq_ignore_ascii_case("py"))
        };
        match program.arguments.iter().map(Path::new).find(is_python) {
            Some(script) if is_marked || script.as_os_str().eq_ignore_ascii_case(PYTHON) => {
                design::breaches(self.submission, program, script, mode)
            }
            None if is_marked => Ok(vec![Breach::doubtful(
                "The design was not checked, since no Python script of the student's was run.",
            )]),
            _ => Ok(Vec::new()),
        }
    }
}

fn not_run(submission: &Submission, cases: &[Case], cause: &str, details: &str) -> Examination {
    (submission.advance)(cases.len());
    Examination::not_run(cases.iter().map(Case::verdict).collect(), cause, details)
}

/// The copies in one language, the likeliest first. The course hands out a finished Java version, which must
/// not stand in for a student's Python.
fn find(all: &FileList, language: Option<Language>, mode: Mode) -> Result<Vec<&Path>, String> {
    let names: &[&str] = match language {
        Some(Language::Python) => &[PYTHON],
        Some(Language::Java) => &[JAVA],
        None => &[PYTHON, JAVA],
    };
    let Some(name) = names.iter().find(|name| all.called(name).next().is_some()) else {
        let files: Vec<_> = all.files().map(Path::to_string_lossy).take(30).collect();
        if all.called(JAVA).next().is_some() {
            return Err(format!(
                "there is no {PYTHON}; {JAVA} counts only if the teacher gives --language java"
            ));
        }
        if files.is_empty() {
            return Err("the submission has no files".to_owned());
        }
        return Err(format!(
            "there is no {}, only {}",
            names.join(" or "),
            text::excerpt(&files.join(", "), 120)
        ));
    };
    let mut sources: Vec<_> = all.called(name).collect();
    sources.sort_by_cached_key(|source| {
        let names_mode = source.to_string_lossy().to_lowercase().contains(&mode.to_string());
        Reverse((names_mode, copies::amount_of_code(all, source)))
    });
    Ok(sources)
}
