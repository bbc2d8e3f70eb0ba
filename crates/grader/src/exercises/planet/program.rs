//! Finding a student's program, and running it the course's way.

use std::io;
use std::path::{Path, PathBuf};

use fogbound_engine::text;
use fogbound_planet::Mode;

use crate::Language;
use crate::run::{FileList, NoProgram, Program, Submission};

const PYTHON: &str = "StrangePlanet.py";
const JAVA: &str = "StrangePlanet.java";

/// Keeps the last program, since one source usually serves both modes.
#[derive(Default)]
pub(super) struct Builds {
    last: Option<(PathBuf, Result<Program, NoProgram>)>,
    pub(super) notes: Vec<String>,
}

impl Builds {
    pub(super) fn program(
        &mut self,
        submission: &Submission,
        mode: Mode,
        is_one_of_two: bool,
        is_last: bool,
    ) -> io::Result<Result<&Program, NoProgram>> {
        let (word, all) = (mode.to_string(), FileList::of(submission.files.path()));
        let (source, program) = match submission.commanded_program(&word) {
            Some(mut program) => {
                let names_mode =
                    submission.grader.command.iter().any(|word| word.to_string_lossy().contains("{mode}"));
                program.arguments.extend((is_one_of_two && !names_mode).then(|| word.into()));
                (PathBuf::new(), Ok(program))
            }
            None => {
                let source = match find(&all, submission.grader.language, mode) {
                    Ok(source) => source,
                    Err(cause) => return Ok(Err((cause, String::new()))),
                };
                let mut program = match self.last.take() {
                    Some((built, program)) if built == source => program,
                    // The last argument is left for the mode.
                    _ => submission.program_from(source, "StrangePlanet", &[""])?,
                };
                if let Ok(program) = &mut program {
                    program.arguments.pop();
                    program.arguments.push(word.into());
                }
                if all.called(PYTHON).chain(all.called(JAVA)).count() > 1 {
                    let shown = text::printable(&source.to_string_lossy());
                    self.notes.push(format!(
                        "There are several programs. The {mode} game was graded with {shown}."
                    ));
                }
                (source.to_owned(), program)
            }
        };
        if let (Ok(program), true) = (&program, is_last) {
            self.notes.extend(design_notes(submission, program, mode)?);
        }
        Ok(self.last.insert((source, program)).1.as_ref().map_err(Clone::clone))
    }
}

/// Of several, one in a folder that is named after `mode` comes first, and one named after the other mode last.
fn find(all: &FileList, language: Option<Language>, mode: Mode) -> Result<&Path, String> {
    let names: &[&str] = match language {
        Some(Language::Python) => &[PYTHON],
        Some(Language::Java) => &[JAVA],
        None => &[PYTHON, JAVA],
    };
    let other = if mode == Mode::Basic { Mode::Extension } else { Mode::Basic };
    let rank = |file: &&Path| {
        let path = file.to_string_lossy().to_lowercase();
        (path.contains("skeleton"), !path.contains(&mode.to_string()), path.contains(&other.to_string()))
    };
    names.iter().find_map(|name| all.called(name).min_by_key(rank)).ok_or_else(|| {
        let files: Vec<_> = all.files().map(Path::to_string_lossy).take(30).collect();
        match files.len() {
            0 => "the submission has no files".to_owned(),
            _ => {
                format!("there is no {}, only {}", names.join(" or "), text::excerpt(&files.join(", "), 120))
            }
        }
    })
}

/// The handout's design rules are for the program that it asks for, so other programs get no notes.
fn design_notes(submission: &Submission, program: &Program, mode: Mode) -> io::Result<Vec<String>> {
    let (Some(_), Ok(python)) =
        (program.files.called(PYTHON).next(), submission.grader.python_tool().required())
    else {
        return Ok(Vec::new());
    };
    let arguments = ["-I", "-S", "-X", "utf8", "-c", include_str!("design_notes.py"), &mode.to_string()];
    let run = submission.build(&python, &arguments, program.files.root())?;
    Ok(run.text().lines().map(|note| text::excerpt(note, 400)).collect())
}
