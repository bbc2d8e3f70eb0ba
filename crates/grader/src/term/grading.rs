//! Running each student's program, unless an earlier run has its result.

use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;
use std::sync::Mutex;

use fogbound_engine::lock;

use super::Marking;
use super::marks_folder::{Finished, Work};
use crate::class::Student;
use crate::grader::parallel_runs;
use crate::parallel;
use crate::{Fingerprint, Grader, Row, similar};

/// What is the same for every student of a run.
struct Round<'a> {
    grader: &'a Grader,
    settings: Fingerprint,
    threads_each: usize,
    advance: &'a (dyn Fn(usize) + Sync),
}

impl Marking<'_> {
    /// Grades every student. A row is kept as soon as it is finished, and then goes to `show`, in the order of
    /// the class. `advance` is told how many more cases are done.
    ///
    /// # Errors
    /// If this program's own file cannot be read.
    pub fn grade(
        &mut self,
        grader: &Grader,
        show: impl Fn(&Row) + Sync,
        advance: impl Fn(usize) + Sync,
    ) -> io::Result<Vec<Row>> {
        let students = &self.class.download.students;
        let mut settings = Fingerprint::default();
        if self.folder.is_some() {
            settings = Fingerprint::of_this_build()?;
            settings.add(grader.fingerprint().digest()).add(&self.suite_key);
        }
        let threads_each = parallel_runs().div_ceil(students.len().max(1));
        let round = Round { grader, settings, threads_each, advance: &advance };
        let others = self.folder.iter().flat_map(|folder| &folder.others);
        let others: Vec<_> = others.map(|other| self.settle(other)).collect();

        let progress = Mutex::new((BTreeMap::new(), 0));
        let work = |(): &mut (), index: usize| {
            let finished = self.finish(&students[index], &round);
            let row = self.settle(&finished);
            let (done, in_table) = &mut *lock(&progress);
            done.insert(index, (finished, row));
            // A row that is not saved is only made again, and a spreadsheet may have the table open just now.
            // Only the last writing has to succeed.
            if let (Some(folder), (finished, row)) = (&self.folder, &done[&index]) {
                let _ = folder.keep(finished).and(folder.write_feedback(row));
                // Writing it for every row would take time in the square of the class.
                if !row.is_kept && 20 * done.len() > 21 * *in_table {
                    *in_table = done.len();
                    let _ = folder.write_table(self.suite, done.values().map(|(_, row)| row).chain(&others));
                }
            }
            index
        };
        let take = |index| {
            show(&lock(&progress).0[&index].1);
            ControlFlow::<()>::Continue(())
        };
        parallel::in_order(students.len(), Some(parallel_runs() / threads_each), || (), work, take);
        let (done, _) = std::mem::take(&mut *lock(&progress));
        let rows;
        (self.finished, rows) = done.into_values().unzip();
        Ok(rows)
    }

    fn finish(&self, student: &Student, round: &Round) -> Finished {
        let deadline = self.deadline_of(&student.name);
        let accepts = |time: &_| deadline.as_ref().is_none_or(|deadline| deadline.accepts(time));
        let earlier = self.folder.as_ref().and_then(|folder| folder.earlier(&student.name));
        let finished = self.examine(&student.with_attempts_that(accepts), earlier.as_ref(), round);
        self.follow(finished, earlier)
    }

    fn examine(&self, student: &Student, earlier: Option<&Finished>, round: &Round) -> Finished {
        let Round { grader, advance, .. } = round;
        let (mut files, mut key) = (Fingerprint::default(), round.settings.clone());
        let (mut sources, mut is_kept) = (Vec::new(), false);
        let report = match grader.unpack(student, round.threads_each, advance) {
            Ok(submission) => {
                if self.folder.is_some() {
                    files.add_tree(submission.files.path(), |_| true);
                    key.add(submission.notes.join("\n"))
                        .add(files.digest())
                        .add(grader.repeated_options.join("\n"));
                    sources =
                        similar::sources(submission.files.path(), self.suite.exercise.main_file(grader).0);
                }
                // A report with an error is made again, since the machine may have been mended.
                let is_same =
                    |earlier: &&Finished| earlier.key == key.key() && earlier.row.report.error().is_none();
                match earlier.filter(is_same) {
                    Some(earlier) if !grader.starts_afresh => {
                        advance(self.suite.count());
                        is_kept = true;
                        earlier.row.report.clone()
                    }
                    _ => self.suite.examine(&submission),
                }
            }
            Err(error) => {
                student.uploads().filter(|path| path.is_file()).for_each(|path| _ = files.add_file(path));
                self.suite.ungraded(grader, &error.to_string(), student.notes.clone())
            }
        };
        let mut row = Row::new(student, report);
        row.is_kept = is_kept;
        Finished {
            row,
            key: key.key(),
            suite: self.suite_key.clone(),
            class: self.class.full_path(),
            work: Work { key: files.key(), handed_in: student.handed_in.clone(), sources, ..Work::default() },
            before: None,
        }
    }
}
