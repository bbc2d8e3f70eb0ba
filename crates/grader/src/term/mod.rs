//! A class's marks, from the download to the gradebook.
//!
//! A program's result is kept between runs. What the teacher adds to it, the deadline and `overrides.csv`, is
//! applied anew each time, so that changing those runs nothing again.

mod attempts;
mod deadline;
mod feedback_zip;
mod gradebook;
mod grading;
mod handing_back;
mod marks_folder;
mod overrides;
mod sheet;

use std::path::Path;
use std::{fs, io};

use fogbound_engine::{FileError, text};

use self::deadline::Deadline;
use self::gradebook::Gradebook;
use self::marks_folder::{FINISHED, Finished, MarksFolder};
use self::overrides::{Override, Overrides};
use crate::report::{Mark, Part};
use crate::{Class, OutFolder, Row, Suite, Time};

const DEADLINE: &str = "deadline.txt";

struct Person {
    name: String,
    id: Option<String>,
}

/// The marking of one class on one exercise.
pub struct Marking<'a> {
    suite: &'a Suite,
    /// Of the cases and the rubric.
    suite_key: String,
    class: &'a Class,
    folder: Option<MarksFolder<'a>>,
    /// The class, and the other students in the folder.
    people: Vec<Person>,
    deadline: Option<Time>,
    overrides: Overrides,
    /// As it was given to this run. Its times may be wrong for a later download.
    gradebook: Option<Gradebook>,
    /// What each of the class's rows came from, once they are graded.
    finished: Vec<Finished>,
}

impl<'a> Marking<'a> {
    /// The teacher's file in the output folder.
    pub const OVERRIDES: &'static str = "overrides.csv";

    /// Without a `deadline`, the one that `out` was last given counts.
    ///
    /// # Errors
    /// If `out` cannot be written to, or holds other students' marks that are not comparable.
    pub fn open(
        suite: &'a Suite,
        class: &'a Class,
        out: Option<&'a OutFolder>,
        mut deadline: Option<Time>,
    ) -> io::Result<Self> {
        let suite_key = suite.fingerprint().key();
        let folder = out.map(|out| MarksFolder::open(out, suite, &suite_key, class)).transpose()?;
        match (out, &deadline) {
            (Some(out), Some(given)) => out.replace(DEADLINE, format!("{given}\n").as_bytes())?,
            (Some(out), None) if out.path().join(DEADLINE).exists() => {
                let kept = text::decode(&fs::read(out.path().join(DEADLINE))?).parse();
                deadline = Some(kept.map_err(|cause| io::Error::other(format!("in {DEADLINE}, {cause}")))?);
            }
            _ => {}
        }
        let own =
            class.download.students.iter().map(|student| (student.name.as_str(), student.id.as_deref()));
        let others = folder
            .iter()
            .flat_map(|folder| &folder.others)
            .map(|other| (other.row.student(), other.row.id()));
        let person =
            |(name, id): (&str, Option<&str>)| Person { name: name.to_owned(), id: id.map(String::from) };
        let mut people: Vec<_> = own.chain(others).map(person).collect();
        people.sort_by(|one, other| one.name.cmp(&other.name));
        let (overrides, finished) = Default::default();
        Ok(Self { suite, suite_key, class, folder, people, deadline, overrides, gradebook: None, finished })
    }

    /// Notes the file of the teacher's `rubric` in the output folder.
    ///
    /// # Errors
    /// If there is none, but the folder was marked with one. The default rubric would change every mark there.
    pub fn note_rubric(&self, rubric: Option<&Path>) -> io::Result<()> {
        let Some(MarksFolder { folder: out, .. }) = &self.folder else { return Ok(()) };
        let note = format!("{FINISHED}/rubric");
        match (rubric, fs::read_to_string(out.path().join(&note))) {
            (Some(rubric), _) => out.replace(note, text::path(rubric).as_bytes()),
            (None, Ok(earlier)) => Err(io::Error::other(format!(
                "it was marked with --rubric {earlier}, so give that again. \
                 To go back to the default, save what --print-rubric prints, and give that file"
            ))),
            (None, Err(_)) => Ok(()),
        }
    }

    /// Takes the text of [`Self::OVERRIDES`].
    ///
    /// # Errors
    /// Names the line and the cause.
    pub fn read_overrides(&mut self, source: &str) -> Result<(), FileError> {
        self.overrides = Overrides::read(source, &self.suite.rubric, self.deadline.as_ref(), &self.people)?;
        Ok(())
    }

    /// Takes an export to fill in. The folder keeps it, so that its filled copy follows every later run.
    ///
    /// # Errors
    /// If it is no gradebook, has none of these students, or it is not clear which column is meant.
    pub fn read_gradebook(&mut self, bytes: &[u8], column: Option<&str>) -> Result<(), FileError> {
        let hints: Vec<_> =
            self.class.download.title.as_deref().into_iter().chain([self.suite.exercise.title()]).collect();
        let read = |column: Option<&str>| Gradebook::read(bytes, column, &hints, &self.people);
        let kept = if column.is_none() { self.kept_gradebook() } else { None };
        let as_before = kept.and_then(|(_, column)| read(Some(&column)).ok());
        let gradebook = as_before.map_or_else(|| read(column), Ok)?;
        if gradebook.matches_nobody() {
            return Err(FileError::whole(
                "none of its IDs is in the download; export it from the same course and assignment",
            ));
        }
        if let Some(marks) = &self.folder {
            let keep = |name: &str, content| marks.folder.replace(format!("{FINISHED}/{name}"), content);
            keep("gradebook", bytes)
                .and(keep("column", gradebook.heading().as_bytes()))
                .map_err(FileError::whole)?;
        }
        self.gradebook = Some(gradebook);
        Ok(())
    }

    fn kept_gradebook(&self) -> Option<(Vec<u8>, String)> {
        let kept = self.folder.as_ref()?.folder.path().join(FINISHED);
        Some((fs::read(kept.join("gradebook")).ok()?, fs::read_to_string(kept.join("column")).ok()?))
    }

    fn override_of(&self, student: &str) -> Override {
        self.overrides.by_student.get(student).cloned().unwrap_or_default()
    }

    fn deadline_of(&self, student: &str) -> Option<Deadline<'a>> {
        let extension = self.override_of(student).deadline;
        Deadline::new(self.deadline.as_ref(), extension.as_ref(), self.suite.rubric.late_penalties())
    }

    /// The row with its final mark.
    fn settle(&self, latest: &Finished) -> Row {
        let (own, (counted, lateness)) = (self.override_of(latest.row.student()), self.standing(latest));
        let mut row = counted.row.clone();
        if self.folder.is_none() && lateness.is_none() {
            return row;
        }
        if !std::ptr::eq(counted, latest) {
            const NOTE: &str = "A later attempt came too late, so this earlier one counts";
            (row.download_notes, row.is_kept) = (vec![NOTE.to_owned()], latest.row.is_kept);
            row.report.add_note(NOTE);
        }
        let part = |(name, max_points): (&str, f64)| Part {
            name: name.to_owned(),
            points: own.parts.get(name).copied(),
            max_points,
        };
        // Without a folder there is nowhere to write them.
        let parts = self.folder.iter().flat_map(|_| self.suite.rubric.parts_by_hand()).map(part).collect();
        let mark = Mark {
            parts,
            lateness,
            teachers_points: own.points,
            comment: own.comment,
            changed_after_override: latest
                .work
                .judged
                .as_ref()
                .is_some_and(|[_, saw]| *saw != latest.work.key),
            ..Mark::default()
        };
        row.report = row.report.with_mark(mark);
        row
    }
}
