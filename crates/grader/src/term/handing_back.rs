//! The files that need the whole class: the table, the page, the pairs, the gradebook and the zip.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::{fs, io};

use fogbound_engine::text;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Marking;
use super::feedback_zip::feedback_zip;
use super::gradebook::Gradebook;
use super::marks_folder::{self, FEEDBACK, FINISHED, Finished, MARKS, MarksFolder};
use super::overrides::Overrides;
use super::sheet::{self, Sheet};
use crate::report::class_page;
use crate::report::spreadsheet::as_text;
use crate::similar::{self, Author, Comparison, Source};
use crate::{Grader, OutFolder, Row};

const GRADEBOOK: &str = "gradebook.csv";
const SOURCES: &str = "sources";
const MAX_PATH_BYTES: usize = 200;

impl Marking<'_> {
    /// Writes the rest of the folder, once the class is graded. The class's code is compared with the `earlier`
    /// authors' too, and without the `skeleton`. Gives what the teacher should be told.
    ///
    /// # Errors
    /// If the folder cannot be written to, or a mark was typed into `marks.csv` that the gradebook would miss.
    pub fn hand_back(
        mut self,
        grader: &Grader,
        earlier: Vec<Author>,
        skeleton: Vec<Source>,
    ) -> io::Result<Vec<String>> {
        let mut all = std::mem::take(&mut self.finished);
        let Some(marks) = &self.folder else {
            return Ok(self.remarks(&all.iter().map(|finished| self.settle(finished)).collect::<Vec<_>>()));
        };
        for mut other in marks.others.iter().cloned() {
            self.update(&mut other, None);
            marks.keep(&other)?;
            all.push(other);
        }
        all.sort_by(|one, other| one.row.student().cmp(other.row.student()));
        let rows: Vec<_> = all.iter().map(|finished| self.settle(finished)).collect();
        let out = marks.folder;
        write_feedback(marks, &all, &rows)?;
        marks.write_table(self.suite, rows.iter())?;
        if !out.is_edited(Self::OVERRIDES.as_ref())? {
            out.write(Self::OVERRIDES, &Overrides::blank(&self.suite.rubric, &self.people)?)?;
        }

        let author = |Finished { row, class, work, .. }: Finished| Author {
            name: row.student().to_owned(),
            submission: Some(format!("{class}/{}", row.source())),
            sources: work.sources,
        };
        let earlier = given_or_kept(out, "earlier", earlier, grader.starts_afresh)?;
        let mut skeleton = given_or_kept(out, "skeleton", skeleton, grader.starts_afresh)?;
        let authors: Vec<_> = all.into_iter().map(author).chain(earlier).collect();
        let language = self.suite.exercise.main_file(grader).0;
        skeleton.extend(self.suite.skeleton(language));
        write_sources(out, &authors, &skeleton, language.extension())?;
        let comparison = Comparison::of(&authors, &skeleton, language);
        out.write("similar.csv", &comparison.to_csv()?)?;

        let mut remarks = self.remarks(&rows);
        let filled = self.fill_gradebook(out, &rows);
        remarks.extend(filled.iter().flatten().cloned());
        out.write("report.html", class_page(self.suite, &rows, &remarks, &comparison).as_bytes())?;
        if !comparison.pairs.is_empty() {
            let pairs = text::count(comparison.pairs.len(), "pair shares", "pairs share");
            remarks.push(format!("{pairs} unusually much code. The class's page has it side by side."));
        }
        filled.and(Ok(remarks))
    }

    fn remarks(&self, rows: &[Row]) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.folder.as_ref().is_some_and(|folder| folder.had_other_suite) {
            remarks.push(
                "The rubric or the cases are not those of the last run, so the marks are all new.".to_owned(),
            );
        }
        if let Some(deadline) = &self.deadline {
            let lateness = rows.iter().filter_map(|row| row.report.lateness());
            let late =
                lateness.clone().filter(|own| own.submitted.is_some() && own.days_late != Some(0)).count();
            remarks.push(format!("The deadline is {}. Known to be late: {late}.", deadline.in_words()));
            let untimed = lateness.filter(|own| own.submitted.is_none() && own.doubt.is_none()).count();
            if untimed > 0 {
                remarks.push(format!(
                    "No time is known for {}, whose work counts as on time. Times come from Blackboard's or \
                     Gradescope's download, Moodle's worksheet given with --gradebook, or overrides.csv.",
                    text::count(untimed, "student", "students")
                ));
            }
        }
        if !self.overrides.strangers.is_empty() {
            let names = text::excerpt(&self.overrides.strangers.join("; "), 400);
            remarks.push(format!("These rows of {} are nobody's in the class: {names}.", Self::OVERRIDES));
        }
        remarks
    }

    fn fill_gradebook(&self, out: &OutFolder, rows: &[Row]) -> io::Result<Vec<String>> {
        let Some((bytes, column)) = self.kept_gradebook() else { return Ok(Vec::new()) };
        if let Err(refusal) = check_typed_marks(out, rows) {
            // The one from the last run must not be uploaded in its place.
            return out.remove_others(GRADEBOOK, &HashSet::new()).and(Err(refusal));
        }
        let gradebook =
            Gradebook::read(&bytes, Some(&column), &[], &self.people).map_err(io::Error::other)?;
        let filled = gradebook.fill(rows.iter().map(|row| (row.student(), row.report.points())))?;
        out.write(GRADEBOOK, &filled.bytes)?;
        Ok(filled.sentences)
    }
}

