//! What `grade` prints: a row for each student as it is finished, and then the report or a summary.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Once;

use fogbound_engine::text;
use fogbound_grader::{Class, Grader, Marking, Row};
use textwrap::core::display_width;

use super::Options;
use crate::failure::{Outcome, tell};
use crate::{output, progress};

impl Options {
    pub(super) fn grade_with_table(
        &self,
        marking: &mut Marking,
        grader: &Grader,
        class: &Class,
        cases: usize,
    ) -> io::Result<Vec<Row>> {
        let bar = progress::bar((cases * class.students().len()) as u64, "cases");
        let width = class
            .students()
            .map(|name| display_width(&text::printable(name)))
            .fold("Student".len(), usize::max);
        // A closed pipe must not cost the marks, so the table's errors are dropped.
        let print = |student: &str, points: &str, right: &str, summary: &str| {
            if self.each.is_some() && !self.json {
                let padding = " ".repeat(width - display_width(student));
                let _ = bar.suspend(|| {
                    writeln!(io::stdout(), "{student}{padding}  {points:>6}  {right:>7}  {summary}")
                });
            }
        };
        let heading = Once::new();
        let show = |row: &Row| {
            heading.call_once(|| print("Student", "Points", "Right", "First finding"));
            let (report, student) = (row.report(), text::printable(row.student()));
            print(
                &student,
                &report.points().map_or("-".to_owned(), |points| format!("{points:.1}")),
                &format!("{}/{}", report.right(), cases),
                &report.headline(),
            );
            for note in
                row.download_notes().iter().cloned().chain(report.adjustment()).chain(report.concerns())
            {
                print("", "", "", &note);
            }
        };
        marking.grade(grader, show, |done| bar.inc(done as u64))
    }

    pub(super) fn print(
        &self,
        rows: &[Row],
        seed: u64,
        remarks: &[String],
        spared: &BTreeMap<PathBuf, PathBuf>,
    ) -> Outcome {
        let mut stdout = io::stdout();
        if self.json || self.each.is_none() {
            for row in rows {
                let student = text::printable(row.student());
                row.report().concerns().iter().for_each(|concern| tell(format_args!("{student}: {concern}")));
            }
            remarks.iter().for_each(tell);
        }
        if self.json {
            return if self.each.is_some() { output::json(&rows) } else { output::json(rows[0].report()) };
        }
        if self.each.is_none() {
            if self.seed.is_none()
                && self.case.is_none()
                && !self.gives_marks()
                && !rows[0].report().is_success()
            {
                writeln!(stdout, "To get the same cases after you change the program, add --seed {seed}\n")?;
            }
            return Ok(writeln!(stdout, "{}", rows[0].report())?);
        }
        writeln!(stdout)?;
        let conditions: BTreeSet<_> = rows.iter().filter_map(|row| row.report().conditions()).collect();
        conditions.iter().chain(remarks).try_for_each(|line| writeln!(stdout, "{line}"))?;
        let Some(out) = &self.out else {
            let advice = "Add --out DIR to keep it, with marks.csv and each student's feedback.";
            return Ok(writeln!(stdout, "The seed was {seed}. {advice}")?);
        };
        let [table, page, overrides] =
            ["marks.csv", "report.html", Marking::OVERRIDES].map(|name| out.join(name));
        let unmarked = rows.iter().filter(|row| row.report().points().is_none()).count();
        if unmarked > 0 {
            let (students, overrides) =
                (text::count(unmarked, "student has", "students have"), text::path(&overrides));
            writeln!(
                stdout,
                "{students} no mark yet. Look at their work, fill in {overrides}, and run this again."
            )?;
        }
        let [table, page] = [&table, &page].map(|path| text::path(spared.get(path).unwrap_or(path)));
        Ok(writeln!(stdout, "The marks are in {table}. To see the class, open {page}.")?)
    }
}
