//! Filling in the teacher's export from Canvas, Moodle or Blackboard.

mod system;

use std::collections::{BTreeSet, HashMap};
use std::io;

use fogbound_engine::{FileError, text};

use self::system::{Assignment, System};
use super::Person;
use super::sheet::{self, Sheet, loosely};
use crate::Time;
use crate::report::MAX_POINTS;

const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";
const UTF_16_MARK: &[u8] = b"\xff\xfe";

pub(super) struct Gradebook {
    sheet: Sheet,
    system: System,
    assignment: Assignment,
    maximum: f64,
    byte_order_mark: &'static [u8],
    /// The rows of each student. A group of Moodle's has several.
    rows_of: HashMap<String, Vec<usize>>,
}

/// A gradebook with the marks in it.
pub(super) struct Filled {
    pub(super) bytes: Vec<u8>,
    /// What was done, and then who was left out.
    pub(super) sentences: Vec<String>,
}

impl Gradebook {
    /// The marks go into the `wanted` column, or else the only one, or the one that a `hint` names.
    pub(super) fn read(
        bytes: &[u8],
        wanted: Option<&str>,
        hints: &[&str],
        people: &[Person],
    ) -> Result<Self, FileError> {
        if infer::archive::is_zip(bytes) || infer::doc::is_xls(bytes) {
            return Err(FileError::whole("it is a workbook or an archive; give the gradebook as CSV"));
        }
        text::check_size(bytes.len(), text::MAX_FILE_BYTES)?;
        let source = text::decode(bytes);
        text::check_decoded(&source)?;
        let sheet = Sheet::read(&source)?;
        let system = System::of(&sheet)?;
        let assignment = choose(system.assignments(&sheet), wanted, hints)?;
        let maximum =
            sheet::number(&assignment.maximum).filter(|&maximum| maximum > 0.0).ok_or_else(|| {
                let title = text::quote(&assignment.title);
                FileError::whole(format!(
                    "{title} has no maximum in points; set it to be graded in points, and export again"
                ))
            })?;
        let byte_order_mark = [UTF_8_MARK, UTF_16_MARK].into_iter().find(|mark| bytes.starts_with(mark));
        let rows_of = match_rows(&sheet, system, people);
        Ok(Self {
            sheet,
            system,
            assignment,
            maximum,
            byte_order_mark: byte_order_mark.unwrap_or_default(),
            rows_of,
        })
    }

    pub(super) fn heading(&self) -> &str {
        self.sheet.heading.cell(self.assignment.column)
    }

    pub(super) fn matches_nobody(&self) -> bool {
        self.rows_of.is_empty()
    }

    pub(super) fn submitted(&self, student: &str) -> Option<Time> {
        self.system.submitted(&self.sheet, &self.sheet.rows[*self.rows_of.get(student)?.first()?])
    }

