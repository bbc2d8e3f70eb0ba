//! How late a piece of work is, and what that costs.

use jiff::{ToSpan, ZonedDateTime};

use crate::class::HandedIn;
use crate::class::time::{self, Time};
use crate::report::Lateness;

const LATE_WITHOUT_TIME: &str =
    "The download has no time for this late work. Write the time under submitted in overrides.csv.";
const OUTDATED_TIME: &str = "The work has changed since its time was read. Give a new worksheet with --gradebook, \
                             or write the time under submitted in overrides.csv.";
pub(super) const LACKS_ATTEMPT: &str = "It came too late, but an earlier attempt may have come in time. \
                                        Put that attempt into the download, or write the mark in overrides.csv.";

/// One student's deadline.
pub(super) struct Deadline<'a> {
    time: ZonedDateTime,
    penalties: &'a [f64],
}

impl<'a> Deadline<'a> {
    /// The `extension` if there is one. Every time that names no zone is in that of the `class`'s deadline.
    pub(super) fn new(class: Option<&Time>, extension: Option<&Time>, penalties: &'a [f64]) -> Option<Self> {
        let zone = class.or(extension)?.zone();
        Some(Self { time: extension.or(class)?.in_zone(&zone), penalties })
    }

    /// Each day that has begun counts, if work is still accepted on it.
    fn days_late(&self, submitted: &Time) -> Option<usize> {
        let submitted = submitted.in_zone(self.time.time_zone());
        let ends =
            |days: &usize| self.time.checked_add((*days as i64).days()).is_ok_and(|end| submitted <= end);
        (0..=self.penalties.len()).find(ends)
    }

    pub(super) fn accepts(&self, submitted: &Time) -> bool {
        self.days_late(submitted).is_some()
    }

    pub(super) fn judge(&self, handed_in: &HandedIn) -> Lateness {
        let unknown = Lateness { deadline: time::in_words(&self.time), ..Lateness::default() };
        let Some(submitted) = handed_in.teachers_time.as_ref().or(handed_in.time.as_ref()) else {
            let doubt = match (handed_in.is_flagged_late, &handed_in.outdated_time) {
                (Some(true), _) => Some(LATE_WITHOUT_TIME),
                (None, Some(_)) => Some(OUTDATED_TIME),
                _ => None,
            };
            return Lateness { doubt: doubt.map(String::from), ..unknown };
        };
        let days_late = self.days_late(submitted);
        let has_better = days_late.is_none() && handed_in.other_times.iter().any(|time| self.accepts(time));
        Lateness {
            submitted: Some(time::in_words(&submitted.in_zone(self.time.time_zone()))),
            days_late,
            penalty: days_late
                .map_or(100.0, |days| days.checked_sub(1).map_or(0.0, |day| self.penalties[day])),
            doubt: has_better.then(|| LACKS_ATTEMPT.to_owned()),
            ..unknown
        }
    }
}

#[test]
fn a_day_ends_at_the_deadlines_minute_on_its_own_clock() {
    // New York's clocks go forward on 8 March 2026.
    let class = "2026-03-07T23:59[America/New_York]".parse().unwrap();
    let deadline = Deadline::new(Some(&class), None, &[20.0, 50.0]).unwrap();
    for (submitted, penalty) in [
        ("2026-03-07T23:59:59", 0.0),
        ("2026-03-08T04:59Z", 0.0),
        ("2026-03-08 00:00", 20.0),
        ("2026-03-08T23:59", 20.0),
        ("2026-03-09T04:00Z", 50.0),
        ("2026-03-10T11:59+08:00", 50.0),
        ("2026-03-10T00:00", 100.0),
    ] {
        let handed_in = HandedIn { time: Some(submitted.parse().unwrap()), ..HandedIn::default() };
        assert_eq!(deadline.judge(&handed_in).penalty, penalty, "{submitted}");
    }
    assert!(
        ["2026-03-07", "7/3/2026 23:59", "9999-12-31T23:59"].iter().all(|bad| bad.parse::<Time>().is_err())
    );
}
