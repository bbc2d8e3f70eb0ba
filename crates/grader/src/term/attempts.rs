//! A student's work over several runs. Most downloads hold only the latest attempt, so an earlier one may be known
//! only from the folder.

use super::Marking;
use super::marks_folder::Finished;
use crate::report::Lateness;

impl Marking<'_> {
    /// Joins what this run has found to what the folder had of the student.
    pub(super) fn follow(&self, mut new: Finished, earlier: Option<Finished>) -> Finished {
        let Some(mut earlier) = earlier.filter(|earlier| !earlier.work.key.is_empty()) else {
            self.update(&mut new, None);
            return new;
        };
        // Work that was graded alone counts until the class's download has something new.
        if !self.class.is_of_one && earlier.work.stands_for.as_ref() == Some(&new.work.key) {
            if earlier.suite == new.suite {
                earlier.row.download_notes =
                    vec!["The work that you graded with --dir still counts".to_owned()];
                earlier.row.is_kept = true;
                self.update(&mut earlier, None);
                return earlier;
            }
            let note =
                "The work that you graded with --dir had other cases, and no longer counts. Grade it again";
            new.row.download_notes.push(note.to_owned());
        }
        let (work, old) = (&mut new.work, &earlier.work);
        if self.class.is_of_one {
            work.stands_for = old.stands_for.clone().or(Some(old.key.clone()));
        }
        if work.handed_in.time.is_none() && work.key == old.key {
            work.handed_in.time.clone_from(&old.handed_in.time);
            work.handed_in.outdated_time.clone_from(&old.handed_in.outdated_time);
        } else if work.handed_in.time.is_none() {
            work.handed_in.outdated_time = old.handed_in.time.clone().or(old.handed_in.outdated_time.clone());
        }
        work.judged.clone_from(&old.judged);
        self.update(&mut new, Some(&old.key));

        let [now, then] = [&new, &earlier].map(|own| {
            (own.work.key.clone(), own.work.handed_in.time.clone(), own.work.handed_in.is_flagged_late)
        });
        let deadline = self.deadline_of(new.row.student());
        let was_accepted = deadline.is_none_or(|own| own.judge(&earlier.work.handed_in).is_accepted());
        new.before = earlier.before.take();
        let has_only_gained_a_time = now.0 == then.0 && then.1.is_none() && now.1.is_some();
        if now != then && !has_only_gained_a_time && (was_accepted || new.before.is_none()) {
            new.before = Some(Box::new(earlier));
        }
        new
    }

    /// Adds what the teacher's files say now. A new row of theirs is about the work that they `saw` last.
    pub(super) fn update(&self, finished: &mut Finished, saw: Option<&str>) {
        let (student, work) = (finished.row.student(), &mut finished.work);
        let time = self.gradebook.as_ref().and_then(|gradebook| gradebook.submitted(student));
        if time.is_some() && time != work.handed_in.outdated_time {
            work.handed_in.time = time;
        }
        let own = self.override_of(student);
        let judgement = own.judgement();
        if judgement.as_ref() != work.judged.as_ref().map(|[judgement, _]| judgement) {
            work.judged = judgement.map(|judgement| [judgement, saw.unwrap_or(&work.key).to_owned()]);
        }
        work.handed_in.teachers_time = own.submitted;
    }

    /// The attempt that counts, and how late it is.
    pub(super) fn standing<'f>(&self, latest: &'f Finished) -> (&'f Finished, Option<Lateness>) {
        let Some(deadline) = self.deadline_of(latest.row.student()) else { return (latest, None) };
        let lateness = deadline.judge(&latest.work.handed_in);
        let Some(before) = latest.before.as_deref().filter(|_| lateness.is_too_late()) else {
            return (latest, Some(lateness));
        };
        let earlier = deadline.judge(&before.work.handed_in);
        let is_sure = earlier.submitted.is_some() || before.work.handed_in.is_flagged_late == Some(false);
        if earlier.is_too_late() {
            (latest, Some(lateness))
        } else if is_sure && before.suite == latest.suite {
            (before, Some(earlier))
        } else {
            (latest, Some(Lateness { doubt: Some(super::deadline::LACKS_ATTEMPT.to_owned()), ..lateness }))
        }
    }
}
