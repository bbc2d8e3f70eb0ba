//! How each system lays its export out. `docs/grading-reference.md` names the sources.

use fogbound_engine::FileError;

use crate::Time;
use crate::term::sheet::{Sheet, SheetRow};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum System {
    Canvas,
    /// Its grading worksheet. Only that has the IDs of a download, and the maximum.
    Moodle,
    Blackboard,
}

/// A column that could take the marks.
pub(super) struct Assignment {
    pub(super) column: usize,
    pub(super) heading: String,
    pub(super) title: String,
    pub(super) maximum: String,
}

impl System {
    pub(super) fn of(sheet: &Sheet) -> Result<Self, FileError> {
        let has = |names: &[&str]| names.iter().all(|name| sheet.column(name).is_some());
        if has(&["Identifier", "Grade"]) {
            Ok(Self::Moodle)
        } else if has(&["Student", "ID"]) || has(&["LastName", "ID"]) {
            Ok(Self::Canvas)
        } else if has(&["Username"]) && !has(&["ID number"]) {
            Ok(Self::Blackboard)
        } else {
            Err(FileError::at(
                sheet.heading.line,
                "these are not the English headings of Canvas's gradebook, Blackboard's, or the grading worksheet \
                 of an assignment in Moodle",
            ))
        }
    }

    /// The first is the one that its downloads use.
    pub(super) fn id_columns(self) -> &'static [&'static str] {
        match self {
            Self::Canvas => &["ID", "SIS User ID", "SIS Login ID", "Integration ID"],
            Self::Moodle => &["Identifier", "ID number", "Username", "Email address"],
            Self::Blackboard => &["Username", "Student ID"],
        }
    }

    /// The name and the ID in a row, if it is a student's.
    pub(super) fn student(self, sheet: &Sheet, row: &SheetRow) -> Option<String> {
        let cell = |name: &str| sheet.cell(row, name);
        let own_id = id(cell(self.id_columns()[0])?);
        let columns = ["Student", "Full name", "LastName", "FirstName", "Last Name", "First Name"];
        let name = columns.into_iter().filter_map(cell).collect::<Vec<_>>().join(", ");
        (name != "Student, Test").then(|| format!("{name} ({own_id})").trim_start().to_owned())
    }

    pub(super) fn assignments(self, sheet: &Sheet) -> Vec<Assignment> {
        let assignment = |column: usize| {
            let (title, maximum) = self.title_and_maximum(sheet, column)?;
            Some(Assignment {
                column,
                heading: sheet.heading.cell(column).to_owned(),
                title: title.trim().to_owned(),
                maximum: maximum.to_owned(),
            })
        };
        (0..sheet.heading.cells.len()).filter_map(assignment).collect()
    }

    /// The maximum is empty where marks are not given in points.
    fn title_and_maximum(self, sheet: &Sheet, column: usize) -> Option<(&str, &str)> {
        let heading = sheet.heading.cell(column);
        match self {
            // `Title (123)`, with the maximum in a row of its own.
            Self::Canvas => {
                let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
                id.parse::<u64>().ok()?;
                let maximums = sheet
                    .rows
                    .iter()
                    .find(|row| row.cells.iter().any(|cell| cell.trim() == "Points Possible"));
                Some((title, maximums.map_or("", |row| row.cell(column))))
            }
            Self::Moodle if heading.eq_ignore_ascii_case("Grade") => {
                let maximum = sheet.rows.first().and_then(|row| sheet.cell(row, "Maximum grade"));
                Some((heading, maximum.unwrap_or_default()))
            }
            Self::Moodle => None,
            // `Title [Total Pts: 10 Score] |123`. A calculated column has `up to 10`.
            Self::Blackboard => {
                let (title, rest) = heading.rsplit_once("[Total Pts: ")?;
                let (total, _) = rest.split_once(']')?;
                match total.split_once(' ').unwrap_or((total, "Score")) {
                    ("up", _) => None,
                    (maximum, "Score") => Some((title, maximum)),
                    _ => Some((title, "")),
                }
            }
        }
    }

    /// Only Moodle's has times. They are in the teacher's own zone and language.
    pub(super) fn submitted(self, sheet: &Sheet, row: &SheetRow) -> Option<Time> {
        let written = sheet.cell(row, "Last modified (submission)")?;
        let written = written.split_whitespace().collect::<Vec<_>>().join(" ");
        let dates = ["%A, %d %B %Y", "%A, %B %d, %Y"];
        let mut formats =
            dates.iter().flat_map(|date| ["%I:%M %p", "%H:%M"].map(|time| format!("{date}, {time}")));
        formats.find_map(|format| Time::in_format(&format, &written))
    }
}

pub(super) fn id(cell: &str) -> &str {
    cell.strip_prefix("Participant ").unwrap_or(cell)
}

pub(super) fn is_excused(cell: &str) -> bool {
    ["EX", "N/A", "Exempt"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}