/// What is given once serves the later runs too, until one starts afresh.
fn given_or_kept<T: Serialize + DeserializeOwned>(
    out: &OutFolder,
    name: &str,
    given: Vec<T>,
    starts_afresh: bool,
) -> io::Result<Vec<T>> {
    let file = Path::new(FINISHED).join(name);
    if starts_afresh || !given.is_empty() {
        return out.replace(file, &serde_json::to_vec(&given)?).and(Ok(given));
    }
    Ok(serde_json::from_slice(&fs::read(out.path().join(file)).unwrap_or_default()).unwrap_or_default())
}

/// The zip has the feedback as it is on the disk, with what the teacher has typed into it.
fn write_feedback(marks: &MarksFolder, all: &[Finished], rows: &[Row]) -> io::Result<()> {
    let (mut files, mut zipped) = (HashSet::new(), BTreeMap::new());
    for (finished, row) in all.iter().zip(rows) {
        marks.write_feedback(row)?;
        let file = marks.feedback_file(row);
        let name = finished.work.handed_in.feedback_name.clone();
        let name = name.unwrap_or_else(|| format!("{}.txt", marks.file_names[row.student()]));
        zipped.insert(name, marks.folder.read_latest(&file)?);
        files.insert(file.into());
    }
    marks.folder.remove_others(FEEDBACK, &files)?;
    marks.folder.write("feedback.zip", &feedback_zip(zipped.into_iter().collect())?)
}

/// A folder for each author, as JPlag takes them, and their files joined into one, as Dolos does.
fn write_sources(
    out: &OutFolder,
    authors: &[Author],
    skeleton: &[Source],
    extension: &str,
) -> io::Result<()> {
    let names = marks_folder::file_names(authors.iter().map(|author| author.name.as_str()));
    let mut files = BTreeMap::new();
    let mut add = |folder: String, joined: String, sources: &[Source]| {
        // One student's odd path must not stop the files of the whole class.
        for source in sources.iter().filter(|source| source.path.len() <= MAX_PATH_BYTES) {
            files.insert(format!("{SOURCES}/{folder}/{}", source.path), source.text.clone());
        }
        if !sources.is_empty() {
            files.insert(format!("{SOURCES}/{joined}.{extension}"), similar::joined(sources));
        }
    };
    add("skeleton".to_owned(), "skeleton".to_owned(), skeleton);
    for author in authors {
        let (name, year) =
            (&names[&author.name], if author.submission.is_some() { "class" } else { "earlier" });
        add(format!("{year}/{name}"), format!("joined/{name}"), &author.sources);
    }
    out.remove_others(SOURCES, &files.keys().map(Into::into).collect())?;
    files.iter().try_for_each(|(path, text)| out.write(path, text.as_bytes()))
}

/// The table may be typed in, but only `overrides.csv` changes a mark.
fn check_typed_marks(out: &OutFolder, rows: &[Row]) -> io::Result<()> {
    if !out.is_edited(Path::new(MARKS))? {
        return Ok(());
    }
    let Ok(table) = Sheet::read(&text::decode(&fs::read(out.path().join(MARKS))?)) else { return Ok(()) };
    let Some((student, points)) = table.column("student").zip(table.column("points")) else { return Ok(()) };
    let ours: BTreeMap<_, _> = rows.iter().map(|row| (as_text(row.student()), row.report.points())).collect();
    for row in &table.rows {
        if let (Some(typed), Some(&ours)) = (sheet::number(row.cell(points)), ours.get(row.cell(student)))
            && ours != Some(typed)
        {
            return Err(io::Error::other(format!(
                "{GRADEBOOK} was not written, because your {MARKS} gives {} another mark, {typed}. \
                 Move your marks to overrides.csv, delete {MARKS}, and run this again",
                text::quote(row.cell(student))
            )));
        }
    }
    Ok(())
}