    /// A cell stays as it is where there is no mark for it.
    pub(super) fn fill<'a>(
        mut self,
        marks: impl Iterator<Item = (&'a str, Option<f64>)>,
    ) -> io::Result<Filled> {
        let (column, mut filled) = (self.assignment.column, 0);
        let [mut unmatched, mut unmarked, mut excused, mut replaced] = [const { Vec::new() }; 4];
        for (student, points) in marks {
            match (self.rows_of.get(student), points) {
                (None, _) => unmatched.push(student.to_owned()),
                (Some(_), None) => unmarked.push(student.to_owned()),
                (Some(rows), Some(points)) => {
                    let scaled = self.scaled(points);
                    for &index in rows {
                        let row = &mut self.sheet.rows[index];
                        if system::is_excused(row.cell(column)) {
                            excused.push(student.to_owned());
                            continue;
                        }
                        if sheet::number(row.cell(column))
                            .is_some_and(|old| Some(old) != sheet::number(&scaled))
                        {
                            replaced.push(format!("{student}, from {} to {scaled}", row.cell(column)));
                        }
                        row.cells.resize(row.cells.len().max(column + 1), String::new());
                        row.cells[column].clone_from(&scaled);
                        filled += 1;
                    }
                }
            }
        }
        let matched: BTreeSet<_> = self.rows_of.values().flatten().collect();
        let others = self.sheet.rows.iter().enumerate().filter(|(index, _)| !matched.contains(index));
        let absent: Vec<_> = others.filter_map(|(_, row)| self.system.student(&self.sheet, row)).collect();
        let (marks, title) = (text::count(filled, "mark", "marks"), text::quote(&self.assignment.title));
        let mut sentences =
            vec![format!("The gradebook has {marks} under {title}, out of {}.", self.maximum)];
        if self.system.assignments(&self.sheet).len() > 1 {
            sentences[0] += " If that is the wrong assignment, give --column.";
        }
        for (names, who) in [
            (absent, "Absent, with no work in the download"),
            (unmatched, "Unmatched, with no row in the gradebook"),
            (unmarked, "Not filled in, with no mark yet"),
            (excused, "Not filled in, since the gradebook excuses them"),
            (replaced, "Changed, where the gradebook had another mark"),
        ] {
            if !names.is_empty() {
                sentences.push(text::printable(&format!("{who}: {}.", names.join("; "))));
            }
        }
        let text = self.sheet.to_text()?;
        let mut bytes = self.byte_order_mark.to_vec();
        if self.byte_order_mark == UTF_16_MARK {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else {
            bytes.extend(text.bytes());
        }
        Ok(Filled { bytes, sentences })
    }

    /// With two decimals, and the same decimal mark as the maximum has.
    fn scaled(&self, points: f64) -> String {
        let scaled = format!("{:.2}", (points * self.maximum / MAX_POINTS * 100.0).round() / 100.0);
        match self.assignment.maximum.rsplit_once(',') {
            Some((_, decimals)) if decimals.len() < 3 => scaled.replace('.', ","),
            _ => scaled,
        }
    }
}

fn choose(mut all: Vec<Assignment>, wanted: Option<&str>, hints: &[&str]) -> Result<Assignment, FileError> {
    let only = |is_meant: &dyn Fn(&Assignment) -> bool| {
        let mut found = (0..all.len()).filter(|&index| is_meant(&all[index]));
        found.next().filter(|_| found.next().is_none())
    };
    let named = |name: &str| {
        let name = name.trim().to_lowercase();
        let exact = only(&|own| own.title.to_lowercase() == name);
        exact.or_else(|| only(&|own| own.heading.to_lowercase().contains(&name)))
    };
    let chosen = match wanted {
        Some(name) => named(name),
        None => only(&|_| true).or_else(|| hints.iter().find_map(|hint| named(hint))),
    };
    match chosen {
        Some(index) => Ok(all.swap_remove(index)),
        None if all.is_empty() => Err(FileError::whole("it has no column for an assignment's points")),
        None => {
            let headings: Vec<_> = all.iter().map(|own| format!("\"{}\"", own.heading)).collect();
            let headings = text::excerpt(&headings.join(", "), 2000);
            Err(FileError::whole(format!("say with --column which one of these gets the marks: {headings}")))
        }
    }
}

/// A student with no ID is looked up by their folder's name.
fn match_rows(sheet: &Sheet, system: System, people: &[Person]) -> HashMap<String, Vec<usize>> {
    let index = |column: usize| {
        let mut rows = HashMap::<_, Vec<_>>::new();
        for (index, row) in sheet.rows.iter().enumerate().filter(|(_, row)| !row.cell(column).is_empty()) {
            rows.entry(loosely(system::id(row.cell(column)))).or_default().push(index);
        }
        rows
    };
    let key = |person: &Person| loosely(person.id.as_ref().unwrap_or(&person.name));
    let mut columns: Vec<_> =
        system.id_columns().iter().filter_map(|name| sheet.column(name)).map(index).collect();
    columns
        .sort_by_cached_key(|rows| people.iter().filter(|person| !rows.contains_key(&key(person))).count());
    let groups = sheet.column("Group").filter(|_| system == System::Moodle).map(index).unwrap_or_default();

    let (mut rows_of, mut taken) = (HashMap::new(), BTreeSet::new());
    for person in people {
        let key = key(person);
        // One student's number in a column may be another's in the next, so numbers go by the best column alone.
        let is_number = key.bytes().all(|byte| byte.is_ascii_digit());
        let mut searched = columns.iter().take(if is_number { 1 } else { columns.len() });
        let own = searched.find_map(|rows| rows.get(&key)).filter(|rows| rows.len() == 1);
        if let Some(rows) = groups.get(&loosely(&person.name)).or(own)
            && taken.insert(rows[0])
        {
            rows_of.insert(person.name.clone(), rows.clone());
        }
    }
    rows_of
}
