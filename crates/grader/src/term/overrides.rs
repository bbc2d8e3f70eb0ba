//! `overrides.csv`: what the teacher says of single students.

use std::collections::{BTreeMap, HashMap};
use std::io;

use fogbound_engine::{FileError, text};

use super::Person;
use super::sheet::{self, Sheet, SheetRow};
use crate::report::MAX_POINTS;
use crate::report::spreadsheet::{self, as_text};
use crate::{Fingerprint, Rubric, Time};

const COLUMNS: [&str; 5] = ["student", "points", "comment", "deadline", "submitted"];
/// Two words that are more alike than this, by Jaro's measure, differ by a slip of typing.
const NEARLY: f64 = 0.85;

#[derive(Clone, Debug, Default)]
pub(super) struct Override {
    pub(super) points: Option<f64>,
    pub(super) comment: String,
    pub(super) deadline: Option<Time>,
    pub(super) submitted: Option<Time>,
    pub(super) parts: BTreeMap<String, f64>,
}

impl Override {
    /// Of what the teacher has said of the work itself, if anything.
    pub(super) fn judgement(&self) -> Option<String> {
        if self.points.is_none()
            && self.comment.is_empty()
            && self.parts.is_empty()
            && self.submitted.is_none()
        {
            return None;
        }
        let said = (self.points, &self.comment, &self.parts, self.submitted.as_ref().map(Time::to_string));
        Some(Fingerprint::default().add(format!("{said:?}")).key())
    }
}

#[derive(Default)]
pub(super) struct Overrides {
    pub(super) by_student: BTreeMap<String, Override>,
    /// The names in it that are nothing like a student's.
    pub(super) strangers: Vec<String>,
}

impl Overrides {
    /// A file with nothing filled in.
    pub(super) fn blank(rubric: &Rubric, people: &[Person]) -> io::Result<Vec<u8>> {
        let (mut table, columns) = (spreadsheet::writer(), columns(rubric));
        table.write_record(&columns)?;
        for person in people {
            let mut cells = vec![String::new(); columns.len()];
            cells[0] = as_text(&person.name);
            table.write_record(cells)?;
        }
        table.into_inner().map_err(|error| error.into_error())
    }

    pub(super) fn read(
        source: &str,
        rubric: &Rubric,
        deadline: Option<&Time>,
        people: &[Person],
    ) -> Result<Self, FileError> {
        let (sheet, known) = (Sheet::read(source)?, columns(rubric));
        let mut overrides = Self::default();
        if sheet.heading.cells.is_empty() {
            return Ok(overrides);
        }
        let no_heading = format!("the first line must name the columns, such as {}", known.join(","));
        let student = sheet.column("student").ok_or(FileError::at(sheet.heading.line, no_heading))?;
        let (used, names): (Vec<_>, _) =
            (known.iter().flat_map(|name| sheet.column(name)).collect(), Names::of(people));
        for row in &sheet.rows {
            let filled =
                (0..row.cells.len()).filter(|&column| column != student && !row.cell(column).is_empty());
            let (read, unread): (Vec<_>, Vec<_>) = filled.partition(|column| used.contains(column));
            unread.into_iter().try_for_each(|column| check_unread(&sheet, row, column, &known))?;
            if read.is_empty() {
                continue;
            }
            let at_row = |cause: String| FileError::at(row.line, cause);
            let own = read_row(&sheet, row, rubric).map_err(at_row)?;
            if let (Some(class), Some(extension)) = (deadline, &own.deadline)
                && extension.in_zone(&class.zone()) < class.in_zone(&class.zone())
            {
                return Err(at_row(format!(
                    "this student's deadline is before the class's, which is {class}"
                )));
            }
            let Some(name) = names.find(row.cell(student)).map_err(at_row)? else {
                overrides.strangers.push(row.cell(student).to_owned());
                continue;
            };
            if overrides.by_student.insert(name.to_owned(), own).is_some() {
                return Err(at_row(format!("{} has an earlier row too; keep one", text::quote(name))));
            }
        }
        Ok(overrides)
    }
}

fn columns(rubric: &Rubric) -> Vec<&str> {
    COLUMNS.into_iter().chain(rubric.parts_by_hand().map(|(name, _)| name)).collect()
}

/// A teacher may keep words in a column of their own. A mark or a time there must not be lost in silence.
fn check_unread(sheet: &Sheet, row: &SheetRow, column: usize, known: &[&str]) -> Result<(), FileError> {
    let (name, cell) = (sheet::loosely(sheet.heading.cell(column)), row.cell(column));
    if name.is_empty() {
        let cause = "this row has a cell with no heading; put quotation marks around a text that has a comma";
        return Err(FileError::at(row.line, cause));
    }
    let cause = match known.iter().find(|known| strsim::jaro(known, &name) > NEARLY) {
        Some(&near) if near == name => format!("the column {near} is there twice"),
        Some(near) => format!("the column {} is not known; did you mean {near}?", text::quote(&name)),
        None if name == "id" || !cell.starts_with(|start: char| start.is_ascii_digit()) => return Ok(()),
        None => format!(
            "the column {} has numbers, but is not one of {}. Each part that you mark must be in the rubric",
            text::quote(&name),
            text::list(known)
        ),
    };
    Err(FileError::at(sheet.heading.line, cause))
}

fn read_row(sheet: &Sheet, row: &SheetRow, rubric: &Rubric) -> Result<Override, String> {
    let cell = |name: &str| sheet.cell(row, name);
    let points = |name: &str, most: f64| {
        let Some(cell) = cell(name) else { return Ok(None) };
        match sheet::number(cell).filter(|points| (0.0..=most).contains(points)) {
            Some(points) => Ok(Some(points.abs())),
            None => Err(format!("under {name}, {} is not a number from 0 to {most}", text::quote(cell))),
        }
    };
    let time = |name: &str| {
        let read = |cell: &str| {
            cell.parse()
                .map_err(|cause| format!("under {name}, {} is not a time; {cause}", text::quote(cell)))
        };
        cell(name).map(read).transpose()
    };
    if cell("comment").is_some_and(|comment| comment.bytes().all(|byte| byte.is_ascii_digit())) {
        return Err(
            "the comment is only a number; if it belongs to the mark, write 72.5 and not 72,5".to_owned()
        );
    }
    let mut parts = BTreeMap::new();
    for (name, most) in rubric.parts_by_hand() {
        parts.extend(points(name, most)?.map(|points| (name.to_owned(), points)));
    }
    Ok(Override {
        points: points("points", MAX_POINTS)?,
        comment: cell("comment").unwrap_or_default().to_owned(),
        deadline: time("deadline")?,
        submitted: time("submitted")?,
        parts,
    })
}

/// The students by what a teacher may type for them: the exact name, and then looser forms of a name or an ID.
struct Names<'a>([HashMap<String, Vec<&'a str>>; 3]);

impl<'a> Names<'a> {
    /// A spreadsheet drops the zeros at the start of a number.
    fn forms(typed: &str) -> [String; 3] {
        let typed = as_text(typed).trim_start_matches('\'').to_owned();
        let loose = sheet::loosely(&typed);
        [typed, loose.clone(), loose.trim_start_matches('0').to_owned()]
    }

    fn of(people: &'a [Person]) -> Self {
        let mut tables: [HashMap<_, Vec<_>>; 3] = Default::default();
        for person in people {
            let id = person.id.iter().filter(|&id| *id != person.name);
            for key in [&person.name].into_iter().chain(id) {
                for (table, form) in tables.iter_mut().zip(Self::forms(key)) {
                    table.entry(form).or_default().push(person.name.as_str());
                }
            }
        }
        Self(tables)
    }

    /// A name that is nearly a student's is refused, since that student would get a wrong mark.
    fn find(&self, typed: &str) -> Result<Option<&'a str>, String> {
        if typed.is_empty() {
            return Err("this row names no student".to_owned());
        }
        let (forms, typed) = (Self::forms(typed), text::quote(typed));
        let loose = &forms[1];
        let alike = match self.0.iter().zip(&forms).find_map(|(table, form)| table.get(form)) {
            Some(names) if names.len() == 1 => return Ok(Some(names[0])),
            Some(names) => names.clone(),
            None => {
                let is_near = |known: &str| known.contains(loose) || strsim::jaro(known, loose) > NEARLY;
                self.0[1]
                    .iter()
                    .filter(|(known, _)| is_near(known))
                    .flat_map(|(_, names)| names.clone())
                    .collect()
            }
        };
        match alike.iter().min() {
            Some(name) => {
                Err(format!("{typed} is not one student's name or ID; did you mean {}?", text::quote(name)))
            }
            None => Ok(None),
        }
    }
}
